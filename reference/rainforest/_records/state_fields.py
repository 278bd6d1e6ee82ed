"""The fields of a reported state: how each is read and written, and how a difference is told."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import evolve, frozen

from rainforest._engine.game import AnyGame
from rainforest._io.values import Json, Object, boolean, each, integer, shown
from rainforest_spec.wording import Phrase, Seat, Wording, joined

_MOST_TOLD = 3


@frozen
class Field:
    """A field of the state.

    Attributes:
        of: Takes a game.
        read: Takes JSON and a `Log`.
        tell: Takes what was expected and what was found.
        basis: Takes a game, and quickly gives all of it that `of` and `read` depend on.
    """

    of: Callable[[Any], Any]
    read: Callable[[Json, Any], Any]
    write: Callable[[Any], Json]
    tell: Callable[[Any, Any], tuple[Wording, Wording]]
    basis: Callable[[Any], Any]

    def based_on(self, basis: Callable[[Any], Any]) -> "Field":
        """The same field with another basis, for one whose value is slow to work out."""
        return evolve(self, basis=basis)


def is_same(first: Any, second: Any) -> bool:
    """Whether two values of a field are equal."""
    # A Counter's own comparison is written in Python, and is most of the cost of checking a state.
    return bool(dict.__eq__(first, second) if isinstance(first, dict) else first == second)


def _unchanged(value: Any) -> Any:
    return value


def some(texts: Iterable[Wording], separator: str = "; ") -> Wording:
    """The first few of a list that may be long."""
    told = list(texts)
    if len(told) > _MOST_TOLD + 1:
        told[_MOST_TOLD:] = [f"and {len(told) - _MOST_TOLD} more"]
    return joined(separator, told) if told else "none"


def single(
    of: Callable[[Any], Any],
    read: Callable[[Json, Any], Any],
    show: Callable[[Any], Wording] = shown,
) -> Field:
    """A field with one value."""
    return Field(of, read, _unchanged, lambda expected, found: (show(expected), show(found)), of)


def ordered(
    of: Callable[[Any], Iterable[Any]],
    read: Callable[[Json, Any], Any],
    show: Callable[[Any], Wording] = _unchanged,
    write: Callable[[Any], Json] = _unchanged,
) -> Field:
    """A list whose order matters. A long one is told from where it first differs."""

    def tell(expected: tuple[Any, ...], found: tuple[Any, ...]) -> tuple[Wording, Wording]:
        pairs = enumerate(zip(expected, found, strict=False))
        start = next((at for at, (a, b) in pairs if a != b), min(len(expected), len(found)))
        lead = f"after {start} that match: " if start else ""
        right, wrong = (some(map(show, side[start:]), ", ") for side in (expected, found))
        return Phrase("{}{}", lead, right), Phrase("{}{}", lead, wrong)

    return Field(
        lambda game: tuple(of(game)),
        lambda value, log: each(value, read, log),
        lambda values: [write(value) for value in values],
        tell,
        of,
    )


def unordered(
    of: Callable[[Any], Iterable[Any]],
    read: Callable[[Json, Any], Any],
    show: Callable[[Any], Wording] = _unchanged,
    write: Callable[[Any], Json] = _unchanged,
) -> Field:
    """A list in any order. An entry that reads as None is left out."""

    def tell(expected: Counter[Any], found: Counter[Any]) -> tuple[Wording, Wording]:
        if max(expected.total(), found.total()) <= _MOST_TOLD:
            return some(map(show, expected.elements())), some(map(show, found.elements()))
        missing = some(map(show, expected - found))
        extra = some(
            Phrase("{} twice", show(entry)) if entry in expected else show(entry)
            for entry in found - expected
        )
        if found <= expected:
            return Phrase("includes {}", missing), "leaves that out"
        if expected <= found:
            return f"{expected.total()} entries and no more", Phrase("also {}", extra)
        return Phrase("includes {}", missing), Phrase("has instead {}", extra)

    return Field(
        lambda game: Counter(of(game)),
        lambda value, log: Counter(item for item in each(value, read, log) if item is not None),
        lambda values: [write(value) for value in values.elements()],
        tell,
        of,
    )


def tell_by_key(
    label: Callable[[int], Wording],
    show: Callable[[Any], Wording],
    expected: Mapping[int, Any],
    found: Mapping[int, Any],
) -> tuple[Wording, Wording]:
    """Tell only the seats, colours or groups at which two values differ."""
    keys = [key for key in sorted({*expected, *found}) if expected.get(key) != found.get(key)]
    right, wrong = (
        some(
            Phrase("{} {}", label(key), show(side[key]) if key in side else "is absent")
            for key in keys
        )
        for side in (expected, found)
    )
    return right, wrong


def numbered(
    label: Callable[[int], Wording],
    of: Callable[[Any], Iterable[Any]],
    read: Callable[[Json, Any], Any],
    show: Callable[[Any], Wording],
) -> Field:
    """A list with an entry for each seat or colour."""
    return Field(
        lambda game: dict(enumerate(of(game))),
        lambda value, log: dict(enumerate(each(value, read, log))),
        lambda values: list(values.values()),
        lambda expected, found: tell_by_key(label, show, expected, found),
        of,
    )


def seats(of: Callable[[Any], Iterable[int]]) -> Field:
    """A list of seats in any order."""
    return unordered(of, lambda value, log: log.terms.seat(value), Seat)


def common_fields(write_action: Callable[[Any], Object]) -> dict[str, Field]:
    """The fields that every game has."""
    return {
        "over": single(
            lambda game: game.is_over, lambda value, _: value is not None and boolean(value)
        ),
        "legal": unordered(
            lambda game: game.legal_actions(),
            lambda value, log: log.read_listed(value),
            write=write_action,
        ).based_on(lambda game: (game.legal_actions(), game.players)),
        "scores": numbered(
            Seat, lambda game: game.scores, lambda value, _: integer(value), "has {}".format
        ),
        "winners": seats(lambda game: game.winners),
    }


def state_json(fields: Mapping[str, Field], game: AnyGame) -> Object:
    """A game's whole state, as records and the protocol write it."""
    return {name: field.write(field.of(game)) for name, field in fields.items()}
