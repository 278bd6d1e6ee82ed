"""This module says how each field of a reported state is read, written and described."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from rainforest._engine.game import AnyGame
from rainforest._io.values import Json, Object, boolean, each, integer, shown
from rainforest_spec.wording import Phrase, Seat, Wording, joined

RESULT_FIELDS = ("scores", "winners")
"""The fields that give the result of a finished game."""

_MOST_SHOWN = 3


@frozen
class Field:
    """A `Field` reads, writes and describes one field of the state, such as `scores`.

    Attributes:
        of: Returns the field's right value in a game.
        read: Returns the value for the field's JSON, given the `Log` that it belongs to.
        write: Returns the JSON for a value.
        describe: Returns words for an expected value and a found value, showing where they differ.
        basis: Quickly returns everything in a game that `of` and `read` depend on.
    """

    of: Callable[[Any], Any]
    read: Callable[[Json, Any], Any]
    write: Callable[[Any], Json]
    describe: Callable[[Any, Any], tuple[Wording, Wording]]
    basis: Callable[[Any], Any]

    def based_on(self, basis: Callable[[Any], Any]) -> "Field":
        """Return a copy of this state field with `basis` as its cheap test for a change.

        `basis(game)` returns all that the field's value depends on. While that stays the same,
        callers can skip computing the value.
        """
        return evolve(self, basis=basis)


def is_same(first: Any, second: Any) -> bool:
    """Return `first == second`, but faster for `Counter`s, which are compared as plain dicts."""
    # A Counter's own comparison is written in Python, and is most of the cost of checking a state.
    return bool(dict.__eq__(first, second) if isinstance(first, dict) else first == second)


def _unchanged(value: Any) -> Any:
    return value


def some(texts: Iterable[Wording], separator: str = "; ") -> Wording:
    """Join the first few texts, ending in "and N more" if need be. Return "none" for no texts."""
    parts = list(texts)
    if len(parts) > _MOST_SHOWN + 1:
        parts[_MOST_SHOWN:] = [f"and {len(parts) - _MOST_SHOWN} more"]
    return joined(separator, parts) if parts else "none"


def _are(entries: Sequence[Wording], what: str) -> Wording:
    """Return a phrase such as "a; b are missing", where `what` is the last word."""
    return Phrase("{} {} {}", some(entries), "is" if len(entries) == 1 else "are", what)


def single(
    of: Callable[[Any], Any],
    read: Callable[[Json, Any], Any],
    show: Callable[[Any], Wording] = shown,
) -> Field:
    """Return a `Field` that reads, writes and describes a single value of a game's state.

    `of` takes the value from a game, `read` parses it from JSON, and `show` puts it into words.
    """
    return Field(of, read, _unchanged, lambda expected, found: (show(expected), show(found)), of)


def ordered(
    of: Callable[[Any], Iterable[Any]],
    read: Callable[[Json, Any], Any],
    show: Callable[[Any], Wording] = _unchanged,
    write: Callable[[Any], Json] = _unchanged,
) -> Field:
    """Return a `Field` that reads, writes and describes an ordered list in a game's state.

    `of` takes the list from a game. `read` parses one entry from JSON, `show` puts one into words,
    and `write` turns one into JSON.
    """

    def describe(expected: tuple[Any, ...], found: tuple[Any, ...]) -> tuple[Wording, Wording]:
        pairs = enumerate(zip(expected, found, strict=False))
        start = next((at for at, (a, b) in pairs if a != b), min(len(expected), len(found)))
        lead = f"after {start} that match: " if start else ""
        right, wrong = (some(map(show, side[start:]), ", ") for side in (expected, found))
        return Phrase("{}{}", lead, right), Phrase("{}{}", lead, wrong)

    return Field(
        lambda game: tuple(of(game)),
        lambda value, log: each(value, read, log),
        lambda values: [write(value) for value in values],
        describe,
        of,
    )


def unordered(
    of: Callable[[Any], Iterable[Any]],
    read: Callable[[Json, Any], Any],
    show: Callable[[Any], Wording] = _unchanged,
    write: Callable[[Any], Json] = _unchanged,
) -> Field:
    """Return a `Field` that reads, writes and describes an unordered list in a game's state.

    `of` takes the list from a game. `read` parses one entry from JSON, or returns None to leave it
    out. `show` puts an entry into words, and `write` turns one into JSON.
    """

    def describe(expected: Counter[Any], found: Counter[Any]) -> tuple[Wording, Wording]:
        if max(expected.total(), found.total()) <= _MOST_SHOWN:
            return some(map(show, expected.elements())), some(map(show, found.elements()))
        missing = [show(entry) for entry in expected - found]
        extra = [
            Phrase("{} (repeated)", show(entry)) if entry in expected else show(entry)
            for entry in found - expected
        ]
        if not missing:
            return f"{expected.total()} entries and no more", _are(extra, "extra")
        faults = [_are(missing, "missing"), *([_are(extra, "extra")] if extra else [])]
        return _are(missing, "listed"), joined(", and ", faults)

    return Field(
        lambda game: Counter(of(game)),
        lambda value, log: Counter(item for item in each(value, read, log) if item is not None),
        lambda values: [write(value) for value in values.elements()],
        describe,
        of,
    )


def describe_by_key(
    label: Callable[[int], Wording],
    show: Callable[[Any], Wording],
    expected: Mapping[int, Any],
    found: Mapping[int, Any],
) -> tuple[Wording, Wording]:
    """Describe two mappings at the keys where they differ, and return (expected, found) texts.

    `label` puts a key into words, and `show` a value.
    """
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
    """Return a `Field` that reads, writes and describes a state's list by seat or by colour.

    `of` takes the list from a game, and `label` names an index. `read` parses one entry from JSON,
    and `show` puts one into words.
    """
    return Field(
        lambda game: dict(enumerate(of(game))),
        lambda value, log: dict(enumerate(each(value, read, log))),
        lambda values: list(values.values()),
        lambda expected, found: describe_by_key(label, show, expected, found),
        of,
    )


def seats(of: Callable[[Any], Iterable[int]]) -> Field:
    """Return a `Field` that reads, writes and describes a state's list of seats in any order."""
    return unordered(of, lambda value, log: log.terms.seat(value), Seat)


def common_fields(write_action: Callable[[Any], Object]) -> dict[str, Field]:
    """Return, by name, the readers and writers of `over`, `legal`, `scores` and `winners`.

    Every game's state has these fields. `write_action` converts a legal action to JSON.
    """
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
    """Return a game's whole state, as records and the protocol write it."""
    return {name: field.write(field.of(game)) for name, field in fields.items()}
