"""The base class that each game extends to follow a log, from a deal or from a position.

Each game adds its own. In the other's actions, setups and states they are then allowed, if blank.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from attrs import Factory, evolve, frozen

from rainforest._engine.game import AnyGame
from rainforest._engine.rulings import Readings, in_force, read_readings
from rainforest._engine.terms import Terms, read_players
from rainforest._io.errors import IllegalSetup
from rainforest._io.values import Json, Object, fields, get, mapping, optional
from rainforest._records.state_fields import Field
from rainforest_spec.clause import Event, ReadingsInForce, Ruling
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Phrase, Wording

ACTION_NAMES: set[str] = set()
SETUP_NAMES: set[str] = set()
STATE_NAMES: set[str] = set()


def shared(register: set[str], names: Iterable[str]) -> frozenset[str]:
    """A game's own names, once they are in the register."""
    own = frozenset(names)
    register.update(own)
    return own


GameT = TypeVar("GameT", bound=AnyGame)

QUIRKS: dict[str, str] = {}
"""What each quirk means. A record may name any of them, even one of another game."""


def quirk(name: str, meaning: str) -> str:
    """Register a habit that a game's logs can have."""
    QUIRKS[name] = meaning
    return name


@frozen
class Options:
    """How to read logs.

    Attributes:
        rulings: Readings for the rulings that a record leaves out.
        overrides: Readings that hold whatever the record says.
        components: By game, the box from which its deals must come.
        literal: Take only what the protocol allows: no names, no omitted fields.
        verdict_only: Whether it conforms is all that is asked, so a wrong state is not diagnosed.
    """

    rulings: Readings = Factory(dict)
    overrides: Readings = Factory(dict)
    quirks: frozenset[str] = frozenset()
    terms: Terms = Factory(Terms)
    components: Mapping[str, Any] = Factory(dict)
    literal: bool = False
    verdict_only: bool = False


def _declared_readings(value: Json, rulings: Mapping[str, Ruling]) -> dict[str, str]:
    given = {name: entry for name, entry in mapping(value).items() if entry not in (None, "")}
    return read_readings(given, rulings)


def read_seating(
    setup: Object, options: Options, rulings: Mapping[str, Ruling]
) -> tuple[int, Terms, ReadingsInForce]:
    """What every game's setup has: how many play, the log's terms for them, and the readings."""
    players, names = get(setup, "players", read_players)
    declared: dict[str, str] = optional(setup, "rulings", {}, _declared_readings, rulings)
    readings = in_force({**options.rulings, **declared, **options.overrides}, rulings)
    return players, evolve(options.terms, names=names), readings


class Move(NamedTuple):
    """An action and the game after it. `step` is the step of the log that it belongs to."""

    step: int
    action: Any
    game: AnyGame
    inferred: bool = False


class Log(ABC, Generic[GameT]):
    """A game being followed, step by step.

    A subclass is made from a setup, the steps (to look ahead at) and `Options`. It raises
    `BadInput` for what it cannot read, and a `RuleError` for what the rules forbid.

    Attributes:
        inferred: How many actions of each kind a quirk supplied or excused.
        unknown: What the log leaves out of its deal, in words.
        quirks_used: The quirks without which it could not have been followed this far.
        tried: The games that were looked ahead to, and may not have come about in the end.
        position_fields: What a position has besides the fields of the state.
        checked_fields: The fields that follow from the rest of a position, each by its clause.
    """

    position_fields: ClassVar[frozenset[str]]
    checked_fields: ClassVar[Mapping[str, ClauseId]]

    def __init__(self, game: GameT, terms: Terms, options: Options) -> None:
        self.start = self.game = game
        self.terms = terms
        self.options = options
        self.step = 0
        self.moves: list[Move] = []
        self.inferred: Counter[str] = Counter()
        self.unknown: list[str] = []
        self.quirks_used: set[str] = set()
        self.tried: list[GameT] = []
        self._foreseen: tuple[GameT, Any, GameT] | None = None

    def foresee(self, action: Any) -> GameT | None:
        """The game after an action, if that is legal. It is kept, so that `apply` is quick."""
        if action not in self.game.legal_actions():
            return None
        after = self.game.apply(action)
        after.legal_actions()
        self._foreseen = self.game, action, after
        return after

    def apply(self, action: Any, inferred: bool = False) -> None:
        """Play an action that the log states or implies."""
        foreseen = self._foreseen
        if foreseen and foreseen[0] is self.game and foreseen[1] is action:
            self.game = foreseen[2]
        else:
            self.game = self.game.apply(action)
        self.moves.append(Move(self.step, action, self.game, inferred))

    @abstractmethod
    def at_position(self, position: Object) -> GameT:
        """The game with this log's setup and this position."""

    @abstractmethod
    def read_action(self, value: Json) -> Any:
        """The action that this means in the game as it stands, with nothing inferred."""

    def read_listed(self, value: Json) -> Any:
        """An entry of a `legal` list, or None if it is to be ignored."""
        return self.read_action(value)

    @abstractmethod
    def play(self, step: Object) -> None:
        """Play a step that the log says was accepted."""

    def disclosed(self, event: Event, action: Any) -> Wording:
        """An event as the referee tells it, who knows all of the action that caused it."""
        return event

    def reach_end(self) -> None:
        """The log says that the game ended here: infer what its quirks allow."""


def start_at(value: Json, state_fields: Mapping[str, Field], log: Log[Any]) -> None:
    """Move a log that has just been opened on to a position."""
    position = fields(value, log.position_fields.union(state_fields), spare=STATE_NAMES)
    log.start = log.game = log.at_position(position)
    for name, clause in log.checked_fields.items():
        if position.get(name) is not None:
            field = state_fields[name]
            expected, found = field.of(log.game), get(position, name, field.read, log)
            if found != expected:
                template = (
                    'The position\'s "{}" does not fit the rest of it: expected {}, found {}.'
                )
                raise IllegalSetup(clause, Phrase(template, name, *field.tell(expected, found)))
