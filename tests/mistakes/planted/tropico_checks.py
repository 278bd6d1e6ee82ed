"""Tropico: mistakes in what a check does to the scores and the piles."""

from random import Random

from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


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


@breaks("check.all-wrong")
class BuriedAboveBottomCard(Tropico):
    """A buried question goes in just above the bottom card."""

    def bury(self):
        self.draw.insert(-1, self.draw.pop(0))


@breaks("check.all-wrong", "turn.check")
class QuestionGoesUnderTheAnimals(Tropico):
    """A question that nobody gets right is slid under the Animals pile, not the draw pile."""

    def bury(self):
        self.pile.insert(0, self.draw.pop(0))


@breaks("check.all-wrong")
class TwiceMissedQuestionIsBoxed(Tropico):
    """A question that everybody gets wrong for a second time leaves the game."""

    def start(self):
        super().start()
        self.missed = set()

    def bury(self):
        if self.draw[0] in self.missed:
            del self.draw[0]
        else:
            self.missed.add(self.draw[0])
            super().bury()


@breaks("check.all-wrong")
class BuriedCardsShareOnePlace(Tropico):
    """Every buried card gets the same place in the table, so they come back in order of id."""

    def start(self):
        super().start()
        self.buried = set()

    def bury(self):
        self.buried.add(self.draw[0])
        fresh = [card for card in self.draw if card not in self.buried]
        self.draw = fresh + sorted(self.buried.intersection(self.draw))


@breaks("check.all-wrong")
class BuriedOneShortOfTheBottom(Tropico):
    """A buried question is inserted at index -1, which is above the bottom card."""

    def bury(self):
        self.draw.insert(-1, self.draw.pop(0))


@breaks("check.all-wrong")
class BuryingTheOnlyCardLosesIt(Tropico):
    """The linked draw pile moves its head on before it appends, and so loses a lone card."""

    def bury(self):
        top, *below = self.draw
        self.draw = [*below, top] if below else []


@breaks("check.all-wrong")
class AllWrongTriesAgain(Tropico):
    """When the answers differ and nobody is right, the same question is asked again."""

    def bury(self):
        pass


@breaks("check.all-wrong")
class MissedQuestionLeavesTheGame(Tropico):
    """A question that everybody got wrong is thrown away and not put under the draw pile."""

    def bury(self):
        del self.draw[0]


@breaks("check.all-wrong")
class RepeatedPositionEndsGame(Tropico):
    """Treats the draw pile as spent once a run of burials has brought it back to the same order."""

    def start(self):
        super().start()
        self.seen = set()

    def bury(self):
        self.seen.add(tuple(self.draw))
        super().bury()

    def outcome(self):
        return self.out_of_cards() if tuple(self.draw) in self.seen else super().outcome()


@breaks("check.all-wrong")
class BuriedQuestionIsAskedOnlyTwice(Tropico):
    """A question that everybody gets wrong for the second time is put back in the box."""

    def start(self):
        self.buried = set()
        super().start()

    def bury(self):
        if self.draw[0] in self.buried:
            del self.draw[0]
        else:
            self.buried.add(self.draw[0])
            super().bury()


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


@breaks("check.correct", "agree.pile-grows", "turn.check")
class CheckClearsTheAddedAnimals(Tropico):
    """After a check that somebody wins, the Animals pile goes back to the opening five."""

    def pay(self, scorers):
        super().pay(scorers)
        del self.pile[self.opening :]


@breaks("check.correct", "agree.pile-grows")
class CheckTrimsPileToFive(Tropico):
    """After a check the Animals pile is cut back to its five newest cards."""

    def check(self):
        super().check()
        self.pile = self.pile[-self.opening :]


@breaks("check.correct")
class ReviewReversesPile(Tropico):
    """Showing the pile after a check calls reverse(), which turns the real pile round."""

    def check(self):
        super().check()
        self.pile.reverse()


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


@breaks("check.prizes")
class PrizeLoopSkipsAfterSplice(Tropico):
    """Prizes are spliced out at a rising index, so every other card of the draw pile is won."""

    def remove_prizes(self, count):
        for index in range(min(count, len(self.draw))):
            self.won.append(self.draw.pop(min(index, len(self.draw) - 1)))


@breaks("check.prizes")
class QuestionIsNotAPrize(Tropico):
    """The prizes are drawn from below the question, which goes under the draw pile."""

    def remove_prizes(self, count):
        self.bury()
        super().remove_prizes(count)


@breaks("check.prizes")
class PrizesArePoppedByIndex(Tropico):
    """The prizes are popped at index 0, 1, 2 and so on, which takes every other card."""

    def remove_prizes(self, count):
        for index in range(min(count, len(self.draw))):
            self.won.append(self.draw.pop(min(index, len(self.draw) - 1)))


@breaks("check.prizes")
class PrizesStopAtBuriedCards(Tropico):
    """Keeps buried cards in a second list, and takes a question's prizes from one list only."""

    def start(self):
        super().start()
        self.under = set()

    def bury(self):
        self.under.add(self.draw[0])
        super().bury()

    def resolve(self):
        if self.draw[0] in self.under:
            self.under = set()
        super().resolve()

    def remove_prizes(self, count):
        super().remove_prizes(min(count, len(self.draw) - len(self.under)))


@breaks("check.prizes")
class SpareWinnersDrawFromTheBottom(Tropico):
    """One winner gets the question card, and any others take theirs from under the draw pile."""

    def remove_prizes(self, count):
        super().remove_prizes(1)
        for _ in range(min(count - 1, len(self.draw))):
            self.won.append(self.draw.pop())


