"""These diagnostic rules explain a wrong state of Tropico.

Each function in `RULES` covers one situation, and yields the clauses to suspect, the likeliest
first. The comment above a rule describes the mistake that the rule looks for.
"""

from collections.abc import Collection

from attrs import frozen

from rainforest._records import diagnosis
from rainforest._records.diagnosis import Mismatch, Suspects
from rainforest.tropico._game import Game
from rainforest_spec.tropico import events
from rainforest_spec.tropico.cards import bounds
from rainforest_spec.tropico.ending import goal_reached, is_play_off
from rainforest_spec.tropico.questions import cards_in_question, count_of, right_answer
from rainforest_spec.tropico.setup import OPENING_CARDS
from rainforest_spec.tropico.state import Answer, Numbers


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
        asked: The seats that the engine lets answer.
        offered: The answers that the engine allows.
        gains: The points that the engine has just given each seat, if it reports the scores.
        scorers: The seats whose scores the engine has just changed.
        answers: Each seat's answer, if the last action should have turned the answers over.
        is_resolved: True if the engine and the rules have both just turned the answers over.
        check: The `Checked` event, if both have just turned over answers that differ.
        correct: The seats that gave the right answer in that check.
    """

    found: ReportedState

    def __init__(self, mismatch: Mismatch[Game, Answer]) -> None:
        super().__init__(mismatch, ReportedState(**mismatch.found))
        self.table, self.before = self.game._state.table, self.previous._state.table
        self.asked = {action.player for action in self.legal}
        self.offered = {action.answer for action in self.legal}
        scores = self.found.scores or {}
        self.gains = [scores.get(seat, old) - old for seat, old in enumerate(self.before.scores)]
        self.scorers = {seat for seat, gain in enumerate(self.gains) if gain}
        self.answers = revealed.answers if (revealed := self.event(events.Revealed)) else ()
        self.is_resolved = bool(self.answers) and not self.found.answered
        self.check = self.event(events.Checked) if self.is_resolved else None
        right = self.check and self.check.right
        self.correct = {seat for seat, said in enumerate(self.answers) if said and said == right}

    def wrong_question_follows(self) -> bool:
        """Return True if the engine reports no draw pile and asks the wrong question.

        An engine that ends the game with at most one card left to draw counts too.
        """
        if self.found.draw is not None or self.game.is_over:
            return False
        if self.found.over:
            return len(self.table.draw) <= 1
        return bool(self.offered) and self.offered != set(self.table.offered)

    def is_payment_impossible(self) -> bool:
        """Return True if the engine's scoring fits no choice of the right answer.

        Either a seat gained other than 0 or 1 card, or only some of the correct seats scored.
        """
        return not set(self.gains) <= {0, 1} or set() < self.scorers < self.correct


def other_answers(seen: Symptoms) -> Suspects:
    """Yield the clause to suspect if the right question has too few answers or too many."""
    found, right = seen.offered, set(seen.table.offered)
    if found and right and seen.wrong == {"legal"} and (found < right or found > right):
        yield "tropico.question.answers"


def wrong_before_reveal(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the opening, or the placing of answers, goes wrong."""
    if not seen.action:
        only_question_shows = seen.found.draw is None and seen.asked == set(seen.game.to_act)
        if seen.wrong & {"pile", "draw"} or only_question_shows:
            yield "tropico.setup.opening"
        return
    if seen.answers:
        is_mistimed = not seen.is_resolved
        has_moved_on = seen.found.draw not in (None, seen.before.draw)
    else:
        is_mistimed = bool(
            ("answered" in seen.wrong and not seen.found.answered)
            or seen.wrong & {"pile", "draw", "scores", "over"}
            or seen.offered - set(seen.table.offered)
        )
        has_moved_on = seen.before.draw != seen.games[0]._state.table.draw
    # The answers to one question are kept for the next.
    if is_mistimed and has_moved_on:
        yield "tropico.turn.next-question"
    # The answers are turned over too early or too late.
    if is_mistimed:
        yield "tropico.answer.reveal"
    # An answer is accepted, but not stored.
    if "answered" in seen.wrong:
        yield "tropico.answer.face-down"


def refilled_pile(seen: Symptoms) -> Suspects:
    """Yield the clause to suspect if the engine refills an empty draw pile with used cards."""
    if not seen.table.draw and set(seen.found.draw or ()) - set(seen.before.draw):
        yield "tropico.end.empty-pile"


