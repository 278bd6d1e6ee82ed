"""Checks on the arguments that programs pass. NumPy's integers pass for `int`; `True` does not."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, SupportsIndex, TypeVar

from rainforest._io.errors import BadInput
from rainforest._io.values import Json
from rainforest_spec.validators import plain_number
from rainforest_spec.wording import quoted

T = TypeVar("T")


def require(name: str, value: object, kind: type) -> None:
    """Raise `TypeError` unless the argument has exactly this type, and not a subclass of it."""
    if type(value) is not kind:
        raise TypeError(f"{name} must be of type {kind.__name__}, not {quoted(value)}")


def whole(name: str, value: SupportsIndex) -> int:
    """Return an integer argument as a plain `int`. Raise `TypeError` for any other value."""
    number = plain_number(value)
    require(name, number, int)
    return number


def listed(name: str, value: Iterable[T], what: str) -> tuple[T, ...]:
    """Convert an iterable to a tuple. Raise `TypeError` for a string, mapping or scalar.

    The error calls the argument `name` and its items `what`.
    """
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of {what}, not {type(value).__name__}")
    return tuple(value)


def mapped(name: str, value: Mapping[str, T], what: str) -> dict[str, T]:
    """Return `dict(value)`, or raise `TypeError`: "`name` must be a mapping from `what`"."""
    try:
        return dict(value)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a mapping from {what}, not {quoted(value)}") from None


def seeded(seed: SupportsIndex | None) -> Random:
    """Return a random generator for this seed. Unlike in `Random`, 7 and -7 are different seeds."""
    plain = None if seed is None else plain_number(seed)
    return Random(str(plain) if isinstance(plain, int) and plain < 0 else plain)


def as_parsed(value: object) -> Json:
    """Deep-copy a value, turning mappings into dicts, tuples into lists and integers into ints.

    The copy can be read like parsed JSON. Raise `BadInput` if the value is cyclic or too deep.
    """
    try:
        return _as_parsed(value)
    except RecursionError:
        raise BadInput("this is nested too deeply, or holds itself") from None


def _as_parsed(value: Any) -> Json:
    if type(value) in (str, int):
        return value
    if type(value) is dict or isinstance(value, Mapping):  # The first test is much quicker.
        return {key: _as_parsed(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_as_parsed(entry) for entry in value]
    return plain_number(value)
