"""Each game extends this module's `Log` to read and play another engine's steps."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from attrs import Factory, evolve, frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import AnyAction
from rainforest._engine.rulings import Readings, in_force, read_readings
from rainforest._engine.terms import Terms, read_players
from rainforest._io.errors import IllegalSetup
from rainforest._io.values import Json, Object, fields, get, mapping, optional
from rainforest._records.state_fields import RESULT_FIELDS, Field
from rainforest_spec.clause import Event, ReadingsInForce, Ruling
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Phrase, Wording

GameT = TypeVar("GameT", bound=AnyGame)

# One engine may use one struct for all games, so each game allows the others' fields if blank.
ACTION_NAMES = frozenset({"player", "type", "group", "at", "color", "answer"})
SETUP_NAMES = frozenset(
    {"players", "rulings", "first", "two_colors", "tiles", "animals", "colors", "ranges", "deck"}
)
STATE_NAMES = frozenset(
    {"over", "legal", "scores", "winners", "pile", "draw", "answered"}
    | {"leader", "face_down", "revealed", "groups", "animals", "discarded"}
)

QUIRKS = {
    "passes_omitted": "passes are left out",
    "forced_takes_logged": "forced takes are logged as takes",
    "answers_changed": "players may change their answers",
}
"""What each quirk means. A quirk is a departure from the record format that a user can allow."""


@frozen
class Options:
    """These are the user's options for reading logs.

    Attributes:
        rulings: Readings for the rulings that a record leaves out.
        overrides: Readings that hold whatever the record says.
        components: By game, the tiles or cards from which its deals must come.
        components_text: The text of the files that `components` were read from.
        literal: Whether to accept only what the protocol allows: no names, no omitted fields.
        verdict_only: Whether to skip the diagnosis of a wrong state, which saves time.
    """

    rulings: Readings = Factory(dict)
    overrides: Readings = Factory(dict)
    quirks: frozenset[str] = frozenset()
    terms: Terms = Factory(Terms)
    components: Mapping[str, Any] = Factory(dict)
    components_text: str = ""
    literal: bool = False
    verdict_only: bool = False


def _declared_readings(value: Json, rulings: Mapping[str, Ruling]) -> dict[str, str]:
    """Parse a setup's `rulings` into a reading for each ruling, skipping null or empty entries."""
    given = {name: entry for name, entry in mapping(value).items() if entry not in (None, "")}
    return read_readings(given, rulings)


def read_seating(
    setup: Object, options: Options, rulings: Mapping[str, Ruling]
) -> tuple[int, Terms, ReadingsInForce]:
    """Read a record's setup, and return the number of players, the terms and the readings.

    The terms are the log's own names for cells and words, with the players' names added. The
    readings say how each open point of the rules is decided in this game.
    """
    players, names = get(setup, "players", read_players)
    declared: dict[str, str] = optional(setup, "rulings", {}, _declared_readings, rulings)
    readings = in_force({**options.rulings, **declared, **options.overrides}, rulings)
    return players, evolve(options.terms, names=names), readings


@frozen(cache_hash=True)
class Layout:
    """A layout says what a game deals, and to which places.

    Attributes:
        noun: The word for one item, such as "tile".
        clause: The clause that calls for the shuffle.
        box_size: How many items are shuffled. There may be more items than places.
        places: The name of each place that is dealt an item.
        neighbours: The pairs of places that touch, as indexes into `places`.
    """

    noun: str
    clause: ClauseId
    box_size: int
    places: tuple[Wording, ...]
    neighbours: tuple[tuple[int, int], ...]


@frozen
class Deal:
    """A deal has the item at each of a layout's places. Equal items are of one kind.

    Attributes:
        box: All the items that were shuffled, if the record or the user lists them.
        first: The seat that leads first, in a game that has a leader.
    """

    layout: Layout
    items: tuple[Wording, ...]
    box: tuple[Wording, ...] = ()
    first: int | None = None


class Move(NamedTuple, Generic[GameT]):
    """A move is an action and the game after it. `step` is the index of its step in the log."""

    step: int
    action: AnyAction
    game: GameT
    inferred: bool = False


