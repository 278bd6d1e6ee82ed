"""Costa Rica: mistakes in the offers and in taking."""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import Action
from tests.mistakes.mistake import breaks


@breaks("offers.order")
class LeaderOfferedLast(CostaRica):
    """The leader decides after everybody else."""

    def offer_order(self):
        return self.clockwise(self.leader + 1)


@breaks("offers.order", "offers.members")
class LeaderNotOffered(CostaRica):
    """The leader gets no offer unless alone in the group."""

    def offers(self):
        return super().offers()[1:] or [self.leader]


@breaks("offers.order")
class OffersFromSeatZero(CostaRica):
    """The offers start with player 0, whoever leads."""

    def offer_order(self):
        return self.seats


@breaks("offers.order")
class OffersAnticlockwise(CostaRica):
    """The offers go round the table the wrong way."""

    def offer_order(self):
        return [(self.leader - step) % self.players for step in self.seats]


@breaks("offers.members")
class OffersDoNotWrap(CostaRica):
    """The offers stop at the last seat, so seats before the leader's get none."""

    def offer_order(self):
        return self.seats[self.leader :]


@breaks("offers.members")
class FifthSeatNotOffered(CostaRica):
    """The offers stop after four seats, which shows only with five players."""

    def offer_order(self):
        return super().offer_order()[:4]


@breaks("offers.members")
class OutsidersOffered(CostaRica):
    """Players with no explorer in the group get an offer too."""

    def offers(self):
        return self.offer_order()

    def takes(self, player):
        return super().takes(player) or [Action(player, "take", color=player)]


@breaks("offers.afresh")
class PassIsForGood(CostaRica):
    """A player other than the leader who has passed is not asked again in that round."""

    def offers(self):
        return super().offers() if len(self.path) == 1 else [self.leader]


@breaks("offers.one-at-a-time", "offers.order")
class FirstClickWins(CostaRica):
    """The offer is open to the whole group at once, and whoever acts first gets it."""

    def moves(self):
        return [move for seat in self.waiting for move in self.decisions(seat)] or super().moves()

    def decline(self, player):
        self.waiting.sort(key=lambda seat: seat != player)
        super().decline(player)


@breaks("offers.order", "offers.one-at-a-time")
class TakeOutOfTurnAccepted(CostaRica):
    """A take from further down the line is not listed, but is accepted."""

    def accepts(self, action):
        in_line = action.player in self.waiting
        return super().accepts(action) or (in_line and action in self.takes(action.player))


@breaks("offers.one-at-a-time")
class EarlyFlipAccepted(CostaRica):
    """A flip while the offers are going round is not listed, but is accepted."""

    def accepts(self, action):
        offering = self.waiting and not self.forced
        return super().accepts(action) or (offering and action in self.flips())


@breaks("claim.own-explorer")
class AnyColorAccepted(CostaRica):
    """In the ordinary game, a take that names another player's explorer is accepted."""

    def accepts(self, action):
        if self.waiting and not self.two_colors and action.color in self.group.explorers:
            return action.player == self.waiting[0]
        return super().accepts(action)


@breaks("claim.all-tiles")
class OnlyLastTileTaken(CostaRica):
    """The taker gets only the tile that was flipped last."""

    def claimed(self):
        return self.found()[-1:], []


@breaks("claim.all-tiles")
class LongHaulTruncated(CostaRica):
    """A haul has room for eight tiles, and any more are lost."""

    def collect(self, color, tiles):
        super().collect(color, tiles[:8])


@breaks("round.explorer-leaves")
class LeaderLeavesForTaker(CostaRica):
    """The leader's explorer leaves the group, whoever took."""

    def leave(self, color):
        leaders = self.own(self.leader, self.group)
        super().leave(color if color in leaders else leaders[0])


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


@breaks("offers.members")
class LoneExplorerTakesAtOnce(CostaRica):
    """An explorer who is alone in a group takes the first tile without being asked."""

    def flip(self, cell):
        super().flip(cell)
        if self.group and len(self.group.explorers) == 1:
            self.force(self.leader)


@breaks("round.explorer-leaves")
class LoneExplorerStopsForFree(CostaRica):
    """An explorer who is alone in a group may take and stay on the board."""

    def leave(self, color):
        if len(self.group.explorers) > 1 or self.second_threat():
            super().leave(color)
