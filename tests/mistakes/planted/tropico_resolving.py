"""Tropico: mistakes in what an agreement or a check does."""

from random import Random

from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("agree.same-answer", "turn.agreement")
class RightAgreementPays(Tropico):
    """When all give the right answer, each wins a card."""

    def agree(self):
        return super().agree() and not self.correct()


@breaks("agree.same-answer", "agree.pile-grows", "turn.agreement")
class WrongAgreementBuries(Tropico):
    """When all give the same wrong answer, the question goes under the draw pile."""

    def agree(self):
        return super().agree() and self.correct()


@breaks("agree.pile-grows")
class AgreementAddsNextCard(Tropico):
    """An agreement puts the card below the question on the Animals pile."""

    def grow(self):
        self.pile.append(self.draw.pop(min(1, len(self.draw) - 1)))


@breaks("agree.pile-grows", "turn.agreement")
class AgreementSkipsACard(Tropico):
    """An agreement turns the question over, and then drops the next card too."""

    def grow(self):
        super().grow()
        del self.draw[:1]


@breaks("agree.pile-grows")
class NewAnimalAtBottom(Tropico):
    """An agreement puts its card under the Animals pile."""

    def grow(self):
        self.pile.insert(0, self.draw.pop(0))


@breaks("agree.pile-grows")
class PileStopsAtTwenty(Tropico):
    """The Animals pile has room for 20 cards, and loses its oldest after that."""

    def grow(self):
        super().grow()
        del self.pile[:-20]


@breaks("turn.check", "agree.pile-grows", "check.correct")
class CheckAddsAnimal(Tropico):
    """A question that is won also joins the Animals pile."""

    def pay(self, scorers):
        self.pile.append(self.draw[0])
        super().pay(scorers)


@breaks("check.correct")
class CheckReversesPile(Tropico):
    """A check leaves the Animals pile upside down."""

    def check(self):
        super().check()
        self.pile.reverse()


@breaks("check.correct")
class CheckShufflesPile(Tropico):
    """A check leaves the Animals pile shuffled."""

    def check(self):
        super().check()
        Random(len(self.draw)).shuffle(self.pile)


@breaks("check.correct")
class CheckResetsPile(Tropico):
    """A check cuts the Animals pile back to the opening five."""

    def check(self):
        super().check()
        del self.pile[5:]


@breaks("check.prizes")
class QuestionRemovedBesidesPrizes(Tropico):
    """The question is thrown away, and the prizes are the cards below it."""

    def remove_prizes(self, count):
        super().remove_prizes(count + 1)


@breaks("check.prizes")
class OnePrizeRemoved(Tropico):
    """One card leaves the draw pile, however many players are right."""

    def remove_prizes(self, count):
        super().remove_prizes(1)


@breaks("check.prizes")
class NoPrizeRemoved(Tropico):
    """Scores go up, but no card leaves the draw pile."""

    def remove_prizes(self, count):
        pass


@breaks("check.prizes")
class PrizesFromBottom(Tropico):
    """The prizes come off the bottom of the draw pile."""

    def remove_prizes(self, count):
        del self.draw[-count:]


@breaks("check.prizes")
class PrizesFromAnimalsPile(Tropico):
    """The prizes come off the Animals pile."""

    def remove_prizes(self, count):
        del self.pile[-count:]


@breaks("check.score")
class WrongPlayersLoseACard(Tropico):
    """A player who is wrong in a check gives up a card."""

    def check(self):
        for seat in self.answers.keys() - self.correct():
            self.points[seat] = max(self.points[seat] - 1, 0)
        super().check()


@breaks("check.all-wrong")
class AllWrongDiscards(Tropico):
    """A question that nobody gets right leaves the game."""

    def bury(self):
        del self.draw[0]


@breaks("check.all-wrong")
class AllWrongAsksAgain(Tropico):
    """A question that nobody gets right stays on top."""

    def bury(self):
        pass


@breaks("check.all-wrong", "turn.check")
class AllWrongAddsAnimal(Tropico):
    """A question that nobody gets right joins the Animals pile."""

    def bury(self):
        self.grow()


@breaks("check.all-wrong")
class BuryingOnlyCardLosesIt(Tropico):
    """The only card left in the draw pile is lost when it is buried, and the game ends."""

    def bury(self):
        card = self.draw.pop(0)
        if self.draw:
            self.draw.append(card)


@breaks("check.short-pile", ruling=True)
class ShortPileGoesNegative(Tropico):
    """Too many prizes take the count of cards below 0, so the pile is never found empty."""

    overdrawn = False

    def remove_prizes(self, count):
        self.overdrawn = count > len(self.draw)
        super().remove_prizes(count)

    def out_of_cards(self):
        return None if self.overdrawn else super().out_of_cards()


@breaks("check.short-pile", ruling=True)
class ShortPileFavoursLowSeats(Tropico):
    """The last cards go to the lowest seats under either reading."""

    def scorers(self, correct):
        return correct[: len(self.draw)]
