"""The values that the Tropico clauses work on. No rule is decided here."""

from attrs import field, frozen
from attrs.validators import optional

from rainforest_spec.clause import Event, ReadingsInForce
from rainforest_spec.validators import plain_number, plain_optional_number, string, whole_number
from rainforest_spec.wording import Phrase, Plural, Seat, Word, Worded, Wording

_PLURALS = {"butterfly": "butterflies", "parrot": "parrots", "frog": "frogs", "snake": "snakes"}


def _counted(word: str) -> Wording:
    """What a question counts: "parrots", or "red cards", which suits any word of any deck."""
    cards = Phrase("{} cards", Word(word))
    return Plural(word, _PLURALS[word], cards) if word in _PLURALS else cards


@frozen(cache_hash=True)
class Question(Worded):
    """The question side of a card.

    Attributes:
        kind: `count`, `as_many`, `color_at` or `animal_at`.
        of: The animal or colour to count, for the first two kinds.
        as_: The one to compare it with, for `as_many`.
        position: Which card of the Animals pile, from 1, for the last two kinds.
        answers: The answers that it offers, if not all those of its kind.
    """

    kind: str
    of: str = ""
    as_: str = ""
    position: int = field(default=0, converter=plain_number)
    answers: tuple[str, ...] | None = None

    def __phrase__(self) -> Phrase:
        of, as_ = _counted(self.of), _counted(self.as_)
        return {
            "count": Phrase("How many {} are there?", of),
            "as_many": Phrase("Are there as many {} as {}?", of, as_),
            "color_at": Phrase("What colour is card {} of the pile?", self.position),
            "animal_at": Phrase("What animal is card {} of the pile?", self.position),
        }.get(self.kind, Phrase("(not known)"))


@frozen
class Face(Worded):
    """The animal side of a card."""

    animal: str
    color: str

    def __phrase__(self) -> Phrase:
        return Phrase("{} {}", Word(self.color), Word(self.animal))


@frozen(cache_hash=True)
class Card:
    """An Animal card: an `animal` of some `color` on one side, and a `question` on the other."""

    animal: str
    color: str
    question: Question


@frozen(cache_hash=True)
class AnswerCard:
    """The words that a player can answer with, besides yes and no."""

    animals: tuple[str, ...]
    colors: tuple[str, ...]
    ranges: tuple[str, ...]


@frozen(cache_hash=True)
class Setup:
    """All that is fixed before the first action. A card's number is its index in `deck`."""

    players: int
    rulings: ReadingsInForce
    answer_card: AnswerCard
    deck: tuple[Card, ...]


Numbers = tuple[int, ...]


@frozen
class Table:
    """What changes only when a question is resolved.

    `draw` is top first and `pile` oldest first. `winners` is None until the game is over.
    `offered` holds the answers of the open question, worked out once when it comes up.
    `number` counts the questions from 1. It only tells a late answer from one that is in time.
    """

    draw: Numbers
    pile: Numbers
    scores: Numbers
    winners: Numbers | None
    offered: tuple[str, ...]
    number: int = field(eq=False)


Answers = tuple[str | None, ...]


@frozen
class State:
    """A position. `answers` go by seat, and `waiting` has the seats that still owe one."""

    setup: Setup
    table: Table
    answers: Answers
    waiting: Numbers


@frozen(repr=False)
class Answer(Worded):
    """A player places their Answer card, face down.

    An answer that has a `question_number` is refused unless that question is the open one.
    """

    player: int = field(converter=plain_number, validator=whole_number)
    answer: str = field(validator=string)
    question_number: int | None = field(
        default=None, converter=plain_optional_number, validator=optional(whole_number)
    )

    def __repr__(self) -> str:
        number = "" if self.question_number is None else f", question_number={self.question_number}"
        return f"Answer(player={self.player}, answer={self.answer!r}{number})"

    def __phrase__(self) -> Phrase:
        return Phrase('{} answers "{}"', Seat(self.player), Word(self.answer))


Outcome = tuple[State, tuple[Event, ...]]
