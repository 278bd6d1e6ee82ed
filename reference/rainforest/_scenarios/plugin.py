"""A `SuitePlugin` is the interface through which the tools test an engine of one game."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from attrs import Factory, frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import ActionT, AnyAction, Bot, GameT, Ruleset
from rainforest._io.values import Object
from rainforest._records.plugin import RareCase, RecordPlugin
from rainforest._scenarios.scenario import Scenario
from rainforest_spec.ids import ClauseId

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


@frozen
class GameGenerator(Generic[GameT, ActionT]):
    """The ways in which one game's deals and moves are made up.

    Attributes:
        bots: The public bots, and the bots that only scenarios use.
        play_varied: Returns every position of a game from this start, with moves that make rare
            cases happen together. Its last argument allows changes to the deal for a close finish.
        lopsided_components: Returns tiles or cards that make extremes and ties common, for an
            engine that declares these features.
        components_strategy: Returns a Hypothesis strategy for legal lists of components.
        random_options: Returns random values for the other arguments of `new_game`, given the
            number of players.
    """

    bots: Mapping[str, Bot[GameT, ActionT]]
    play_varied: Callable[[GameT, Random, bool], Sequence[GameT]]
    lopsided_components: Callable[[Random, Collection[str]], object]
    components_strategy: "Callable[[], SearchStrategy[object]]"
    random_options: Callable[[int, Random], Mapping[str, object]] = lambda players, rng: {}


@frozen
class CoveragePoints(Generic[GameT]):
    """The points of one game's play at which the suite has to make each of its checks.

    Attributes:
        stages: The names of the stages of a round.
        stage_of: Returns the stage that a position is at.
        is_between_rounds: Returns True if no round or question is under way.
        rare_cases: The rare cases that `strategies.games` can be asked for.
        event_points: The coverage points that an event brings about: the rare cases, the extremes,
            and common events that may leave a trace in an engine.
    """

    stages: Sequence[str]
    stage_of: Callable[[GameT], str]
    is_between_rounds: Callable[[GameT], bool]
    rare_cases: Sequence[RareCase]
    event_points: Sequence[RareCase]


class ViewPoint(NamedTuple):
    """Which view to ask for: that of `player`, after `moment` legal actions have been played."""

    moment: int
    player: int


def view_points(moments: Iterable[int], players: Sequence[int]) -> list[ViewPoint]:
    """Return every pairing of a position index in `moments` with a player whose view is wanted."""
    return [ViewPoint(moment, player) for moment in moments for player in players]


@frozen(eq=False)
class Twin:
    """A game that differs from another in one thing, and the views in which the two are compared.

    Attributes:
        change: The thing that differs, in words.
        secret: True if the thing is hidden from the viewers, so that their views must match. If
            the thing is on show, their views must differ.
        only_if: Another twin, whose views must differ for this twin to count.
        parts: Returns a twin for each secret, if this twin changes several to save requests.
        exceeds_rulings: True if the rulebook needs the thing on show, although `clause` is ours.
    """

    clause: ClauseId
    change: str
    start: AnyGame
    actions: Sequence[AnyAction]
    compared: Sequence[ViewPoint]
    secret: bool
    only_if: "Twin | None" = None
    parts: Callable[[], Iterable["Twin"]] = tuple
    exceeds_rulings: bool = False


@frozen(eq=False, repr=False)
class SuitePlugin(Generic[GameT, ActionT]):
    """What testing an engine needs to know about one game.

    Attributes:
        scenarios: The games of the conformance suite, besides the vectors.
        rare_case_scenarios: Scenarios that make each rare case common, whatever their seed.
        near_misses: Yields actions that are close to legal in a position, each after a label for
            its kind. Some of the actions may be legal.
        look_alikes: Yields labelled actions that a careless engine confuses with a legal action.
        twins: Yields the twin games that test the views at some moments of a list of positions,
            for an engine that declares the given features.
        split_into_parts: Splits a game, given as its positions, into parts that shrinking can drop.
        rebuild: Returns a start and actions, given an old start, a number of players and parts.
        start_clause: The clause that says that a game starts afresh.
        view_to_json: Returns a view of the reference as JSON.
        view_clause: The clause that says what a view has to show now.
        is_well_formed: Returns True if the protocol allows an action to be sent in a game that has
            this start: its seat and its pieces exist, though the action may be illegal.
        features_needed: Returns the features that an engine must declare to be sent this start.
        features: What else an engine may declare in `hello`, each with what is then tested.
        unordered: The lists of a setup that may come in any order, each with its clause.
        left_open: The clauses that an engine need not enforce. What they forbid is never sent.
    """

    rules: Ruleset[GameT, ActionT]
    records: RecordPlugin[GameT, ActionT]
    generator: GameGenerator[GameT, ActionT]
    coverage: CoveragePoints[GameT]
    scenarios: Sequence[Scenario]
    rare_case_scenarios: Sequence[Scenario]
    near_misses: Callable[[GameT, Random], Iterable[tuple[str, ActionT]]]
    look_alikes: Callable[[GameT, Random], Iterable[tuple[str, ActionT]]]
    twins: Callable[[Sequence[GameT], Sequence[int], Random, Collection[str]], Iterable[Twin]]
    split_into_parts: Callable[[Sequence[GameT]], Sequence[object]]
    rebuild: Callable[[GameT, int, Sequence[Any]], tuple[GameT, Sequence[ActionT]]]
    start_clause: ClauseId
    view_to_json: Callable[[Any], Object]
    view_clause: ClauseId
    is_well_formed: Callable[[GameT, ActionT], bool]
    features_needed: Callable[[GameT], Iterable[str]] = lambda start: ()
    features: Mapping[str, str] = Factory(dict)
    unordered: Mapping[str, ClauseId] = Factory(dict)
    left_open: Sequence[ClauseId] = ()
