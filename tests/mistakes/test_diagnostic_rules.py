"""Each diagnostic rule detects a planted mistake, and none needs an optional field to be there.

`diagnostic_rules.tsv` gives each rule a mistake, a case in which the rule detects that mistake, and
whether the engine then reports `every` field or only the `required` fields.
"""

from functools import cache
from itertools import combinations
from pathlib import Path
from unittest.mock import patch

import pytest
from attrs import evolve

from rainforest._records.diagnosis import Conclusion
from rainforest.conformance import check_engine
from rainforest.costa_rica import _diagnosis as costa_rica_diagnosis
from rainforest.tropico import _diagnosis as tropico_diagnosis
from rainforest_spec.clause import CLAUSES
from tests.mistakes.engine import PLANTABLE, Engine

DIAGNOSES = {"costa-rica": costa_rica_diagnosis, "tropico": tropico_diagnosis}
RULES = {
    f"{game}: {rule.matches.__qualname__}": (group, rule)
    for game, diagnosis in DIAGNOSES.items()
    for group in vars(diagnosis.rules).values()
    if isinstance(group, type) and issubclass(group, diagnosis.rules.Symptoms)
    for rule in group.rules()
}
_LINES = Path(__file__).with_name("diagnostic_rules.tsv").read_text("utf-8").splitlines()
EXAMPLES = {rule: tuple(example) for rule, *example in (line.split("\t") for line in _LINES)}


@cache
def first_mismatch(name, case, fields):
    """Return the wrong state that the diagnosis is given when a case runs on a planted mistake."""
    mistake = PLANTABLE[name]
    diagnosis = DIAGNOSES[mistake.game]
    with (
        patch.object(diagnosis, "blame_wrong_state", wraps=diagnosis.blame_wrong_state) as blame,
        patch.object(diagnosis, "needs_experiments", return_value=False),
    ):
        check_engine(Engine(mistake, required_only=fields == "required"), run=case)
    return blame.call_args_list[0].args[0]


def test_every_rule_has_an_example():
    assert RULES.keys() == EXAMPLES.keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_rule_detects_its_mistake(name):
    (group, rule), mistake = RULES[name], PLANTABLE[EXAMPLES[name][0]]
    diagnosis, mismatch = DIAGNOSES[mistake.game], first_mismatch(*EXAMPLES[name])
    seen = group(mismatch)
    assert rule.clause == mistake.clause
    assert seen.applies()
    assert rule.matches(seen)
    blame = diagnosis.blame_wrong_state
    if group.__name__ == "AfterRefusal":
        blame = diagnosis.blame_state_change_after_refusal
    assert rule.clause in blame(mismatch)


def with_fewer_fields(mismatch):
    """Yield the mismatch with each subset of its fields that still has a wrong field."""
    for count in range(1, len(mismatch.found) + 1):
        for names in combinations(mismatch.found, count):
            if wrong := [name for name in mismatch.wrong if name in names]:
                yield evolve(mismatch, found={n: mismatch.found[n] for n in names}, wrong=wrong)


@pytest.mark.parametrize("group", {g: None for g, _ in RULES.values()}, ids=lambda g: g.__name__)
def test_any_fields_may_be_missing(group):
    """A log may leave out even `legal` and `over`. One example stands for each group of rules."""
    example = next(EXAMPLES[name] for name in RULES if RULES[name][0] is group)
    diagnosis = DIAGNOSES[PLANTABLE[example[0]].game]
    for mismatch in with_fewer_fields(first_mismatch(*example)):
        clauses = diagnosis.blame_wrong_state(mismatch)
        assert clauses
        assert {*clauses, *diagnosis.blame_state_change_after_refusal(mismatch)} <= CLAUSES.keys()
        diagnosis.contradicts_rulebook(mismatch)
        diagnosis.needs_experiments(mismatch)


@pytest.mark.parametrize("field", ["scores", "discarded"])
def test_a_missing_field_is_not_taken_for_an_empty_one(field):
    """With no `legal` the engine is not stuck, and with no `animals` its piles are not empty."""
    mismatch = first_mismatch(*EXAMPLES["costa-rica: WrongScore.high_after_discard"][:2], "every")
    alone = evolve(mismatch, found={field: mismatch.found[field]}, wrong=[field])
    clauses = costa_rica_diagnosis.blame_wrong_state(alone)
    assert "costa-rica.lead.skip" not in clauses
    assert "costa-rica.threats.discard" in clauses[:2]
    assert "costa-rica.threats.leader-keeps" not in clauses[:2]


def test_a_conclusion_always_has_a_clause():
    with pytest.raises(ValueError, match="clauses"):
        Conclusion([], "")


@pytest.mark.parametrize(
    "method", ["blame_wrong_state", "needs_experiments", "contradicts_rulebook"]
)
def test_a_failure_is_reported_even_if_its_diagnosis_crashes(method):
    with (
        patch.object(costa_rica_diagnosis, method, side_effect=KeyError("animals")),
        pytest.warns(UserWarning, match="left a failure unexplained"),
    ):
        report = check_engine(Engine("costa-rica.table-linear"), run="costa-rica.score.herd-of-2")
    assert [case.status for case in report.cases] == ["fail"]
    assert report.cases[0].clauses
