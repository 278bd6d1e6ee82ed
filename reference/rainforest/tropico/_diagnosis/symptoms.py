"""A wrong Tropico state, with the facts that the signs keep coming back to."""

from rainforest._records import diagnosis as signs
from rainforest._records.diagnosis import Mismatch
from rainforest.tropico._game import Game
from rainforest_spec.tropico import events
from rainforest_spec.tropico.state import Numbers


class Symptoms(signs.Symptoms[Game]):
    """`table` and `before` are as the rules have them; the rest is the engine's."""

    def __init__(self, mismatch: Mismatch) -> None:
        super().__init__(mismatch)
        self.table, self.before = self.game._state.table, self.previous._state.table
        self.draw: Numbers | None = self.found.get("draw")
        self.pile: Numbers = self.found.get("pile", self.before.pile)
        self.asked = {action.player for action in self.legal}
        self.offered = {action.answer for action in self.legal}
        scores = self.found.get("scores", {})
        self.gains = [scores.get(seat, old) - old for seat, old in enumerate(self.before.scores)]
        self.scorers = {seat for seat, gain in enumerate(self.gains) if gain}

    def is_resolved(self) -> object:
        """Whether both sides have turned the answers over."""
        return self.event(events.Revealed) and not self.found.get("answered")

    def is_off_track(self) -> object:
        """With no pile reported, all that shows is that the wrong question comes next, or none."""
        if self.draw is not None or self.game.is_over:
            return False
        if self.found.get("over"):
            return len(self.table.draw) <= 1
        return self.offered and self.offered != set(self.table.offered)
