"""Costa Rica: mistakes in choosing a group and a tile."""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import Action
from tests.mistakes.mistake import breaks


def ring(cell):
    return max(abs(cell[0]), abs(cell[1]), abs(sum(cell)))


@breaks("explore.own-group")
class LeadsAnyGroup(CostaRica):
    """The leader may pick a group in which they have no explorer."""

    def groups_to_lead(self):
        return self.groups


@breaks("explore.own-group")
class ForeignGroupAccepted(CostaRica):
    """A group without the leader's explorer is not listed, but is accepted."""

    def accepts(self, action):
        group = self.numbered(action.group)
        if group and not self.path and action.player == self.leader:
            return action.at in self.first_tiles(group)
        return super().accepts(action)


@breaks("explore.leader")
class AnybodyFlips(CostaRica):
    """A flip is accepted without a look at who sent it."""

    def accepts(self, action):
        flips = action.type == "reveal"
        return super().accepts(action._replace(player=self.leader) if flips else action)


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
class DistantTileAccepted(CostaRica):
    """In mid-round the list is right, but any face-down tile is accepted."""

    def accepts(self, action):
        if self.path and action.at in self.face_down:
            return any(move[:3] == action[:3] for move in self.moves())
        return super().accepts(action)


@breaks("explore.face-down")
class FaceUpTileListed(CostaRica):
    """A tile of the path may be flipped again."""

    def next_tiles(self):
        near = self.neighbours(self.path[-1])
        return [cell for cell in near if cell in self.face_down or cell in self.path]


@breaks("explore.face-down")
class FaceUpTileAccepted(CostaRica):
    """A tile of the path is not listed, but flipping it again is accepted."""

    def accepts(self, action):
        if action.at in self.path and action.at in self.neighbours(self.path[-1]):
            return any(move[:3] == action[:3] for move in self.moves())
        return super().accepts(action)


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


@breaks("explore.next-tile")
class PathInwardOnly(CostaRica):
    """A path may not turn back towards the rim."""

    def next_tiles(self):
        return [cell for cell in super().next_tiles() if ring(cell) <= ring(self.path[-1])]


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
class ListedTileRefused(CostaRica):
    """The centre is listed as a round's first tile, but refused because its index is 0."""

    def accepts(self, action):
        return super().accepts(action) and (self.path or action.at != (0, 0))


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
class GroupUncheckedInMidRound(CostaRica):
    """After a round's first flip, the group that an action names is not looked at."""

    def accepts(self, action):
        if self.group and action.type == "reveal":
            action = action._replace(group=self.group.number)
        return super().accepts(action)

    def numbered(self, number):
        return self.group or super().numbered(number)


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
class LateTakeAccepted(CostaRica):
    """Once all have passed, a take by the leader is not listed, but is accepted."""

    def accepts(self, action):
        all_passed = self.path and not self.waiting
        return super().accepts(action) or (all_passed and action in self.takes(self.leader))


@breaks("end.final")
class PassAcceptedAfterEnd(CostaRica):
    """A pass is accepted once the game is over."""

    def accepts(self, action):
        return super().accepts(action) or (self.over and action.type == "pass")

    def decline(self, player):
        if not self.over:
            super().decline(player)