@breaks("check.score")
class FastestWins(Tropico):
    """Only the first to place the right answer wins a card."""

    def scorers(self, correct):
        return [seat for seat in self.answers if seat in correct][:1]


@breaks("check.score")
class OnlySoleWinnerScores(Tropico):
    """A card is won only by a player who alone is right."""

    def correct(self):
        correct = super().correct()
        return correct if len(correct) == 1 else []


@breaks("check.score")
class EighthSeatNeverScores(Tropico):
    """The check looks at seven seats, so player 7 is never right."""

    def correct(self):
        return [seat for seat in super().correct() if seat < 7]


@breaks("check.score")
class WrongPlayersLoseACard(Tropico):
    """A player who is wrong in a check gives up a card."""

    def check(self):
        for seat in self.answers.keys() - self.correct():
            self.points[seat] = max(self.points[seat] - 1, 0)
        super().check()


@breaks("check.score")
class ScoredByOrderOfAnswering(Tropico):
    """Answers are kept in the order placed and read back by seat, so the wrong players score."""

    def correct(self):
        right = self.right_answer()
        placed = zip(self.asked, self.answers.values(), strict=True)
        return [seat for seat, answer in placed if answer == right]


@breaks("check.score")
class MapFromAnswerToOnePlayer(Tropico):
    """Players are filed in a map by their answer, so only the last to give the right one scores."""

    def correct(self):
        by_answer = {answer: seat for seat, answer in self.answers.items()}
        right = self.right_answer()
        return [by_answer[right]] if right in by_answer else []


@breaks("check.score", "turn.check")
class NoCardWhenMostAreRight(Tropico):
    """With five or more players, a check with only one wrong answer is too easy to pay out."""

    def check(self):
        if self.players >= 5 and len(self.correct()) == self.players - 1:
            self.bury()
        else:
            super().check()


@breaks("check.score")
class AllWrongCostsTheLeaderACard(Tropico):
    """When nobody is right, a player who is alone in the lead gives up a card."""

    def bury(self):
        ahead = self.ahead()
        if len(ahead) == 1:
            self.points[ahead[0]] -= 1
        super().bury()


@breaks("check.score")
class ForeachReferenceOverwritesLastAnswer(Tropico):
    """A dangling foreach reference marks the last seat on the answer of the seat before it."""

    def correct(self):
        *_, before, last = sorted(self.answers)
        marked = self.answers | {last: self.answers[before]}
        return sorted(seat for seat, answer in marked.items() if answer == self.right_answer())


@breaks("check.score")
class LoneWrongPlayerPaysACard(Tropico):
    """A player who alone is wrong, against two or more who are right, loses a card."""

    def pay(self, scorers):
        correct = self.correct()
        wrong = [seat for seat in self.answers if seat not in correct]
        super().pay(scorers)
        if len(wrong) == 1 and len(correct) >= 2 and self.points[wrong[0]]:
            self.points[wrong[0]] -= 1


@breaks("check.score")
class LoneRightAnswerWinsTwo(Tropico):
    """The only player to be right, against two or more others, wins two cards."""

    def pay(self, scorers):
        alone = len(scorers) == 1 and len(self.answers) > 2 and len(self.draw) > 1
        super().pay(scorers * 2 if alone else scorers)


@breaks("check.score")
class PrizesGoToFilteredIndex(Tropico):
    """Points are added by index in the filtered list of right answers instead of by seat."""

    def pay(self, scorers):
        super().pay(range(len(scorers)))


@breaks("check.score", "turn.check")
class OddOneOutWinsTwoCards(Tropico):
    """A player who alone is right against three or more who agree wins two cards."""

    def scorers(self, correct):
        sides = set(self.answers.values())
        alone = len(correct) == 1 and len(sides) == 2 and len(self.answers) > 3
        return super().scorers(correct * 2 if alone else correct)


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


@breaks("check.short-pile", ruling=True)
class LastCardsToFastest(Tropico):
    """Under `seat_order`, the last cards go to those who answered first."""

    def scorers(self, correct):
        return super().scorers([seat for seat in self.answers if seat in correct])


@breaks("check.short-pile", ruling=True)
class ShortPlayOffDealsToWrongPlayers(Tropico):
    """A play-off deals a short pile along all who answered, so a wrong one uses up a card."""

    def scorers(self, correct):
        rationed = self.rulings["short_pile"] == "seat_order" and len(correct) > len(self.draw)
        if rationed and self.goal_reached():
            reached = [seat for seat in self.asked if seat >= correct[0]][: len(self.draw)]
            return [seat for seat in reached if seat in correct]
        return super().scorers(correct)


@breaks("check.short-pile", "check.score", ruling=True)
class CardsLeftForgetsBurials(Tropico):
    """Under seat_order, rations prizes by a tally of cards left that a burial also lowers."""

    def start(self):
        super().start()
        self.left = len(self.draw)

    def resolve(self):
        top, size = self.draw[0], len(self.draw)
        super().resolve()
        self.left -= 1 if top in self.draw else size - len(self.draw)
        self.left = self.left if self.left > 0 else len(self.draw)

    def scorers(self, correct):
        return correct if self.rulings["short_pile"] == "credit_all" else correct[: self.left]


@breaks("check.short-pile", ruling=True)
class LastCardsGoToTheQuickest(Tropico):
    """When the last cards go in seat order, the code walks the answers in order of arrival."""

    def scorers(self, correct):
        return super().scorers([seat for seat in self.answers if seat in correct])
