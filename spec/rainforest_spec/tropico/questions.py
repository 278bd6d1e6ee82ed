"""The questions

A question asks you to count something, to compare two counts, or to recall one card. Its card shows
it in words and as a diagram, with the answers to choose from.
"""

from collections.abc import Sequence

from rainforest_spec.clause import Ruling, Status, clause
from rainforest_spec.tropico.cards import bounds
from rainforest_spec.tropico.setup import OPENING_CARDS
from rainforest_spec.tropico.state import AnswerCard, Card, Numbers, Question, Setup

SECTION = "Gameplay: Answer the question"

AS_MANY = Ruling(
    "as_many",
    'Does "as many as" mean exactly as many, or at least as many?',
    {
        "equal": '"As many as" means exactly as many, so the answer is no if there are more.',
        "at_least": '"As many as" means at least as many, so the answer is yes if there are more.',
    },
    "It is the plainer sense of the words, and the one in which the order of the two does not "
    "matter.",
)
POSITION_FROM = Ruling(
    "position_from",
    "From which end of the Animals pile are positions counted?",
    {
        "first_revealed": "Card 1 is the oldest card, at the bottom of the Animals pile.",
        "top": "Card 1 is the newest card, on top of the Animals pile.",
    },
    "Players are told to learn the cards in the order in which they appear, and counted that way a "
    "card keeps its position as the pile grows.",
)


@clause("tropico.question.current", Status.STATED, SECTION)
def current_question(setup: Setup, draw: Numbers) -> Question:
    """The question to answer is always the one on top of the draw pile."""
    return setup.deck[draw[0]].question


@clause("tropico.question.scope", Status.STATED, SECTION)
def cards_in_question(setup: Setup, pile: Numbers) -> list[Card]:
    """A question is about the whole Animals pile as it is now.

    Derived: No other card counts: not the animal on the question's own back, and not the cards that
    have been won or put under the draw pile.
    """
    return [setup.deck[number] for number in pile]


@clause("tropico.question.answers", Status.STATED, SECTION)
def offered_answers(question: Question, words: AnswerCard) -> tuple[str, ...]:
    """The possible answers are those on the question card: ranges, yes or no, colours or animals.

    Derived: No other answer can be given.

    Stand-in: Each of our cards offers every answer of its kind: all four ranges, yes and no, all
    four colours or all four animals. In a deck of your own, a card may offer only some of them.
    """
    if question.answers is not None:
        return question.answers
    if question.kind == "count":
        return words.ranges
    if question.kind == "as_many":
        return ("yes", "no")
    return words.colors if question.kind == "color_at" else words.animals


@clause("tropico.question.count", Status.STATED, SECTION)
def count_of(word: str, cards: Sequence[Card]) -> int:
    """To count, go through the pile and count every card that shows what the question names."""
    return len([card for card in cards if word in (card.animal, card.color)])


@clause("tropico.question.subjects", Status.RULING, SECTION)
def can_be_counted(word: str, words: AnswerCard) -> bool:
    """A question may count or compare colours and species alike.

    The rulebook's examples count a colour and compare two species. They are only examples, so we
    allow either in both.
    """
    return word in words.animals or word in words.colors


@clause("tropico.question.ranges", Status.STATED, SECTION)
def in_range(count: int, label: str) -> bool:
    """A count is answered with a range, such as 1-2 or 3-4.

    Derived: A range includes both its ends, or 1-2 would hold no count at all.
    """
    low, high = bounds(label)
    return low <= count <= high


@clause("tropico.question.gap", Status.RULING, SECTION)
def range_for(count: int, words: AnswerCard) -> str | None:
    """If a count falls in none of the ranges, nobody is right.

    Our stand-in ranges leave no gap, but yours might. Picking the nearest range would reward an
    answer that is false.
    """
    return next((label for label in words.ranges if in_range(count, label)), None)


@clause("tropico.question.compare", Status.STATED, SECTION)
def comparison(question: Question, cards: Sequence[Card], reading: str) -> str:
    """A question may ask if there are as many of one thing as of another, to be answered yes or no.

    Derived: When the counts are the same the answer is yes, and when there are fewer of the first
    it is no. The rulebook makes no exception for two counts of 0, so the answer to those is yes.
    """
    first, second = count_of(question.of, cards), count_of(question.as_, cards)
    if first > second:
        return "yes" if more_is_as_many(reading) else "no"
    return "yes" if first == second else "no"


@clause("tropico.question.as-many", Status.RULING, SECTION, AS_MANY)
def more_is_as_many(reading: str) -> bool:
    """The readings differ only when the first count is the greater."""
    return reading == "at_least"


@clause("tropico.question.positions", Status.DERIVED, SECTION)
def positions() -> range:
    """A question about one card names a position from 1 to 5.

    Any card can be the first question, and the pile then has just five cards.
    """
    return range(1, OPENING_CARDS + 1)


@clause("tropico.question.position-from", Status.RULING, SECTION, POSITION_FROM)
def card_at(position: int, cards: Sequence[Card], reading: str) -> Card:
    """The cards keep their order under either reading."""
    return cards[position - 1] if reading == "first_revealed" else cards[-position]


@clause("tropico.question.color-at", Status.STATED, SECTION)
def color_at(question: Question, cards: Sequence[Card], reading: str) -> str:
    """A question may ask for the colour of the card at some position in the pile."""
    return card_at(question.position, cards, reading).color


@clause("tropico.question.animal-at", Status.DERIVED, SECTION)
def animal_at(question: Question, cards: Sequence[Card], reading: str) -> str:
    """A question may ask for the species of the card at some position in the pile.

    The rulebook gives no example, but it lists animals among the things that a corner can mean.
    """
    return card_at(question.position, cards, reading).animal


def right_answer(setup: Setup, question: Question, pile: Numbers) -> str | None:
    """Return the true answer to a question of any kind, or None if no answer is true."""
    cards = cards_in_question(setup, pile)
    if question.kind == "count":
        return range_for(count_of(question.of, cards), setup.answer_card)
    if question.kind == "as_many":
        return comparison(question, cards, setup.rulings[AS_MANY.name])
    recall = color_at if question.kind == "color_at" else animal_at
    return recall(question, cards, setup.rulings[POSITION_FROM.name])
