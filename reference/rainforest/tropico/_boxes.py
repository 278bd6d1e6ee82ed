"""A Hypothesis strategy for Tropico decks."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from random import Random
from typing import TypeVar

from attrs import evolve
from hypothesis import strategies as st

from rainforest.tropico._components import stand_in
from rainforest.tropico._deck import Deck
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.questions import offered_answers, positions
from rainforest_spec.tropico.state import AnswerCard, Card, Question

T = TypeVar("T")

_ANIMALS = ("parrot", "frog", "sloth", "ant", "tree frog")
_COLORS = ("red", "blue", "grün", "pink", "black")


def _some(choices: Sequence[T], at_least: int = 1) -> st.SearchStrategy[tuple[T, ...]]:
    return st.lists(st.sampled_from(choices), min_size=at_least, unique=True).map(tuple)


@st.composite
def _ranges(draw: st.DrawFn) -> tuple[str, ...]:
    """Ranges that never overlap, and often leave gaps."""
    starts = sorted(draw(_some(range(9), 2)))
    closed = [f"{low}-{end - 1}" if end - low > 1 else f"{low}" for low, end in pairwise(starts)]
    return draw(_some([*closed, f"{starts[-1]}+"], 2))


@st.composite
def _decks(draw: st.DrawFn) -> Deck:
    """A deck in its own words, which repeats a few questions."""
    words = AnswerCard(draw(_some(_ANIMALS)), draw(_some(_COLORS)), draw(_ranges()))
    subjects, places = st.sampled_from(words.animals + words.colors), st.sampled_from(positions())
    questions = st.one_of(
        st.builds(Question, st.just("count"), of=subjects),
        st.builds(Question, st.just("as_many"), of=subjects, as_=subjects),
        st.builds(Question, st.sampled_from(["color_at", "animal_at"]), position=places),
    )
    asked = [
        evolve(question, answers=draw(st.none() | _some(offered_answers(question, words))))
        for question in draw(st.lists(questions, min_size=2, max_size=8))
    ]
    rng = Random(draw(st.integers(0, 2**32)))
    cards = [
        Card(rng.choice(words.animals), rng.choice(words.colors), question)
        for question in islice(cycle(asked), CARDS_IN_DECK)
    ]
    return Deck(cards, words.animals, words.colors, words.ranges)


BOXES = st.just(stand_in()) | _decks()
