"""Experiments that find the question at which an engine first went wrong, and how it did.

With only the required fields, a wrong check may not show until the game ends. So parts of the game
are played again, and the engine's scores and draw pile are read after each part. If the engine
does not know the answer to the question that is found, the question is asked in simpler forms.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from attrs import evolve

from rainforest._engine.game import first_event
from rainforest._records.diagnosis import (
    Conclusion,
    EngineUnderTest,
    Inconclusive,
    Mismatch,
    ReportedFields,
)
from rainforest.tropico._bots import truth
from rainforest.tropico._diagnosis.rules import Symptoms, other_answers, wrong_ending
from rainforest.tropico._game import Game
from rainforest_spec.ids import ClauseId
from rainforest_spec.tropico import events, turns
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.ending import goal_reached
from rainforest_spec.tropico.questions import (
    POSITION_FROM,
    cards_in_question,
    count_of,
    offered_answers,
)
from rainforest_spec.tropico.resolving import buried
from rainforest_spec.tropico.setup import OPENING_CARDS
from rainforest_spec.tropico.state import Answer, Card, Numbers, Question
from rainforest_spec.wording import Phrase

_Questions = tuple[frozenset[str], ...]
"""A draw pile as the required fields show it: the answers that each card offers, in order."""


class _ScoresAndDraw(NamedTuple):
    """The questions that are still to come, and the scores, which are empty if unknown."""

    questions: _Questions
    scores: Numbers


def _questions_of(game: Game, draw: Numbers) -> _Questions:
    """Return the set of answers offered by each card in `draw`, a list of deck indexes."""
    setup = game._state.setup
    asked = (setup.deck[number].question for number in draw)
    return tuple(frozenset(offered_answers(question, setup.answer_card)) for question in asked)


def _right_scores_and_draw(game: Game) -> _ScoresAndDraw:
    """Return the scores and the draw pile that a correct engine would show in this position."""
    return _ScoresAndDraw(
        () if game.is_over else _questions_of(game, game._state.table.draw), game.scores
    )


def _scores(state: ReportedFields) -> Numbers:
    """Return the scores in an engine's reported state, or () if it has none."""
    return tuple(state.get("scores", {}).values())


