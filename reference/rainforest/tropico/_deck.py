"""A Tropico deck, the shape of its words, and matching partly known cards to it."""

import re
from collections.abc import Sequence

from attrs import field, frozen

from rainforest._engine.arguments import require
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, folded, shown, text
from rainforest_spec.tropico.cards import bounds, stand_in_answer_card
from rainforest_spec.tropico.state import AnswerCard, Card, Question

KINDS = ("count", "as_many", "color_at", "animal_at")
MAX_WORDS = 100

UNKNOWN = "(unknown)"
"""Stands for an animal or a colour that a log does not give."""
UNKNOWN_QUESTION = Question(UNKNOWN, answers=())

_RANGE = re.compile(r"[0-9]{1,4}(\+|-[0-9]{1,4})?")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}.*"  # 2026-01-02, 1/2/2026
    r"|\d{1,2}[/.]\d{1,2}\.?|0\d-\d\d|\d\d-0\d"  # 1/2, 01.02., 01-02
    r"|\d{1,4}\.?[- /]?[^\W\d]{3,9}\.?([- /]\d{2,4})?"  # 2-Jan, 02. Jan, 2-Jan-26
    r"|[^\W\d]{3,9}\.?[- /]\d{1,4}(,? \d{4})?"  # Jan-02, Jan 2, 2026
    r"|[345]\d{4}(\.0+)?"  # the number of days that a spreadsheet stores
)
_STAND_IN = stand_in_answer_card()


def _strings(words: Sequence[str]) -> tuple[str, ...]:
    if isinstance(words, str):
        raise TypeError(f"expected a list of words, not the one string {words!r}")
    return tuple(words)


def _cards(cards: Sequence[Card]) -> tuple[Card, ...]:
    for card in (cards := tuple(cards)):
        require("a card", card, Card)
        require("a card's question", card.question, Question)
        require("a question's position", card.question.position, int)
        require("a question's answers", card.question.answers or (), tuple)
    return cards


@frozen(cache_hash=True)
class Deck:
    """Animal cards, with the words of the Answer card that goes with them.

    Attributes:
        cards: The 40 cards, top first.
        animals: The animals that can be an answer. The default, like the next two, is a stand-in.
        colors: The colours that can be an answer.
        ranges: The answers to a count, each written `N`, `N-M` or `N+`.
    """

    cards: tuple[Card, ...] = field(converter=_cards)
    animals: tuple[str, ...] = field(default=_STAND_IN.animals, converter=_strings)
    colors: tuple[str, ...] = field(default=_STAND_IN.colors, converter=_strings)
    ranges: tuple[str, ...] = field(default=_STAND_IN.ranges, converter=_strings)


def answer_card(deck: Deck) -> AnswerCard:
    """A deck's words, as the spec takes them."""
    return AnswerCard(deck.animals, deck.colors, deck.ranges)


def read_range(value: Json) -> str:
    """A range, written `N`, `N-M` or `N+`."""
    label = re.sub("[\u2010-\u2015\u2212]", "-", "".join(text(value).split()))
    if _DATE.fullmatch(folded(value)):
        raise BadInput(
            f"{shown(value)} looks like a date: a spreadsheet turns a range such as 1-2 into one. "
            "Format the cell as text, and type the range again"
        )
    if not _RANGE.fullmatch(label):
        raise BadInput(f"a range is written N, N-M or N+, not {shown(value)}")
    if bounds(label)[0] > bounds(label)[1]:
        raise BadInput(f"the range {shown(value)} runs backwards")
    return label


def read_name(value: Json) -> str:
    """An animal or a colour, in the user's own word."""
    if not text(value).strip():
        raise BadInput("an animal or a colour needs a name, and this is blank")
    return text(value).strip()


def is_whole(card: Card) -> bool:
    """Whether both sides of a card are known."""
    return card.question != UNKNOWN_QUESTION and UNKNOWN not in (card.animal, card.color)


def could_be(known: Card, card: Card) -> bool:
    """Whether a card agrees with all that is known of one."""
    return (
        known.animal in (UNKNOWN, card.animal)
        and known.color in (UNKNOWN, card.color)
        and known.question in (UNKNOWN_QUESTION, card.question)
    )


def cards_matched(known: Sequence[Card], box: Sequence[Card]) -> int:
    """How many partly known cards, from the first on, can each be a different card of the box."""
    options = [[at for at, card in enumerate(box) if could_be(partly, card)] for partly in known]
    holder: dict[int, int] = {}

    def place(number: int, tried: set[int]) -> bool:
        for at in sorted(options[number], key=holder.__contains__):
            if at not in tried:
                tried.add(at)
                if at not in holder or place(holder[at], tried):
                    holder[at] = number
                    return True
        return False

    return next((number for number in range(len(known)) if not place(number, set())), len(known))
