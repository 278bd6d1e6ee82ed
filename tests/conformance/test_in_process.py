"""What a Python engine's author gets: the state machine, the fuzzer, and reports case by case."""

import json
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from rainforest import costa_rica, tropico
from rainforest.conformance import check_engine, fuzz_engine, reference_engine, state_machine
from tests.mistakes.engine import Engine
from tests.support.records import verdict

MODULES = {"costa-rica": costa_rica, "tropico": tropico}
MISTAKES = [
    ("costa-rica.first-threat-kept", "costa-rica.threats.discard", "taken"),
    ("tropico.all-wrong-discards", "tropico.check.all-wrong", "revealed"),
]
"""Each with the clause that it breaks, and the event that ends a round or a question."""


def is_short(record, ending):
    """Two players have played a few rounds or questions at most. A whole game has a dozen."""
    module = MODULES[record["game"]]
    game = module.from_record(record)
    types = [module.to_json(event)["type"] for event in game.history]
    return game.players == 2 and types.count(ending) <= 3


def run(handle, game=None, **changes):
    machine = state_machine(handle, game=game)
    assert issubclass(machine, RuleBasedStateMachine)
    run_state_machine_as_test(machine, settings=settings(machine.TestCase.settings, **changes))


@pytest.mark.parametrize("game", MODULES)
def test_the_machine_finishes_most_games_and_tries_illegal_actions(game):
    engine, seen = Engine(), Counter()

    def handle(request):
        reply = engine(request)
        seen[request["cmd"]] += 1
        seen["refused"] += reply.get("ok") is False
        seen["ended"] += bool(reply.get("ok") and reply["state"]["over"])
        return reply

    run(handle, game, max_examples=15)
    assert seen["ended"] > seen["new"] / 2
    assert seen["refused"]


def test_the_machine_keeps_to_what_is_declared():
    engine, setups = Engine(declares={"as_many": "at_least"}), []

    def handle(request):
        reply = engine(request)
        if request["cmd"] == "hello":
            del reply["games"]["costa-rica"]
        if request["cmd"] == "new":
            setups.append(request["setup"])
        return reply

    run(handle, max_examples=5)
    found = {(setup["rulings"]["as_many"], setup["rulings"]["empty_pile"]) for setup in setups}
    assert found == {("at_least", "most_cards")}
    with pytest.raises(AssertionError, match="does not declare costa-rica"):
        run(handle, "costa-rica")


@pytest.mark.parametrize(("mistake", "clause", "ending"), MISTAKES)
def test_the_machine_names_the_clause_on_a_shrunk_game(mistake, clause, ending):
    game = mistake.partition(".")[0]
    with pytest.raises(AssertionError, match=f"Clause +{clause}") as caught:
        run(Engine(mistake), game)
    record = json.loads(caught.value.__notes__[0].removeprefix("Its record: "))
    assert is_short(record, ending)


def test_the_machine_tells_an_exception_of_the_engine():
    engine = reference_engine()

    def handle(request):
        return engine(request) if request["cmd"] != "act" else request["no such key"]

    with pytest.raises(AssertionError, match="At step 0, the engine raised KeyError"):
        run(handle, "tropico")


def test_a_seed_repeats_a_fuzz_and_no_file_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, again, other = (fuzz_engine(reference_engine(), games=4, seed=n) for n in (1, 1, -1))
    assert (first.ok, first.failed, len(first.cases)) == (True, (), 4)
    assert first.cases[0].record == again.cases[0].record != other.cases[0].record
    assert not fuzz_engine(Engine(MISTAKES[1][0]), game="tropico", games=10, seed=1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("mistake", "clause", "ending"), MISTAKES)
def test_a_fuzz_reports_the_shrunk_game(mistake, clause, ending):
    report = fuzz_engine(Engine(mistake), game=mistake.partition(".")[0], games=10, seed=1)
    failed = [case for case in report.cases if case.status == "fail"]
    assert tuple(case.id for case in failed) == report.failed
    case = min(failed, key=lambda case: case.step)
    assert (case.clauses[0], case.step) == (clause, len(case.record["steps"]) - 1)
    assert is_short(case.record, ending)
    assert verdict(case.record)["status"] == "pass"


def test_a_report_has_every_case_with_its_record():
    patterns = {"run": ["tropico.check.*", "tropico.setup.*"], "skip": "tropico.setup.2-players"}
    report = check_engine(Engine(MISTAKES[1][0]), **patterns)
    assert {case.status for case in report.cases} == {"pass", "fail", "skip"}
    for case in report.cases:
        assert (case.step is not None) == bool(case.clauses) == (case.status == "fail")
        assert (case.record is None) == (case.status == "skip")
        assert case.record is None or verdict(case.record)["status"] == "pass"
