"""The cards

There are two kinds of card. Animal cards carry both the animals to remember and the questions about
them. An Answer card is what you answer with: each of its corners stands for an answer.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from rainforest_spec.clause import Status, clause
from rainforest_spec.tropico.state import AnswerCard, Card

CARDS_IN_DECK = 40


@clause("tropico.cards.deck", Status.STATED, "Components")
def is_full_deck(deck: Sequence[Card]) -> bool:
    """There are 40 Animal cards."""
    return len(deck) == CARDS_IN_DECK


@clause("tropico.cards.sides", Status.DERIVED, "Setup")
def shows_one_animal(card: Card, words: AnswerCard) -> bool:
    """An Animal card has a question on one side, and one animal of one colour on the other.

    The cards are stacked with their questions up, and turning one over shows its animal. So a
    question and the animal on its back always travel together.
    """
    return card.animal in words.animals and card.color in words.colors


@clause("tropico.cards.stand-in", Status.STAND_IN, "Components")
def stand_in_answer_card() -> AnswerCard:
    """Our stand-in Answer card has four animals, four colours and four ranges of numbers.

    The rulebook names butterflies and parrots; red, blue and yellow; and the ranges 1-2 and 3-4. We
    assume four corners, and have made up the frog, the snake, green, 0 and 5+ to fill them.
    """
    return AnswerCard(
        animals=("butterfly", "parrot", "frog", "snake"),
        colors=("red", "blue", "yellow", "green"),
        ranges=("0", "1-2", "3-4", "5+"),
    )


@lru_cache
def bounds(label: str) -> tuple[int, float]:
    """Return the lowest and highest count of a range that is written `N`, `N-M` or `N+`."""
    if label.endswith("+"):
        return int(label.removesuffix("+")), math.inf
    low, _, high = label.partition("-")
    return int(low), int(high or low)


@clause("tropico.cards.one-meaning", Status.DERIVED, "Gameplay: Answer the question")
def clashes(words: AnswerCard) -> list[tuple[str, str]]:
    """No word names two things on the Answer card, and no number is in two ranges.

    Otherwise a question could have two right answers, and a player has only one corner to point.
    """
    same = [(a, b) for a, b in combinations(words.animals + words.colors, 2) if a == b]
    return same + [
        (a, b)
        for a, b in combinations(words.ranges, 2)
        if bounds(a)[0] <= bounds(b)[1] and bounds(b)[0] <= bounds(a)[1]
    ]
