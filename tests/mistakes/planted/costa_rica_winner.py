"""Costa Rica: mistakes in finding the winner."""

from collections import Counter
from itertools import takewhile

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.game import best
from tests.mistakes.mistake import breaks


@breaks("winner.largest-herd")
class TieBreakCapped(CostaRica):
    """The tie-break counts no more than seven of a species."""

    def tie_break(self, player):
        return self.capped(super().tie_break(player))


@breaks("winner.largest-herd")
class TieBreakGoesOn(CostaRica):
    """Players whose largest herds are level are parted by their second largest."""

    def tie_break(self, player):
        return sorted(self.herd_sizes(player), reverse=True)[:2]


@breaks("winner.largest-herd", "winner.tie-break")
class HerdRecordMissesSecondAnimal(CostaRica):
    """Updates a pile's largest herd from each tile's first animal, missing half a mixed pair."""

    def record(self, pile):
        herd, record = Counter(), 0
        for tile in pile:
            herd.update(tile.animals)
            record = max(record, herd[tile.animals[0]])
        return record

    def tie_break(self, player):
        pooled = self.rulings["two_color_tiebreak"] == "pooled"
        return max(map(self.record, [self.pooled(player)] if pooled else self.piles_of(player)))


@breaks("winner.points")
class ScoresComparedAsText(CostaRica):
    """Scores are compared as text, so 98 beats 104."""

    def winners(self):
        return best(best(self.seats, lambda seat: str(self.score(seat))), self.tie_break)


@breaks("winner.shared")
class SharedWinToFirstSeat(CostaRica):
    """Of the players whom the tie-break cannot part, only the lowest seat wins."""

    def winners(self):
        return super().winners()[:1]


@breaks("winner.shared")
class LevelPlayersAllLose(CostaRica):
    """When the tie-break fails, nobody wins."""

    def winners(self):
        winners = super().winners()
        return winners if len(winners) == 1 else []


@breaks("winner.shared")
class LaterStarterWinsDeadHeat(CostaRica):
    """A tie that survives the tie-break goes to whoever came last in the opening turn order."""

    def winners(self):
        return best(super().winners(), self.clockwise(self.setup.get("first", 0)).index)


@breaks("winner.shared")
class AtMostTwoWinners(CostaRica):
    """The winners go in an array of two, so of three or more who share a win some are left out."""

    def winners(self):
        return super().winners()[-2:]


@breaks("winner.shared")
class SharedWinStopsAtGap(CostaRica):
    """Collects joint winners from a list sorted by score only, and stops at a smaller herd."""

    def winners(self):
        tied = best(self.seats, self.score)
        champion = max(tied, key=self.tie_break)
        herd = self.tie_break(champion)
        rest = tied[tied.index(champion) :]
        return list(takewhile(lambda seat: self.tie_break(seat) == herd, rest))


@breaks("winner.tie-break", "winner.largest-herd")
class TieBreakOnAllAnimals(CostaRica):
    """A tie goes to the player with most animals in all."""

    def tie_break(self, player):
        return sum(self.herd_sizes(player))


@breaks("winner.tie-break")
class TieBreakAmongAll(CostaRica):
    """When the top score is shared, players with fewer points join the tie-break."""

    def winners(self):
        tied = best(self.seats, self.score)
        return tied if len(tied) == 1 else best(self.seats, self.tie_break)


@breaks("winner.tie-break")
class NoTieBreak(CostaRica):
    """All who share the top score win."""

    def winners(self):
        return best(self.seats, self.score)


@breaks("winner.tie-break", "winner.largest-herd")
class AnimalTypeMeansTerrain(CostaRica):
    """The tie-break counts the two species of a terrain together as one type of animal."""

    def tie_break(self, player):
        herd = self.herd(self.pooled(player))
        return max(herd[SPECIES[n]] + herd[SPECIES[n + 1]] for n in (0, 2, 4))


@breaks("winner.tie-break", "winner.shared")
class BoxedScoresComparedByReference(CostaRica):
    """Scores above 127 never compare equal as boxed Integers, so the first top scorer wins."""

    def winners(self):
        scores = self.scores()
        return [scores.index(max(scores))] if max(scores) > 127 else super().winners()


@breaks("winner.tie-break", "winner.largest-herd")
class TieBreakComparedAsText(CostaRica):
    """The tie-break is kept in a text column, so a herd of 9 beats a herd of 10."""

    def tie_break(self, player):
        return str(super().tie_break(player))


@breaks("winner.tie-break", "winner.largest-herd")
class TieGoesToMostOfOneTerrain(CostaRica):
    """The tie-break takes both species of a terrain to be animals of one type."""

    def herd_sizes(self, player):
        pooled = self.rulings["two_color_tiebreak"] == "pooled"
        piles = [self.pooled(player)] if pooled else self.piles_of(player)
        return [
            count
            for pile in piles
            for count in Counter(tile.terrain for tile in pile for _ in tile.animals).values()
        ]


@breaks("winner.tie-break", "winner.shared")
class SharedWinMatchesOnHerdAlone(CostaRica):
    """In a tie for the top score, anybody whose largest herd equals the winner's also wins."""

    def winners(self):
        winners = super().winners()
        if len(best(self.seats, self.score)) == 1:
            return winners
        herd = self.tie_break(winners[0])
        return [seat for seat in self.seats if self.tie_break(seat) == herd]


@breaks("winner.tie-break")
class BetterHerdUnseatsOneSharer(CostaRica):
    """In one pass over the tied seats, a larger herd replaces only the last of those who share."""

    def winners(self):
        first, *others = best(self.seats, self.score)
        winners = [first]
        for seat in others:
            if self.tie_break(seat) > self.tie_break(winners[-1]):
                winners[-1] = seat
            elif self.tie_break(seat) == self.tie_break(winners[-1]):
                winners.append(seat)
        return winners


@breaks("winner.tie-break", "winner.largest-herd")
class LargestHerdMissesThreatHauls(CostaRica):
    """The stored largest herd is refreshed by ordinary takes, but not after a second threat."""

    def start(self):
        super().start()
        self.largest = [0] * self.players

    def collect(self, color, tiles):
        super().collect(color, tiles)
        if not self.second_threat():
            self.largest[self.taker] = super().tie_break(self.taker)

    def tie_break(self, player):
        return self.largest[player]


@breaks("winner.tie-break")
class MostSpeciesBreaksTie(CostaRica):
    """A tie goes to the player with the most kinds of animal, not the most of one kind."""

    def tie_break(self, player):
        return len(self.herd(self.pooled(player)))


@breaks("winner.tie-break")
class HerdToBeatNeverRaised(CostaRica):
    """Holds each tied player against the first one's herd, so a third can oust a better second."""

    def winners(self):
        first, *others = best(self.seats, self.score)
        winners, to_beat = [first], self.tie_break(first)
        for seat in others:
            if self.tie_break(seat) > to_beat:
                winners = [seat]
            elif self.tie_break(seat) == self.tie_break(winners[0]):
                winners.append(seat)
        return winners


@breaks("winner.tie-break", "winner.largest-herd")
class TieGoesToMostAnimalsOfOneTerrain(CostaRica):
    """The tie-break reads a type of animal as a terrain, and adds its two species together."""

    def herd_sizes(self, player):
        pooled = self.rulings["two_color_tiebreak"] == "pooled"
        piles = [self.pooled(player)] if pooled else self.piles_of(player)
        terrains = [Counter(tile.terrain for tile in pile for _ in tile.animals) for pile in piles]
        return [count for counts in terrains for count in counts.values()]
