"""This module has the package's exceptions, and the functions that add a place to an error.

Each class sets `__module__`, so that a traceback gives its public name.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from rainforest_spec.clause import CLAUSES, Refusal
from rainforest_spec.ids import ClauseId
from rainforest_spec.wording import Wording


class RuleError(ValueError):
    """The rules do not allow what was asked for.

    Attributes:
        clause: The id of the clause that is broken.
        reason: Why, in a player's words.
    """

    __module__ = "rainforest"

    def __init__(
        self, clause: ClauseId, reason: Wording, readings: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(clause, str(reason))
        self.clause = clause
        self.reason = str(reason)
        self._wording = reason
        self._readings = dict(readings or {})

    @property
    def rule(self) -> str:
        """Return the broken clause's rule in one sentence, under the game's readings."""
        return CLAUSES[self.clause].under(self._readings).rule

    def __str__(self) -> str:
        return f"{self.reason} ({self.clause}: {self.rule})"


class IllegalAction(RuleError):
    """The rules do not allow this action now. The game is unchanged."""

    __module__ = "rainforest"


class IllegalSetup(RuleError):
    """The rules forbid this player count, variant, deal or list of components."""

    __module__ = "rainforest"


def refusal_in(error: RuleError) -> Refusal:
    """Return an error's clause and reason, with the reason not yet formatted as text."""
    return Refusal(error.clause, error._wording)  # noqa: SLF001


def forbid(refusal: Refusal | None) -> None:
    """Raise `IllegalSetup` with the refusal's clause and reason, unless the refusal is None."""
    if refusal:
        raise IllegalSetup(refusal.clause, refusal.reason)


class BadInput(ValueError):
    """A file, record or argument cannot be read. The message gives the place and the cause."""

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


def where(error: BadInput) -> str:
    """Return where an error is, such as "games.json, line 3, steps[2].action"."""
    steps = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in error.path)
    return ", ".join(filter(None, (error.place, steps.removeprefix("."))))


def inside(error: BadInput, *path: str | int) -> BadInput:
    """Put these JSON keys and indexes in front of the error's path, and return the error."""
    error.path = (*path, *error.path)
    return error


@contextmanager
def within(key: str) -> Iterator[None]:
    """Put a JSON key in front of the path of any `BadInput` that the block raises."""
    try:
        yield
    except BadInput as error:
        raise inside(error, key) from None


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Add a file, line or column in front of the place of any `BadInput` that the block raises."""
    try:
        yield
    except BadInput as error:
        error.place = ", ".join(filter(None, (place, error.place)))
        raise


def unknown_word(cause: str) -> BadInput:
    """Build a `BadInput` with message `cause`, marked as being about an unrecognised word.

    The mark lets a report suggest the `--word` option, which translates a log's words.
    """
    error = BadInput(cause)  # A subclass would show its private name in tracebacks.
    error._unknown_word = True  # noqa: SLF001
    return error


def is_unknown_word(error: BadInput) -> bool:
    """Return True if `unknown_word` made this error."""
    return error._unknown_word  # noqa: SLF001


def unknown_field(cause: str, own: Iterable[str]) -> BadInput:
    """Build a `BadInput` with message `cause` for an unrecognised field of a JSON object.

    `own` names the fields that look like deliberate extras, and not typos. The error keeps those
    names, so that a report can suggest the option that ignores them.
    """
    error = BadInput(cause)
    error._own_fields = tuple(own)  # noqa: SLF001
    return error


def own_fields_in(error: BadInput) -> tuple[str, ...]:
    """Return the unrecognised JSON fields that an error lists as ignorable extras, not typos."""
    return error._own_fields  # noqa: SLF001
