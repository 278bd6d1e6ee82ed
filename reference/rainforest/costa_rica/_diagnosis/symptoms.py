"""A wrong Costa Rica state, with the facts that the signs keep coming back to."""

from functools import cached_property

from rainforest._records import diagnosis as signs
from rainforest._records.diagnosis import Mismatch
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.state import Action, Group, Pass, Reveal, Round
from rainforest_spec.costa_rica.two_colors import owner


class Symptoms(signs.Symptoms[Game]):
    """`state` is as the rules have it; `flips` and `groups` are the engine's."""

    def __init__(self, mismatch: Mismatch) -> None:
        super().__init__(mismatch)
        self.state, self.variant = self.game._state, self.game._state.setup.two_colors
        self.flips = [action for action in self.legal if isinstance(action, Reveal)]
        self.groups: dict[int, Group] = self.found.get("groups", {})
        self.taken, self.second_threat = self.event(events.Taken), self.event(events.SecondThreat)

    @cached_property
    def extra(self) -> list[Action]:
        return self.mismatch.extra_actions()

    @cached_property
    def missing(self) -> list[Action]:
        return self.mismatch.missing_actions()

    @property
    def round(self) -> Round:
        """The round that the last action belongs to, even if that ended it."""
        flipped = self.event(events.Flipped)
        current = flipped._round if flipped else self.previous._state.round
        assert current
        return current

    def members(self, *groups: Group) -> set[int]:
        """The seats with an explorer in any of these groups."""
        return {owner(color, self.game.players) for group in groups for color in group.explorers}

    def engine_is_in_round(self) -> bool:
        """Whether the engine goes on with the round. Unless it reports that, its actions tell."""
        if "revealed" in self.found:
            return bool(self.found["revealed"])
        if self.found.get("over") or "legal" not in self.wrong:
            return bool(self.state.round) and not self.found.get("over")
        if self.state.round:
            new_leader = any(flip.player != self.state.table.leader for flip in self.flips)
            new_group = self.flips and all(f.group != self.round.group.number for f in self.flips)
            return not (new_leader or new_group)
        if not self.legal:
            return isinstance(self.mismatch.action, Pass)
        return all(flip.at in self.round.path for flip in self.flips)

    def is_deadlocked(self) -> bool:
        """Whether the engine lets nobody act, and yet does not end the game."""
        return not (self.legal or self.found.get("over"))

    def round_is_over(self) -> bool:
        """Whether both sides agree that a round has just ended."""
        return bool(self.mismatch.action) and not (self.state.round or self.engine_is_in_round())
