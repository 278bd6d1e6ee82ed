"""Type checks for the actions that programs build.

Python takes `True` and `1.0` for `1`, so an unchecked action would pass for another one.
"""

from typing import Any

from attrs import Attribute


def whole_number(_: object, field: "Attribute[Any]", value: object) -> None:
    """Refuse anything but a plain `int`."""
    if type(value) is not int:
        raise TypeError(f"{field.name} must be an int, not {value!r}")


def pair_of_numbers(_: object, field: "Attribute[Any]", value: object) -> None:
    """Refuse anything but a tuple of two plain `int`s."""
    if not isinstance(value, tuple) or [type(part) for part in value] != [int, int]:
        raise TypeError(f"{field.name} must be a tuple of two ints, not {value!r}")
