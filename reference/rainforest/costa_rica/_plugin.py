"""The plugin through which the tools see Costa Rica."""

from functools import partial

from rainforest._plugin import GamePlugin
from rainforest._scenarios.plugin import CoveragePoints, SuitePlugin
from rainforest.costa_rica import _components, _coverage, _illegal_actions, _shrinking
from rainforest.costa_rica._dealing import RULES
from rainforest.costa_rica._drawings import FORMATTER
from rainforest.costa_rica._encoding import CostaRicaEncoding
from rainforest.costa_rica._generator import GENERATOR
from rainforest.costa_rica._log import RECORDS
from rainforest.costa_rica._messages import to_json
from rainforest.costa_rica._pictures import game_svg
from rainforest.costa_rica._scenarios import RARE_CASE_SCENARIOS, SCENARIOS
from rainforest.costa_rica._twins import twins
from rainforest.costa_rica._vectors import CostaRicaVectorParser

_COVERAGE = CoveragePoints(
    stages=_coverage.STAGES,
    stage_of=_coverage.stage_of,
    is_between_rounds=_coverage.is_between_rounds,
    rare_cases=(*_coverage.RARE_CASES, *_coverage.FINER_CASES),
    situations=_coverage.SITUATIONS,
)
_SUITE = SuitePlugin(
    rules=RULES,
    records=RECORDS,
    generator=GENERATOR,
    coverage=_COVERAGE,
    scenarios=SCENARIOS,
    rare_case_scenarios=RARE_CASE_SCENARIOS,
    near_misses=_illegal_actions.near_misses,
    look_alikes=_illegal_actions.look_alikes,
    twins=twins,
    split_into_parts=_shrinking.split_into_parts,
    rebuild=_shrinking.rebuild,
    start_clause="costa-rica.setup.start",
    view_to_json=to_json,
    view_clause="costa-rica.view.public",
    is_well_formed=_illegal_actions.is_well_formed,
    unordered={"tiles": "costa-rica.setup.deal"},
)
PLUGIN = GamePlugin(
    rules=RULES,
    records=RECORDS,
    suite=_SUITE,
    components=_components,
    formatter=FORMATTER,
    game_svg=game_svg,
    encoding=CostaRicaEncoding,
    vector_parser=partial(CostaRicaVectorParser, RULES),
)
