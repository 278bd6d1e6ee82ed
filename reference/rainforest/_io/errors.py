"""The errors that the engine raises. Each `__module__` makes tracebacks give the public name."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rainforest_spec.clause import CLAUSES, Refusal
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Wording


class RuleError(ValueError):
    """Something that the rules do not allow.

    Attributes:
        clause: The id of the clause that is broken.
        reason: Why, in a player's words.
    """

    __module__ = "rainforest"

    def __init__(self, clause: ClauseId, reason: Wording) -> None:
        super().__init__(clause, str(reason))
        self.clause = clause
        self.reason = str(reason)
        self._wording = reason

    @property
    def rule(self) -> str:
        """The clause in one sentence."""
        return CLAUSES[self.clause].rule

    def __str__(self) -> str:
        return f"{self.reason} ({self.clause}: {self.rule})"


class IllegalAction(RuleError):
    """An action that the rules do not allow now. The game is as it was."""

    __module__ = "rainforest"


class IllegalSetup(RuleError):
    """A player count, variant, deal or list of components that the rules forbid."""

    __module__ = "rainforest"


def refusal_in(error: RuleError) -> Refusal:
    """An error's clause and reason, with the reason not yet put into words."""
    return Refusal(error.clause, error._wording)  # noqa: SLF001


def forbid(refusal: Refusal | None) -> None:
    """Raise the refusal of a setup, if there is one."""
    if refusal:
        raise IllegalSetup(refusal.clause, refusal.reason)


class BadInput(ValueError):
    """A file, record or argument that cannot be read. Its text gives the place and the cause."""

    __module__ = "rainforest"
    _unknown_word = False
    _own_fields: tuple[str, ...] = ()

    def __init__(self, cause: str, *path: str | int, place: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = path
        self.place = place

    def __str__(self) -> str:
        return f"{where(self)}: {self.cause}" if where(self) else self.cause

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause,), self.__dict__


def where(error: BadInput) -> str:
    """An error's place, and the keys and indexes that lead on from there."""
    steps = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in error.path)
    return ", ".join(filter(None, (error.place, steps.removeprefix("."))))


def inside(error: BadInput, *path: str | int) -> BadInput:
    """Add the keys and indexes that lead to the fault, as the error travels outward."""
    error.path = (*path, *error.path)
    return error


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Add a file, line or column in front of the place of any `BadInput` that the block raises."""
    try:
        yield
    except BadInput as error:
        error.place = ", ".join(filter(None, (place, error.place)))
        raise


def unknown_word(cause: str) -> BadInput:
    """The error for a word of the components that is not ours, and may be the log's own."""
    error = BadInput(cause)  # A subclass would show its private name in tracebacks.
    error._unknown_word = True  # noqa: SLF001
    return error


def is_unknown_word(error: BadInput) -> bool:
    """Whether `unknown_word` made this error."""
    return error._unknown_word  # noqa: SLF001


def unknown_field(cause: str, own: Iterable[str]) -> BadInput:
    """The error for a field that is not ours. `own` are those there that are like none of ours."""
    error = BadInput(cause)
    error._own_fields = tuple(own)  # noqa: SLF001
    return error


def own_fields_in(error: BadInput) -> tuple[str, ...]:
    """The names that `unknown_field` was given, if it made this error."""
    return error._own_fields  # noqa: SLF001
