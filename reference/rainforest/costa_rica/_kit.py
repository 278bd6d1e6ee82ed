"""Costa Rica, as the tools see it."""

from collections.abc import Mapping
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from rainforest._core.draft import Draft
from rainforest._core.encoding import Encoding
from rainforest._core.kit import Engine, GameKit, Logs, Testing
from rainforest._core.rulings import clauses_in
from rainforest._core.site import Site
from rainforest._core.table import Table
from rainforest.costa_rica._diagnosis import blame
from rainforest.costa_rica._engine import components
from rainforest.costa_rica._engine.bots import BOTS
from rainforest.costa_rica._engine.dealing import RULINGS, new_game
from rainforest.costa_rica._engine.game import Game
from rainforest.costa_rica._engine.writing import to_json
from rainforest.costa_rica._logs.fields import FIELDS
from rainforest.costa_rica._logs.grids import likely_grids
from rainforest.costa_rica._logs.log import FORCED_TAKES_LOGGED, PASSES_OMITTED, CostaRicaLog
from rainforest.costa_rica._pictures import svg
from rainforest.costa_rica._pictures.voice import VOICE
from rainforest.costa_rica._testing.aims import AIMS, TEMPERS
from rainforest.costa_rica._testing.circumstances import (
    SITUATIONS,
    STAGES,
    is_between_rounds,
    stage,
)
from rainforest.costa_rica._testing.crossings import CROSSINGS
from rainforest.costa_rica._testing.improvising import improvise
from rainforest.costa_rica._testing.look_alikes import look_alikes
from rainforest.costa_rica._testing.outline import outline, rebuild
from rainforest.costa_rica._testing.probes import odd_components, probes
from rainforest.costa_rica._testing.rare_cases import FINER_CASES, RARE_CASES, rulings_met
from rainforest.costa_rica._testing.tours import EXTREMES, TOURS, VIEWS_IDS
from rainforest.costa_rica._testing.twins import twins
from rainforest_spec.costa_rica import TOPICS, tiles, visibility
from rainforest_spec.costa_rica.setup import player_counts
from rainforest_spec.costa_rica.state import Action
from rainforest_spec.costa_rica.two_colors import may_use_two_colors
from rainforest_spec.ids import ClauseId

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_UNSEEN: tuple[ClauseId, ...] = ("costa-rica.setup.deal", "costa-rica.turn.choices")
"""Besides those about components and views, the clauses that ordinary logs cannot show."""


class _Engine(Engine[Game, Action]):
    player_counts = player_counts()
    variants = MappingProxyType({"two_colors": next(filter(may_use_two_colors, player_counts))})
    bots = BOTS
    to_json = staticmethod(to_json)
    new_game = staticmethod(new_game)


class _Logs(Logs[Game]):
    fields = FIELDS
    rare_cases = RARE_CASES
    quirks = (PASSES_OMITTED, FORCED_TAKES_LOGGED)
    unobservable = (*(each.id for each in clauses_in(tiles) + clauses_in(visibility)), *_UNSEEN)
    likely_grids = staticmethod(likely_grids)
    grid_clause = "costa-rica.board.hexagon"
    open = staticmethod(CostaRicaLog)
    rulings_met = staticmethod(rulings_met)


class _Testing(Testing[Game, Action]):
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


class _Kit(GameKit[Game, Action]):
    name = Game._name
    title = "Costa Rica"
    topics = TOPICS
    rulings = RULINGS
    voice = VOICE
    engine = _Engine()
    components = components
    logs = _Logs()
    testing = _Testing()
    diagnosis = blame
    pictures = svg

    def draft(self, **options: Any) -> Draft:
        from rainforest.costa_rica._vectors.draft import CostaRicaDraft

        return CostaRicaDraft(self, **options)

    def boxes(self) -> "SearchStrategy[Any]":
        from rainforest.costa_rica._testing.boxes import BOXES

        return BOXES

    def encoder(self) -> type[Encoding]:
        from rainforest.costa_rica._encoding.numbers import CostaRicaEncoding

        return CostaRicaEncoding

    def site(self) -> Site:
        from rainforest.costa_rica._site import CostaRicaSite

        return CostaRicaSite()

    def table(self) -> type[Table[Game]]:
        from rainforest.costa_rica._playground.table import CostaRicaTable

        return CostaRicaTable


KIT = _Kit()
