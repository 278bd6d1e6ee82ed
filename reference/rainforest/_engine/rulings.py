"""Looking up clauses and rulings, and choosing a reading for each ruling."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product
from types import ModuleType

from rainforest._engine.arguments import mapped
from rainforest._io.values import Json, fields, get, word
from rainforest_spec.clause import CLAUSES, Clause, ReadingsInForce, Ruling

Readings = Mapping[str, str]


def clauses_of(game: str) -> list[Clause]:
    """Return the clauses of the game with this name."""
    return [clause for clause in CLAUSES.values() if clause.id.startswith(f"{game}.")]


def rulings_cited(clauses: Collection[str]) -> set[str]:
    """Return the names of the rulings on which any of these clauses depends."""
    return {ruling.name for id in clauses if (ruling := CLAUSES[id].ruling)}


def clauses_in(topic: ModuleType) -> list[Clause]:
    """Return the clauses that a module of the spec defines, in order of definition."""
    return [each for each in CLAUSES.values() if each.function.__module__ == topic.__name__]


def clause_of(ruling: str) -> Clause:
    """Return the clause that depends on the ruling with this name."""
    return next(each for each in CLAUSES.values() if each.ruling and each.ruling.name == ruling)


def read_readings(value: Json, rulings: Mapping[str, Ruling]) -> dict[str, str]:
    """Validate a JSON object that maps ruling names to reading names, and return it as a dict.

    Raise `BadInput` for a ruling that is not in `rulings`, or a reading that the ruling lacks.
    """
    given = fields(value, frozenset(rulings), "ruling")
    return {name: get(given, name, word, rulings[name].readings, "reading") for name in given}


def chosen_readings(given: Mapping[str, object], rulings: Mapping[str, Ruling]) -> ReadingsInForce:
    """Validate the readings `given` by ruling name, and return them with defaults for the rest."""
    named = mapped("rulings", given, "rulings to readings")
    return in_force(read_readings(named, rulings), rulings)


def in_force(readings: Readings, rulings: Mapping[str, Ruling]) -> ReadingsInForce:
    """Return a reading for each of these rulings: the given reading, or else the default."""
    return ReadingsInForce({name: readings.get(name, r.default) for name, r in rulings.items()})


def all_readings(rulings: Mapping[str, Ruling]) -> Iterator[dict[str, str]]:
    """Yield every combination of readings of these rulings, starting with the defaults."""
    for readings in product(*(ruling.readings for ruling in rulings.values())):
        yield dict(zip(rulings, readings, strict=True))


def game_of(id: str) -> str:
    """Return the name of the game that a clause or a vector belongs to, given its id."""
    return id.partition(".")[0]
