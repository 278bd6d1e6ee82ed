"""The `SuitePlugin` interface, through which the tools test an engine of one game."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from attrs import Factory, frozen

from rainforest._engine.ruleset import ActionT, GameT, Ruleset
from rainforest._records.plugin import RareCase, RecordPlugin
from rainforest._scenarios.twins import Twin
from rainforest_spec.ids import ClauseId

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Seating = tuple[int, Mapping[str, bool]]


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


class SuitePlugin(Protocol[GameT, ActionT]):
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

    rules: Ruleset[GameT, ActionT]
    records: RecordPlugin[GameT, ActionT]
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

    def boxes(self) -> "SearchStrategy[Any]":
        """Lists of components that the rules allow, the stand-in first."""
