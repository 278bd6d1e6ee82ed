"""The fields of a reported state: how each is read and written, and how a difference is told."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import frozen

from rainforest._core.game import AnyGame
from rainforest._core.values import Json, Object, boolean, each, integer, shown

_MOST_TOLD = 3


@frozen
class Field:
    """`of` takes a game. `read` takes JSON and a `Log`. `tell` takes expected and found."""

    of: Callable[[Any], Any]
    read: Callable[[Json, Any], Any]
    write: Callable[[Any], Json]
    tell: Callable[[Any, Any], tuple[str, str]]


def _same(value: Any) -> Any:
    return value


def some(texts: Iterable[str], separator: str = "; ") -> str:
    """The first few of a list that may be long."""
    told = list(texts)
    more = [f"and {len(told) - _MOST_TOLD} more"] if len(told) > _MOST_TOLD + 1 else []
    return separator.join(told[:_MOST_TOLD] + more if more else told) or "none"


def single(
    of: Callable[[Any], Any], read: Callable[[Json, Any], Any], show: Callable[[Any], str] = shown
) -> Field:
    """A field with one value."""
    return Field(of, read, _same, lambda expected, found: (show(expected), show(found)))


def ordered(
    of: Callable[[Any], Iterable[Any]],
    read: Callable[[Json, Any], Any],
    show: Callable[[Any], str] = str,
    write: Callable[[Any], Json] = _same,
) -> Field:
    """A list whose order matters. A long one is told from where it first differs."""

    def tell(expected: tuple[Any, ...], found: tuple[Any, ...]) -> tuple[str, str]:
        pairs = enumerate(zip(expected, found, strict=False))
        start = next((at for at, (a, b) in pairs if a != b), min(len(expected), len(found)))
        lead = f"after {start} that match: " if start else ""
        right, wrong = (lead + some(map(show, side[start:]), ", ") for side in (expected, found))
        return right, wrong

    return Field(
        lambda game: tuple(of(game)),
        lambda value, log: each(value, read, log),
        lambda values: [write(value) for value in values],
        tell,
    )


def unordered(
    of: Callable[[Any], Iterable[Any]],
    read: Callable[[Json, Any], Any],
    show: Callable[[Any], str] = str,
    write: Callable[[Any], Json] = _same,
) -> Field:
    """A list in any order. An entry that reads as None is left out."""

    def tell(expected: Counter[Any], found: Counter[Any]) -> tuple[str, str]:
        if max(expected.total(), found.total()) <= _MOST_TOLD:
            return some(map(show, expected.elements())), some(map(show, found.elements()))
        missing = some(map(show, expected - found))
        extra = some(f"{show(entry)}{' twice' * (entry in expected)}" for entry in found - expected)
        if found <= expected:
            return f"includes {missing}", "leaves that out"
        if expected <= found:
            return f"{expected.total()} entries and no more", f"also {extra}"
        return f"includes {missing}", f"has instead {extra}"

    return Field(
        lambda game: Counter(of(game)),
        lambda value, log: Counter(item for item in each(value, read, log) if item is not None),
        lambda values: [write(value) for value in values.elements()],
        tell,
    )


def tell_by_key(
    label: str, show: Callable[[Any], str], expected: Mapping[int, Any], found: Mapping[int, Any]
) -> tuple[str, str]:
    """Tell only the seats, colours or groups at which two values differ."""
    keys = [key for key in sorted({*expected, *found}) if expected.get(key) != found.get(key)]
    right, wrong = (
        some(f"{label} {key} {show(side[key]) if key in side else 'is absent'}" for key in keys)
        for side in (expected, found)
    )
    return right, wrong


def numbered(
    label: str,
    of: Callable[[Any], Iterable[Any]],
    read: Callable[[Json, Any], Any],
    show: Callable[[Any], str],
) -> Field:
    """A list with an entry for each seat or colour."""
    return Field(
        lambda game: dict(enumerate(of(game))),
        lambda value, log: dict(enumerate(each(value, read, log))),
        lambda values: list(values.values()),
        lambda expected, found: tell_by_key(label, show, expected, found),
    )


def seats(of: Callable[[Any], Iterable[int]]) -> Field:
    """A list of seats in any order."""
    return unordered(of, lambda value, log: log.terms.seat(value), "player {}".format)


def common_fields(write_action: Callable[[Any], Object]) -> dict[str, Field]:
    """The fields that every game has."""
    return {
        "over": single(lambda game: game.is_over, lambda value, _: boolean(value)),
        "legal": unordered(
            lambda game: game.legal_actions(),
            lambda value, log: log.read_listed(value),
            write=write_action,
        ),
        "scores": numbered(
            "player", lambda game: game.scores, lambda value, _: integer(value), "has {}".format
        ),
        "winners": seats(lambda game: game.winners),
    }


def state_json(fields: Mapping[str, Field], game: AnyGame) -> Object:
    """A game's whole state, as records and the protocol write it."""
    return {name: field.write(field.of(game)) for name, field in fields.items()}
