"""Tropico: mistakes in placing answers and in telling whether they agree."""

from collections import Counter

from tests.mistakes.mistake import breaks
from tests.mistakes.tropico import Tropico


@breaks("answer.face-down")
class ZeroIsNoAnswer(Tropico):
    """The answer 0 is accepted but taken for no answer, so the player is still waited for."""

    def apply(self, action):
        if action.answer != "0":
            super().apply(action)


@breaks("turn.choices")
class ZeroRefusedAsEmpty(Tropico):
    """The answer 0 is listed, but refused as if it were empty."""

    def accepts(self, action):
        return action.answer != "0" and super().accepts(action)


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


@breaks("question.answers")
class AnyAnswerAccepted(Tropico):
    """Any word at all is accepted as an answer."""

    def accepts(self, action):
        return any(move.player == action.player for move in self.moves())


@breaks("question.answers")
class OtherKindsAnswerAccepted(Tropico):
    """An animal is not listed as the answer to a question of colour, but is accepted."""

    def accepts(self, action):
        if action.answer in self.setup["animals"]:
            return super().accepts(action) or super().accepts(action._replace(answer="red"))
        return super().accepts(action)


@breaks("answer.everyone", "turn.choices")
class SeatOrderEnforced(Tropico):
    """Everybody's answers are listed, but only the lowest seat still to answer is accepted."""

    def accepts(self, action):
        return super().accepts(action) and action.player == self.due()[0]


@breaks("answer.everyone", "turn.choices")
class OnlyNextSeatListed(Tropico):
    """Anybody may answer, but only the lowest seat still to answer is listed."""

    def listed(self):
        return [move for move in self.moves() if move.player == self.due()[0]]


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
