"""This module assembles the plugin through which the tools see Costa Rica."""

from rainforest._plugin import GamePlugin
from rainforest._scenarios.scenario import read_scenarios
from rainforest.costa_rica import _components, _coverage, _illegal_actions, _shrinking
from rainforest.costa_rica._dealing import RULES
from rainforest.costa_rica._drawings import FORMATTER
from rainforest.costa_rica._encoding import CostaRicaEncoding
from rainforest.costa_rica._generator import GENERATOR, NAMED_COMPONENTS
from rainforest.costa_rica._log import RECORDS
from rainforest.costa_rica._messages import to_json
from rainforest.costa_rica._pictures import game_svg
from rainforest.costa_rica._twins import twins
from rainforest.costa_rica._vectors import CostaRicaVectorParser

_SCENARIOS, _RARE_CASE_SCENARIOS = read_scenarios(__package__, NAMED_COMPONENTS)
PLUGIN = GamePlugin(
    rules=RULES,
    records=RECORDS,
    generator=GENERATOR,
    coverage=_coverage.COVERAGE,
    scenarios=_SCENARIOS,
    rare_case_scenarios=_RARE_CASE_SCENARIOS,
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
    components=_components,
    formatter=FORMATTER,
    game_svg=game_svg,
    encoding=CostaRicaEncoding,
    vector_parser=CostaRicaVectorParser,
)