def _middle_answer(words: frozenset[str]) -> str:
    """Return the middle one of the sorted answers, as the first and last more often hit bugs."""
    return sorted(words)[len(words) // 2]


def _read_by_agreeing(
    engine: EngineUnderTest,
    state: ReportedFields,
    choose: Callable[[frozenset[str]], str] = _middle_answer,
) -> _ScoresAndDraw:
    """Find out the engine's scores and draw pile by having all players agree until the game ends.

    The questions then come up one by one, and no score changes, so the required fields are enough.
    `choose` picks the answer that the players agree on.
    """
    questions: list[frozenset[str]] = []
    while (legal := state.get("legal")) and len(questions) <= CARDS_IN_DECK:
        questions.append(frozenset(action.answer for action in legal))
        seats = sorted({action.player for action in legal})
        state = engine.play_on(Answer(seat, choose(questions[-1])) for seat in seats)
    return _ScoresAndDraw(tuple(questions), _scores(state) if state.get("over") else ())


def _scores_after(engine: EngineUnderTest, start: Game, actions: Sequence[Answer]) -> Numbers:
    """Play these answers in a new game on the engine, and return the engine's scores.

    Raise `Inconclusive` if the engine does not give a score for each player.
    """
    state = engine.play(start, actions)
    scores = _scores(state) or _read_by_agreeing(engine, state).scores
    if len(scores) != start.players:
        raise Inconclusive
    return scores


def _knows_answer(
    engine: EngineUnderTest, start: Game, game: Game, wrong_answer: str | None = None
) -> bool:
    """Return True if the engine gives a card to the only player who answers rightly.

    The engine replays `game` from `start`, and is asked the open question. The right player is
    tried in the first seat and in the last, and the others give `wrong_answer` if possible. Raise
    `Inconclusive` unless both a right and a wrong answer are on offer.
    """
    right, offered = truth(game), game._state.table.offered
    others = [word for word in offered if word != right]
    if not right or right not in offered or not others:
        raise Inconclusive
    wrong = wrong_answer if wrong_answer and wrong_answer in others else others[0]
    for seat in (game.to_act[0], game.to_act[-1]):
        answers = [Answer(each, right if each == seat else wrong) for each in game.to_act]
        paid = tuple(score + (each == seat) for each, score in enumerate(game.scores))
        if _scores_after(engine, start, [*game.actions, *answers]) == paid:
            return True
    return False


class _SimplerQuestions:
    """Experiments that ask a question which the engine gets wrong in ever simpler forms.

    Attributes:
        wrong_answer: The wrong answer that the engine paid for, if any.
        has_right_pile: Whether the engine reported its Animals pile, which was then right.
    """

    def __init__(
        self, engine: EngineUnderTest, game: Game, wrong_answer: str | None, has_right_pile: bool
    ) -> None:
        self.engine, self.wrong_answer, self.has_right_pile = engine, wrong_answer, has_right_pile
        self.setup, table = game._state.setup, game._state.table
        if min(len(self.setup.answer_card.animals), len(self.setup.answer_card.colors)) < 3:
            raise Inconclusive  # The experiments need a word that a question does not name.
        self.card = self.setup.deck[table.draw[0]]
        self.pile = cards_in_question(self.setup, table.pile)
        self.question = evolve(self.card.question, answers=None)
        self.has_had_checks = len(game.actions) > (len(self.pile) - OPENING_CARDS) * game.players

    def filler_card(self, question: Question) -> Card:
        """Return a card with this question, and an animal and colour that it does not name."""
        words, named = self.setup.answer_card, (question.of, question.as_)
        animal, color = (
            next(word for word in choices if word not in named)
            for choices in (words.animals, words.colors)
        )
        return Card(animal, color, question)

    def game_with_pile(self, pile: Sequence[Card], *asking: Card) -> tuple[Game, Game]:
        """Return the start of a new game, and its position once the Animals pile is `pile`.

        The players build the pile by agreeing. The `asking` cards are then on top of the draw pile.
        """
        deck = (*pile, *asking, *[self.filler_card(self.question)] * CARDS_IN_DECK)[:CARDS_IN_DECK]
        game = start = Game(*turns.start(evolve(self.setup, deck=deck)))
        while len(game._state.table.pile) < len(pile):
            game = game.apply(Answer(game.to_act[0], game._state.table.offered[0]))
        return start, game

    def knows_with_pile(self, pile: Sequence[Card], card: Card) -> bool:
        """Return True if the engine gets a card's question right when the Animals pile is `pile`.

        The pile is built by agreements alone, so no earlier question has been checked.
        """
        return _knows_answer(self.engine, *self.game_with_pile(pile, card), self.wrong_answer)

    def marked_pile(self) -> tuple[list[Card], Card]:
        """Return a pile in which only position 1 has its species, and a card that asks for it.

        The pile is as tall as the Animals pile on which the engine went wrong.
        """
        recall = Question("animal_at", position=1)
        animals = self.setup.answer_card.animals
        marked, other = (Card(name, self.pile[0].color, recall) for name in animals[:2])
        cards = [other] * len(self.pile)
        cards[-1 if self.setup.rulings[POSITION_FROM.name] == "top" else 0] = marked
        return cards, other

    def survives_check(self, is_won: bool) -> bool:
        """Return True if the engine can name the species at position 1 after an earlier check.

        A check is the looking up of the right answer when players disagree. One player is right in
        that check if `is_won`, and otherwise nobody is. The result is also True if the deck has too
        few cards for this experiment.
        """
        if len(self.pile) + 2 > CARDS_IN_DECK:
            return True
        pile, recall = self.marked_pile()
        other = evolve(recall, question=Question("color_at", position=1))
        start, game = self.game_with_pile(pile, other, recall)
        right = truth(game)
        first, second, *_ = (word for word in game._state.table.offered if word != right)
        alone, *others = game.to_act
        game = game.apply(Answer(alone, right if right and is_won else first))
        for seat in others:
            game = game.apply(Answer(seat, second))
        return _knows_answer(self.engine, start, game)

    def knows_with_only(self, cards: Sequence[Card], question: Question, before: int = 0) -> bool:
        """Return True if the engine gets a question right on a pile of just these cards.

        Filler cards make the pile up to five, and `before` of them come first.
        """
        filler = self.filler_card(question)
        after = OPENING_CARDS - len(cards) - before
        return self.knows_with_pile([*[filler] * before, *cards, *[filler] * after], filler)

    def pays_at_all(self) -> bool:
        """Return True if the engine rewards the right answer to one of the two easiest questions.

        These ask for the colour and for the species at position 1 of a pile of identical cards.
        """
        kinds = ("color_at", "animal_at")
        return any(self.knows_with_only([], Question(kind, position=1)) for kind in kinds)

    def blame(self) -> Conclusion:
        """Return the clauses likely broken by an engine that gets this question wrong.

        The engine is asked ever simpler forms of the question. The first form that it gets right
        shows where the fault lies.
        """
        if not self.pays_at_all():
            explanation = (
                "The engine does not pay the right answer to the simplest of questions either."
            )
            return Conclusion(["tropico.check.score", "tropico.check.correct"], explanation)
        if self.has_had_checks and self.knows_with_pile(self.pile, self.card):
            explanation = (
                "The engine is right about the same pile if no question was checked before."
            )
            if not (self.has_right_pile or all(map(self.survives_check, (False, True)))):
                return Conclusion(["tropico.check.correct", "tropico.turn.check"], explanation)
            if self.question.position:
                return Conclusion(
                    ["tropico.question.position-from", "tropico.question.scope"], explanation
                )
            return Conclusion(["tropico.question.scope", "tropico.check.correct"], explanation)
        if self.question.position:
            return self.blame_position()
        if self.question.kind == "count":
            return self.blame_count(self.question)
        return self.blame_comparison()

    def blame_position(self) -> Conclusion:
        """Return the clauses to blame for a wrong answer about one position in the pile.

        Simpler questions show whether the engine looks at the wrong card or misreads the card.
        """
        from_top = self.setup.rulings[POSITION_FROM.name] == "top"
        five = self.pile[-OPENING_CARDS:] if from_top else self.pile[:OPENING_CARDS]
        if len(self.pile) > OPENING_CARDS and self.knows_with_only(five, self.question):
            explanation = "The engine is right about the same card in a pile that has not grown."
            if self.has_right_pile:
                return Conclusion(["tropico.question.position-from"], explanation)
            return Conclusion(
                ["tropico.agree.pile-grows", "tropico.question.position-from"], explanation
            )
        is_color = self.question.kind == "color_at"
        own: ClauseId = "tropico.question.color-at" if is_color else "tropico.question.animal-at"
        other = evolve(self.question, kind="animal_at" if is_color else "color_at")
        if self.knows_with_only(five, other):
            other_part = "species" if is_color else "colour"
            explanation = f"The engine is right about the {other_part} of that card."
            return Conclusion([own, "tropico.question.position-from"], explanation)
        explanation = "The engine knows neither the colour nor the species of that card."
        return Conclusion(["tropico.question.position-from", own], explanation)

    def counted(self, question: Question) -> list[Card]:
        """Return the cards of the pile that a count or a comparison is about."""
        named = {question.of, question.as_}
        return [card for card in self.pile if named & {card.animal, card.color}]

    def blame_scope(self, question: Question) -> Conclusion | None:
        """Return the clauses to blame if the engine's count depends on where the cards lie.

        The engine is asked `question` again with only the counted cards, and filler cards that make
        the pile up to five. The result is None if it is still wrong.
        """
        cards = self.counted(question)
        room = OPENING_CARDS - len(cards)
        if any(self.knows_with_only(cards, question, before) for before in {0, max(room, 0)}):
            explanation = "The engine is right if those cards lie elsewhere, or with no others."
            return self.blame_pile() or Conclusion(
                ["tropico.question.scope", "tropico.agree.pile-grows"], explanation
            )
        return None

    def blame_pile(self) -> Conclusion | None:
        """Return the clauses to blame if the engine forgets position 1 of a grown Animals pile.

        The result is None if the engine remembers that card, if the pile has not grown, or if the
        engine has reported the right pile.
        """
        is_in_doubt = len(self.pile) > OPENING_CARDS and not self.has_right_pile
        if not is_in_doubt or self.knows_with_pile(*self.marked_pile()):
            return None
        explanation = f"The engine cannot recall card 1 of a pile of {len(self.pile)} either."
        return Conclusion(["tropico.agree.pile-grows", "tropico.question.scope"], explanation)

    def wrapped_count(self, count: int) -> int | None:
        """Return the smaller number that the engine mistakes `count` for, or None if there is none.

        This finds a counter that overflows. The engine is asked to compare `count` animals with
        that number modulo 4, 8, 16 and 32.
        """
        words = self.setup.answer_card
        asked = Question("as_many", words.animals[0], words.animals[1])
        few, many = (Card(name, words.colors[0], asked) for name in (asked.of, asked.as_))
        for less in sorted({count % limit for limit in (4, 8, 16, 32)} - {count}):
            cards = [few] * less + [many] * count
            if len(cards) < CARDS_IN_DECK and not self.knows_with_only(cards, asked):
                return less
        return None

    def blame_count(self, question: Question) -> Conclusion:
        """Return the clauses to blame for the engine's wrong answer to a counting question.

        Simpler questions show whether it looks at the wrong cards, miscounts them, or puts the
        count in the wrong range.
        """
        if conclusion := self.blame_scope(question):
            return conclusion
        words, count = self.setup.answer_card, len(self.counted(question))
        if question.of in words.colors:
            other = Question("count", words.animals[0])
            faces = [(other.of, color) for color in words.colors] * CARDS_IN_DECK
        else:
            other = Question("count", words.colors[0])
            faces = [(animal, other.of) for animal in words.animals] * CARDS_IN_DECK
        if self.knows_with_only([Card(*face, other) for face in faces[:count]], other):
            explanation = (
                f"The engine is right about {count} of another word, so the range is not at fault."
            )
            return Conclusion(["tropico.question.count"], explanation)
        if (wrapped := self.wrapped_count(count)) is not None:
            explanation = f"In a comparison too, the engine takes a count of {count} for {wrapped}."
            return Conclusion(["tropico.question.count", "tropico.question.ranges"], explanation)
        explanation = f"The engine is wrong about a count of {count}, whatever is counted."
        return Conclusion(["tropico.question.ranges", "tropico.question.count"], explanation)

    def blame_comparison(self) -> Conclusion:
        """Return the clauses to blame for the engine's wrong answer to a comparison of two counts.

        Simpler questions show whether it looks at the wrong cards, gets one count wrong, or
        compares the right counts wrongly.
        """
        if conclusion := self.blame_scope(self.question):
            return conclusion
        for word in (self.question.of, self.question.as_):
            count = Question("count", word)
            if not self.knows_with_pile(self.pile, self.filler_card(count)):
                return self.blame_count(count)
        explanation = "The engine is right about each of the two counts by itself."
        if count_of(self.question.of, self.pile) > count_of(self.question.as_, self.pile):
            return Conclusion(["tropico.question.as-many", "tropico.question.compare"], explanation)
        return Conclusion(["tropico.question.compare"], explanation)


def needs_experiments(mismatch: Mismatch[Game, Answer]) -> bool:
    """Return True if more games on the engine are needed to explain a wrong state.

    That is so when the answers have just been turned over, the scores are wrong or the draw pile is
    not reported, and nothing else in the state shows the cause.
    """
    seen = Symptoms(mismatch)
    if not seen.answers or seen.wrong & {"pile", "answered"} or any(other_answers(seen)):
        return False
    return "scores" in mismatch.wrong or "draw" not in mismatch.found


class _WrongQuestion:
    """The first question of a game after which the engine's scores or draw pile are wrong.

    Attributes:
        before: The right position before the question was answered.
        after: The right position after it.
        read: The engine's scores and draw pile after it.
    """

    def __init__(
        self, engine: EngineUnderTest, start: Game, before: Game, after: Game, read: _ScoresAndDraw
    ) -> None:
        self.engine, self.read = engine, read
        self.start, self.before, self.after = start, before, after
        self.draw = before._state.table.draw
        self.said = {each.player: each.answer for each in after.actions[len(before.actions) :]}
        self.correct = [seat for seat, word in self.said.items() if word == truth(before)]
        self.gains = [new - old for new, old in zip(read.scores, before.scores, strict=False)]
        self.is_short = len(self.correct) > len(self.draw)

    def has_draw_pile(self, draw: Numbers) -> bool:
        """Return True if the engine's coming questions match the cards numbered in `draw`."""
        return self.read.questions == _questions_of(self.before, draw)

    def blame(self, has_right_pile: bool) -> Conclusion:
        """Return what the engine did wrong at this question, and the clauses that it broke.

        `has_right_pile` says whether the engine is known to have the right Animals pile.
        """
        if first_event(self.after.events, events.Agreed):
            if any(self.gains) or self.has_draw_pile(buried(self.draw)):
                return Conclusion(["tropico.agree.same-answer"], "An agreement was checked.")
            return Conclusion(
                ["tropico.agree.pile-grows"], "An agreement left the wrong draw pile."
            )
        if self.read.scores in ((), self.after.scores):
            return self.blame_draw_pile()
        if not any(self.gains) and len(self.draw) > 1 and self.has_draw_pile(self.draw[1:]):
            return Conclusion(["tropico.agree.same-answer"], "The answers were taken to agree.")
        return self.blame_scores(has_right_pile)

    def blame_draw_pile(self) -> Conclusion:
        """Return the clauses to blame when the scores are right but the draw pile is wrong."""
        clauses: list[ClauseId] = ["tropico.check.prizes"]
        if self.is_short:
            clauses.insert(0, "tropico.check.short-pile")
        if not self.correct:
            clauses = ["tropico.check.all-wrong"]
            if self.has_draw_pile(self.draw[1:]):
                clauses.append("tropico.agree.same-answer")
        return Conclusion(clauses, "The check left the right scores, but the wrong draw pile.")

    def blame_scores(self, has_right_pile: bool) -> Conclusion:
        """Return the clauses to blame for wrong scores after this question, with an explanation.

        Experiments show whether the engine is wrong about the answer, or knows the answer and gives
        cards to the wrong players.
        """
        paid = {self.said.get(seat) for seat, gain in enumerate(self.gains) if gain > 0}
        wrong_answer = min(filter(None, paid - {truth(self.before)}), default=None)
        if truth(self.before) is None:
            explanation = "Somebody scored, though no range holds the count."
            return Conclusion(["tropico.question.gap", "tropico.question.ranges"], explanation)
        if set(self.gains) <= {0, 1} and not _knows_answer(
            self.engine, self.start, self.before, wrong_answer
        ):
            why = _SimplerQuestions(self.engine, self.before, wrong_answer, has_right_pile).blame()
            behaviour = (
                Phrase('pays for "{}"', wrong_answer)
                if wrong_answer
                else "does not pay the right answer"
            )
            asked = self.before._state.setup.deck[self.draw[0]].question
            traced = Phrase('Asked "{}", the engine {}. {}', asked, behaviour, why.explanation)
            return Conclusion(why.clauses, traced)
        paid_wrongly = "The engine knows the right answer, but paid the wrong players."
        if self.is_short:
            return Conclusion(["tropico.check.short-pile", "tropico.check.score"], paid_wrongly)
        if not self.read.questions and goal_reached(self.read.scores) and not wrong_answer:
            return Conclusion(["tropico.end.order", "tropico.check.score"], paid_wrongly)
        return Conclusion(["tropico.check.score"], paid_wrongly)


def _blame_agreements(
    engine: EngineUnderTest, start: Game, read: _ScoresAndDraw
) -> Conclusion | None:
    """Return the clauses to blame when the engine errs even if the players always agree.

    `read` holds the scores and the questions that the engine showed in that game.
    """
    right = _right_scores_and_draw(start)
    explanation = "A game in which everybody always agrees goes wrong too."
    if any(read.scores) or read != _read_by_agreeing(engine, engine.play(start, ()), min):
        return Conclusion(
            ["tropico.agree.same-answer"], f"{explanation} It matters what is agreed on."
        )
    if read.questions[: len(right.questions) - 1] == right.questions[:-1]:
        clauses: list[ClauseId] = ["tropico.end.empty-pile", "tropico.setup.opening"]
    else:
        clauses = ["tropico.agree.pile-grows", "tropico.setup.opening", "tropico.question.current"]
    return Conclusion(clauses, explanation)


def _only_the_ending_differs(game: Game, found: _ScoresAndDraw) -> bool:
    """Return True if the engine has the right scores and cards, and errs only on when to end."""
    right = _right_scores_and_draw(game)
    if found.scores != right.scores:
        return False
    if goal_reached(game.scores):
        shorter, longer = sorted((found.questions, right.questions), key=len)
        return longer[: len(shorter)] == shorter
    # With few cards left, a game can also end early because too many of them were removed.
    return found == right or (not found.questions and len(right.questions) > game.players)


def run_experiments(mismatch: Mismatch[Game, Answer], engine: EngineUnderTest) -> Conclusion | None:
    """Replay the game on the engine to find the first question that it gets wrong, and why.

    Return the clauses to blame with an explanation, or None if the replays point to no clause.
    """
    games = [game for game in mismatch.games if not any(game._state.answers)]
    start, last = games[0], len(games) - 1

    @cache
    def read(index: int) -> _ScoresAndDraw:
        return _read_by_agreeing(engine, engine.play(start, games[index].actions))

    def is_wrong(index: int) -> bool:
        return read(index) != _right_scores_and_draw(games[index])

    if is_wrong(0):
        return _blame_agreements(engine, start, read(0))
    first = bisect_left(range(last), True, lo=1, key=is_wrong) if last > 1 else last
    found, game = read(first), games[first]
    if found != _read_by_agreeing(engine, engine.play(start, game.actions), min):
        since = Phrase("From question {} on, it matters what all players agree on.", first + 1)
        return Conclusion(["tropico.agree.same-answer"], since)
    if _only_the_ending_differs(game, found):
        clauses = list(dict.fromkeys(wrong_ending(Symptoms(mismatch))))
        explanation = "The engine has the right scores."
        return Conclusion(clauses, explanation) if clauses else None
    question = _WrongQuestion(engine, start, games[first - 1], game, found)
    conclusion = question.blame(has_right_pile="pile" in mismatch.found)
    if first == last:
        return conclusion
    traced = Phrase(
        "The error begins at question {} of the game. {}", first, conclusion.explanation
    )
    return Conclusion(conclusion.clauses, traced)
