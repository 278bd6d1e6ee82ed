"""Decks that no publisher would print: lopsided ones, and ones in other words than ours."""

from collections.abc import Collection
from random import Random

from attrs import evolve

from rainforest.tropico._deck import KINDS, Deck
from rainforest_spec.tropico.cards import CARDS_IN_DECK, stand_in_answer_card
from rainforest_spec.tropico.questions import offered_answers, positions
from rainforest_spec.tropico.state import AnswerCard, Card, Question

ANY_DECK = "any_deck"
"""What an engine declares if it takes its words from the setup, and a card's own answers."""

# The lists are not four long, words hold other words, and the ranges are unsorted and leave gaps.
OTHER_WORDS = AnswerCard(
    animals=("tree frog", "ant", "frog", "anteater", "Toucan", "ñandú"),
    colors=("grün", "blue-grey", "blue"),
    ranges=("2", "10-12", "0-1", "14+", "4-9"),
)


def _question(kind: str, words: AnswerCard, rng: Random) -> Question:
    first, second = rng.sample(words.animals + words.colors, 2)
    if kind == "count":
        return Question(kind, first)
    if kind == "as_many":
        return Question(kind, first, second)
    return Question(kind, position=rng.choice(positions()))


def _with_own_answers(question: Question, words: AnswerCard, rng: Random) -> Question:
    possible = offered_answers(question, words)
    return evolve(question, answers=tuple(rng.sample(possible, max(2, len(possible) - 2))))


def deck_in(words: AnswerCard, rng: Random, own_answers: float = 0, lopsided: bool = False) -> Deck:
    """A deck in these words, in which a share of the cards offer only some of their answers."""
    animals, colors, kinds = (
        rng.sample(some, rng.randint(1, len(some))) if lopsided else some
        for some in (words.animals, words.colors, KINDS)
    )
    cards = []
    for kind in rng.choices(kinds, k=CARDS_IN_DECK):
        question = _question(kind, words, rng)
        if rng.random() < own_answers:
            question = _with_own_answers(question, words, rng)
        cards.append(Card(rng.choice(animals), rng.choice(colors), question))
    return Deck(cards, words.animals, words.colors, words.ranges)


def odd_components(rng: Random, features: Collection[str]) -> Deck:
    """A deck that makes high counts and absent animals common."""
    if ANY_DECK in features and rng.random() < 0.5:
        return deck_in(OTHER_WORDS, rng, own_answers=rng.choice((0, 0.5)), lopsided=True)
    return deck_in(stand_in_answer_card(), rng, lopsided=True)