def wrong_agreement(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the state is wrong after all players gave the same answer."""
    if not (seen.event(events.Agreed) and seen.is_resolved):
        return
    # The answer is checked although everybody agreed.
    if "scores" in seen.wrong or (seen.found.pile == seen.before.pile and "draw" in seen.wrong):
        yield "tropico.agree.same-answer"
    # The question's card does not move to the Animals pile.
    if seen.wrong & {"pile", "draw"} or seen.wrong_question_follows():
        yield "tropico.agree.pile-grows"


def wrong_payment(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if a check pays the wrong players, or disturbs the pile."""
    if not seen.check:
        return
    growth = 0 if seen.found.pile is None else len(seen.found.pile) - len(seen.before.pile)
    if growth > 0:
        # A question that nobody won joins the Animals pile.
        if not (seen.correct or seen.scorers):
            yield "tropico.check.all-wrong"
        # Answers that differ are taken for an agreement.
        if not seen.scorers:
            yield "tropico.agree.same-answer"
        yield "tropico.turn.check"
    # The prizes come from the Animals pile.
    if growth < 0 and seen.found.draw == seen.before.draw:
        yield "tropico.check.prizes"
    # The check reorders or shrinks the Animals pile.
    if growth <= 0 and "pile" in seen.wrong:
        yield "tropico.check.correct"
    if "scores" in seen.wrong and len(seen.correct) > len(seen.before.draw):
        yield "tropico.check.short-pile"
    # A win is declared before every prize is given.
    at_goal = seen.event(events.Won) or seen.event(events.PlayOff)
    if at_goal and seen.found.over and seen.is_payment_impossible():
        yield "tropico.end.order"
    # The correct players do not get one card each.
    none_of_several = len(seen.correct) > 1 and not seen.scorers
    if "scores" in seen.wrong and (seen.is_payment_impossible() or none_of_several):
        yield "tropico.check.score"


def wrong_answer(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the engine scores as if another answer were right."""
    if "scores" in seen.wrong:
        applies = not seen.is_payment_impossible()
    else:
        applies = seen.wrong_question_follows() and len(seen.correct) == 1
    if not (seen.check and applies):
        return
    setup, question, pile = seen.game._state.setup, seen.check.question, seen.before.pile
    if question.position:
        yield "tropico.question.position-from"
        return
    paid = {answer for seat in seen.scorers if (answer := seen.answers[seat])}
    # The scores fit the answer for more cards than the Animals pile has, or for fewer.
    top = seen.before.draw[0]
    gone = tuple(card for card in range(top) if card not in pile)
    piles = [(*pile, top), pile[:OPENING_CARDS], pile[-OPENING_CARDS:], pile + gone]
    others = {right_answer(setup, question, cards) for cards in piles} - {seen.check.right}
    if "scores" in seen.wrong and (paid <= others if seen.scorers else others - {*seen.answers}):
        yield "tropico.question.scope"
    # The right count is put in a neighbouring range.
    if question.kind == "count" and seen.check.right:
        count = count_of(question.of, cards_in_question(setup, pile))
        if all(low - 1 <= count <= high + 1 for low, high in map(bounds, paid)):
            yield "tropico.question.ranges"
    if question.kind == "as_many":
        yield "tropico.question.compare"
    yield "tropico.question.count"


def wrong_draw_pile(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if a check leaves the wrong draw pile or next question."""
    if not seen.check:
        return
    if "draw" in seen.wrong or seen.wrong_question_follows():
        if seen.correct:
            yield "tropico.check.prizes"
        else:
            yield "tropico.check.all-wrong"
    # The answers are judged by an outdated Animals pile, which can cause any such error.
    if "scores" in seen.wrong or seen.wrong_question_follows():
        yield "tropico.question.scope"


def wrong_ending(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the game ends at the wrong time, or has the wrong winners."""
    if not (seen.answers and seen.wrong & {"over", "winners"}):
        return
    table, won, paid = seen.table, seen.event(events.Won), seen.event(events.CardsWon)
    if paid and paid.short:
        yield "tropico.check.short-pile"
    # The engine tests for an empty draw pile before it tests for a win.
    if won and not table.draw:
        yield "tropico.end.order"
    # The draw pile runs out a card too early or too late.
    if seen.event(events.OutOfCards) or (len(table.draw) == 1 and not goal_reached(table.scores)):
        yield "tropico.end.empty-pile"
    # The game ends early, after a question that nobody won.
    if seen.found.over and not seen.game.is_over and not paid:
        yield "tropico.end.empty-pile"
    *others, second, first = sorted(table.scores)
    is_near_tie = second in others or first == second + 1 or is_play_off(seen.before.scores)
    if is_play_off(table.scores) or (won and is_near_tie):
        yield "tropico.end.tie"
    else:
        yield "tropico.end.five-cards"


def wrong_choices(seen: Symptoms) -> Suspects:
    """Yield the clauses to suspect if the engine lists the wrong answers as legal."""
    # The question comes from the wrong card.
    if seen.legal and seen.game.to_act and seen.offered.isdisjoint(seen.table.offered):
        yield "tropico.question.current"
    # A player who has yet to answer is not asked.
    if "legal" in seen.wrong and set(seen.game.to_act) - seen.asked:
        yield "tropico.answer.everyone"


# These are in the order of play, since what goes wrong first spoils all that follows.
RULES = (
    other_answers,
    wrong_before_reveal,
    refilled_pile,
    wrong_agreement,
    wrong_payment,
    wrong_answer,
    wrong_draw_pile,
    wrong_ending,
    wrong_choices,
)
