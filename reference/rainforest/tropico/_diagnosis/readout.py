"""Reading an engine's scores and draw pile from the required fields alone.

If everybody agrees from now on, the questions of the draw pile come up one by one, and the game
ends with the scores as they are now.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rainforest._records.diagnosis import Examinee, Inconclusive, Reported
from rainforest.tropico._game import Game
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.questions import offered_answers
from rainforest_spec.tropico.state import Answer, Numbers

Questions = tuple[frozenset[str], ...]
"""Of each card of a draw pile, all that shows: the answers that it offers."""


class Readout(NamedTuple):
    """What is to come, and the scores. Those are empty if the game would not end."""

    questions: Questions
    scores: Numbers


def questions_of(game: Game, draw: Numbers) -> Questions:
    """How these cards of a game's deck would show."""
    setup = game._state.setup
    asked = (setup.deck[number].question for number in draw)
    return tuple(frozenset(offered_answers(question, setup.answer_card)) for question in asked)


def due(game: Game) -> Readout:
    """What a right engine gives."""
    return Readout(() if game.is_over else questions_of(game, game._state.table.draw), game.scores)


def _scores(state: Reported) -> Numbers:
    return tuple(state.get("scores", {}).values())


def _middle(words: frozenset[str]) -> str:
    """The first and the last answer are the likeliest to have troubles of their own."""
    return sorted(words)[len(words) // 2]


def read_on(
    engine: Examinee, state: Reported, choose: Callable[[frozenset[str]], str] = _middle
) -> Readout:
    """Have the players agree, on a word of each question, until the engine's game is over."""
    questions: list[frozenset[str]] = []
    while (legal := state.get("legal")) and len(questions) <= CARDS_IN_DECK:
        questions.append(frozenset(action.answer for action in legal))
        seats = sorted({action.player for action in legal})
        state = engine.go_on(Answer(seat, choose(questions[-1])) for seat in seats)
    return Readout(tuple(questions), _scores(state) if state.get("over") else ())


def scores_after(engine: Examinee, start: Game, actions: Sequence[Answer]) -> Numbers:
    """The engine's scores after these answers."""
    state = engine.play(start, actions)
    scores = _scores(state) or read_on(engine, state).scores
    if len(scores) != start.players:
        raise Inconclusive
    return scores
