"""Sentences that are put into words at the last moment.

An event or a refusal keeps its seats, colours, cells and words as typed parts. A `Formatter` words
them when they are shown, so one sentence can speak of "player 0", of "Red" or of a log's "north".
"""

import reprlib
from collections.abc import Iterable
from typing import Protocol

from attrs import frozen

LONGEST_QUOTE = 80
_SHORT_REPR = reprlib.Repr()
_SHORT_REPR.maxstring = _SHORT_REPR.maxother = LONGEST_QUOTE


def shortened(text: str) -> str:
    """Return a user's text, cut off with "..." if it is too long to quote in a sentence."""
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."


def quoted(value: object) -> str:
    """Return a `repr` of any value that is short enough for an error message."""
    return shortened(_SHORT_REPR.repr(value))


class Worded:
    """A value that a `Formatter` can put into words. Its `str` uses the default formatter."""

    __slots__ = ()

    def __phrase__(self) -> "Phrase":
        raise NotImplementedError

    def __str__(self) -> str:
        return Formatter().say(self)


@frozen
class Seat(Worded):
    """A player, by seat number. `capital` is true if the player's name opens a sentence."""

    number: int
    capital: bool = False


@frozen
class Color(Worded):
    """The colour of an explorer."""

    number: int


@frozen
class Space(Worded):
    """A cell of the board."""

    cell: tuple[int, int]


@frozen
class Word(Worded):
    """A word of the components: a terrain, an animal, a card's colour or an answer."""

    word: str


@frozen
class Plural(Worded):
    """The plural of a word of the components. A formatter that renames the word says `instead`."""

    word: str
    plural: str
    instead: "Wording"


@frozen
class Located(Worded):
    """Two wordings of a place: `named` gives its cell, and `pointed` goes with a picture."""

    named: "Wording"
    pointed: "Wording"


class HasPhrase(Protocol):
    """The type of any `Worded` value, for code that knows a value only by a protocol."""

    def __phrase__(self) -> "Phrase":
        """Return the phrase that describes the value."""


Wording = str | int | HasPhrase
"""Anything that a formatter can say."""


@frozen(init=False)
class Phrase(Worded):
    """A template with a `{}` for each of its parts. A user's text goes in a part."""

    template: str
    parts: tuple[Wording, ...]

    def __init__(self, template: str, *parts: Wording) -> None:
        self.__attrs_init__(template, parts)


class Formatter:
    """Puts phrases into words, in the default terms: "player 2", "colour 1" and "[4, 0]".

    A subclass overrides the `say_` methods to use other terms.
    """

    __slots__ = ()

    def say(self, wording: Wording) -> str:
        """Return the text of a phrase, an event or any other value, in this formatter's terms."""
        match wording:
            case Phrase():
                return wording.template.format(*map(self.say, wording.parts))
            case Seat():
                return shortened(self.say_seat(wording))
            case Color():
                return shortened(self.say_color(wording.number))
            case Space():
                return shortened(self.say_cell(wording.cell))
            case Word():
                return shortened(self.say_word(wording.word))
            case Plural():
                unchanged = self.say_word(wording.word) == wording.word
                return wording.plural if unchanged else self.say(wording.instead)
            case Located():
                return self.say_located(wording)
            case Worded():
                return self.say(wording.__phrase__())
        return str(wording)

    def say_seat(self, seat: Seat) -> str:
        """Return the name of a player."""
        return f"Player {seat.number}" if seat.capital else f"player {seat.number}"

    def say_color(self, number: int) -> str:
        """Return the name of an explorer's colour."""
        return f"colour {number}"

    def say_cell(self, cell: tuple[int, int]) -> str:
        """Return the name of a cell of the board."""
        return str(list(cell))

    def say_located(self, located: Located) -> str:
        """Return one of the two wordings of a place."""
        return self.say(located.named)

    def say_word(self, word: str) -> str:
        """Return the name of a terrain, an animal, a card's colour or an answer."""
        return word


def sentence(template: str, subject: Seat, *parts: Wording) -> Phrase:
    """Return a phrase whose first part is a player, written with a capital letter."""
    return Phrase(template, Seat(subject.number, capital=True), *parts)


def space(cell: tuple[int, int], pointed: str) -> Located:
    """Return a wording that names a cell, or that says `pointed` when a picture shows the cell."""
    return Located(Space(cell), pointed)


def on_space(cell: tuple[int, int]) -> Located:
    """Return a wording such as " on [4, 0]", which is left out when a picture shows the cell."""
    return Located(Phrase(" on {}", Space(cell)), "")


def joined(separator: str, parts: Iterable[Wording]) -> Phrase:
    """Return a phrase that has the parts with a separator between them."""
    parts = list(parts)
    return Phrase(separator.join("{}" for _ in parts), *parts)


def listing(parts: Iterable[Wording], last: str = "and") -> Phrase:
    """Return a phrase that lists the parts as "a, b and c", or "nothing" if there are none."""
    *others, final = list(parts) or ["nothing"]
    if not others:
        return Phrase("{}", final)
    return Phrase("{} {} {}", joined(", ", others), last, final)


def listed(words: Iterable[str], last: str = "and") -> str:
    """Return plain words listed as "a, b and c"."""
    return str(listing(words, last))


def players_named(seats: Iterable[int]) -> Phrase:
    """Return a phrase that lists the players in these seats, as "player 0 and player 2"."""
    return listing(map(Seat, seats))


def mentions(wording: Wording, kind: type[Worded]) -> bool:
    """Return True if a wording has a part of this class, at any depth."""
    if isinstance(wording, Phrase):
        return any(mentions(part, kind) for part in wording.parts)
    if isinstance(wording, Located):
        return mentions(wording.named, kind)
    return isinstance(wording, kind)
