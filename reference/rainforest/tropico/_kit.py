"""Tropico, as the tools see it."""

from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from rainforest._core.draft import Draft
from rainforest._core.encoding import Encoding
from rainforest._core.kit import Engine, GameKit, Logs, Testing
from rainforest._core.rulings import clauses_in
from rainforest._core.site import Site
from rainforest._core.table import Table
from rainforest.tropico._diagnosis import blame
from rainforest.tropico._engine import components
from rainforest.tropico._engine.bots import BOTS
from rainforest.tropico._engine.dealing import RULINGS, new_game
from rainforest.tropico._engine.formats import FIELDS
from rainforest.tropico._engine.game import Game
from rainforest.tropico._engine.writing import to_json
from rainforest.tropico._logs.log import ANSWERS_CHANGED, TropicoLog
from rainforest.tropico._logs.readings import idle_rulings
from rainforest.tropico._pictures import svg
from rainforest.tropico._pictures.voice import VOICE
from rainforest.tropico._testing.aims import AIMS, TEMPERS
from rainforest.tropico._testing.circumstances import SITUATIONS, STAGES, is_between_rounds, stage
from rainforest.tropico._testing.crossings import CROSSINGS
from rainforest.tropico._testing.decks import ANY_DECK, odd_components
from rainforest.tropico._testing.improvising import improvise
from rainforest.tropico._testing.look_alikes import look_alikes
from rainforest.tropico._testing.outline import outline, rebuild
from rainforest.tropico._testing.probes import probes
from rainforest.tropico._testing.rare_cases import FINER_CASES, RARE_CASES
from rainforest.tropico._testing.tours import EXTREMES, TOURS, VIEWS_IDS
from rainforest.tropico._testing.twins import twins
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico import TOPICS, cards, visibility
from rainforest_spec.tropico.setup import player_counts
from rainforest_spec.tropico.state import Answer

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_UNSEEN: tuple[ClauseId, ...] = (
    "tropico.question.subjects",
    "tropico.question.gap",
    "tropico.question.positions",
    "tropico.turn.choices",
)
"""Besides those about components and views, the clauses that ordinary logs cannot show."""


class _Engine(Engine[Game, Answer]):
    player_counts = player_counts()
    variants = MappingProxyType({})
    bots = BOTS
    to_json = staticmethod(to_json)
    new_game = staticmethod(new_game)


class _Logs(Logs[Game]):
    fields = FIELDS
    rare_cases = RARE_CASES
    quirks = (ANSWERS_CHANGED,)
    unobservable = (*(each.id for each in clauses_in(cards) + clauses_in(visibility)), *_UNSEEN)
    open = staticmethod(TropicoLog)
    idle_rulings = staticmethod(idle_rulings)


class _Testing(Testing[Game, Answer]):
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


class _Kit(GameKit[Game, Answer]):
    name = Game._name
    title = "Tropico"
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
        from rainforest.tropico._vectors.draft import TropicoDraft

        return TropicoDraft(self, **options)

    def boxes(self) -> "SearchStrategy[Any]":
        from rainforest.tropico._testing.boxes import BOXES

        return BOXES

    def encoder(self) -> type[Encoding]:
        from rainforest.tropico._encoding.numbers import TropicoEncoding

        return TropicoEncoding

    def site(self) -> Site:
        from rainforest.tropico._site import TropicoSite

        return TropicoSite()

    def table(self) -> type[Table[Game]]:
        from rainforest.tropico._playground.table import TropicoTable

        return TropicoTable


KIT = _Kit()
