"""What a Python engine's author gets: the fuzzer, and reports case by case."""

import pytest

from rainforest import costa_rica, tropico
from rainforest.conformance import check_engine, fuzz_engine, reference_engine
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


def test_patterns_may_come_from_a_generator():
    ids = ["tropico.example.check", "tropico.restart.refused"]
    report = check_engine(Engine(), run=iter(ids), skip=iter(ids[1:]))
    assert [case.status for case in report.cases] == ["pass", "skip"]
