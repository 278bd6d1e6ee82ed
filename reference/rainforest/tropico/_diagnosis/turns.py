"""Signs of a wrong start, a wrong turn that needs no check, and a wrong ending."""

from rainforest._records.diagnosis import sign
from rainforest.tropico._diagnosis.symptoms import Symptoms
from rainforest_spec.tropico import events
from rainforest_spec.tropico.ending import goal_reached, is_play_off


class OtherAnswers(Symptoms):
    """The right question seems to be asked, but with other answers on offer."""

    def applies(self) -> object:
        return self.offered and self.table.offered and self.wrong == {"legal"}

    @sign("tropico.question.answers", "only-revealed-animals-can-be-named")
    def some_answers_lacking(self) -> object:
        """Only some of the question's answers are on offer."""
        return self.offered < set(self.table.offered)

    @sign("tropico.question.answers", "every-corner-is-always-allowed")
    def answers_added(self) -> object:
        """Words that belong to other questions are on offer too."""
        return self.offered > set(self.table.offered)


class Unchecked(Symptoms):
    """The start, and the placing of answers."""

    def resolved_early(self) -> object:
        if not self.mismatch.action or self.event(events.Revealed):
            return False
        cleared = "answered" in self.wrong and not self.found["answered"]
        moved_on = self.wrong & {"pile", "draw", "scores", "over"}
        return cleared or moved_on or self.offered - set(self.table.offered)

    @sign("tropico.setup.opening", "four-opening-cards")
    def other_opening(self) -> object:
        """The wrong cards open the piles, which may show only in the first question."""
        unseen = self.draw is None and self.asked == set(self.game.to_act)
        return not self.mismatch.action and (self.wrong & {"pile", "draw"} or unseen)

    @sign("tropico.turn.next-question", "answers-carry-over")
    def later_question_resolved_early(self) -> object:
        """Answers are left over from the question before."""
        if self.event(events.Revealed):
            return self.found.get("answered") and self.draw not in (None, self.before.draw)
        return (
            self.resolved_early() and self.before.draw != self.mismatch.games[0]._state.table.draw
        )

    @sign("tropico.answer.reveal", "resolves-one-answer-early")
    def resolved_at_wrong_moment(self) -> object:
        """The answers are not turned over just when the last is placed."""
        return self.resolved_early() or (self.event(events.Revealed) and not self.is_resolved())

    @sign("tropico.answer.face-down", "zero-is-no-answer")
    def answer_not_placed(self) -> object:
        """An answer is accepted, but not kept."""
        return self.mismatch.action and "answered" in self.wrong


class RefilledPile(Symptoms):
    @sign("tropico.end.empty-pile", "won-cards-refill-the-deck")
    def cards_come_back(self) -> object:
        """A draw pile that has run out is made up again from cards that had left it."""
        return not self.table.draw and set(self.draw or ()) - set(self.before.draw)


class AfterAgreement(Symptoms):
    def applies(self) -> object:
        return self.event(events.Agreed) and self.is_resolved()

    @sign("tropico.agree.same-answer", "right-agreement-pays")
    def checked_anyway(self) -> object:
        """An agreement is checked, so somebody scores or the card goes elsewhere."""
        return "scores" in self.wrong or (self.pile == self.before.pile and "draw" in self.wrong)

    @sign("tropico.agree.pile-grows", "agreement-adds-next-card")
    def other_card_added(self) -> object:
        """The question's card is not what goes on top of the Animals pile."""
        return self.wrong & {"pile", "draw"} or self.is_off_track()


class WrongEnding(Symptoms):
    def applies(self) -> object:
        return self.event(events.Revealed) and self.wrong & {"over", "winners"}

    def tie_matters(self) -> object:
        *others, second, first = sorted(self.table.scores)
        near_tie = second in others or first == second + 1 or is_play_off(self.before.scores)
        return is_play_off(self.table.scores) or (self.event(events.Won) and near_tie)

    @sign("tropico.check.short-pile", "short-pile-goes-negative")
    def with_too_few_prizes(self) -> object:
        """Running out of prizes is mishandled."""
        return (won := self.event(events.CardsWon)) and won.short

    @sign("tropico.end.order", "empty-pile-before-win")
    def win_with_last_card(self) -> object:
        """The empty draw pile is noticed before the win."""
        return not self.table.draw and self.event(events.Won)

    @sign("tropico.end.empty-pile", "empty-pile-hangs")
    def with_no_card_left(self) -> object:
        """An empty draw pile does not end the game as it should."""
        is_early = len(self.table.draw) == 1 and not goal_reached(self.table.scores)
        return self.event(events.OutOfCards) or is_early

    @sign("tropico.end.empty-pile", "game-ends-when-only-buried-cards-remain")
    def after_burial(self) -> object:
        """The game ends on a question that changed no score, so it cannot be for a win."""
        return self.found.get("over") and not self.game.is_over and not self.event(events.CardsWon)

    @sign("tropico.end.tie", "tie-is-shared-win")
    def around_tie(self) -> object:
        """A tie for first place ends the game, or something less than that prolongs it."""
        return self.tie_matters()

    @sign("tropico.end.five-cards", "six-cards-needed")
    def without_tie(self) -> object:
        """It takes another number of cards to win."""
        return not self.tie_matters()


class WrongChoices(Symptoms):
    @sign("tropico.question.current", "question-from-bottom")
    def other_question(self) -> object:
        """The question is not the one on top of the draw pile."""
        return self.legal and self.game.to_act and self.offered.isdisjoint(self.table.offered)

    @sign("tropico.answer.everyone", "only-next-seat-listed")
    def player_not_asked(self) -> object:
        """The players have to answer in turn."""
        return set(self.game.to_act) - self.asked and "legal" in self.wrong
