"""Signs that an earlier round left a group wrong, in an engine that does not report its groups."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from rainforest._records.diagnosis import sign
from rainforest.costa_rica._diagnosis.symptoms import Symptoms
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.exploring import face_down_beside
from rainforest_spec.costa_rica.state import Action, Reveal, Round


class _Past(NamedTuple):
    """A round that is over. `taken` is None if its tiles were given up."""

    round: Round
    taken: events.Taken | None


class UnseenGroups(Symptoms):
    def applies(self) -> object:
        return "groups" not in self.found and "legal" in self.wrong and self.past

    @cached_property
    def past(self) -> list[_Past]:
        rounds = []
        for before, after in pairwise(self.mismatch.games):
            if before._state.round and not after._state.round:
                first = after.events[0]
                current = first._round if isinstance(first, events.Flipped) else before._state.round
                taken = (event for event in after.events if isinstance(event, events.Taken))
                rounds.append(_Past(current, next(taken, None)))
        return rounds

    def places(self, actions: Iterable[Action]) -> set[tuple[int, int]]:
        """Each player and group, where one of these actions shows the player to be in the group."""
        places = set()
        for action in actions:
            if isinstance(action, Reveal):
                places.add((action.player, action.group))
            elif self.state.round:
                places.add((action.player, self.state.round.group.number))
        return places

    def stayed(self) -> list[_Past]:
        """The rounds that took away an explorer which the engine still seems to have."""
        extra = self.places(self.legal) - self.places(self.game.legal_actions())
        standing = {group.number: group for group in self.state.table.groups}
        return [
            past
            for player, number in extra
            if number not in standing or player not in self.members(standing[number])
            for past in self.past
            if past.round.group.number == number and (not past.taken or past.taken.player == player)
        ]

    def lacking(self) -> set[int]:
        """The groups that the right leader is not allowed to pick at all."""
        if self.state.round or any(flip.player not in self.game.to_act for flip in self.flips):
            return set()
        return {number for _, number in self.places(self.missing) - self.places(self.legal)}

    @sign("costa-rica.threats.leader-keeps", "empty-haul-keeps-explorer")
    def stayed_after_empty_haul(self) -> object:
        """A leader who had nothing to keep is still in that group."""
        stayed = self.stayed()
        return stayed and all(past.taken and not past.taken.tiles for past in stayed)

    @sign("costa-rica.round.explorer-leaves", "lone-explorer-stops-for-free")
    def emptied_group_listed(self) -> object:
        """A group can be picked after its last explorer took."""
        return any(past.taken and len(past.round.group.explorers) == 1 for past in self.stayed())

    @sign("costa-rica.two-colors.choice", "second-threat-costs-both-colors")
    def other_color_missing(self) -> object:
        """A player who took with one colour is missing from that group with the other too."""
        absent = self.places(self.missing) - self.places(self.legal)
        takes = {(p.taken.player, p.round.group.number) for p in self.past if p.taken}
        goes_on = self.state.round or (self.lacking() and self.legal)
        return self.variant and goes_on and absent and absent <= takes

    @sign("costa-rica.round.group-moves", "group-moves-to-first-tile")
    def reach_of_an_earlier_space(self) -> object:
        """A group reaches the tiles beside a space that it has moved on from."""
        for number in {a.group for a in self.extra + self.missing if isinstance(a, Reveal)}:
            reach = {flip.at for flip in self.flips if flip.group == number}
            rounds = [past.round for past in self.past if past.round.group.number == number]
            spaces = [at for each in rounds[-1:] for at in (each.group.at, *each.path[:-1])]
            if reach and reach in [
                set(face_down_beside(at, self.state.face_down)) for at in spaces
            ]:
                return not self.state.round
        return False

    @sign("costa-rica.cut-off.no-tile", "cut-off-beside-one-tile")
    def gone_from_a_tight_spot(self) -> object:
        """A group that has just one tile beside it is gone, while others are still there."""
        groups = [group for group in self.state.table.groups if group.number in self.lacking()]
        moved = [group for group in groups if group.at in self.state.setup.tiles]
        reaches = [face_down_beside(group.at, self.state.face_down) for group in moved]
        return moved and moved == groups and all(len(reach) == 1 for reach in reaches)


class UnseenExplorers(UnseenGroups):
    """The same situation, for signs that so many mistakes show that they have to come late."""

    @sign("costa-rica.round.group-moves", "group-stays-put-for-others")
    def gone_from_an_earlier_space(self) -> object:
        """A group is gone, as it would be if it were still where one of its rounds began."""
        spaces = [p.round.group.at for p in self.past if p.round.group.number in self.lacking()]
        return any(not face_down_beside(at, self.state.face_down) for at in spaces[-1:])

    @sign("costa-rica.round.explorer-leaves", "groups-share-explorers")
    def other_members(self) -> object:
        """A player is in a group that they left, or is missing from one that they did not."""
        if self.found.get("over") or self.lacking() or self.stayed():
            return True
        return self.state.round and self.places(self.missing) - self.places(self.legal)
