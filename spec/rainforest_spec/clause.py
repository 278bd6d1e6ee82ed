"""What a clause is, and the register of all clauses."""

import inspect
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, ClassVar, TypeVar

from attrs import frozen

from rainforest_spec.wording import Worded, Wording

Function = TypeVar("Function", bound=Callable[..., Any])


class Status(Enum):
    """Where a clause comes from."""

    STATED = "stated"
    DERIVED = "derived"
    SOURCED = "sourced"
    RULING = "ruling"
    STAND_IN = "stand-in"


@frozen
class Ruling:
    """A question that the rulebook leaves open and that users may answer their own way."""

    name: str
    question: str
    readings: Mapping[str, str]
    reason: str

    @property
    def default(self) -> str:
        """The reading that holds unless another is asked for: the first."""
        return next(iter(self.readings))


@frozen
class Source:
    """A published description of a game, and the fact that we take from it."""

    fact: str
    url: str


@frozen
class Clause:
    """One rule: its permanent id, its origin, and the function that is the rule."""

    id: str
    status: Status
    section: str
    function: Callable[..., Any]
    ruling: Ruling | None
    sources: tuple[Source, ...]

    @property
    def text(self) -> str:
        """The rule as a player reads it, in Markdown."""
        return inspect.cleandoc(self.function.__doc__ or "")

    @property
    def rule(self) -> str:
        """The rule in one sentence."""
        return " ".join(self.text.split("\n\n")[0].split())


CLAUSES: dict[str, Clause] = {}


def clause(
    id: str,
    status: Status,
    section: str,
    ruling: Ruling | None = None,
    sources: tuple[Source, ...] = (),
) -> Callable[[Function], Function]:
    """Register a function as a clause, and hand it back untouched."""

    def register(function: Function) -> Function:
        if id in CLAUSES:
            raise ValueError(f"two clauses have the id {id}")
        CLAUSES[id] = Clause(id, status, section, function, ruling, sources)
        return function

    return register


@frozen
class Refusal:
    """Why an action or a setup is not allowed: the clause's id, and the reason."""

    clause: str
    reason: Wording


class Event(Worded):
    """Something that an action caused. Its `str` tells it in a sentence."""

    __slots__ = ()
    cites: ClassVar[tuple[str, ...]]

    @property
    def clauses(self) -> tuple[str, ...]:
        """The ids of the clauses that brought it about, the main one first."""
        return self.cites

    @property
    def clause(self) -> str:
        """The id of the main clause."""
        return self.clauses[0]
