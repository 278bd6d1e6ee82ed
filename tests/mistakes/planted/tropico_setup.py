"""Tropico: mistakes in the setup."""

from random import Random

from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("cards.sides")
class QuestionsShuffledApart(Tropico):
    """The questions are a deck of their own, shuffled apart from the animals."""

    def start(self):
        super().start()
        self.questions = Random(0).sample([card["question"] for card in self.deck], len(self.deck))

    def question(self):
        return self.questions[self.draw[0]]


@breaks("setup.opening")
class FourOpeningCards(Tropico):
    """Four cards open the Animals pile."""

    opening = 4

    def card_at(self, position):
        return super().card_at(min(position, len(self.pile)))


@breaks("setup.opening")
class SixOpeningCards(Tropico):
    """Six cards open the Animals pile."""

    opening = 6


@breaks("setup.opening", "question.current")
class QuestionsStartAtFirstCard(Tropico):
    """The questions are read from the start of the deck, five cards behind the draw pile."""

    def question(self):
        return self.deck[self.draw[0] - 5]["question"]


@breaks("setup.opening")
class FirstQuestionOnFifthCard(Tropico):
    """The draw pile begins with the last of the opening cards."""

    def start(self):
        super().start()
        self.draw.insert(0, 4)


@breaks("setup.opening")
class FirstQuestionOnSeventhCard(Tropico):
    """The sixth card is skipped."""

    def start(self):
        super().start()
        del self.draw[0]


@breaks("setup.opening")
class OpeningCardsStayInDraw(Tropico):
    """The opening five are copied to the Animals pile, and not taken off the draw pile."""

    def start(self):
        super().start()
        self.draw = self.pile + self.draw


@breaks("setup.players")
class OnePlayerAccepted(Tropico):
    """A game for one is accepted."""

    player_counts = range(1, 9)


@breaks("setup.players")
class NinePlayersAccepted(Tropico):
    """A game for nine is accepted."""

    player_counts = range(2, 10)


@breaks("setup.players")
class EightPlayersRefused(Tropico):
    """No more than seven may play."""

    player_counts = range(2, 8)


@breaks("setup.players")
class TwoPlayersRefused(Tropico):
    """It takes at least three to play."""

    player_counts = range(3, 9)


@breaks("setup.players")
class OnlySevenPlayerColors(Tropico):
    """The site's list of player colours has seven entries, so a table of eight cannot start."""

    player_counts = range(2, 8)
