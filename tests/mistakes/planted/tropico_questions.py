"""Tropico: mistakes in working out the right answer."""

from collections import Counter

from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("question.scope")
class OwnAnimalCounted(Tropico):
    """The animal on the back of the question is counted."""

    def counted(self):
        return [*self.cards(), self.deck[self.draw[0]]]


@breaks("question.scope")
class FirstFiveCounted(Tropico):
    """Only the opening five are counted."""

    def counted(self):
        return self.cards()[:5]


@breaks("question.scope")
class LastFiveCounted(Tropico):
    """Only the newest five animals are counted."""

    def counted(self):
        return self.cards()[-5:]


@breaks("question.scope")
class WonCardsCounted(Tropico):
    """Cards that have been won are counted."""

    def counted(self):
        return self.cards() + [self.deck[number] for number in self.won]


@breaks("question.scope")
class BuriedCardsCounted(Tropico):
    """Cards that have gone under the draw pile are counted."""

    buried = ()

    def bury(self):
        self.buried = (*self.buried, self.deck[self.draw[0]])
        super().bury()

    def counted(self):
        return [*self.cards(), *self.buried]


@breaks("question.position-from", ruling=True)
class PositionsFromZero(Tropico):
    """A position is used as an index from 0, so the card after the right one is read."""

    def card_at(self, position):
        if position == len(self.pile):
            return {"animal": None, "color": None}
        return super().card_at(position + 1)


@breaks("question.position-from", ruling=True)
class PositionsFromTop(Tropico):
    """Position 1 is the newest card under either reading."""

    def card_at(self, position):
        return self.cards()[-position]


@breaks("question.position-from", ruling=True)
class NewestCardFixedAtFifth(Tropico):
    """Counting from the top starts at the fifth card, however far the pile has grown."""

    def card_at(self, position):
        if self.rulings["position_from"] == "top":
            return self.cards()[5 - position]
        return super().card_at(position)


@breaks("question.ranges")
class RangeLacksUpperEnd(Tropico):
    """A range such as 3-4 leaves out its higher number."""

    def bounds(self, label):
        low, high = super().bounds(label)
        return low, high - ("-" in label)


@breaks("question.ranges")
class RangeLacksLowerEnd(Tropico):
    """A range such as 3-4 leaves out its lower number."""

    def bounds(self, label):
        low, high = super().bounds(label)
        return low + ("-" in label), high


@breaks("question.ranges")
class ZeroCountsAsOneOrTwo(Tropico):
    """A count of none is answered with 1-2."""

    def range_for(self, count):
        return super().range_for(max(count, 1))


@breaks("question.ranges")
class FiveOrMoreCrashes(Tropico):
    """The engine crashes on reading the upper end of 5+."""

    def bounds(self, label):
        low, _, high = label.partition("-")
        return int(low), int(high or low)


@breaks("question.ranges")
class FiveOrMoreMatchesNothing(Tropico):
    """No count is in the range 5+."""

    def in_range(self, count, label):
        return not label.endswith("+") and super().in_range(count, label)


@breaks("question.ranges")
class RangeParsedAsNumber(Tropico):
    """A range is parsed as a number, so 1-2 means 1 and 5+ means 5."""

    def in_range(self, count, label):
        return count == self.bounds(label)[0]


@breaks("question.as-many", ruling=True)
class AsManyMeansAtLeast(Tropico):
    """More counts as "as many" under either reading."""

    def as_many(self, first, second):
        return first >= second


@breaks("question.compare")
class NoneIsNotAsManyAsNone(Tropico):
    """Two counts of 0 are not the same."""

    def as_many(self, first, second):
        return first > 0 and super().as_many(first, second)


@breaks("question.compare")
class ComparingNoneCrashes(Tropico):
    """A comparison crashes on a missing key when neither thing is in the pile."""

    def as_many(self, first, second):
        if not first and not second:
            raise KeyError(self.question()["of"])
        return super().as_many(first, second)


@breaks("question.count")
class ColorsCountedAsSpecies(Tropico):
    """A colour is looked for among the species, so its count is always 0."""

    def count(self, word):
        return sum(card["animal"] == word for card in self.counted())


@breaks("question.animal-at")
class AnimalReadAsColor(Tropico):
    """A question about the species at a position is checked against the colour there."""

    def card_at(self, position):
        card = super().card_at(position)
        return card | {"animal": card["color"]}


@breaks("question.count")
class DistinctKindsCounted(Tropico):
    """Cards that show the same animal in the same colour count once."""

    def count(self, word):
        return sum(word in face for face in set(map(self.face, self.pile)))


@breaks("question.count")
class OneSpeciesNeverAdded(Tropico):
    """The running tally of snakes is not updated when the pile grows."""

    def count(self, word):
        if word == "snake":
            return Counter(card["animal"] for card in self.cards()[:5])[word]
        return super().count(word)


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