class Log(ABC, Generic[GameT]):
    """A `Log` is the reference's copy of another engine's game, and advances as steps are read.

    A subclass is made from a setup, the steps (to look ahead at) and `Options`. Its methods raise
    `BadInput` for what they cannot read, and a `RuleError` for what the rules forbid.

    Attributes:
        inferred: How many actions of each kind a quirk supplied or excused.
        unknown: What the log leaves out of its deal, in words.
        quirks_used: The quirks that were needed to follow the log this far.
        tried: The games that were reached by looking ahead, which the log may never have reached.
        position_fields: The fields that a position has besides those of the state.
        checked_fields: The fields that follow from the rest of a position, each with its clause.
    """

    position_fields: ClassVar[frozenset[str]]
    checked_fields: ClassVar[Mapping[str, ClauseId]]

    def __init__(self, game: GameT, terms: Terms, options: Options) -> None:
        self.start = self.game = game
        self.terms = terms
        self.options = options
        self.step = 0
        self.moves: list[Move[GameT]] = []
        self.inferred: Counter[str] = Counter()
        self.unknown: list[str] = []
        self.quirks_used: set[str] = set()
        self.tried: list[GameT] = []
        self._previewed: tuple[GameT, AnyAction, GameT] | None = None

    @property
    def positions(self) -> list[GameT]:
        """Return the game at the start, and after each move."""
        return [self.start, *[move.game for move in self.moves]]

    def preview(self, action: AnyAction) -> GameT | None:
        """Return the game after an action without playing it on the log, or None if it is illegal.

        The result is cached, so that `apply` need not compute it again.
        """
        if action not in self.game.legal_actions():
            return None
        after = self.game.apply(action)
        after.legal_actions()
        self._previewed = self.game, action, after
        return after

    def apply(self, action: AnyAction, inferred: bool = False) -> None:
        """Play an action and add it to `moves`. `inferred` means that the log only implies it."""
        previewed = self._previewed
        if previewed and previewed[0] is self.game and previewed[1] is action:
            self.game = previewed[2]
        else:
            self.game = self.game.apply(action)
        self.moves.append(Move(self.step, action, self.game, inferred))

    @abstractmethod
    def deal(self) -> Deal | None:
        """Return the tiles or cards as dealt, for testing the shuffle, or None if not recorded."""

    @abstractmethod
    def use_components(self, value: Json) -> None:
        """Read a record's `components`, which the deal and all later steps then have to fit."""

    @abstractmethod
    def at_position(self, position: Object) -> GameT:
        """Build a game from this log's setup that starts at the mid-game position given as JSON."""

    @abstractmethod
    def read_action(self, value: Json) -> AnyAction:
        """Parse JSON as an action in the current game, without allowing for the log's quirks."""

    def read_listed(self, value: Json) -> AnyAction | None:
        """Parse one action that an engine lists as legal. Return None to ignore that entry."""
        return self.read_action(value)

    @abstractmethod
    def play(self, step: Object) -> None:
        """Play a step that the other engine accepted. Raise `RuleError` if it is illegal."""

    def sentence_for(self, event: Event, action: Any) -> Wording:
        """Return a replay's sentence for an event, revealing any secret choice in `action`."""
        return event

    def reach_end(self) -> None:
        """Play the final actions that a log omits, if its options tolerate such an omission.

        This base version does nothing, and a game's subclass may override it.
        """


def start_at(value: Json, state_fields: Mapping[str, Field], log: Log[AnyGame]) -> None:
    """Make a newly opened log start from the position in `value`, and not from the deal."""
    position = fields(value, log.position_fields.union(state_fields), spare=STATE_NAMES)
    log.start = log.game = log.at_position(position)
    for name, clause in log.checked_fields.items():
        is_result = name in RESULT_FIELDS and name in position and log.game.is_over
        if is_result or position.get(name) is not None:
            field = state_fields[name]
            expected, found = field.of(log.game), get(position, name, field.read, log)
            if found != expected:
                template = (
                    'The position\'s "{}" does not fit the rest of it: expected {}, found {}.'
                )
                raise IllegalSetup(clause, Phrase(template, name, *field.describe(expected, found)))
