"""Tropico: mistakes in placing answers, and in what an agreement does."""

from collections import Counter

from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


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


@breaks("agree.pile-grows")
class AgreedCardGoesUnderTheAnimals(Tropico):
    """After an agreement the card joins the Animals pile at the bottom."""

    def grow(self):
        self.pile.insert(0, self.draw.pop(0))


@breaks("agree.same-answer")
class MajorityAgrees(Tropico):
    """An answer given by more than half the players counts as an agreement."""

    def agree(self):
        return 2 * max(Counter(self.answers.values()).values()) > len(self.answers)


@breaks("agree.same-answer")
class FirstTwoAgree(Tropico):
    """Only the two lowest seats are compared to see if all agree."""

    def agree(self):
        return len({self.answers[seat] for seat in self.asked[:2]}) == 1


@breaks("agree.same-answer")
class WrongAnswersAgree(Tropico):
    """Players agree if all are right or all are wrong, whatever they said."""

    def agree(self):
        return len(self.correct()) in (0, len(self.answers))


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


@breaks("agree.same-answer")
class EndsOfTableAgree(Tropico):
    """The first and the last answer to be placed are compared to see if all agree."""

    def agree(self):
        said = list(self.answers.values())
        return said[0] == said[-1]


@breaks("agree.same-answer", "check.correct")
class AgreementFlagIsOverwritten(Tropico):
    """The loop overwrites its flag, so all agree whenever the first and last seats do."""

    def agree(self):
        return self.answers[min(self.answers)] == self.answers[max(self.answers)]


@breaks("agree.same-answer", "turn.agreement")
class AgreementCheckedInPlayOff(Tropico):
    """In a play-off an agreement is checked like any other question, so that it can score."""

    def agree(self):
        return not self.goal_reached() and super().agree()


@breaks("agree.same-answer", "check.correct")
class ArrayFilterDropsZero(Tropico):
    """Answers go through array_filter before they are compared, so "0" never disagrees."""

    def agree(self):
        return len({answer for answer in self.answers.values() if answer != "0"}) <= 1


@breaks("agree.same-answer")
class OneDissenterIsOutvoted(Tropico):
    """With four or more answers, all but one being the same passes for an agreement."""

    def agree(self):
        most = max(Counter(self.answers.values()).values())
        return super().agree() or (len(self.answers) >= 4 and most == len(self.answers) - 1)


@breaks("agree.same-answer", "check.correct")
class AgreementIsComparedInPairs(Tropico):
    """Answers are compared two at a time, seat 0 with 1 and 2 with 3, but not across pairs."""

    def agree(self):
        words = [self.answers[seat] for seat in sorted(self.answers)]
        starts = [min(start, len(words) - 2) for start in range(0, len(words), 2)]
        return all(words[start] == words[start + 1] for start in starts)


@breaks("agree.same-answer", "turn.agreement")
class OneDissenterIsOverruled(Tropico):
    """With five players or more, all but one giving the same answer counts as an agreement."""

    def agree(self):
        given = list(self.answers.values())
        nearly = len(given) >= 5 and max(map(given.count, given)) == len(given) - 1
        return nearly or super().agree()


@breaks("agree.same-answer", "turn.agreement")
class PlayOffChecksEveryQuestion(Tropico):
    """During a play-off the answers are checked and paid even when they are all the same."""

    def agree(self):
        return super().agree() and not self.goal_reached()


@breaks("agree.same-answer")
class DroppedPlayersOldAnswerCounts(Tropico):
    """Only those asked have their answers cleared, so a play-off can disagree with a bystander."""

    def start(self):
        self.table = {}
        super().start()

    def agree(self):
        self.table |= self.answers
        return len(set(self.table.values())) == 1


@breaks("answer.everyone", "turn.choices")
class WrongLonerMissesAQuestion(Tropico):
    """With three or more players, the only one to be wrong in a check sits out a question."""

    def ask(self):
        super().ask()
        self.asked = [seat for seat in self.asked if seat != self.benched]
        self.benched = None

    def start(self):
        self.benched = None
        super().start()

    def pay(self, scorers):
        wrong = [seat for seat in self.answers if seat not in self.correct()]
        if len(self.answers) > 2 and len(wrong) == 1:
            self.benched = wrong[0]
        super().pay(scorers)


@breaks("answer.face-down")
class ZeroIsNoAnswer(Tropico):
    """The answer 0 is accepted but taken for no answer, so the player is still waited for."""

    def apply(self, action):
        if action.answer != "0":
            super().apply(action)


@breaks("answer.face-down", "turn.after-answer")
class FetchingTheViewResetsTheAnswer(Tropico):
    """Asking for a view runs the reconnect handler, which drops that player's placed answer."""

    def view(self, player):
        shown = super().view(player)
        self.answers.pop(player, None)
        return shown


@breaks("answer.reveal")
class ResolvesOneAnswerEarly(Tropico):
    """With more than two players, the answers are turned over while one is still to come."""

    def all_in(self):
        return len(self.answers) >= max(len(self.asked) - 1, 2)


@breaks("answer.reveal")
class ResolvesOnLastSeat(Tropico):
    """The answers are turned over when the highest seat answers, whoever is still to."""

    def all_in(self):
        return self.asked[-1] in self.answers


@breaks("turn.check", "agree.pile-grows", "check.correct")
class CheckAddsAnimal(Tropico):
    """A question that is won also joins the Animals pile."""

    def pay(self, scorers):
        self.pile.append(self.draw[0])
        super().pay(scorers)


@breaks("turn.next-question")
class AnswersCarryOver(Tropico):
    """Answers are not taken back, so the first answer to the next question resolves it."""

    old = ()

    def resolve(self):
        self.old = self.answers
        super().resolve()

    def all_in(self):
        self.answers = dict(self.old) | self.answers
        return super().all_in()
