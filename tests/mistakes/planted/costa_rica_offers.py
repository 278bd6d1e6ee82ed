"""Costa Rica: mistakes in the offers and in taking tiles."""

from tests.mistakes.costa_rica import CostaRica
from tests.mistakes.game import Action
from tests.mistakes.mistake import breaks


def ring(cell):
    """How many steps a cell is from the centre of the board."""
    q, r = cell
    return max(abs(q), abs(r), abs(q + r))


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


@breaks("claim.all-tiles", "score.animals")
class PileIsASetOfRecords(CostaRica):
    """A pile is a set of tile values, so a tile that looks like one already there is dropped."""

    def collect(self, color, tiles):
        self.piles[color] = list(dict.fromkeys(self.piles[color] + tiles))


@breaks("claim.all-tiles", "score.animals")
class HaulPassesThroughArrayUnique(CostaRica):
    """A haul goes through array_unique, so of two tiles that look alike only one is kept."""

    def claimed(self):
        return list(dict.fromkeys(self.found())), []


@breaks("claim.all-tiles")
class RivalGetsOnlyTheNewestTile(CostaRica):
    """A taker who is not the leader gets the tile flipped last, and the rest are discarded."""

    def claimed(self):
        found = self.found()
        return (found, []) if self.taker == self.leader else (found[-1:], found[:-1])


@breaks("claim.all-tiles")
class HaulBufferHoldsTwelve(CostaRica):
    """The haul is copied to an array of twelve, and any further tiles are dropped."""

    def collect(self, color, tiles):
        super().collect(color, tiles[:12])


@breaks("offers.afresh")
class PassIsForGood(CostaRica):
    """A player other than the leader who has passed is not asked again in that round."""

    def offers(self):
        return super().offers() if len(self.path) == 1 else [self.leader]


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


@breaks("offers.members")
class LoneExplorerTakesAtOnce(CostaRica):
    """An explorer who is alone in a group takes the first tile without being asked."""

    def flip(self, cell):
        super().flip(cell)
        if self.group and len(self.group.explorers) == 1:
            self.force(self.leader)


@breaks("offers.members", "offers.one-at-a-time")
class LoneLeaderFlipsWithoutPassing(CostaRica):
    """A leader who is alone in a group may flip the next tile without passing first."""

    def moves(self):
        alone = self.waiting and not self.forced and self.offers() == [self.leader]
        return super().moves() + (self.flips() if alone else [])


@breaks("offers.members")
class LeaderAloneDecidesOnFirstTile(CostaRica):
    """The other explorers get no offer until the round has at least two tiles."""

    def offers(self):
        return [self.leader] if len(self.path) == 1 else super().offers()


@breaks("offers.members")
class LoneExplorerMustPressOnAfterThreat(CostaRica):
    """An explorer alone in a group cannot stop on a threat tile while there is a tile to flip."""

    def offers(self):
        alone = len(self.group.explorers) == 1
        if alone and self.tiles[self.path[-1]].threat and not self.dead_end():
            return []
        return super().offers()


@breaks("offers.one-at-a-time", "offers.order")
class FirstClickWins(CostaRica):
    """The offer is open to the whole group at once, and whoever acts first gets it."""

    def moves(self):
        return [move for seat in self.waiting for move in self.decisions(seat)] or super().moves()

    def decline(self, player):
        self.waiting.sort(key=lambda seat: seat != player)
        super().decline(player)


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


@breaks("offers.order")
class OthersOfferedInSeatOrder(CostaRica):
    """After the leader, the offers go up from player 0."""

    def offer_order(self):
        return sorted(self.seats, key=lambda seat: seat != self.leader)


@breaks("offers.order")
class SnakeOffers(CostaRica):
    """The leader is asked first, but on every second flip the others are asked anticlockwise."""

    def offer_order(self):
        order = super().offer_order()
        return order if len(self.path) % 2 else order[:1] + order[:0:-1]


@breaks("offers.order")
class OffersRotateByIndexInGroup(CostaRica):
    """The list of a group's players is rotated by the leader's seat, not their place in it."""

    def offers(self):
        members = sorted(super().offers())
        start = self.leader % len(members)
        return members[start:] + members[:start]


@breaks("offers.order")
class OfferRingIsFourSeats(CostaRica):
    """Offers step round with a two-bit mask, which puts five players in the wrong order."""

    def offer_order(self):
        ring = [self.leader] + [(self.leader + step) & 3 for step in range(1, 5)] + [4]
        return [seat for seat in dict.fromkeys(ring) if seat < self.players]
