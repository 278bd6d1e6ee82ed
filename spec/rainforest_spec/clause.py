"""What a clause is, and the register of all clauses."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any, ClassVar, TypeVar

from attrs import field, frozen

from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Worded, Wording

Function = TypeVar("Function", bound=Callable[..., Any])

remembered = lru_cache(maxsize=4096)
"""Like `cache`, for a function whose arguments recur but are too many to keep them all."""


class Status(Enum):
    """Where a clause comes from."""

    STATED = "stated"
    DERIVED = "derived"
    SOURCED = "sourced"
    RULING = "ruling"
    STAND_IN = "stand-in"


@frozen
class Ruling:
    """A question that the rulebook leaves open and that users may answer their own way.

    `place` keeps the order in which saved files list a game's rulings. One without it goes last.
    """

    name: str
    question: str
    readings: Mapping[str, str]
    reason: str
    place: float = math.inf

    @property
    def default(self) -> str:
        """The reading that holds unless another is asked for: the first."""
        return next(iter(self.readings))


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
class Clause:
    """One rule: its permanent id, its origin, and the function that is the rule."""

    id: ClauseId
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
    id: ClauseId,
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

    clause: ClauseId
    reason: Wording


class Event(Worded):
    """Something that an action caused. Its `str` tells it in a sentence."""

    __slots__ = ()
    cites: ClassVar[tuple[ClauseId, ...]]

    @property
    def clauses(self) -> tuple[ClauseId, ...]:
        """The ids of the clauses that brought it about, the main one first."""
        return self.cites

    @property
    def clause(self) -> str:
        """The id of the main clause."""
        return self.clauses[0]
