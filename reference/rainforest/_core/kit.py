"""All that the tools know of a game: a small protocol for each job."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from attrs import Factory, frozen

from rainforest._core.coordinates import Grid
from rainforest._core.game import AnyGame
from rainforest._core.inquiry import Examinee, Finding
from rainforest._core.log import Log, Options
from rainforest._core.rulings import rulings_cited
from rainforest._core.site import Site
from rainforest._core.state_fields import Field
from rainforest._core.tables import Review
from rainforest._core.terms import PlayersVoice, Terms
from rainforest._core.twins import Twin
from rainforest._core.values import Json, Object
from rainforest_spec.clause import Ruling
from rainforest_spec.ids import ClauseId

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from rainforest._core.draft import Draft
    from rainforest._core.encoding import Encoding
    from rainforest._core.table import Table

GameT = TypeVar("GameT", bound=AnyGame)
ActionT = TypeVar("ActionT")
GameIn = TypeVar("GameIn", contravariant=True)
ActionIn = TypeVar("ActionIn", contravariant=True)

Seating = tuple[int, Mapping[str, bool]]
"""A number of players, and the variant that they play, if any."""

Bot = Callable[[Any, int, Random], Any]
"""Chooses an action, given the game, a seat that is to act, and a source of chance."""


@frozen
class RareCase:
    """A situation worth reaching: an event of this type, for which `holds(event, game)`."""

    name: str
    event: type
    holds: Callable[[Any, Any], object] = lambda event, game: True

    def is_in(self, game: AnyGame) -> bool:
        """Whether the game's last action brought it about."""
        return any(type(each) is self.event and self.holds(each, game) for each in game.events)


@frozen
class Aim:
    """A setup that makes some rare cases common. What it leaves open may be anything.

    Attributes:
        cases: The names of those cases.
        tempers: The names of the bots that play, to be dealt out round the table.
        components: The box to shuffle, or None for the stand-in.
        seating: The seating that it needs, if any.
        rulings: The readings that it needs.
    """

    name: str
    cases: Sequence[str]
    tempers: Sequence[str]
    components: object = None
    seating: Seating | None = None
    rulings: Mapping[str, str] = Factory(dict)


@frozen
class Tour:
    """One game of the suite, with a seed that is known to reach the cases of its aim.

    Attributes:
        options: Other arguments of `new_game`.
        prefers: Readings to play if the engine has them.
        features: What else the engine has to declare for it.
    """

    name: str
    aim: Aim
    seating: Seating
    seed: int
    options: Mapping[str, object] = Factory(dict)
    prefers: Mapping[str, str] = Factory(dict)
    features: Sequence[str] = ()

    @property
    def requires(self) -> dict[str, str | bool]:
        """The readings, the variant and the features that an engine must have declared."""
        return {**self.aim.rulings, **self.seating[1], **dict.fromkeys(self.features, True)}


@frozen
class Crossing:
    """An improvised game of the suite, kept because rare things happen together in it.

    Attributes:
        prefers: Readings to play if the engine has them.
        features: What else the engine has to declare for it.
        moments: The positions at which to try illegal actions.
    """

    seed: int
    seating: Seating
    prefers: Mapping[str, str] = Factory(dict)
    features: Sequence[str] = ()
    moments: Collection[int] = ()

    @property
    def requires(self) -> dict[str, bool]:
        """The variant and the features that an engine must have declared."""
        return {**self.seating[1], **dict.fromkeys(self.features, True)}


@frozen
class Mismatch:
    """A reported state that is wrong.

    Attributes:
        games: The reference's games from the start up to this one.
        action: The action just played, or None at the start.
        found: Every field that was reported, as its `Field` reads it.
        wrong: The names of those that differ.
        refused: An action that was rightly refused since the last one was played.
    """

    games: Sequence[Any]
    action: Any
    found: Mapping[str, Any]
    wrong: Sequence[str]
    refused: Any = None

    def extra_actions(self) -> list[Any]:
        """Those that were reported as legal, and are not."""
        reported = self.found["legal"] if "legal" in self.wrong else ()
        return [action for action in reported if action not in self.games[-1].legal_actions()]

    def missing_actions(self) -> list[Any]:
        """Those that are legal, and were not reported."""
        legal = self.games[-1].legal_actions() if "legal" in self.wrong else ()
        return [action for action in legal if action not in self.found["legal"]]


