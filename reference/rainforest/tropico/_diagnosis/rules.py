"""Tropico's diagnostic rules, in one class for each situation in which a state can go wrong."""

from collections.abc import Collection

from attrs import frozen

from rainforest._records import diagnosis
from rainforest._records.diagnosis import Mismatch, points_to
from rainforest.tropico._game import Game
from rainforest_spec.tropico import events
from rainforest_spec.tropico.cards import bounds
from rainforest_spec.tropico.ending import goal_reached, is_play_off
from rainforest_spec.tropico.questions import cards_in_question, count_of, right_answer
from rainforest_spec.tropico.setup import OPENING_CARDS
from rainforest_spec.tropico.state import Answer, Numbers, Question


@frozen
class ReportedState(diagnosis.ReportedState):
    """A Tropico state as an engine reported it. A field that was not reported is None."""

    pile: Numbers | None = None
    draw: Numbers | None = None
    answered: Collection[int] | None = None


class Symptoms(diagnosis.Symptoms[Game, Answer]):
    """A wrong Tropico state, with the facts that many diagnostic rules need.

    Attributes:
        table: The right piles and scores.
        before: The right piles and scores before the last action.
        pile_growth: How many cards the engine's Animals pile has gained, if it is reported.
        asked: The seats that the engine lets answer.
        offered: The answers that the engine allows.
        gains: The points that the engine has just given each seat, if it reports the scores.
        scorers: The seats whose scores the engine has just changed.
    """

    found: ReportedState

    def __init__(self, mismatch: Mismatch[Game, Answer]) -> None:
        super().__init__(mismatch, ReportedState(**mismatch.found))
        self.table, self.before = self.game._state.table, self.previous._state.table
        self.pile_growth = (
            0 if self.found.pile is None else len(self.found.pile) - len(self.before.pile)
        )
        self.asked = {action.player for action in self.legal}
        self.offered = {action.answer for action in self.legal}
        scores = self.found.scores or {}
        self.gains = [scores.get(seat, old) - old for seat, old in enumerate(self.before.scores)]
        self.scorers = {seat for seat, gain in enumerate(self.gains) if gain}

    def is_resolved(self) -> object:
        """Return a true value if the engine and the rules both just turned the answers over."""
        return self.event(events.Revealed) and not self.found.answered

    def wrong_question_follows(self) -> object:
        """Return a true value if the engine reports no draw pile and asks the wrong question.

        An engine that ends the game with at most one card left to draw counts too.
        """
        if self.found.draw is not None or self.game.is_over:
            return False
        if self.found.over:
            return len(self.table.draw) <= 1
        return self.offered and self.offered != set(self.table.offered)


class OtherAnswers(Symptoms):
    """These rules explain a question that seems to be the right one, but offers other answers."""

    def applies(self) -> object:
        """Return a true value if a question is open, and only the legal actions are wrong."""
        return self.offered and self.table.offered and self.wrong == {"legal"}

    @points_to("tropico.question.answers")
    def some_answers_lacking(self) -> object:
        """Return a true value if the engine offers only some of the question's answers."""
        return self.offered < set(self.table.offered)

    @points_to("tropico.question.answers")
    def answers_added(self) -> object:
        """Return a true value if the engine offers all the question's answers and others too."""
        return self.offered > set(self.table.offered)


class BeforeReveal(Symptoms):
    """These rules explain the opening, and for the placing of answers."""

    def resolved_early(self) -> object:
        """Return a true value if the engine moved on before every player had answered."""
        if not self.mismatch.action or self.event(events.Revealed):
            return False
        cleared = "answered" in self.wrong and not self.found.answered
        moved_on = self.wrong & {"pile", "draw", "scores", "over"}
        return cleared or moved_on or self.offered - set(self.table.offered)

    @points_to("tropico.setup.opening")
    def other_opening(self) -> object:
        """Return a true value if the engine seems to start with the wrong piles or question."""
        only_question_shows = self.found.draw is None and self.asked == set(self.game.to_act)
        return not self.mismatch.action and (self.wrong & {"pile", "draw"} or only_question_shows)

    @points_to("tropico.turn.next-question")
    def later_question_resolved_early(self) -> object:
        """Return a true value if the engine seems to keep the previous question's answers."""
        if self.event(events.Revealed):
            return self.found.answered and self.found.draw not in (None, self.before.draw)
        return (
            self.resolved_early() and self.before.draw != self.mismatch.games[0]._state.table.draw
        )

    @points_to("tropico.answer.reveal")
    def resolved_at_wrong_moment(self) -> object:
        """Return a true value if the engine turns the answers over too early or too late."""
        return self.resolved_early() or (self.event(events.Revealed) and not self.is_resolved())

    @points_to("tropico.answer.face-down")
    def answer_not_placed(self) -> object:
        """Return a true value if the engine seems to accept an answer without storing it."""
        return self.mismatch.action and "answered" in self.wrong


class RefilledPile(Symptoms):
    """These rules explain a draw pile that should be empty."""

    @points_to("tropico.end.empty-pile")
    def cards_come_back(self) -> object:
        """Return a true value if the engine refills an empty draw pile with used cards."""
        return not self.table.draw and set(self.found.draw or ()) - set(self.before.draw)


