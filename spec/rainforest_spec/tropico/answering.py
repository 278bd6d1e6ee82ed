"""Answering

To answer, lay your Answer card face down, with the corner that you mean pointing at the piles.
There are no turns, and being quick earns nothing.
"""

from functools import cache

from rainforest_spec.clause import Status, clause, memoize
from rainforest_spec.tropico.ending import TIE_PLAY_ON, playing_on
from rainforest_spec.tropico.state import Answers, Numbers, Setup

SECTION = "Gameplay: Answer the question"


@clause("tropico.answer.everyone", Status.STATED, SECTION)
def asked(setup: Setup, scores: Numbers) -> Numbers:
    """Every player answers every question.

    Derived: The answers are hidden until all are placed, so they can be placed in any order.

    Ruling: A play-off is an exception, if you agree that only the tied players take part.
    """
    return playing_on(scores, setup.rulings[TIE_PLAY_ON.name])


@memoize
@clause("tropico.answer.face-down", Status.STATED, SECTION)
def placed(answers: Answers, player: int, answer: str) -> Answers:
    """An answer is placed face down, and stays so until all are turned over."""
    return (*answers[:player], answer, *answers[player + 1 :])


@cache
@clause("tropico.answer.once", Status.RULING, SECTION)
def still_waiting(waiting: Numbers, player: int) -> Numbers:
    """A player answers a question once, and cannot change an answer that has been placed.

    The rulebook does not say. As nothing is learnt before the cards are turned over, a change could
    do no harm, so an engine that allows one still conforms.
    """
    return tuple(seat for seat in waiting if seat != player)


@clause("tropico.answer.reveal", Status.STATED, "Gameplay: Reveal the answers")
def all_are_in(waiting: Numbers) -> bool:
    """When the last answer is placed, and no sooner, all are turned over together."""
    return not waiting
