"""Costa Rica: mistakes in cut-offs, the lead and the end of the game."""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks


@breaks("cut-off.any-group")
class OnlyMovedGroupCutOff(CostaRica):
    """Only the group that has just moved can be cut off."""

    def stranded(self, group):
        return group is self.group and super().stranded(group)


@breaks("round.order", "cut-off.any-group", ruling=True)
class UnmovedGroupsNeverCutOff(CostaRica):
    """A group that is still on its starting space is never cut off."""

    def stranded(self, group):
        return group.at in self.tiles and super().stranded(group)


@breaks("round.order", ruling=True)
class CornersReserved(CostaRica):
    """Nobody else may flip the corner tile of a group that has not moved."""

    def beside(self, cell):
        waiting = [group.at for group in self.groups if group.at not in self.tiles]
        reserved = {near for at in waiting if at != cell for near in self.neighbours(at)}
        return [near for near in super().beside(cell) if near not in reserved]


@breaks("cut-off.any-group")
class OneCutOffARound(CostaRica):
    """Of several groups that are cut off together, only the first is removed."""

    def cut_off(self):
        for group in self.groups:
            if self.stranded(group):
                self.groups.remove(group)
                break


@breaks("cut-off.any-group")
class CutOffLoopSkipsNext(CostaRica):
    """Groups are removed from the list being looped over, so the one after each is missed."""

    def cut_off(self):
        for group in self.groups:
            if self.stranded(group):
                self.groups.remove(group)


@breaks("round.order", ruling=True)
class CutOffBeforeTilesLeave(CostaRica):
    """Cut-offs are tested while the round's tiles are still on the board."""

    def stranded(self, group):
        return super().stranded(group) and set(self.path).isdisjoint(self.neighbours(group.at))


@breaks("cut-off.no-tile")
class NoCutOffAfterSecondThreat(CostaRica):
    """No group is cut off in a round that a second threat ends."""

    def cut_off(self):
        if not self.second_threat():
            super().cut_off()


@breaks("round.order", ruling=True)
class LeadPassesBeforeCutOff(CostaRica):
    """The next leader is chosen before cut-off groups are removed."""

    def cut_off(self):
        self.chosen = super().next_leader()
        super().cut_off()

    def next_leader(self):
        return self.chosen


@breaks("lead.skip")
class CutOffExplorersStillCounted(CostaRica):
    """A player's tally of explorers goes down when they take, but not when they are cut off."""

    lost = ()

    def cut_off(self):
        self.lost = [*self.lost, *filter(self.stranded, self.groups)]
        super().cut_off()

    def can_lead(self, player):
        return any(self.own(player, group) for group in (*self.groups, *self.lost))


@breaks("lead.next")
class LeadPassesFromTaker(CostaRica):
    """The lead goes to the player after the taker."""

    def lead_order(self):
        return self.clockwise((self.leader if self.taker is None else self.taker) + 1)


@breaks("lead.skip")
class SkipsOneSeatOnly(CostaRica):
    """The lead passes over one player who is out, but not two in a row."""

    def next_leader(self):
        first, second = self.lead_order()[:2]
        return first if self.can_lead(first) else second


@breaks("lead.next")
class LeadCannotReturn(CostaRica):
    """The search for a leader stops short of the old one, and lands on a player who is out."""

    def next_leader(self):
        others = self.lead_order()[:-1]
        return next(filter(self.can_lead, others), others[-1])


@breaks("end.no-explorers", "lead.skip")
class EndsWhenFirstPlayerIsOut(CostaRica):
    """The game ends as soon as any player has no explorer."""

    def finished(self):
        return super().finished() or not all(map(self.can_lead, self.seats))


@breaks("end.no-explorers")
class EndsWhenOnePlayerIsLeft(CostaRica):
    """The game ends when only one player has explorers."""

    def finished(self):
        return super().finished() or sum(map(self.can_lead, self.seats)) == 1


@breaks("end.between-rounds")
class EndsOnLastFlip(CostaRica):
    """The game ends when the last tile is flipped, before anybody can take it."""

    def flip(self, cell):
        if self.face_down == {cell}:
            self.face_down.clear()
            self.end_round()
        else:
            super().flip(cell)


@breaks("end.no-explorers")
class RoundLimit(CostaRica):
    """A guard against endless games stops play after 24 rounds, though five players can need 30."""

    rounds = 0

    def finished(self):
        self.rounds += 1
        return super().finished() or self.rounds == 24