class AfterAgreement(Symptoms):
    """These rules explain a state that is wrong after all players gave the same answer."""

    def applies(self) -> object:
        """Return a true value if the answers have just been turned over, and they agree."""
        return self.event(events.Agreed) and self.is_resolved()

    @points_to("tropico.agree.same-answer")
    def checked_anyway(self) -> object:
        """Return a true value if the engine seems to judge an answer that all agreed on."""
        return "scores" in self.wrong or (
            self.found.pile == self.before.pile and "draw" in self.wrong
        )

    @points_to("tropico.agree.pile-grows")
    def other_card_added(self) -> object:
        """Return a true value if the piles or the next question are wrong after all agreed.

        That suggests that the engine did not move the question's card to the Animals pile.
        """
        return self.wrong & {"pile", "draw"} or self.wrong_question_follows()


class WrongEnding(Symptoms):
    """These rules explain a game that ends at the wrong time, or with the wrong winners."""

    def applies(self) -> object:
        """Return a true value if answers were just shown, and `over` or `winners` is wrong."""
        return self.event(events.Revealed) and self.wrong & {"over", "winners"}

    def tie_matters(self) -> object:
        """Return a true value if there is a play-off, or a win that could pass for a tie."""
        *others, second, first = sorted(self.table.scores)
        near_tie = second in others or first == second + 1 or is_play_off(self.before.scores)
        return is_play_off(self.table.scores) or (self.event(events.Won) and near_tie)

    @points_to("tropico.check.short-pile")
    def with_too_few_prizes(self) -> object:
        """Return a true value if the game ended wrongly with too few cards left for prizes."""
        return (won := self.event(events.CardsWon)) and won.short

    @points_to("tropico.end.order")
    def win_with_last_card(self) -> object:
        """Return a true value if a player has won just as the draw pile ran out.

        A wrong ending then suggests that the engine tests for an empty pile before a win.
        """
        return not self.table.draw and self.event(events.Won)

    @points_to("tropico.end.empty-pile")
    def with_no_card_left(self) -> object:
        """Return a true value if the engine's wrong ending comes as the draw pile runs out."""
        is_early = len(self.table.draw) == 1 and not goal_reached(self.table.scores)
        return self.event(events.OutOfCards) or is_early

    @points_to("tropico.end.empty-pile")
    def after_burial(self) -> object:
        """Return a true value if the engine ends early, after a question that nobody won."""
        return self.found.over and not self.game.is_over and not self.event(events.CardsWon)

    @points_to("tropico.end.tie")
    def around_tie(self) -> object:
        """Return a true value if the engine's wrong ending comes at or near a tie for first."""
        return self.tie_matters()

    @points_to("tropico.end.five-cards")
    def without_tie(self) -> object:
        """Return a true value if no tie for first place explains the engine's wrong ending.

        That suggests that the engine needs some other number of cards than five for a win.
        """
        return not self.tie_matters()


class WrongChoices(Symptoms):
    """These rules explain a wrong list of legal answers."""

    @points_to("tropico.question.current")
    def other_question(self) -> object:
        """Return a true value if the engine seems to ask the wrong card's question."""
        return self.legal and self.game.to_act and self.offered.isdisjoint(self.table.offered)

    @points_to("tropico.answer.everyone")
    def player_not_asked(self) -> object:
        """Return a true value if the engine has no legal answer for a player yet to answer."""
        return set(self.game.to_act) - self.asked and "legal" in self.wrong


class _Check(Symptoms):
    """The base of the rules for a check, which follows answers that differ.

    Attributes:
        answers: Each seat's answer.
        right: The right answer.
        correct: The seats that gave the right answer.
    """

    def __init__(self, mismatch: Mismatch[Game, Answer]) -> None:
        super().__init__(mismatch)
        revealed, checked = self.event(events.Revealed), self.event(events.Checked)
        self.answers = revealed.answers if revealed else ()
        self.right = checked.right if checked else None
        self.correct = {seat for seat, a in enumerate(self.answers) if a and a == self.right}

    def applies(self) -> object:
        """Return a true value if the answers have just been turned over, and they differ."""
        return self.event(events.Checked) and self.is_resolved()

    def misplaced_payment(self) -> object:
        """Return a true value if the engine's scoring fits no choice of the right answer.

        Either a seat gained other than 0 or 1 card, or only some of the correct seats scored.
        """
        return set(self.gains) - {0, 1} or (self.scorers and self.scorers < self.correct)


