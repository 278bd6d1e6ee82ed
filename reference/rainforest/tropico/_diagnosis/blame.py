"""From a wrong Tropico state to the clause that was most likely misread.

No rule is decided here. It is reasoning from symptoms: what should have just happened, and which
part of the report shows that it did not.
"""

from collections.abc import Iterable, Iterator

from rainforest._core.kit import Mismatch
from rainforest.tropico._engine.game import Game
from rainforest_spec.tropico import events
from rainforest_spec.tropico.cards import bounds
from rainforest_spec.tropico.ending import front_runners, goal_reached, is_play_off
from rainforest_spec.tropico.questions import cards_in_question, count_of, right_answer
from rainforest_spec.tropico.refusals import refusal
from rainforest_spec.tropico.resolving import correct_players
from rainforest_spec.tropico.setup import OPENING_CARDS
from rainforest_spec.tropico.state import Answer, Answers, Numbers, Question, State

_PREFIX = "tropico."
_ENDINGS = (events.OutOfCards, events.PlayOff)
_ROUTINE = (events.Answered, events.Revealed, events.Asked)


def _ids(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(_PREFIX + name.removeprefix(_PREFIX) for name in names))


class _Symptoms:
    """A mismatch, with the facts that the reasoning keeps coming back to."""

    def __init__(self, mismatch: Mismatch) -> None:
        self.mismatch, self.found, self.wrong = mismatch, mismatch.found, mismatch.wrong
        self.game: Game = mismatch.games[-1]
        self.state: State = self.game._state
        self.before: State = mismatch.games[max(0, len(mismatch.games) - 2)]._state
        self.events = {type(event): event for event in self.game.events}
        self.legal: list[Answer] = list(self.found.get("legal", ()))
        self.asked = {action.player for action in self.legal}
        self.draw: Numbers | None = self.found.get("draw")
        self.pile: Numbers | None = self.found.get("pile")

    def suspects(self) -> Iterator[str]:
        revealed = self.events.get(events.Revealed)
        if events.Opened in self.events:
            yield from self.at_start()
        elif not isinstance(revealed, events.Revealed):
            yield from self.between_answers()
        elif self.found.get("answered"):
            moved_on = self.draw not in (None, self.before.table.draw)
            yield "turn.next-question" if moved_on else "answer.reveal"
        elif events.Agreed in self.events:
            yield from self.after_agreement()
        else:
            yield from self.after_check(revealed.answers)
        if revealed:
            yield from self.wrong_ending()
        yield from self.from_legal()
        yield from at_stake(self.game)

    def at_start(self) -> Iterator[str]:
        if {"pile", "draw"} & set(self.wrong):
            yield from ("setup.opening", "setup.draw-pile")
        elif self.draw is None and self.asked == set(self.state.waiting):
            yield from ("setup.opening", "question.current")
        if {"scores", "answered", "over", "winners"} & set(self.wrong):
            yield "turn.start"

    def between_answers(self) -> Iterator[str]:
        resolved = {"pile", "draw", "scores", "over"} & set(self.wrong)
        other_answers = any(action.answer not in self.state.table.offered for action in self.legal)
        if resolved or other_answers or ("answered" in self.wrong and not self.found["answered"]):
            if resolved == {"scores"}:
                yield "answer.face-down"
            if self.before.table.draw != self.mismatch.games[0]._state.table.draw:
                yield "turn.next-question"
            yield from ("answer.reveal", "answer.everyone")
        elif "answered" in self.wrong:
            yield "answer.face-down"

    def after_agreement(self) -> Iterator[str]:
        if "scores" in self.wrong or (self.pile == self.before.table.pile and "draw" in self.wrong):
            yield "agree.same-answer"
        if {"pile", "draw"} & set(self.wrong):
            yield "agree.pile-grows"
        if "legal" in self.wrong and self.draw is None and "over" not in self.wrong:
            yield from ("agree.pile-grows", "agree.same-answer")

    def gains(self) -> list[int]:
        """What the engine gave each seat for this question."""
        found = self.found.get("scores", {})
        return [found.get(seat, old) - old for seat, old in enumerate(self.before.table.scores)]

    def after_check(self, answers: Answers) -> Iterator[str]:
        checked, before = self.events[events.Checked], self.before.table
        assert isinstance(checked, events.Checked)
        gains = self.gains()
        scorers = tuple(seat for seat, gain in enumerate(gains) if gain)
        correct = correct_players(answers, checked.right)
        if self.pile and len(self.pile) > len(before.pile) and not scorers:
            yield from (
                ["agree.same-answer"] if correct else ["check.all-wrong", "agree.same-answer"]
            )
        if "pile" in self.wrong:
            prizes = len(self.pile or ()) < len(before.pile) and self.draw == before.draw
            if prizes:
                yield "check.prizes"
            grew = len(self.pile or ()) > len(before.pile)
            yield from (
                ("turn.check", "agree.pile-grows") if grew else ("check.correct", "turn.check")
            )
        if "scores" in self.wrong:
            yield from self.wrong_scorers(checked.question, answers, correct, scorers)
        if "draw" in self.wrong:
            if len(correct) > len(before.draw):
                yield "check.short-pile"
            yield "check.prizes" if correct else "check.all-wrong"
        elif self.draw is None and self.is_off_track():
            yield from self.unseen_check(checked.question, correct)

    def is_off_track(self) -> bool:
        """With no pile reported, all that shows is that the wrong question comes next, or none."""
        if not self.state.table.draw[1:] and self.found.get("over"):
            return not self.game.is_over
        offered = {action.answer for action in self.legal}
        return bool(offered and self.state.waiting) and offered != set(self.state.table.offered)

    def unseen_check(self, question: Question, correct: Numbers) -> Iterator[str]:
        first, *others = self.wrong_answer(question, None)
        if len(correct) == 1:
            yield from (first, "check.prizes")
        else:
            yield from ("check.prizes", "check.score") if correct else ["check.all-wrong"]
            yield from ("agree.same-answer", first)
        yield from reversed(others)

    def wrong_scorers(
        self, question: Question, answers: Answers, correct: Numbers, scorers: Numbers
    ) -> Iterator[str]:
        believed = {answers[seat] for seat in scorers}
        if len(correct) > len(self.before.table.draw):
            yield "check.short-pile"
        if set(self.gains()) - {0, 1} or (scorers and set(scorers) < set(correct)):
            if self.found.get("over") and goal_reached(self.state.table.scores):
                yield "end.order"
            yield "check.score"
        elif len(believed) > 1:
            yield from self.wrong_answer(question, None)
            yield "check.correct"
        else:
            if correct[1:] and not scorers:
                yield "check.score"
            yield from self.wrong_answer(question, believed or None, answers)
            yield from ("check.score", "question.current", "check.correct")

    def wrong_answer(
        self, question: Question, believed: set[str | None] | None, answers: Answers = ()
    ) -> Iterator[str]:
        """The engine holds another answer to be right. Would it be, about some other cards?"""
        setup, table = self.state.setup, self.before.table
        gone = tuple(n for n in range(table.draw[0]) if n not in table.pile)
        piles = [
            (*table.pile, table.draw[0]),
            table.pile[:OPENING_CARDS],
            table.pile[-OPENING_CARDS:],
        ]
        right = right_answer(setup, question, table.pile)
        others = {right_answer(setup, question, pile) for pile in (*piles, table.pile + gone)} - {
            right
        }
        by_scope = believed <= others if believed else bool(answers and others.difference(answers))
        if by_scope and not question.position:
            yield "question.scope"
        if question.kind == "count":
            count = count_of(question.of, cards_in_question(setup, table.pile))
            near = {
                a for a in setup.answer_card.ranges if bounds(a)[0] - 1 <= count <= bounds(a)[1] + 1
            }
            at_edge = right and (not believed or believed <= near)
            yield from (
                ("question.ranges", "question.count")
                if at_edge
                else ("question.count", "question.ranges")
            )
        elif question.kind == "as_many":
            yield from ("question.compare", "question.count", "question.as-many")
        else:
            kinds = {
                card.color if question.kind == "color_at" else card.animal
                for card in cards_in_question(setup, table.pile)
            }
            recall = ["question.position-from", f"question.{question.kind.replace('_', '-')}"]
            yield from recall if not believed or believed <= kinds else recall[::-1]
        yield "question.scope"

    def wrong_ending(self) -> Iterator[str]:
        scores, draw = self.state.table.scores, self.state.table.draw
        if not {"over", "winners"} & set(self.wrong):
            if is_play_off(scores) and self.asked != set(self.state.waiting):
                yield "end.tie-players"
            return
        if any(event.short for event in self.game.events if isinstance(event, events.CardsWon)):
            yield "check.short-pile"
        if not draw:
            yield "end.order" if events.Won in self.events else "end.empty-pile"
        if is_play_off(scores):
            shared = set(self.found.get("winners", ())) == set(front_runners(scores))
            yield from ("end.tie", "end.order") if shared else ("end.order", "end.tie")
        elif events.Won in self.events:
            tie_for_second = scores.count(sorted(scores)[-2]) > 1
            if tie_for_second or is_play_off(self.before.table.scores):
                yield "end.tie"
            yield from ("end.five-cards", "end.tie", "end.tie-players")
        else:
            yield from ("end.five-cards", "end.empty-pile")

    def from_legal(self) -> Iterator[str]:
        if "legal" not in self.wrong:
            return
        offered = {action.answer for action in self.legal}
        if self.legal and self.state.waiting and offered.isdisjoint(self.state.table.offered):
            yield "question.current"
        extra, missing = self.mismatch.extra_actions(), self.mismatch.missing_actions()
        yield from (why.clause for action in extra if (why := refusal(self.state, action)))
        for action in missing:
            yield "question.answers" if action.player in self.asked else "answer.everyone"


def blame(mismatch: Mismatch) -> list[str]:
    """The clauses that a wrong state points to, the likeliest first."""
    return _ids(_Symptoms(mismatch).suspects())


def at_stake(game: Game) -> list[str]:
    """The clauses behind a game's last events, the most unusual first."""
    endings = [event.clause for event in game.events if isinstance(event, _ENDINGS)]
    question = [id for e in game.events if isinstance(e, events.Checked) for id in e.clauses[:2]]
    others = sorted(game.events, key=lambda event: isinstance(event, _ROUTINE))
    return _ids([*endings, *question, *(event.clause for event in others)])


def permits(game: Game, action: Answer | None) -> list[str]:
    """The clauses that allow an action, or with None the setup, the likeliest first."""
    if not action:
        return _ids(["setup.players"])
    play_off = ["end.tie-players"] * is_play_off(game.scores)
    out_of_order = ["answer.everyone"] * (action.player != game.to_act[0])
    return _ids([*out_of_order, "turn.choices", "question.answers", *play_off, "answer.everyone"])
