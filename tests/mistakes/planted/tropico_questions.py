"""Tropico: mistakes in working out the right answer."""

from collections import Counter
from itertools import takewhile
from random import Random

from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("question.animal-at")
class AnimalReadAsColor(Tropico):
    """A question about the species at a position is checked against the colour there."""

    def card_at(self, position):
        card = super().card_at(position)
        return card | {"animal": card["color"]}


@breaks("question.answers")
class EveryCornerIsAlwaysAllowed(Tropico):
    """Any word on the Answer card is a legal answer, whatever the question asks."""

    def offered(self):
        return [*self.setup["ranges"], *self.setup["animals"], *self.setup["colors"], "yes", "no"]


@breaks("question.answers")
class OnlyRevealedAnimalsCanBeNamed(Tropico):
    """A question about a card's species offers only the species that are in the Animals pile."""

    def offered(self):
        words = super().offered()
        if self.question()["kind"] != "animal_at":
            return words
        return [word for word in words if self.count(word)] or words


@breaks("question.as-many", ruling=True)
class AsManyMeansAtLeast(Tropico):
    """More counts as "as many" under either reading."""

    def as_many(self, first, second):
        return first >= second


@breaks("question.color-at")
class ColourCaseFallsThrough(Tropico):
    """A missing break makes a colour question expect the card's animal, so nobody is right."""

    def right_answer(self):
        question = self.question()
        if question["kind"] == "color_at":
            return self.card_at(question["position"])["animal"]
        return super().right_answer()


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


@breaks("question.compare", "question.as-many")
class AtLeastReversed(Tropico):
    """Under `at_least`, the two counts are compared the wrong way round."""

    def as_many(self, first, second):
        return super().as_many(second, first)


@breaks("question.compare", "question.as-many")
class RangesCompared(Tropico):
    """Two counts are the same if they fall in the same range."""

    def as_many(self, first, second):
        return super().as_many(first, second) or self.range_for(first) == self.range_for(second)


@breaks("question.compare")
class MissingCountIsNull(Tropico):
    """A grouped query has no row for a count of nothing, so none is never as many as none."""

    def as_many(self, first, second):
        return bool(first or second) and super().as_many(first, second)


@breaks("question.compare", "question.count")
class TalliesStopAtOpenRange(Tropico):
    """Tallies stop where the open range starts, so two large counts always compare as equal."""

    def as_many(self, first, second):
        for label in self.setup["ranges"]:
            if label.endswith("+"):
                top = self.bounds(label)[0]
                first, second = min(first, top), min(second, top)
        return super().as_many(first, second)


@breaks("question.compare")
class AbsentSubjectIsNeverAtLeast(Tropico):
    """Under at_least, answers no at once if the first subject is absent, even if both are."""

    def as_many(self, first, second):
        if self.rulings["as_many"] == "at_least":
            return bool(first) and first >= second
        return first == second


@breaks("question.compare")
class AsManyMeansTheSameRange(Tropico):
    """Two counts are judged to be as many when they fall in the same range of the Answer card."""

    def as_many(self, first, second):
        label = self.range_for(first)
        return super().as_many(first, second) or bool(label and self.in_range(second, label))


@breaks("question.count")
class ColorsCountedAsSpecies(Tropico):
    """A colour is looked for among the species, so its count is always 0."""

    def count(self, word):
        return sum(card["animal"] == word for card in self.counted())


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


@breaks("question.count", "question.ranges")
class CountKeepsItsFirstDigit(Tropico):
    """A count is stored in a column one character wide, so 12 is looked up as 1."""

    def range_for(self, count):
        return super().range_for(int(str(count)[0]))


@breaks("question.count")
class TwinCardsCountOnce(Tropico):
    """Cards with the same species and the same colour are counted as one animal."""

    def counted(self):
        return list({(card["animal"], card["color"]): card for card in self.cards()}.values())


@breaks("question.count", "question.ranges")
class AbsentWordIsUndefined(Tropico):
    """The tally has no entry for an absent colour or species, so no range matches its count."""

    def range_for(self, count):
        return super().range_for(count) if count else None


@breaks("question.count")
class ColorCountsKindsOfAnimal(Tropico):
    """Asked how many animals have a colour, the engine counts the different species that do."""

    def count(self, word):
        if self.question()["kind"] == "count" and word in self.setup["colors"]:
            return len({card["animal"] for card in self.counted() if card["color"] == word})
        return super().count(word)


@breaks("question.count", "question.subjects")
class ElseIfInComparison(Tropico):
    """A card that matches both sides of a comparison is counted for the first side only."""

    def right_answer(self):
        question = self.question()
        if question["kind"] != "as_many":
            return super().right_answer()
        faces = [self.face(number) for number in self.pile]
        second = sum(question["as"] in face and question["of"] not in face for face in faces)
        return "yes" if self.as_many(self.count(question["of"]), second) else "no"


