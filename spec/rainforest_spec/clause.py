"""What a clause is, and the register of all clauses.

A clause's docstring is its text. The first paragraph is the rule in one sentence, and the later
ones are notes. A note with another origin than its clause opens with that label, as in
"Derived: That makes 61 tiles." If a ruling switches the clause, each reading has its own sentence
for the rule, and the whole docstring is notes.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any, ClassVar, TypeVar

from attrs import evolve, field, frozen

from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Worded, Wording

Function = TypeVar("Function", bound=Callable[..., Any])

memoize = lru_cache(maxsize=4096)
"""A decorator like `cache`, for a function whose arguments are too many to keep them all."""


class Status(Enum):
    """Where a clause comes from."""

    STATED = "stated"
    DERIVED = "derived"
    SOURCED = "sourced"
    RULING = "ruling"
    STAND_IN = "stand-in"

    @property
    def meaning(self) -> str:
        """The status in a sentence, for a reader."""
        return {
            Status.STATED: "The rulebook says it.",
            Status.DERIVED: "The rulebook does not say it, but it follows from the rulebook.",
            Status.SOURCED: "Our copy of the rulebook lacks it, but a published source has it.",
            Status.RULING: "The rulebook leaves it open, so this is our own decision.",
            Status.STAND_IN: "We made it up, because we do not know the publisher's components.",
        }[self]


@frozen
class Ruling:
    """A question that the rulebook leaves open and that users may answer their own way.

    `readings` has the rule in one sentence under each answer, the default first.
    """

    name: str
    question: str
    readings: Mapping[str, str]
    reason: str

    @property
    def default(self) -> str:
        """The name of the reading that holds unless a game asks for another."""
        return next(iter(self.readings))


def by_name(*rulings: Ruling) -> Mapping[str, Ruling]:
    """Return the rulings in a mapping from their names, in the order given."""
    return {ruling.name: ruling for ruling in rulings}


@frozen(init=False)
class ReadingsInForce(Mapping[str, str]):
    """The reading that a game follows for each of its rulings, by the ruling's name."""

    _chosen: dict[str, str] = field(eq=lambda chosen: frozenset(chosen.items()))

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.__attrs_init__(dict(chosen))

    def __getitem__(self, name: str) -> str:
        return self._chosen[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._chosen)

    def __len__(self) -> int:
        return len(self._chosen)


@frozen
class Source:
    """A published description of a game, and the fact that we take from it."""

    fact: str
    url: str


@frozen
class Note:
    """A paragraph that follows a rule. `status` is None if the clause's own status covers it."""

    text: str
    status: Status | None

    @classmethod
    def parse(cls, paragraph: str) -> "Note":
        """Read a paragraph of a docstring, which may open with a label such as "Derived: "."""
        for status in Status:
            label = f"{status.value.capitalize()}: "
            if paragraph.startswith(label):
                return cls(paragraph.removeprefix(label), status)
        return cls(paragraph, None)


@frozen
class Clause:
    """One rule: its permanent id, its origin, and the function that is the rule.

    `reading` is None except in a clause that `under` has set to another reading than the default.
    """

    id: ClauseId
    status: Status
    section: str
    function: Callable[..., Any]
    ruling: Ruling | None
    sources: tuple[Source, ...]
    reading: str | None = None

    def under(self, readings: Mapping[str, str]) -> "Clause":
        """Return the clause as it reads in a game with these readings, by the rulings' names.

        Only the default reading can be a published rule, so any other has the status `ruling`.
        """
        if not self.ruling:
            return self
        reading = readings.get(self.ruling.name, self.ruling.default)
        if reading == self.ruling.default:
            return self
        return evolve(self, status=Status.RULING, sources=(), reading=reading)

    @property
    def paragraphs(self) -> list[str]:
        """The rule and then its notes, in Markdown."""
        written = inspect.cleandoc(self.function.__doc__ or "").split("\n\n")
        if not self.ruling:
            return written
        return [self.ruling.readings[self.reading or self.ruling.default], *written]

    @property
    def rule(self) -> str:
        """The rule in one sentence."""
        return " ".join(self.paragraphs[0].split())

    @property
    def notes(self) -> list[Note]:
        """The paragraphs that follow the rule."""
        return [Note.parse(paragraph) for paragraph in self.paragraphs[1:]]

    @property
    def text(self) -> str:
        """The rule and its notes as one text."""
        return "\n\n".join(self.paragraphs)


CLAUSES: dict[str, Clause] = {}


def clause(
    id: ClauseId,
    status: Status,
    section: str,
    ruling: Ruling | None = None,
    sources: tuple[Source, ...] = (),
) -> Callable[[Function], Function]:
    """Return a decorator that registers a function as a clause, and returns it unchanged."""

    def register(function: Function) -> Function:
        if id in CLAUSES:
            raise ValueError(f"two clauses have the id {id}")
        CLAUSES[id] = Clause(id, status, section, function, ruling, sources)
        return function

    return register


@frozen
class Refusal:
    """Why an action or a setup is not allowed: the clause's id, and the reason."""

    clause: ClauseId
    reason: Wording


class Event(Worded):
    """Something that an action caused. Its `str` describes it in a sentence."""

    __slots__ = ()
    cites: ClassVar[tuple[ClauseId, ...]]

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        """The ids of the clauses that caused this event, the main one first."""
        return self.cites

    @property
    def clause(self) -> str:
        """The id of the main clause."""
        return self.clauses[0]
