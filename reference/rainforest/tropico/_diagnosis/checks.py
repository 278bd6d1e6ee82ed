"""Signs of a check that went wrong."""

from rainforest._records.diagnosis import Mismatch, sign
from rainforest.tropico._diagnosis.symptoms import Symptoms
from rainforest_spec.tropico import events
from rainforest_spec.tropico.cards import bounds
from rainforest_spec.tropico.questions import cards_in_question, count_of, right_answer
from rainforest_spec.tropico.setup import OPENING_CARDS
from rainforest_spec.tropico.state import Question


class _Check(Symptoms):
    """Both sides have turned over answers that differ. `correct` are the seats that are right."""

    def __init__(self, mismatch: Mismatch) -> None:
        super().__init__(mismatch)
        revealed, checked = self.event(events.Revealed), self.event(events.Checked)
        self.answers = revealed.answers if revealed else ()
        self.right = checked.right if checked else None
        self.correct = {seat for seat, a in enumerate(self.answers) if a and a == self.right}

    def applies(self) -> object:
        return self.event(events.Checked) and self.is_resolved()

    def misplaced_payment(self) -> object:
        return set(self.gains) - {0, 1} or (self.scorers and self.scorers < self.correct)


class WrongPayment(_Check):
    @sign("tropico.check.all-wrong", "all-wrong-adds-animal")
    def added_when_all_wrong(self) -> object:
        """A question that nobody gets right joins the Animals pile."""
        return len(self.pile) > len(self.before.pile) and not (self.correct or self.scorers)

    @sign("tropico.agree.same-answer", "majority-agrees")
    def taken_for_agreement(self) -> object:
        """Answers that differ count as an agreement, so the pile grows and nobody scores."""
        return len(self.pile) > len(self.before.pile) and not self.scorers

    @sign("tropico.check.prizes", "prizes-from-animals-pile")
    def paid_from_animals(self) -> object:
        """The prizes come off the wrong pile."""
        return len(self.pile) < len(self.before.pile) and self.draw == self.before.draw

    @sign("tropico.turn.check", "check-adds-animal")
    def pile_grew(self) -> object:
        """A question that is checked joins the Animals pile too."""
        return len(self.pile) > len(self.before.pile)

    @sign("tropico.check.correct", "check-reverses-pile")
    def pile_disturbed(self) -> object:
        """Showing the Animals pile changes it."""
        return "pile" in self.wrong and len(self.pile) <= len(self.before.pile)

    @sign("tropico.check.short-pile", "short-pile-favours-low-seats")
    def too_few_prizes_misplaced(self) -> object:
        """The last cards go to the wrong players."""
        return "scores" in self.wrong and len(self.correct) > len(self.before.draw)

    @sign("tropico.end.order", "win-tested-while-paying")
    def over_before_all_are_paid(self) -> object:
        """The win is tested before every prize is handed out."""
        at_goal = self.event(events.Won) or self.event(events.PlayOff)
        return at_goal and self.found.get("over") and self.misplaced_payment()

    @sign("tropico.check.score", "fastest-wins")
    def not_one_card_each(self) -> object:
        """Those who are right do not get one card each, or others lose one."""
        none_of_several = len(self.correct) > 1 and not self.scorers
        return "scores" in self.wrong and (self.misplaced_payment() or none_of_several)


class WrongAnswer(_Check):
    """The engine holds another answer to be right."""

    def applies(self) -> object:
        if not super().applies():
            return False
        if "scores" in self.wrong:
            return not self.misplaced_payment()
        return self.is_off_track() and len(self.correct) == 1

    @property
    def question(self) -> Question:
        checked = self.event(events.Checked)
        assert checked
        return checked.question

    def believed(self) -> set[str]:
        return {answer for seat in self.scorers if (answer := self.answers[seat])}

    @sign("tropico.question.scope", "first-five-counted")
    def right_about_other_cards(self) -> object:
        """The question is asked of more cards than the Animals pile, or of fewer."""
        pile, top = self.before.pile, self.before.draw[0]
        gone = tuple(card for card in range(top) if card not in pile)
        piles = [(*pile, top), pile[:OPENING_CARDS], pile[-OPENING_CARDS:], pile + gone]
        others = {right_answer(self.game._state.setup, self.question, cards) for cards in piles}
        others.discard(self.right)
        fits = self.believed() <= others if self.scorers else others.difference(self.answers)
        return fits and "scores" in self.wrong and not self.question.position

    @sign("tropico.question.ranges", "range-lacks-lower-end")
    def neighbouring_range(self) -> object:
        """The count is right, but is put in the wrong range."""
        if self.question.kind != "count" or not self.right:
            return False
        setup = self.game._state.setup
        count = count_of(self.question.of, cards_in_question(setup, self.before.pile))
        return all(low - 1 <= count <= high + 1 for low, high in map(bounds, self.believed()))

    @sign("tropico.question.compare", "none-is-not-as-many-as-none")
    def on_comparison(self) -> object:
        """Two counts are compared wrongly."""
        return self.question.kind == "as_many"

    @sign("tropico.question.count", "distinct-kinds-counted")
    def on_count(self) -> object:
        """The wrong things are counted."""
        return not self.question.position

    @sign("tropico.question.position-from", "positions-from-zero")
    def on_position(self) -> object:
        """Positions are counted from the wrong card."""
        return self.question.position


class WrongSequel(_Check):
    """What follows the check differs: the draw pile, or the next question."""

    def other_draw_pile(self) -> object:
        return "draw" in self.wrong or self.is_off_track()

    @sign("tropico.check.prizes", "no-prize-removed")
    def after_prizes(self) -> object:
        """The prizes are not the top cards of the draw pile, one for each winner."""
        return self.correct and self.other_draw_pile()

    @sign("tropico.check.all-wrong", "all-wrong-discards")
    def after_no_prize(self) -> object:
        """A question that nobody gets right does not go under the draw pile."""
        return not self.correct and self.other_draw_pile()

    @sign("tropico.question.scope", "answer-cached-by-question")
    def any_other_outcome(self) -> object:
        """The answer comes from an older Animals pile, which any wrong outcome may mean."""
        return "scores" in self.wrong or self.is_off_track()
