"""Type checks for the actions that programs build.

Python takes `True` and `1.0` for `1`, so an unchecked action would pass for another one.
"""

from numbers import Integral
from typing import Any, SupportsIndex, cast

from attrs import Attribute

from rainforest_spec.wording import quoted


def plain_number(value: SupportsIndex) -> int:
    """Make an integer of another kind, such as NumPy's, an `int`. Leave all else to a validator."""
    if type(value) not in (int, bool) and isinstance(value, Integral):
        return int(value)
    return cast(int, value)


def plain_optional_number(value: SupportsIndex | None) -> int | None:
    """Convert as `plain_number` does, and let None through."""
    return None if value is None else plain_number(value)


def plain_numbers(value: tuple[SupportsIndex, SupportsIndex]) -> tuple[int, int]:
    """Convert each part of a tuple as `plain_number` does. Leave all else to a validator."""
    parts = tuple(map(plain_number, value)) if isinstance(value, tuple) else value
    return cast(tuple[int, int], parts)


def whole_number(_: object, field: "Attribute[Any]", value: object) -> None:
    """Raise `TypeError` if the value of an attrs field is not a plain `int`."""
    if type(value) is not int:
        raise TypeError(f"{field.name} must be an int, not {quoted(value)}")


def string(_: object, field: "Attribute[Any]", value: object) -> None:
    """Raise `TypeError` if the value of an attrs field is not a `str`."""
    if not isinstance(value, str):
        raise TypeError(f"{field.name} must be a str, not {quoted(value)}")


def is_pair_of_numbers(value: object) -> bool:
    """Return True if the value is a tuple of two plain `int`s."""
    return isinstance(value, tuple) and [type(part) for part in value] == [int, int]


def pair_of_numbers(_: object, field: "Attribute[Any]", value: object) -> None:
    """Raise `TypeError` if the value of an attrs field is not a tuple of two plain `int`s."""
    if not is_pair_of_numbers(value):
        raise TypeError(f"{field.name} must be a tuple of two ints, not {quoted(value)}")