class Engine(Protocol[GameT, ActionT]):
    """Playing a game. `variants` are the setup's switches, each with its one player count."""

    player_counts: range
    variants: Mapping[str, int]
    bots: Mapping[str, Callable[[GameT, int, Random], ActionT]]

    @property
    def new_game(self) -> Callable[..., GameT]:
        """The game's own `new_game`, whose options differ from game to game."""

    def to_json(self, value: ActionT, /) -> Object:
        """An action as the formats write it."""


class Components(Protocol):
    """Lists of a game's tiles or cards. Only its own lists have the `telltale_names`."""

    telltale_names: frozenset[str]

    def stand_in_csv(self) -> str:
        """Our made-up list."""

    def review(self, path: Path) -> Review[Any]:
        """A user's list, and what is wrong with it."""


class Logs(Protocol[GameT]):
    """Reading what other engines write, and telling what it reached.

    Attributes:
        fields: The fields of the state.
        quirks: The habits that its logs can have.
        unobservable: The clauses that ordinary logs cannot show.
        grid_clause: The clause that a log in other coordinates is likely to break first.
    """

    fields: Mapping[str, Field]
    quirks: Sequence[str]
    rare_cases: Sequence[RareCase]
    unobservable: Collection[str]
    grid_clause: ClauseId | None = None

    def open(self, setup: Json, steps: list[Json], options: Options) -> Log[GameT]:
        """Start following a log."""

    def likely_grids(self, setup: Json, steps: list[Json]) -> Iterable[Grid]:
        """Coordinates to try on a log that makes no sense in ours."""
        return ()

    def rulings_met(self, game: GameT, reached: set[str]) -> Iterable[str]:
        """The rulings that can have mattered, given the last game and the clauses reached."""
        return rulings_cited(reached)

    def idle_rulings(self, games: Sequence[GameT]) -> Iterable[str]:
        """Rulings that, even if they were met, would have given these games under any reading."""
        return ()


class Testing(Protocol[GameT, ActionT]):
    """Putting another engine to the test.

    Attributes:
        rare_cases: Those of the logs, and some that take a certain reading or box.
        aims: Setups that between them reach all of those.
        tempers: The engine's bots, and those that only the aims need.
        start_clause: The clause that says that a game starts afresh.
        stages: The names of the stages of a round.
        situations: The rare cases, the extremes, and common events that may leave a trace.
        tours: The games in which every check is made. Between them they meet every circumstance.
        extremes: More games, in which only the state is checked.
        crossings: More games, for mistakes that need two rare things at once.
        views_ids: For some tours, the name by which their test of views goes.
        features: What else an engine may declare in `hello`, each with what it then gets tested on.
        unordered: The lists of a setup that may come in any order, each with its clause.
        left_open: Clauses that an engine need not enforce, so that what they forbid is never sent.
    """

    rare_cases: Sequence[RareCase]
    aims: Sequence[Aim]
    tempers: Mapping[str, Callable[[GameT, int, Random], ActionT]]
    start_clause: ClauseId
    stages: Sequence[str]
    situations: Sequence[RareCase]
    tours: Sequence[Tour]
    extremes: Sequence[Tour]
    crossings: Sequence[Crossing]
    views_ids: Mapping[str, str]
    features: Mapping[str, str] = {}
    unordered: Mapping[str, ClauseId] = {}
    left_open: Sequence[ClauseId] = ()

    def stage(self, game: GameT) -> str:
        """The one of the `stages` that a game is at."""

    def is_between_rounds(self, game: GameT) -> bool:
        """Whether no round or question is under way."""

    def probes(self, game: GameT, rng: Random) -> Iterable[tuple[str, ActionT]]:
        """Actions that may be illegal in a game, each with its kind."""

    def look_alikes(self, game: GameT, rng: Random) -> Iterable[tuple[str, ActionT]]:
        """Actions that a careless representation takes for a legal one, each with its kind."""

    def twins(self, games: Sequence[GameT], moments: Sequence[int], rng: Random) -> Iterable[Twin]:
        """The twins that test the views at some of a game's positions."""

    def improvise(self, first: GameT, rng: Random, may_repaint: bool) -> Sequence[GameT]:
        """Every position of a game that is rich in rare events. Repainting changes the deal."""

    def odd_components(self, rng: Random, features: Collection[str]) -> object:
        """A lopsided box, for an engine that has declared these features."""

    def odd_options(self, players: int, rng: Random) -> Mapping[str, object]:
        """Other arguments of `new_game` to vary."""
        return {}

    def outline(self, games: Sequence[GameT], actions: Sequence[ActionT]) -> Sequence[Any]:
        """A game as parts that can be dropped one by one."""

    def rebuild(
        self, first: GameT, players: int, parts: Sequence[Any]
    ) -> tuple[GameT, Sequence[ActionT]]:
        """A start and actions, from an old start and some of its parts."""


