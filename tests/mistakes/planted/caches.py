"""Both games: a result is remembered, and used again where it no longer holds."""

from tests.mistakes.costa_rica import SPECIES, CostaRica
from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("question.scope")
class AnswerCachedByQuestion(Tropico):
    """A question's answer is kept, and used again for a like question after the pile has grown."""

    def start(self):
        super().start()
        self.known = {}

    def right_answer(self):
        key = frozenset((name, str(value)) for name, value in self.question().items())
        return self.known.setdefault(key, super().right_answer())


@breaks("question.scope")
class AnswerCachedOnCard(Tropico):
    """A card's answer is kept, and is out of date when a buried card comes round again."""

    def start(self):
        super().start()
        self.known = {}

    def right_answer(self):
        return self.known.setdefault(self.draw[0], super().right_answer())


@breaks("question.scope", "question.count")
class CountsAreCachedForGood(Tropico):
    """A word's count is cached at its first check, and is not renewed when the pile grows."""

    def start(self):
        super().start()
        self.counts = {}

    def count(self, word):
        return self.counts.setdefault(word, super().count(word))


@breaks("question.scope")
class RightAnswerIsCachedByCard(Tropico):
    """A card's right answer is memoised, and is out of date when the card comes round again."""

    def start(self):
        self.solved = {}
        super().start()

    def right_answer(self):
        return self.solved.setdefault(self.draw[0], super().right_answer())


@breaks("question.compare")
class ComparisonCachedByFirstWord(Tropico):
    """Until the pile grows, a comparison's answer is kept under its first word alone."""

    def start(self):
        super().start()
        self.known = {}

    def right_answer(self):
        question = self.question()
        key = (len(self.pile), question["kind"], question.get("of"), question.get("position"))
        return self.known.setdefault(key, super().right_answer())


@breaks("question.compare")
class ComparisonCachedBySecondWord(Tropico):
    """The answer to the last comparison is used again if the next has the same second word."""

    last = (None, None)

    def right_answer(self):
        key = (len(self.pile), self.question().get("as"))
        if key[1] is None or key != self.last[0]:
            self.last = (key, super().right_answer())
        return self.last[1]


@breaks("question.color-at", "question.animal-at")
class CardCachedWithoutItsPosition(Tropico):
    """The card that one check looks up by position is used again by the next such check."""

    last = None

    def check(self):
        super().check()
        if not self.draw or "position" not in self.question():
            self.last = None

    def grow(self):
        super().grow()
        self.last = None

    def card_at(self, position):
        self.last = self.last or super().card_at(position)
        return self.last


class CachedPoints(CostaRica):
    """Keeps the points of each pile under a `key`, for one game."""

    def start(self):
        super().start()
        self.known = {}

    def pile_points(self, pile):
        herd = self.herd(pile)
        key = self.key(pile, [herd[species] for species in SPECIES])
        return self.known.setdefault(key, super().pile_points(pile))


@breaks("score.total")
class PointsCachedByPileSize(CachedPoints):
    """A pile's points are kept under its numbers of tiles and of animals."""

    def key(self, pile, counts):
        return len(pile), sum(counts)


@breaks("score.total")
class PointsCachedWithoutTheLastSpecies(CachedPoints):
    """A pile's points are kept under its size and the counts of five of the six species."""

    def key(self, pile, counts):
        return len(pile), *counts[:-1]


@breaks("score.total")
class PointsCachedByJoinedDigits(CachedPoints):
    """A pile's points are kept under its counts written in a row, so 1, 10 is the same as 11, 0."""

    def key(self, pile, counts):
        return "".join(map(str, counts))


@breaks("score.total", "score.sets", "score.cap")
class PointsCachedByCappedCounts(CachedPoints):
    """A pile's points are kept under its capped counts, though the eighth set still earns more."""

    def key(self, pile, counts):
        return tuple(map(self.capped, counts))


@breaks("score.total")
class PointsCachedByThreeBitCounts(CachedPoints):
    """A pile's points are kept under a number in which each species has three bits."""

    def key(self, pile, counts):
        return sum(count << 3 * place for place, count in enumerate(counts))


@breaks("score.total")
class PointsCachedByTheSetOfCounts(CachedPoints):
    """A pile's points are kept under its total and the set of its counts, which drops repeats."""

    def key(self, pile, counts):
        return sum(counts), frozenset(counts)


@breaks("score.cap")
class PointsCachedWithoutTheRuling(CachedPoints):
    """A pile's points are kept from game to game, under a key that leaves out the cap's reading."""

    def inherit(self, previous):
        self.known = getattr(previous, "known", {})

    def key(self, pile, counts):
        return tuple(counts)


@breaks("question.compare")
class LastComparisonCachedByFirstWord(Tropico):
    """The answer to a comparison is used again if the next question has the same first word."""

    last = (None, None)

    def right_answer(self):
        question = self.question()
        key = (len(self.pile), question["of"]) if question["kind"] == "as_many" else None
        if key is None or key != self.last[0]:
            self.last = (key, super().right_answer())
        return self.last[1]


@breaks("question.as-many", ruling=True)
class ComparisonCachedByUnorderedWords(Tropico):
    """A comparison is kept under the set of its words, though `at_least` depends on their order."""

    def start(self):
        super().start()
        self.known = {}

    def right_answer(self):
        question, right = self.question(), super().right_answer()
        if question["kind"] != "as_many":
            return right
        key = (len(self.pile), frozenset((question["of"], question["as"])))
        return self.known.setdefault(key, right)