class WrongPayment(_Check):
    """These rules explain a check that pays the wrong players, or disturbs the Animals pile."""

    @points_to("tropico.check.all-wrong")
    def added_when_all_wrong(self) -> object:
        """Return a true value if the engine's Animals pile grew after all answered wrongly."""
        return self.pile_growth > 0 and not (self.correct or self.scorers)

    @points_to("tropico.agree.same-answer")
    def taken_for_agreement(self) -> object:
        """Return a true value if the engine seems to treat differing answers as agreement."""
        return self.pile_growth > 0 and not self.scorers

    @points_to("tropico.check.prizes")
    def paid_from_animals(self) -> object:
        """Return a true value if the engine seems to take prizes from the Animals pile."""
        return self.pile_growth < 0 and self.found.draw == self.before.draw

    @points_to("tropico.turn.check")
    def pile_grew(self) -> object:
        """Return a true value if the engine's Animals pile grew although the answers differed."""
        return self.pile_growth > 0

    @points_to("tropico.check.correct")
    def pile_disturbed(self) -> object:
        """Return a true value if the engine reorders or shrinks the Animals pile in a check."""
        return "pile" in self.wrong and self.pile_growth <= 0

    @points_to("tropico.check.short-pile")
    def too_few_prizes_misplaced(self) -> object:
        """Return a true value if the scores are wrong when too few cards remain for prizes."""
        return "scores" in self.wrong and len(self.correct) > len(self.before.draw)

    @points_to("tropico.end.order")
    def over_before_all_are_paid(self) -> object:
        """Return a true value if the engine seems to declare a win before giving every prize."""
        at_goal = self.event(events.Won) or self.event(events.PlayOff)
        return at_goal and self.found.over and self.misplaced_payment()

    @points_to("tropico.check.score")
    def not_one_card_each(self) -> object:
        """Return a true value if the engine does not give each correct player just one card."""
        none_of_several = len(self.correct) > 1 and not self.scorers
        return "scores" in self.wrong and (self.misplaced_payment() or none_of_several)


class WrongAnswer(_Check):
    """These rules explain a check in which the engine takes another answer to be right."""

    def applies(self) -> object:
        """Return a true value if the engine seems to score as if another answer were right."""
        if not super().applies():
            return False
        if "scores" in self.wrong:
            return not self.misplaced_payment()
        return self.wrong_question_follows() and len(self.correct) == 1

    @property
    def question(self) -> Question:
        """Return the question that has just been checked."""
        checked = self.event(events.Checked)
        assert checked
        return checked.question

    def answers_paid(self) -> set[str]:
        """Return the answers given by the seats whose scores the engine has just changed."""
        return {answer for seat in self.scorers if (answer := self.answers[seat])}

    @points_to("tropico.question.scope")
    def right_about_other_cards(self) -> object:
        """Return a true value if the engine seems to count the wrong set of cards.

        Its scores then fit the answer for more cards than the Animals pile has, or for fewer.
        """
        pile, top = self.before.pile, self.before.draw[0]
        gone = tuple(card for card in range(top) if card not in pile)
        piles = [(*pile, top), pile[:OPENING_CARDS], pile[-OPENING_CARDS:], pile + gone]
        others = {right_answer(self.game._state.setup, self.question, cards) for cards in piles}
        others.discard(self.right)
        fits = self.answers_paid() <= others if self.scorers else others.difference(self.answers)
        return fits and "scores" in self.wrong and not self.question.position

    @points_to("tropico.question.ranges")
    def neighbouring_range(self) -> object:
        """Return a true value if the engine seems to put the right count in the wrong range."""
        if self.question.kind != "count" or not self.right:
            return False
        setup = self.game._state.setup
        count = count_of(self.question.of, cards_in_question(setup, self.before.pile))
        return all(low - 1 <= count <= high + 1 for low, high in map(bounds, self.answers_paid()))

    @points_to("tropico.question.compare")
    def on_comparison(self) -> object:
        """Return a true value if the question that the engine misjudged compares two counts."""
        return self.question.kind == "as_many"

    @points_to("tropico.question.count")
    def on_count(self) -> object:
        """Return a true value if the question that the engine misjudged involves counting."""
        return not self.question.position

    @points_to("tropico.question.position-from")
    def on_position(self) -> object:
        """Return a true value if the misjudged question is about a position in the pile."""
        return self.question.position


class WrongNextTurn(_Check):
    """These rules explain a check that leaves the wrong draw pile, or the wrong next question."""

    def other_draw_pile(self) -> object:
        """Return a true value if the engine's draw pile, or else its next question, is wrong."""
        return "draw" in self.wrong or self.wrong_question_follows()

    @points_to("tropico.check.prizes")
    def after_prizes(self) -> object:
        """Return a true value if the engine's draw pile seems wrong after players won cards."""
        return self.correct and self.other_draw_pile()

    @points_to("tropico.check.all-wrong")
    def after_no_prize(self) -> object:
        """Return a true value if the engine's draw pile seems wrong after nobody was right."""
        return not self.correct and self.other_draw_pile()

    @points_to("tropico.question.scope")
    def any_other_outcome(self) -> object:
        """Return a true value if the scores or the next question are wrong in any way.

        An engine that judges the answers by an outdated Animals pile can cause any such error.
        """
        return "scores" in self.wrong or self.wrong_question_follows()


# These are in the order of play, since what goes wrong first spoils all that follows.
GROUPS = (
    OtherAnswers,
    BeforeReveal,
    RefilledPile,
    AfterAgreement,
    WrongPayment,
    WrongAnswer,
    WrongNextTurn,
    WrongEnding,
    WrongChoices,
)
