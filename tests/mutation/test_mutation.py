"""The mutation run's own parts. The run itself is `make mutation`."""

import pytest

from tests.mutation.verdict import PLAY, equivalents, faults, figures, part_of

RULE = ("tropico/ending.py", "goal_reached", "return max(scores) > 5")
VIEW = ("tropico/visibility.py", "view", "top=pile[0]")

SOURCE = """
LIMIT = 5


class Pile:
    size: int | None

    @property
    def is_full(self) -> bool | None:
        return self.size == LIMIT
"""


def test_mutants_are_named_by_place_and_text_and_include_constants():
    pytest.importorskip("cosmic_ray", reason="cosmic-ray comes with make mutation")
    from tests.mutation.mutants import mutants_of

    mutants = {(m.place, m.change): m for m in mutants_of("pile.py", SOURCE)}
    assert mutants["LIMIT", "LIMIT = 6"].source.split() == SOURCE.replace("5", "6").split()
    assert mutants["Pile.is_full", "return self.size >= LIMIT"].in_body
    assert not mutants["Pile.is_full", "without @property"].in_body
    assert not any("None" in change for _, change in mutants)


@pytest.mark.parametrize(
    ("results", "equivalent", "fault"),
    [
        ({RULE: "vectors", VIEW: "tests"}, set(), None),
        ({RULE: "vectors", VIEW: "survived"}, {VIEW}, None),
        ({RULE: "vectors", VIEW: "survived"}, set(), "Survived"),
        ({RULE: "vectors", VIEW: "tests"}, {VIEW}, "but killed"),
        ({RULE: "vectors"}, {VIEW}, "no such mutant"),
        ({RULE: "vectors", VIEW: "untried"}, set(), "not been tried"),
        ({RULE: "tests"}, set(), "under 95%"),
    ],
)
def test_when_a_run_fails(results, equivalent, fault):
    assert [fault in line for line in faults(results, equivalent)] == ([True] if fault else [])


def test_the_vectors_get_no_credit_for_a_mutant_that_cannot_be_imported():
    results = {RULE: "vectors", ("a.py", "b", "c"): "import", VIEW: "tests"}
    assert (part_of(RULE), part_of(VIEW)) == (PLAY, "views")
    (whole,) = [line for line in figures(results, set()) if line.startswith("the whole spec")]
    assert whole.split()[3:] == ["3", "1", "1", "1", "0", "50.0%"]


def test_each_listed_equivalent_has_a_file_a_place_and_a_change():
    assert {len(key) for key in equivalents()} == {3}
