"""Tropico, as the tools see it."""

from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from rainforest._plugin import GamePlugin
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.tropico import _components as components
from rainforest.tropico import _pictures as svg
from rainforest.tropico._aims import AIMS, TEMPERS
from rainforest.tropico._coverage import (
    FINER_CASES,
    RARE_CASES,
    SITUATIONS,
    STAGES,
    is_between_rounds,
    stage,
)
from rainforest.tropico._crossings import CROSSINGS
from rainforest.tropico._dealing import RULES
from rainforest.tropico._decks import ANY_DECK, odd_components
from rainforest.tropico._drawings import FORMATTER
from rainforest.tropico._encoding import TropicoEncoding
from rainforest.tropico._game import Game
from rainforest.tropico._illegal_actions import look_alikes, probes
from rainforest.tropico._improvising import improvise
from rainforest.tropico._log import RECORDS
from rainforest.tropico._shrinking import outline, rebuild
from rainforest.tropico._tours import EXTREMES, TOURS, VIEWS_IDS
from rainforest.tropico._twins import twins
from rainforest.tropico._vectors import TropicoDraft
from rainforest_spec.tropico.state import Answer

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


class _Suite(SuitePlugin[Game, Answer]):
    rules = RULES
    records = RECORDS
    rare_cases = (*RARE_CASES, *FINER_CASES)
    aims = AIMS
    tempers = TEMPERS
    start_clause = "tropico.turn.start"
    stages = STAGES
    situations = SITUATIONS
    tours = TOURS
    extremes = EXTREMES
    crossings = CROSSINGS
    views_ids = VIEWS_IDS
    features = MappingProxyType({ANY_DECK: "other words, ranges with gaps, and cards' own answers"})
    left_open = ("tropico.answer.once",)
    stage = staticmethod(stage)
    is_between_rounds = staticmethod(is_between_rounds)
    probes = staticmethod(probes)
    look_alikes = staticmethod(look_alikes)
    twins = staticmethod(twins)
    improvise = staticmethod(improvise)
    odd_components = staticmethod(odd_components)
    outline = staticmethod(outline)
    rebuild = staticmethod(rebuild)

    def boxes(self) -> "SearchStrategy[Any]":
        from rainforest.tropico._boxes import BOXES

        return BOXES


PLUGIN = GamePlugin(
    RULES,
    RECORDS,
    _Suite(),
    components,
    FORMATTER,
    svg.game_svg,
    TropicoEncoding,
    partial(TropicoDraft, RULES),
)
