"""The cases as records: those that are exported as vectors, and any one that is to be told."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from attrs import evolve

from rainforest._engine.rulings import Readings, in_force
from rainforest._games import RECORD_PLUGINS, SUITE_PLUGINS
from rainforest._io.values import Object
from rainforest._records.judge import judge
from rainforest._records.log import Options
from rainforest._records.record import read_record
from rainforest._vectors import all_vectors
from rainforest.conformance._cases import Case, all_cases
from rainforest.conformance._connection import InProcess
from rainforest.conformance._hello import greet
from rainforest.conformance._server import Server


def _features_of(case: Case) -> frozenset[str]:
    return frozenset(name for name in case.plugin.features if case.requires.get(name))


def _refusing(record: Object) -> list[str]:
    """The clauses that refuse a record's illegal actions, the busiest first."""
    refusals = judge(read_record(record, RECORD_PLUGINS), Options()).refusals.values()
    return [clause for clause, _ in Counter(why.clause for _, why in refusals).most_common()]


def _made_up_record(case: Case, readings: Readings) -> Object:
    """The game that a case sends to an engine with these readings; of several, the last."""
    engine, plugin = InProcess(Server()), case.plugin
    required = {
        name: str(value) for name, value in case.requires.items() if name in plugin.rules.rulings
    }
    chosen = in_force({**readings, **required}, plugin.rules.rulings)
    declared = evolve(
        greet(engine).games[plugin.rules.name],
        readings={name: (reading,) for name, reading in chosen.items()},
        features=_features_of(case),
    )
    script = case.script(declared) if case.script else case.run(engine, declared).script
    record = script.record()
    about = {
        "id": case.id,
        "title": case.title,
        "clauses": _refusing(record),
        "requires": dict(case.requires),
    }
    return {"format": record["format"], "game": plugin.rules.name, **about} | record


def record_of_case(id: str, readings: Readings) -> Object | None:
    """The record of the case with this id, if there is one."""
    if vector := next((vector for vector in all_vectors() if vector.id == id), None):
        return vector.record(readings)
    case = next((case for case in all_cases(SUITE_PLUGINS) if case.id == id), None)
    return _made_up_record(case, readings) if case else None


def exported(readings: Readings) -> dict[str, Callable[[], Object]]:
    """By id, what makes each exported record: the vectors, then the games with illegal actions."""
    makers: dict[str, Callable[[], Object]] = {
        vector.id: partial(vector.record, readings) for vector in all_vectors()
    }
    for case in all_cases(SUITE_PLUGINS):
        # An engine with a fixed vocabulary has to be able to run every file.
        if case.topic == f"{case.plugin.rules.name}.illegal-actions" and not _features_of(case):
            makers[case.id] = partial(_made_up_record, case, readings)
    return makers
