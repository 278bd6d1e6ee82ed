"""Costa Rica: mistakes in what the end of a round does to the groups."""

from collections import Counter

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.mistake import breaks


@breaks("cut-off.any-group")
class OnlyMovedGroupCutOff(CostaRica):
    """Only the group that has just moved can be cut off."""

    def stranded(self, group):
        return group is self.group and super().stranded(group)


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


@breaks("cut-off.any-group", "cut-off.no-tile")
class CutOffQueryReturnsOneRow(CostaRica):
    """The query for cut-off groups fetches a single row, so only one goes in each round."""

    def cut_off(self):
        first = next(filter(self.stranded, self.groups), None)
        self.groups = [group for group in self.groups if group is not first]


@breaks("cut-off.any-group")
class SwapRemoveSkipsAGroup(CostaRica):
    """A cut-off group is swapped with the last one, which then escapes the test that round."""

    def cut_off(self):
        index = 0
        while index < len(self.groups):
            if self.stranded(self.groups[index]):
                self.groups[index] = self.groups[-1]
                self.groups.pop()
            index += 1


@breaks("cut-off.any-group", "cut-off.no-tile")
class DiscardsStrandNoBystander(CostaRica):
    """Retests only the mover and groups beside kept tiles, missing one that a threat cut off."""

    def cut_off(self):
        kept = [c for c in self.path if not (self.second_threat() and self.tiles[c].threat)]
        touched = {near for cell in kept for near in self.neighbours(cell)} | {self.group.at}
        self.groups = [g for g in self.groups if g.at not in touched or not self.stranded(g)]


@breaks("cut-off.any-group", "cut-off.no-tile")
class AbandonedRoundSkipsCutOff(CostaRica):
    """Looks for cut-offs after a move only, so a discarded dead end leaves other groups in play."""

    def cut_off(self):
        if self.group.at == self.path[-1]:
            super().cut_off()


@breaks("cut-off.no-tile")
class NoCutOffAfterSecondThreat(CostaRica):
    """No group is cut off in a round that a second threat ends."""

    def cut_off(self):
        if not self.second_threat():
            super().cut_off()


@breaks("cut-off.no-tile")
class CutOffBesideOneTile(CostaRica):
    """A group on the board is cut off when it has just one tile beside it."""

    def stranded(self, group):
        return len(self.beside(group.at)) <= (group.at in self.tiles)


@breaks("cut-off.no-tile")
class CutOffExplorersCostAPoint(CostaRica):
    """Each explorer who is cut off costs a point, like a piece left stranded in another game."""

    def start(self):
        super().start()
        self.lost = Counter()

    def cut_off(self):
        for group in filter(self.stranded, self.groups):
            self.lost.update(color % self.players for color in group.explorers)
        super().cut_off()

    def score(self, player):
        return super().score(player) - self.lost[player]


@breaks("cut-off.no-tile", "board.adjacent")
class CutOffMaskWrapsRound(CostaRica):
    """Tests for a cut-off on a bitboard with no guard column, so the far rim can save a group."""

    def bit(self, cell):
        return (cell[1] + self.radius) * (2 * self.radius + 1) + cell[0] + self.radius

    def stranded(self, group):
        if group.at not in self.tiles:
            return super().stranded(group)
        around = {self.bit(cell) for cell in self.neighbours(group.at)}
        return around.isdisjoint(map(self.bit, self.face_down))