class Diagnosis(Protocol[GameIn, ActionIn]):
    """From a fault to its clauses, the likeliest first."""

    def blame(self, mismatch: Mismatch) -> Sequence[str]:
        """Those that a wrong state points to."""

    def harm(self, mismatch: Mismatch) -> Sequence[str]:
        """Those that signs point to when a refused action has changed the state."""

    def permits(self, game: GameIn, action: ActionIn | None) -> Sequence[str]:
        """Those that allow an action, or with None the setup."""

    def at_stake(self, game: GameIn) -> Sequence[str]:
        """Those behind a game's last events."""

    def in_variant(self, clause: str) -> str:
        """The one to name instead of this, for a fault that shows in a variant alone."""

    def is_obscure(self, mismatch: Mismatch) -> bool:
        """Whether a wrong state says so little that experiments can do better than `blame`."""

    def investigate(self, mismatch: Mismatch, engine: Examinee) -> Finding | None:
        """What experiments make of such a state, if anything."""

    def defies_rulebook(self, mismatch: Mismatch) -> bool:
        """Whether a state is wrong however the points that the rulebook leaves open are decided."""


class Pictures(Protocol[GameIn]):
    """Drawing a game."""

    def game_svg(self, game: GameIn, terms: Terms, coordinates: bool) -> str:
        """The table, and what the last action showed."""


class GameKit(Protocol[GameT, ActionT]):
    """A game as its tools see it. The jobs that are methods are loaded only when asked for.

    Attributes:
        name: Its name in records and clause ids.
        topics: The spec's modules, in reading order.
        voice: How its players speak, with a name for each seat that there can be.
    """

    name: str
    title: str
    topics: Sequence[ModuleType]
    rulings: Mapping[str, Ruling]
    voice: PlayersVoice
    engine: Engine[GameT, ActionT]
    components: Components
    logs: Logs[GameT]
    testing: Testing[GameT, ActionT]
    diagnosis: Diagnosis[GameT, ActionT]
    pictures: Pictures[GameT]

    def draft(self, **options: Any) -> "Draft":
        """A vector to be read, with these arguments of `new_game`."""

    def boxes(self) -> "SearchStrategy[Any]":
        """Lists of components that the rules allow, the stand-in first."""

    def encoder(self) -> "type[Encoding]":
        """The game in numbers, for the adapters."""

    def site(self) -> Site:
        """Its own part of the pages."""

    def table(self) -> "type[Table[GameT]]":
        """Its table in the playground."""


Kit = GameKit[Any, Any]
"""The kit of any game."""


def spec_folder(kit: Kit) -> Traversable:
    """Where a game's topics are, with its guide and its players' questions."""
    return files(kit.topics[0].__name__.rpartition(".")[0])
