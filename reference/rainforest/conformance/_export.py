"""This module writes cases as records, for `rainforest vectors` and `rainforest replay`."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from rainforest._engine.rulings import Readings, in_force
from rainforest._io.values import Object
from rainforest._vectors import all_vectors
from rainforest.conformance._cases import Case, all_cases
from rainforest.conformance._protocol import Declaration
from rainforest.conformance._server import Server
from rainforest.conformance._transport import InProcess


def _features_of(case: Case) -> frozenset[str]:
    """Return the features that an engine must declare to be sent a case."""
    return frozenset(name for name in case.plugin.features if case.requires.get(name))


def _generated_record(case: Case, readings: Readings) -> Object:
    """Return, as a JSON record, the last game that a test case plays under these readings."""
    rules = case.plugin.rules
    required = {name: str(value) for name, value in case.requires.items() if name in rules.rulings}
    chosen = {
        name: (each,) for name, each in in_force({**readings, **required}, rules.rulings).items()
    }
    declared = Declaration(case.plugin, rules.seatings(), chosen, _features_of(case), views=True)
    result = case.run(InProcess(Server()), declared)
    record = result.script.record()
    refusing = Counter(each.why.clause for each in result.refusals.values())
    about = {
        "id": case.id,
        "title": case.title,
        "clauses": [clause for clause, _ in refusing.most_common()],
        "requires": dict(case.requires),
    }
    return {"format": record["format"], "game": rules.name, **about} | record


def record_of_case(id: str, readings: Readings) -> Object | None:
    """Return the record of the case with this id under these readings, or None if there is none."""
    if vector := next((vector for vector in all_vectors() if vector.id == id), None):
        return vector.record(readings)
    case = next((case for case in all_cases() if case.id == id), None)
    return _generated_record(case, readings) if case else None


def exported(readings: Readings) -> dict[str, Callable[[], Object]]:
    """Return, by case id, a function that makes the JSON record of each test game for export.

    These are the fixed test games, and the generated games that try illegal actions.
    """
    makers: dict[str, Callable[[], Object]] = {
        vector.id: partial(vector.record, readings) for vector in all_vectors()
    }
    for case in all_cases():
        # An engine with a fixed vocabulary has to be able to run every file.
        if case.topic == f"{case.plugin.rules.name}.illegal-actions" and not _features_of(case):
            makers[case.id] = partial(_generated_record, case, readings)
    return makers
