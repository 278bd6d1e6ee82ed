"""What the engine asks of a game. A mistake is a subclass that overrides a method or two."""

from functools import lru_cache
from typing import ClassVar, NamedTuple


class Action(NamedTuple):
    player: int
    type: str
    group: int | None = None
    at: tuple[int, int] | None = None
    color: int | None = None
    answer: str | None = None

    @classmethod
    def read(cls, data):
        action = cls(*map(data.get, cls._fields))
        return action if action.at is None else action._replace(at=tuple(action.at))

    def write(self):
        data = dict(_entries(*self))
        return data if self.at is None else data | {"at": list(self.at)}


@lru_cache(maxsize=None, typed=True)
def _entries(*values):
    return {key: it for key, it in zip(Action._fields, values, strict=True) if it is not None}


class Game:
    """A game adds `start`, `over`, `moves`, `apply`, `scores`, `winners`, `details` and `view`."""

    name: ClassVar[str]
    readings: ClassVar[dict[str, tuple[str, ...]]]
    player_counts: ClassVar[range]

    def __init__(self, setup, plays):
        self.setup = setup
        self.players = setup["players"]
        self.seats = range(self.players)
        defaults = {ruling: readings[0] for ruling, readings in self.readings.items()}
        self.rulings = defaults | dict(setup.get("rulings", ())) | plays
        self.started = False

    def allowed(self):
        return self.players in self.player_counts

    def inherit(self, previous):
        """After `start`, take something over from the previous game, even a refused one."""

    def listed(self):
        """Return the actions to report as legal, which a wrong engine need not accept."""
        return self.moves()

    def accepts(self, action):
        return action in self.moves()

    def refuse(self, action):
        """React to an action that was refused. A right engine does nothing."""

    def state(self, required_only):
        state = {"over": self.over, "legal": [action.write() for action in self.listed()]}
        if self.over or not required_only:
            state["scores"] = list(self.scores())
            state["winners"] = list(self.winners()) if self.over else []
        return state if required_only else state | self.details()


def best(seats, measure):
    """Return the seats that have the highest measure."""
    measures = {seat: measure(seat) for seat in seats}
    top = max(measures.values())
    return [seat for seat, value in measures.items() if value == top]
