"""Taking what a program passes: NumPy's integers and any mapping, but no `True` for 1."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, SupportsIndex, TypeVar

from rainforest._io.errors import BadInput
from rainforest._io.values import Json
from rainforest_spec.validators import plain_number

T = TypeVar("T")


def require(name: str, value: object, kind: type) -> None:
    """Check an argument's type exactly, since Python takes True for 1."""
    if type(value) is not kind:
        raise TypeError(f"{name} must be of type {kind.__name__}, not {value!r}")


def whole(name: str, value: SupportsIndex) -> int:
    """An argument that has to be an integer of some kind, as a plain one."""
    number = plain_number(value)
    require(name, number, int)
    return number


def listed(name: str, value: Iterable[T], what: str) -> tuple[T, ...]:
    """An argument that has to be a list. A string or a mapping would pass for one, and mislead."""
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of {what}, not {type(value).__name__}")
    return tuple(value)


def mapped(name: str, value: Mapping[str, T], what: str) -> dict[str, T]:
    """An argument that has to be a mapping, or anything else that `dict` takes."""
    try:
        return dict(value)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a mapping from {what}, not {value!r}") from None


def seeded(seed: SupportsIndex | None) -> Random:
    """A source of chance. `Random` itself would drop the sign of a negative seed."""
    plain = None if seed is None else plain_number(seed)
    return Random(str(plain) if isinstance(plain, int) and plain < 0 else plain)


def as_parsed(value: object) -> Json:
    """A program's own mappings, tuples and integers, as a JSON parser would have given them."""
    try:
        return _as_parsed(value)
    except RecursionError:
        raise BadInput("this is nested too deeply, or holds itself") from None


def _as_parsed(value: Any) -> Json:
    if type(value) in (str, int):
        return value
    if isinstance(value, Mapping):
        return {key: _as_parsed(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_as_parsed(entry) for entry in value]
    return plain_number(value)
