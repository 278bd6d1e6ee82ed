"""This module works out the facts about a wrong Costa Rica state that the diagnostic rules test."""

from collections.abc import Collection, Mapping

from attrs import frozen

from rainforest._records import diagnosis
from rainforest._records.diagnosis import Mismatch
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.exploring import face_down_beside
from rainforest_spec.costa_rica.state import Action, Cell, Counts, Group, Pass, Reveal, Round
from rainforest_spec.costa_rica.two_colors import owner


@frozen
class ReportedState(diagnosis.ReportedState):
    """A Costa Rica state as an engine reported it. A field that was not reported is None."""

    leader: int | None = None
    face_down: Collection[Cell] | None = None
    revealed: Collection[Cell] | None = None
    groups: Mapping[int, Group] | None = None
    animals: Mapping[int, Counts] | None = None
    discarded: int | None = None


class Symptoms(diagnosis.Symptoms[Game, Action]):
    """A wrong Costa Rica state, with the facts that many diagnostic rules need.

    Attributes:
        state: The right state.
        variant: Whether the game is the two-colour variant.
        flips: The flips that the engine listed as legal.
        groups: The groups that the engine reported, by number.
        taken: The `Taken` event that the last action should have caused, if any.
        second_threat: The `SecondThreat` event that the last action should have caused, if any.
    """

    found: ReportedState

    def __init__(self, mismatch: Mismatch[Game, Action]) -> None:
        super().__init__(mismatch, ReportedState(**mismatch.found))
        self.state, self.variant = self.game._state, self.game._state.setup.two_colors
        self.flips = [action for action in self.legal if isinstance(action, Reveal)]
        self.groups = self.found.groups or {}
        self.taken, self.second_threat = self.event(events.Taken), self.event(events.SecondThreat)

    @property
    def round(self) -> Round:
        """Return the round that the last action belongs to, even if the action ended it."""
        flipped = self.event(events.Flipped)
        current = flipped._round if flipped else self.previous._state.round
        assert current
        return current

    def members(self, *groups: Group) -> set[int]:
        """Return the seats that have an explorer in any of these groups."""
        return {owner(color, self.game.players) for group in groups for color in group.explorers}

    def tiles_beside(self, space: Cell) -> set[Cell]:
        """Return the cells beside a space on which, by the rules, a face-down tile lies."""
        return set(face_down_beside(space, self.state.face_down))

    def tiles_offered_to(self, group: int) -> set[Cell]:
        """Return the cells that the engine lets the group with this number flip."""
        return {flip.at for flip in self.flips if flip.group == group}

    def groups_with_wrong_flips(self) -> set[int]:
        """Return the numbers of the groups for which the engine adds or leaves out a flip."""
        return {flip.group for flip in self.extra + self.missing if isinstance(flip, Reveal)}

    def engine_is_in_round(self) -> bool:
        """Return True if a round seems to be under way in the engine.

        The engine's face-up tiles decide this if it reports them, and otherwise its legal actions.
        """
        if self.found.revealed is not None:
            return bool(self.found.revealed)
        if self.found.over or "legal" not in self.wrong:
            return bool(self.state.round) and not self.found.over
        if self.state.round:
            new_leader = any(flip.player != self.state.table.leader for flip in self.flips)
            new_group = self.flips and all(f.group != self.round.group.number for f in self.flips)
            return not (new_leader or new_group)
        if not self.legal:
            return isinstance(self.action, Pass)
        return all(flip.at in self.round.path for flip in self.flips)

    def round_is_over(self) -> bool:
        """Return True if the engine and the rules agree that a round has just ended."""
        return bool(self.action) and not (self.state.round or self.engine_is_in_round())
