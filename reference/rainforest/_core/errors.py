"""The errors that the engine raises."""

from typing import Any, Self

from rainforest_spec.clause import CLAUSES, Refusal


class RuleError(ValueError):
    """Something that the rules do not allow.

    Attributes:
        clause: The id of the clause that is broken.
        reason: Why, in a player's words.
    """

    def __init__(self, clause: str, reason: str) -> None:
        super().__init__(clause, reason)
        self.clause = clause
        self.reason = reason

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

    def _inside(self, *path: str | int) -> Self:
        """Add the keys and indexes that lead to the fault, as the error travels outward."""
        self.path = (*path, *self.path)
        return self

    def _at(self, place: str) -> Self:
        """Add a file, line or column in front of the place."""
        self.place = ", ".join(filter(None, (place, self.place)))
        return self

    def __str__(self) -> str:
        steps = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)
        where = ", ".join(filter(None, (self.place, steps.removeprefix("."))))
        return f"{where}: {self.cause}" if where else self.cause

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause,), self.__dict__
