"""Costa Rica: mistakes in choosing a group and a tile."""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import Action
from tests.mistakes.mistake import breaks


def ring(cell):
    """How many steps a cell is from the centre of the board."""
    q, r = cell
    return max(abs(q), abs(r), abs(q + r))


@breaks("explore.face-down")
class FaceUpTileListed(CostaRica):
    """A tile of the path may be flipped again."""

    def next_tiles(self):
        near = self.neighbours(self.path[-1])
        return [cell for cell in near if cell in self.face_down or cell in self.path]


@breaks("explore.face-down")
class EmptySpaceListed(CostaRica):
    """A space whose tile has gone may be chosen."""

    def first_tiles(self, group):
        return [cell for cell in self.neighbours(group.at) if cell in self.tiles]

    def next_tiles(self):
        near = self.neighbours(self.path[-1])
        return [cell for cell in near if cell in self.tiles and cell not in self.path]


@breaks("explore.first-tile")
class InwardOnly(CostaRica):
    """A group's first tile of a round may not lie further from the centre than the group."""

    def first_tiles(self, group):
        return [cell for cell in super().first_tiles(group) if ring(cell) <= ring(group.at)]


@breaks("explore.first-tile", "explore.next-tile")
class OtherGroupsBlock(CostaRica):
    """A tile that touches another group may not be flipped."""

    def flips(self):
        return [
            flip
            for flip in super().flips()
            if all(
                group.number == flip.group or flip.at not in self.neighbours(group.at)
                for group in self.groups
            )
        ]


@breaks("explore.first-tile")
class GroupsGuardTheirTiles(CostaRica):
    """A round may not start on a tile that touches another group, if any other tile will do."""

    def first_tiles(self, group):
        tiles = super().first_tiles(group)
        others = [other for other in self.groups if other is not group]
        guarded = {cell for other in others for cell in self.beside(other.at)}
        return [cell for cell in tiles if cell not in guarded] or tiles


@breaks("explore.first-tile")
class SetsOutInlandIfItCan(CostaRica):
    """A round may begin with a step towards the rim only when there is no other step."""

    def first_tiles(self, group):
        cells = super().first_tiles(group)
        return [cell for cell in cells if ring(cell) <= ring(group.at)] or cells


@breaks("explore.first-tile")
class NoTurningBackToTheRim(CostaRica):
    """A group that has moved inland may not open a round on the rim while it has another way."""

    def on_rim(self, cell):
        return max(abs(cell[0]), abs(cell[1]), abs(sum(cell))) >= self.radius

    def first_tiles(self, group):
        cells = super().first_tiles(group)
        if self.on_rim(group.at):
            return cells
        return [cell for cell in cells if not self.on_rim(cell)] or cells


@breaks("explore.must-flip")
class LeaderSitsOut(CostaRica):
    """The leader may pass instead of starting a round."""

    def flips(self):
        return super().flips() + ([] if self.path else [Action(self.leader, "pass")])

    def decline(self, player):
        if self.path:
            super().decline(player)
        else:
            self.end_round()


@breaks("explore.must-flip")
class LeaderTakesAfterAllPass(CostaRica):
    """Once all have passed, the leader may take instead of flipping."""

    def flips(self):
        return super().flips() + (self.takes(self.leader) if self.path else [])


@breaks("explore.must-flip")
class LeaderHasTheLastWord(CostaRica):
    """Once all the rivals have passed too, the leader may still take instead of flipping."""

    def flips(self):
        if self.path and len(self.offers()) > 1:
            return super().flips() + self.takes(self.leader)
        return super().flips()


@breaks("explore.next-tile")
class PathBranches(CostaRica):
    """The next tile may touch any tile of the path."""

    def next_tiles(self):
        return sorted({near for cell in self.path for near in self.beside(cell)})


@breaks("explore.next-tile")
class NextTileBesideGroup(CostaRica):
    """The next tile may also touch the space where the group stands."""

    def next_tiles(self):
        return sorted({*super().next_tiles(), *self.beside(self.group.at)})


@breaks("explore.next-tile")
class PathInwardOnly(CostaRica):
    """A path may not turn back towards the rim."""

    def next_tiles(self):
        return [cell for cell in super().next_tiles() if ring(cell) <= ring(self.path[-1])]


@breaks("explore.next-tile")
class PathKeepsClearOfOtherGroups(CostaRica):
    """A path may not go on to a tile beside another group while it has somewhere else to go."""

    def next_tiles(self):
        cells = super().next_tiles()
        others = [group for group in self.groups if group is not self.group]
        reserved = {cell for group in others for cell in self.neighbours(group.at)}
        return [cell for cell in cells if cell not in reserved] or cells


@breaks("explore.own-group")
class LeadsAnyGroup(CostaRica):
    """The leader may pick a group in which they have no explorer."""

    def groups_to_lead(self):
        return self.groups


@breaks("explore.same-group")
class GroupSwitched(CostaRica):
    """Once all have passed, the leader may carry on with another group."""

    def flips(self):
        return super().flips() + [
            Action(self.leader, "reveal", group.number, cell)
            for group in self.groups_to_lead()
            if self.group and group is not self.group
            for cell in self.first_tiles(group)
        ]


@breaks("explore.same-group")
class GroupZeroNeverLocks(CostaRica):
    """Group 0 is falsy, so a round begun with it lets a later flip name another group."""

    def flips(self):
        if self.group and self.group.number == 0:
            return [
                Action(self.leader, "reveal", group.number, cell)
                for group in self.groups_to_lead()
                for cell in self.next_tiles()
            ]
        return super().flips()


@breaks("turn.after-pass", "dead-end.taker")
class DeadEndHangs(CostaRica):
    """When all pass at a dead end, the game waits for a flip that cannot be made."""

    def on_dead_end(self, passed_last):
        pass
