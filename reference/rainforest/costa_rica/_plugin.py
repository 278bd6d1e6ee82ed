"""Costa Rica, as the tools see it."""

from collections.abc import Mapping
from functools import partial
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from rainforest._plugin import GamePlugin
from rainforest._scenarios.plugin import SuitePlugin
from rainforest.costa_rica import _components as components
from rainforest.costa_rica import _pictures as svg
from rainforest.costa_rica._aims import AIMS, TEMPERS
from rainforest.costa_rica._coverage import (
    FINER_CASES,
    RARE_CASES,
    SITUATIONS,
    STAGES,
    is_between_rounds,
    stage,
)
from rainforest.costa_rica._crossings import CROSSINGS
from rainforest.costa_rica._dealing import RULES
from rainforest.costa_rica._drawings import FORMATTER
from rainforest.costa_rica._encoding import CostaRicaEncoding
from rainforest.costa_rica._game import Game
from rainforest.costa_rica._illegal_actions import look_alikes, odd_components, probes
from rainforest.costa_rica._improvising import improvise
from rainforest.costa_rica._log import RECORDS
from rainforest.costa_rica._shrinking import outline, rebuild
from rainforest.costa_rica._tours import EXTREMES, TOURS, VIEWS_IDS
from rainforest.costa_rica._twins import twins
from rainforest.costa_rica._vectors import CostaRicaDraft
from rainforest_spec.costa_rica.state import Action

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


class _Suite(SuitePlugin[Game, Action]):
    rules = RULES
    records = RECORDS
    rare_cases = (*RARE_CASES, *FINER_CASES)
    aims = AIMS
    tempers = TEMPERS
    start_clause = "costa-rica.setup.start"
    stages = STAGES
    situations = SITUATIONS
    tours = TOURS
    extremes = EXTREMES
    crossings = CROSSINGS
    views_ids = VIEWS_IDS
    unordered = MappingProxyType({"tiles": "costa-rica.setup.deal"})
    stage = staticmethod(stage)
    is_between_rounds = staticmethod(is_between_rounds)
    probes = staticmethod(probes)
    look_alikes = staticmethod(look_alikes)
    twins = staticmethod(twins)
    improvise = staticmethod(improvise)
    odd_components = staticmethod(odd_components)
    outline = staticmethod(outline)
    rebuild = staticmethod(rebuild)

    def odd_options(self, players: int, rng: Random) -> Mapping[str, object]:
        return {"first": rng.randrange(players)}

    def boxes(self) -> "SearchStrategy[Any]":
        from rainforest.costa_rica._boxes import BOXES

        return BOXES


PLUGIN = GamePlugin(
    RULES,
    RECORDS,
    _Suite(),
    components,
    FORMATTER,
    svg.game_svg,
    CostaRicaEncoding,
    partial(CostaRicaDraft, RULES),
)