@breaks("cut-off.no-tile", "cut-off.any-group", "round.order")
class WaitingGroupStepsOntoItsEmptyCorner(CostaRica):
    """A group that has never moved, and loses its corner tile, steps onto that space to go on."""

    def cut_off(self):
        for group in self.groups:
            if group.at == self.starting_space(group.number) and self.stranded(group):
                group.at = tuple(axis * self.radius // (self.radius + 1) for axis in group.at)
        super().cut_off()


@breaks("round.explorer-leaves")
class LeaderLeavesForTaker(CostaRica):
    """The leader's explorer leaves the group, whoever took."""

    def leave(self, color):
        leaders = self.own(self.leader, self.group)
        super().leave(color if color in leaders else leaders[0])


@breaks("round.explorer-leaves")
class LoneExplorerStopsForFree(CostaRica):
    """An explorer who is alone in a group may take and stay on the board."""

    def leave(self, color):
        if len(self.group.explorers) > 1 or self.second_threat():
            super().leave(color)


@breaks("round.explorer-leaves")
class GroupsShareExplorers(CostaRica):
    """All groups share one list of explorers, so a taker leaves every one of them."""

    def leave(self, color):
        for group in self.groups:
            group.explorers = [other for other in group.explorers if other != color]


@breaks("round.explorer-leaves")
class ExplorerRemovedByIndex(CostaRica):
    """The taker's colour is used as a list index whenever it fits, so another explorer may go."""

    def leave(self, color):
        if color < len(self.group.explorers):
            del self.group.explorers[color]
        else:
            super().leave(color)


@breaks("round.group-lasts", "round.explorer-leaves")
class SecondThreatRemovesGroup(CostaRica):
    """A second threat sends the whole group home."""

    def leave(self, color):
        super().leave(color)
        if self.second_threat():
            self.group.explorers = []


@breaks("round.group-moves")
class GroupStaysPut(CostaRica):
    """The group does not move when a round ends."""

    def destination(self):
        return self.group.at


@breaks("round.group-moves")
class GroupMovesToFirstTile(CostaRica):
    """The group moves to the start of the path."""

    def destination(self):
        return self.path[0]


@breaks("round.group-moves")
class GroupStaysPutForOthers(CostaRica):
    """The group moves only when it is the leader who takes."""

    def destination(self):
        return self.path[-1] if self.taker == self.leader else self.group.at


@breaks("round.group-moves")
class GroupMovesToFirstTileForOthers(CostaRica):
    """The group moves to the start of the path when somebody other than the leader takes."""

    def destination(self):
        return self.path[-1 if self.taker == self.leader else 0]


@breaks("round.group-moves")
class GroupMovesToLastKeptTile(CostaRica):
    """After a second threat, the group moves to the last tile that the leader kept."""

    def destination(self):
        if not self.second_threat():
            return super().destination()
        return [self.group.at, *(cell for cell in self.path if not self.tiles[cell].threat)][-1]


@breaks("round.group-moves")
class GroupWaitsAfterAnEmptyHaul(CostaRica):
    """When a round finds two threats and nothing else, the other explorers do not move."""

    def destination(self):
        if self.second_threat() and len(self.path) == 2:
            return self.group.at
        return super().destination()


@breaks("round.group-moves")
class GroupRetreatsFromThreat(CostaRica):
    """After a second threat the group stops one space short of the last tile."""

    def destination(self):
        return self.path[-2] if self.second_threat() else self.path[-1]


@breaks("round.group-moves")
class GroupStopsAtLastKeptTile(CostaRica):
    """After a second threat the group moves to the last tile that was kept, if there is one."""

    def destination(self):
        safe = [cell for cell in self.path if not self.tiles[cell].threat]
        return safe[-1] if safe and self.second_threat() else super().destination()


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


@breaks("round.order", ruling=True)
class CutOffBeforeTilesLeave(CostaRica):
    """Cut-offs are tested while the round's tiles are still on the board."""

    def stranded(self, group):
        return super().stranded(group) and set(self.path).isdisjoint(self.neighbours(group.at))


@breaks("round.order", ruling=True)
class LeadPassesBeforeCutOff(CostaRica):
    """The next leader is chosen before cut-off groups are removed."""

    def cut_off(self):
        self.chosen = super().next_leader()
        super().cut_off()

    def next_leader(self):
        return self.chosen


@breaks("round.order", "cut-off.any-group", ruling=True)
class DiscardPassesLeadBeforeCutOff(CostaRica):
    """After a discarded dead end, and only then, the lead passes before groups are cut off."""

    def abandon(self):
        self.discarded += self.found()
        self.groups.remove(self.group)
        self.leader = self.next_leader()
        self.cut_off()
        if self.finished():
            self.finish()
        self.clear_round()
