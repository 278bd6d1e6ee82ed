"""Costa Rica: mistakes in the score and the winner."""

from collections import Counter

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.game import best
from tests.mistakes.mistake import breaks

POINTS = (0, 1, 3, 6, 10, 15, 21, 28)


@breaks("score.animals")
class TilesCounted(CostaRica):
    """A tile counts once, even if it shows two animals."""

    def herd(self, pile):
        return Counter(tile.animals[0] for tile in pile)


@breaks("score.animals")
class MixedPairCountsAsOneSpecies(CostaRica):
    """A tile with two species counts as two of the first."""

    def herd(self, pile):
        return Counter(tile.animals[0] for tile in pile for _ in tile.animals)


@breaks("score.species")
class TableOffByOne(CostaRica):
    """The table of points is read one row too early."""

    def table(self, count):
        return super().table(count - 1)


@breaks("score.species")
class TableLinear(CostaRica):
    """Every animal is worth one point."""

    def table(self, count):
        return count


@breaks("score.species")
class TablePerTile(CostaRica):
    """The table of points is applied to each tile by itself."""

    def species_points(self, pile):
        return sum(self.table(len(tile.animals)) for tile in pile)


@breaks("score.species")
class TablePerTerrain(CostaRica):
    """The two species of a terrain are scored as one."""

    def species_points(self, pile):
        counts = Counter(tile.terrain for tile in pile for _ in tile.animals)
        return sum(self.table(self.capped(count)) for count in counts.values())


@breaks("score.total")
class OneSpeciesUnscored(CostaRica):
    """The loop over the species stops one short, so beetles earn no points of their own."""

    def species_points(self, pile):
        herd = self.herd(pile)
        return sum(self.table(self.capped(herd[species])) for species in SPECIES[:-1])


@breaks("score.cap")
class EighthAnimalCrashes(CostaRica):
    """More than seven of a species reads past the end of the table, and crashes."""

    def capped(self, count):
        return count

    def table(self, count):
        return POINTS[count]


@breaks("score.cap")
class EighthAnimalScoresNothing(CostaRica):
    """More than seven of a species finds no row in the table, and scores 0."""

    def capped(self, count):
        return count if count <= 7 else 0


@breaks("score.cap")
class CapAtEight(CostaRica):
    """The points for a species stop growing at eight animals."""

    def capped(self, count):
        return min(count, 8) if self.rulings["score_cap"] == "seven" else count


@breaks("score.sets")
class OneSetAtMost(CostaRica):
    """The bonus is paid once, however many sets there are."""

    def sets(self, pile):
        return min(super().sets(pile), 1)


@breaks("score.sets")
class FirstSetPaidTwice(CostaRica):
    """The first set earns its bonus twice."""

    def sets(self, pile):
        sets = super().sets(pile)
        return sets + bool(sets)


@breaks("score.sets")
class SetsUseUpAnimals(CostaRica):
    """Animals in a set do not score for their species."""

    def species_points(self, pile):
        sets = self.sets(pile)
        return sum(self.table(self.capped(count - sets)) for count in self.herd(pile).values())


@breaks("score.sets")
class SetsIgnoreMissingSpecies(CostaRica):
    """The number of sets is the smallest count among the species that the pile has."""

    def sets(self, pile):
        return min(self.herd(pile).values(), default=0)


@breaks("winner.tie-break", "winner.largest-herd")
class TieBreakOnAllAnimals(CostaRica):
    """A tie goes to the player with most animals in all."""

    def tie_break(self, player):
        return sum(self.herd_sizes(player))


@breaks("winner.largest-herd", ruling=True)
class TieBreakCapped(CostaRica):
    """The tie-break counts no more than seven of a species."""

    def tie_break(self, player):
        return self.capped(super().tie_break(player))


@breaks("winner.largest-herd", ruling=True)
class TieBreakGoesOn(CostaRica):
    """Players whose largest herds are level are parted by their second largest."""

    def tie_break(self, player):
        return sorted(self.herd_sizes(player), reverse=True)[:2]


@breaks("winner.tie-break")
class TieBreakAmongAll(CostaRica):
    """When the top score is shared, players with fewer points join the tie-break."""

    def winners(self):
        tied = best(self.seats, self.score)
        return tied if len(tied) == 1 else best(self.seats, self.tie_break)


@breaks("winner.shared")
class SharedWinToFirstSeat(CostaRica):
    """Of the players whom the tie-break cannot part, only the lowest seat wins."""

    def winners(self):
        return super().winners()[:1]


@breaks("winner.tie-break")
class NoTieBreak(CostaRica):
    """All who share the top score win."""

    def winners(self):
        return best(self.seats, self.score)


@breaks("winner.points")
class ScoresComparedAsText(CostaRica):
    """Scores are compared as text, so 98 beats 104."""

    def winners(self):
        return best(best(self.seats, lambda seat: str(self.score(seat))), self.tie_break)
