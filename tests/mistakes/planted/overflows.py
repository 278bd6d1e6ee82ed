"""Both games: a number or a set is kept in too few bits."""

from collections import Counter
from ctypes import c_int8

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.game import best
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("score.animals", "score.species", "score.cap")
class HerdsPackedInNibbles(CostaRica):
    """Packs a pile into four bits a species, so a sixteenth animal carries into the next one."""

    def herd(self, pile):
        packed = sum(1 << 4 * SPECIES.index(animal) for tile in pile for animal in tile.animals)
        return +Counter({name: packed >> 4 * slot & 0xF for slot, name in enumerate(SPECIES)})


@breaks("score.total", "score.species")
class PilePointsInSevenBits(CostaRica):
    """A pile's points are packed into seven bits, so they start again from 0 at 128."""

    def pile_points(self, pile):
        return super().pile_points(pile) & 0x7F


@breaks("score.total", "two-colors.score")
class ScoreIsOneByte(CostaRica):
    """A player's score is kept in an unsigned byte, and wraps round at 256."""

    def score(self, player):
        return super().score(player) % 256


@breaks("winner.points", "winner.tie-break")
class HerdSpillsIntoRank(CostaRica):
    """Ranks by one number with three bits for the herd, so a huge herd makes up a lost point."""

    def winners(self):
        return best(self.seats, lambda seat: (self.score(seat) << 3) + self.tie_break(seat))


@breaks("check.score")
class EighthSeatFallsOffTheMask(Tropico):
    """Those who are right are kept in a mask of seven bits, so seat 7 never scores."""

    def correct(self):
        mask = sum(1 << seat for seat in super().correct()) & 0x7F
        return [seat for seat in self.seats if mask >> seat & 1]


@breaks("check.score")
class EighthSeatLostToSignBit(Tropico):
    """Those who are right are bits of a signed byte, and the eighth seat's bit is masked off."""

    def scorers(self, correct):
        return super().scorers([seat for seat in correct if seat < 7])


@breaks("end.empty-pile", ruling=True)
class SharedWinInSignedByte(Tropico):
    """Sharers of a win are bits of a signed byte, read while positive, so seat 7 wipes them."""

    def out_of_cards(self):
        winners = super().out_of_cards()
        if len(winners) < 2:
            return winners
        return winners if c_int8(sum(1 << seat for seat in winners)).value > 0 else []


@breaks("end.five-cards", "end.tie")
class EighthSeatIsTheSignBit(Tropico):
    """Holds the leaders in a signed byte, so the single-bit test never finds seat 7 alone."""

    def victors(self):
        mask = c_int8(sum(1 << seat for seat in self.ahead())).value
        return self.ahead() if self.goal_reached() and mask & (mask - 1) == 0 else None


@breaks("question.count")
class CountersAreThreeBits(Tropico):
    """Each species and colour has a packed counter of three bits, which wraps round at eight."""

    def count(self, word):
        return super().count(word) % 8


@breaks("question.count", "question.scope")
class TalliesPackedInNibbles(Tropico):
    """Keeps four bits for each word's tally, so a sixteenth card carries into the next word."""

    def count(self, word):
        slot = (self.setup["animals"] + self.setup["colors"]).index
        shown = [name for number in self.pile for name in self.face(number)]
        return sum(1 << 4 * slot(name) for name in shown) >> 4 * slot(word) & 0xF
