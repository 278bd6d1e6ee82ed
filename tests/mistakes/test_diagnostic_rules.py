"""Each diagnostic rule detects a planted mistake, and none needs an optional field to be there.

A rule is one `yield` in a game's diagnosis. Each line of `diagnostic_rules.tsv` has a mistake, a
case in which some rule detects that mistake, and whether the engine then reports `every` field or
only the `required` fields.
"""

import inspect
import re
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
SITUATIONS = [
    (diagnosis.Symptoms, situation)
    for diagnosis, situations in [
        (costa_rica_diagnosis, costa_rica_diagnosis.STRONG_RULES + costa_rica_diagnosis.WEAK_RULES),
        (tropico_diagnosis.rules, tropico_diagnosis.rules.RULES),
    ]
    for situation in situations
]
_LINES = Path(__file__).with_name("diagnostic_rules.tsv").read_text("utf-8").splitlines()
EXAMPLES = [tuple(line.split("\t")) for line in _LINES]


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


def rules_in(situation):
    """Return the clause of each `yield` in a function, by its line number."""
    lines, first = inspect.getsourcelines(situation)
    found = ((at, re.search(r'yield "(.+)"', line)) for at, line in enumerate(lines, first))
    return {at: match[1] for at, match in found if match}


@pytest.mark.parametrize("game", DIAGNOSES)
def test_each_rule_detects_a_mistake_in_its_clause(game):
    examples = [each for each in EXAMPLES if PLANTABLE[each[0]].game == game]
    for symptoms, situation in SITUATIONS:
        rules = {at: id for at, id in rules_in(situation).items() if id.startswith(game)}
        for example in examples if rules else ():
            suspects = situation(symptoms(first_mismatch(*example)))
            for clause in suspects:
                if clause == PLANTABLE[example[0]].clause:
                    rules.pop(suspects.gi_frame.f_lineno, None)
        assert not rules, f"These rules of {situation.__name__} have no example."
    for example in examples:
        blamed = DIAGNOSES[game].blame_wrong_state(first_mismatch(*example))
        assert PLANTABLE[example[0]].clause in blamed, example


def with_fewer_fields(mismatch):
    """Yield the mismatch with each subset of its fields that still has a wrong field."""
    for count in range(1, len(mismatch.found) + 1):
        for names in combinations(mismatch.found, count):
            if wrong := [name for name in mismatch.wrong if name in names]:
                yield evolve(mismatch, found={n: mismatch.found[n] for n in names}, wrong=wrong)


def example_for(symptoms, situation):
    """Return the first example in which a rule of this function detects its mistake."""
    clauses = set(rules_in(situation).values())
    return next(
        example
        for example in EXAMPLES
        if (clause := PLANTABLE[example[0]].clause) in clauses
        and clause in situation(symptoms(first_mismatch(*example)))
    )


@pytest.mark.parametrize(("symptoms", "situation"), SITUATIONS, ids=lambda each: each.__name__)
def test_any_fields_may_be_missing(symptoms, situation):
    """A log may leave out even `legal` and `over`. One example stands for each group of rules."""
    example = example_for(symptoms, situation)
    diagnosis = DIAGNOSES[PLANTABLE[example[0]].game]
    for mismatch in with_fewer_fields(first_mismatch(*example)):
        clauses = diagnosis.blame_wrong_state(mismatch)
        assert clauses
        assert set(clauses) <= CLAUSES.keys()
        diagnosis.contradicts_rulebook(mismatch)
        diagnosis.needs_experiments(mismatch)


def test_the_rule_for_a_refusal_detects_its_mistake_and_needs_no_optional_field():
    name = "costa-rica.refused-reveal-still-picks-group"
    method = "blame_state_change_after_refusal"
    blame = getattr(costa_rica_diagnosis, method)
    with patch.object(costa_rica_diagnosis, method, wraps=blame) as spy:
        check_engine(Engine(name), run="costa-rica.explore.another-groups-tile")
    (mismatch,), refused = spy.call_args_list[0]
    assert blame(mismatch, **refused) == [PLANTABLE[name].clause]
    for fewer in with_fewer_fields(mismatch):
        assert set(blame(fewer, **refused)) <= CLAUSES.keys()


@pytest.mark.parametrize("field", ["scores", "discarded"])
def test_a_missing_field_is_not_taken_for_an_empty_one(field):
    """With no `legal` the engine is not stuck, and with no `animals` its piles are not empty."""
    mismatch = first_mismatch(
        "costa-rica.both-threats-kept", "costa-rica.dead-end.second-threat", "every"
    )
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
