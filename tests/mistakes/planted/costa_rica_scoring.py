"""Costa Rica: mistakes in the score."""

from collections import Counter

from tests.mistakes.costa_rica import SPECIES, CostaRica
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


@breaks("score.animals", "claim.all-tiles")
class IdenticalPairsCollapseInAHaul(CostaRica):
    """A haul is keyed by tile face, so identical pair tiles taken together are credited once."""

    def collect(self, color, tiles):
        pairs = [tile for tile in tiles if len(tile.animals) == 2]
        singles = [tile for tile in tiles if len(tile.animals) == 1]
        super().collect(color, singles + list(dict.fromkeys(pairs)))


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


@breaks("score.sets")
class SetsCountTiles(CostaRica):
    """A pair of one species counts once towards sets."""

    def sets(self, pile):
        herd = Counter(animal for tile in pile for animal in set(tile.animals))
        return min(herd[species] for species in SPECIES)


@breaks("score.sets")
class SetNeedsSixTiles(CostaRica):
    """A tile gives only its first animal to a set, as if sets were made of six cards."""

    def sets(self, pile):
        cards = Counter(tile.animals[0] for tile in pile)
        return min(cards[species] for species in SPECIES)


@breaks("score.sets")
class SetsNeedSeparateTiles(CostaRica):
    """A tile with two of one species gives just one of them towards the sets."""

    def sets(self, pile):
        return super().sets([tile._replace(animals=tuple(set(tile.animals))) for tile in pile])


@breaks("score.sets")
class OneSetBonusPerHaul(CostaRica):
    """The bonus is added when a haul raises the number of sets, once even if it adds two."""

    def start(self):
        super().start()
        self.bonus = [0 for _ in self.colors()]

    def collect(self, color, tiles):
        before = self.sets(self.piles[color])
        super().collect(color, tiles)
        if self.sets(self.piles[color]) > before:
            self.bonus[color] += 20

    def score(self, player):
        species = sum(map(self.species_points, self.piles_of(player)))
        return species + sum(self.bonus[player :: self.players])


@breaks("score.sets")
class ATileServesOneAnimalOfASet(CostaRica):
    """A set is taken to be six tiles, so a mixed pair supplies only one of its two species."""

    def sets(self, pile):
        tiles = Counter(tile.terrain for tile in pile)
        return min(super().sets(pile), min(tiles.values(), default=0) // 2)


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


@breaks("score.species")
class SixAnimalsScoreTwenty(CostaRica):
    """The table has 20 for six animals."""

    def table(self, count):
        return 20 if count == 6 else super().table(count)


@breaks("score.total")
class OneSpeciesUnscored(CostaRica):
    """The loop over the species stops one short, so beetles earn no points of their own."""

    def species_points(self, pile):
        herd = self.herd(pile)
        return sum(self.table(self.capped(herd[species])) for species in SPECIES[:-1])


@breaks("score.total", "two-colors.score")
class ScoreColumnIsTinyint(CostaRica):
    """A pile's points are stored in a signed TINYINT column, which stops at 127."""

    def pile_points(self, pile):
        return min(super().pile_points(pile), 127)


@breaks("score.total")
class RunningScoreCountsRevealedTiles(CostaRica):
    """While a round goes on, the leader's score includes the tiles that lie face up."""

    def pile_points(self, pile):
        is_leaders = self.path and pile is self.piles[self.leader]
        return super().pile_points(pile + self.found() if is_leaders else pile)
