"""The errors that the engine raises."""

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


class IllegalSetup(RuleError):
    """A player count, variant, deal or list of components that the rules forbid."""


def refusal_in(error: RuleError) -> Refusal:
    """An error's clause and reason, with the reason not yet put into words."""
    return Refusal(error.clause, error._wording)  # noqa: SLF001


def forbid(refusal: Refusal | None) -> None:
    """Raise the refusal of a setup, if there is one."""
    if refusal:
        raise IllegalSetup(refusal.clause, refusal.reason)


class BadInput(ValueError):
    """A file, record or argument that cannot be read. Its text gives the place and the cause."""

    def __init__(self, cause: str, *path: str | int, place: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = path
        self.place = place

    def __str__(self) -> str:
        steps = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)
        where = ", ".join(filter(None, (self.place, steps.removeprefix("."))))
        return f"{where}: {self.cause}" if where else self.cause

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause,), self.__dict__


def inside(error: BadInput, *path: str | int) -> BadInput:
    """Add the keys and indexes that lead to the fault, as the error travels outward."""
    error.path = (*path, *error.path)
    return error


def placed(error: BadInput, place: str) -> BadInput:
    """Add a file, line or column in front of the error's place."""
    error.place = ", ".join(filter(None, (place, error.place)))
    return error


class UnknownWord(BadInput):
    """A word of the components that is not ours, and may be the log's own."""
