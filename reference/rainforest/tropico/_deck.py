"""A Tropico deck: its words, and how partly known cards are matched to its cards."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from attrs import evolve, field, frozen

from rainforest._engine.arguments import require
from rainforest._io.errors import BadInput
from rainforest._io.values import Json, folded, shown, text
from rainforest_spec.tropico.cards import bounds, stand_in_answer_card
from rainforest_spec.tropico.questions import offered_answers
from rainforest_spec.tropico.state import AnswerCard, Card, Question
from rainforest_spec.wording import quoted

KINDS = ("count", "as_many", "color_at", "animal_at")
MAX_WORDS = 100

UNKNOWN = "(unknown)"
"""The placeholder for an animal or a colour that a log does not give."""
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
        raise TypeError(f"expected a list of words, not the one string {quoted(words)}")
    return tuple(words)


def _cards(cards: Sequence[Card]) -> tuple[Card, ...]:
    """Return the cards as a tuple. Raise `TypeError` if a card or a field has the wrong type."""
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
        animals: The animals that can be an answer. The three lists default to the stand-in's.
        colors: The colours that can be an answer.
        ranges: The answers to a count, each written `N`, `N-M` or `N+`.
    """

    cards: tuple[Card, ...] = field(converter=_cards)
    animals: tuple[str, ...] = field(default=_STAND_IN.animals, converter=_strings)
    colors: tuple[str, ...] = field(default=_STAND_IN.colors, converter=_strings)
    ranges: tuple[str, ...] = field(default=_STAND_IN.ranges, converter=_strings)


def answer_card(deck: Deck) -> AnswerCard:
    """Return a deck's animals, colours and ranges as the spec's Answer card."""
    return AnswerCard(deck.animals, deck.colors, deck.ranges)


def has_words(deck: Deck, words: AnswerCard) -> bool:
    """Return True if the deck has this Answer card's animals, colours and ranges.

    Their order does not matter.
    """
    pairs = (deck.animals, words.animals), (deck.colors, words.colors), (deck.ranges, words.ranges)
    return all(set(ours) == set(theirs) for ours, theirs in pairs)


@lru_cache(maxsize=1024)
def with_sorted_answers(card: Card, words: AnswerCard) -> Card:
    """Return the card with its answers listed and sorted, so that equivalent cards are equal."""
    answers = tuple(sorted(offered_answers(card.question, words)))
    return evolve(card, question=evolve(card.question, answers=answers))


def respelt(card: Card, spell: Callable[[str], str]) -> Card:
    """Return a card with each of its words, and its question's words, replaced by `spell(word)`."""
    asked = card.question
    answers = asked.answers and tuple(map(spell, asked.answers))
    question = evolve(asked, of=spell(asked.of), as_=spell(asked.as_), answers=answers)
    return Card(spell(card.animal), spell(card.color), question)


def read_range(value: Json) -> str:
    """Parse a range of counts, and return it as `N`, `N-M` or `N+`, or raise `BadInput`."""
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
    """Return an animal's or a colour's name, trimmed. Raise `BadInput` if it is blank."""
    if not text(value).strip():
        raise BadInput("an animal or a colour needs a name, and this is blank")
    return text(value).strip()


def is_whole(card: Card) -> bool:
    """Return True if none of the card's animal, colour and question is missing from the log."""
    return card.question != UNKNOWN_QUESTION and UNKNOWN not in (card.animal, card.color)


def could_be(known: Card, card: Card) -> bool:
    """Return True if `card` matches the animal, colour and question that `known` gives.

    A part of `known` that is the placeholder for a missing value matches anything.
    """
    return (
        known.animal in (UNKNOWN, card.animal)
        and known.color in (UNKNOWN, card.color)
        and known.question in (UNKNOWN_QUESTION, card.question)
    )


def cards_matched(known: Sequence[Card], box: Sequence[Card]) -> int:
    """Return the length of the longest prefix of `known` that fits distinct cards of `box`."""
    options = [[at for at, card in enumerate(box) if could_be(partly, card)] for partly in known]
    holder: dict[int, int] = {}

    def place(number: int, tried: set[int]) -> bool:
        """Match known card `number` to a card of the box, and return True if that is possible.

        An earlier match is moved to another card if that helps. `tried` holds the indexes of the
        box's cards that this search has already considered.
        """
        for at in sorted(options[number], key=holder.__contains__):
            if at not in tried:
                tried.add(at)
                if at not in holder or place(holder[at], tried):
                    holder[at] = number
                    return True
        return False

    return next((number for number in range(len(known)) if not place(number, set())), len(known))
