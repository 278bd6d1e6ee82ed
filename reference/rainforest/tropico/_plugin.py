"""This module assembles the plugin through which the tools see Tropico."""

from rainforest._plugin import GamePlugin
from rainforest._scenarios.scenario import read_scenarios
from rainforest.tropico import _components, _coverage, _illegal_actions, _shrinking
from rainforest.tropico._dealing import RULES
from rainforest.tropico._drawings import FORMATTER
from rainforest.tropico._encoding import TropicoEncoding
from rainforest.tropico._game import Game
from rainforest.tropico._generator import ANY_DECK, GENERATOR, NAMED_COMPONENTS
from rainforest.tropico._log import RECORDS
from rainforest.tropico._messages import to_json
from rainforest.tropico._pictures import game_svg
from rainforest.tropico._twins import MEMORY, twins
from rainforest.tropico._vectors import TropicoVectorParser
from rainforest_spec.tropico.cards import stand_in_answer_card


def _features_needed(start: Game) -> list[str]:
    """Return the optional features that an engine needs to play this game: `any_deck`, or none.

    `any_deck` is needed if the Answer card is not the stand-in, or a card lists its own answers.
    """
    setup = start._state.setup
    has_own_answers = any(card.question.answers for card in setup.deck)
    return [ANY_DECK] if has_own_answers or setup.answer_card != stand_in_answer_card() else []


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
    start_clause="tropico.turn.start",
    view_to_json=to_json,
    view_clause="tropico.view.on-show",
    is_well_formed=lambda start, action: action.player in range(start.players),
    features_needed=_features_needed,
    features={
        ANY_DECK: "other words, ranges with gaps, and cards' own answers",
        MEMORY: "that views hide the covered animals",
    },
    left_open=("tropico.answer.once",),
    components=_components,
    formatter=FORMATTER,
    game_svg=game_svg,
    encoding=TropicoEncoding,
    vector_parser=TropicoVectorParser,
)