@breaks("question.current")
class QuestionsMadeUp(Tropico):
    """A card's question keeps its kind, but what it asks about is drawn at random."""

    def question(self):
        rng = Random(self.draw[0])
        of, as_ = rng.sample(self.setup["animals"] + self.setup["colors"], 2)
        return super().question() | {"of": of, "as": as_, "position": rng.randint(1, 5)}


@breaks("question.current")
class QuestionFromBottom(Tropico):
    """Cards are drawn from one end of the draw pile, and the question is read from the other."""

    def question(self):
        return self.deck[self.draw[-1]]["question"]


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


@breaks("question.position-from", ruling=True)
class PilePlacesSortAsText(Tropico):
    """Places in the pile are sorted as text, so the tenth card comes straight after the first."""

    def card_at(self, position):
        cards = self.cards()
        if self.rulings["position_from"] == "top":
            cards.reverse()
        places = sorted(range(1, len(cards) + 1), key=str)
        return cards[places[position - 1] - 1]


@breaks("question.position-from", "question.color-at", "question.animal-at", ruling=True)
class PositionsFollowDeckOrder(Tropico):
    """Finds a position by walking the deck for piled cards, which misplaces a once buried one."""

    def cards(self):
        return [card for number, card in enumerate(self.deck) if number in self.pile]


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


@breaks("question.ranges")
class CountComparedAsText(Tropico):
    """A count is compared with the ends of a range as text, so 10 falls in 1-2."""

    def in_range(self, count, label):
        low, high = self.bounds(label)
        return str(low) <= str(count) <= str(high)


@breaks("question.ranges", "question.count")
class CountIsComparedAsText(Tropico):
    """A count is compared with the ends of a range as text, so 10 falls between 1 and 2."""

    def in_range(self, count, label):
        low, high = self.bounds(label)
        return str(low) <= str(count) <= str(high)


@breaks("question.ranges")
class OpenRangeHasNoTop(Tropico):
    """A range such as 5+ has no second number, so it is taken to hold its first alone."""

    def bounds(self, label):
        return super().bounds(label.rstrip("+"))


@breaks("question.ranges")
class OpenRangeEndsAtNine(Tropico):
    """A range with no upper end is given 9 as its limit, so a count of ten fits nowhere."""

    def bounds(self, label):
        low, high = super().bounds(label)
        return low, max(low, 9) if label.endswith("+") else high


@breaks("question.ranges")
class RangesTakenAsAscending(Tropico):
    """Stops at the first range that starts above the count, which fails on an unsorted list."""

    def range_for(self, count):
        reached = takewhile(lambda label: self.bounds(label)[0] <= count, self.setup["ranges"])
        return next((label for label in reached if self.in_range(count, label)), None)


@breaks("question.ranges", "question.count")
class RangeBoundsAreComparedAsText(Tropico):
    """Counts are compared with a range's ends as strings, so that 10 lies between 1 and 2."""

    def in_range(self, count, label):
        low, _, high = label.rstrip("+").partition("-")
        return low <= str(count) and (label.endswith("+") or str(count) <= (high or low))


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


@breaks("question.scope")
class NewestAnimalNotCounted(Tropico):
    """After an agreement, the new animal is not counted until another covers it."""

    def counted(self):
        return self.cards()[: max(len(self.pile) - 1, 5)]


@breaks("question.scope", "question.count")
class CountsOnlySinceTheLastPrize(Tropico):
    """Once a card is won, counts cover the opening five and only the animals added since."""

    since = Tropico.opening

    def pay(self, scorers):
        super().pay(scorers)
        self.since = len(self.pile)

    def counted(self):
        cards = self.cards()
        return cards[: self.opening] + cards[self.since :]


@breaks("question.scope", "question.count")
class CountsOnlyTheLatestFive(Tropico):
    """Counts and comparisons cover only the five cards that were turned over last."""

    def counted(self):
        return self.cards()[-5:]


@breaks("question.scope")
class TallyLagsOneQuestion(Tropico):
    """The question straight after an agreement is counted without the card that was just added."""

    just_grew = False

    def grow(self):
        super().grow()
        self.just_grew = True

    def check(self):
        super().check()
        self.just_grew = False

    def counted(self):
        return self.cards()[:-1] if self.just_grew else self.cards()


@breaks("question.scope", "question.count")
class TallySkipsReturnedCard(Tropico):
    """Tallies only cards numbered above the last one tallied, missing one that was once buried."""

    def counted(self):
        cards, mark = [], -1
        for number in self.pile:
            if number > mark:
                cards.append(self.deck[number])
                mark = number
        return cards


@breaks("question.scope")
class CheckedCardsAreForgotten(Tropico):
    """Counts cover the opening five and only those cards added since the latest check."""

    checked = Tropico.opening

    def check(self):
        super().check()
        self.checked = len(self.pile)

    def counted(self):
        cards = self.cards()
        return cards[: self.opening] + cards[self.checked :]
