"""A sample of `make mistakes`, and the ways in which its search can end."""

from random import Random

import pytest

from tests.mistakes import caught
from tests.mistakes.caught import CAUGHT_BY, catching_case, failing_cases
from tests.mistakes.engine import PLANTABLE
from tests.mistakes.generated.conditions import generated_mistake


def one_of_each_kind():
    """Return a name from each file of the catalogue, and a generated mistake of each sort."""
    kinds = {}
    for name in CAUGHT_BY:
        code = (PLANTABLE.get(name) or generated_mistake(name)).code
        kind = code.__module__ if name in PLANTABLE else code.name + code.__bases__[0].__name__
        kinds.setdefault(kind, []).append(name)
    return [Random(kind).choice(names) for kind, names in kinds.items()]


def test_every_mistake_in_the_catalogue_has_a_case_listed():
    assert PLANTABLE.keys() <= CAUGHT_BY.keys(), "run: python -m tests.mistakes.caught --update"


# Each of these needs a scenario whose seed or bot was picked for its kind.
NARROW = [
    "costa-rica.lone-explorer-sees-the-only-exit",
    "costa-rica.points-cached-by-capped-counts",
    "costa-rica.points-cached-by-joined-digits",
    "tropico.comparison-cached-by-unordered-words",
    "tropico.credited-fifth-card-lost-to-no-winner",
    "tropico.last-comparison-cached-by-first-word",
]


@pytest.mark.parametrize("name", sorted({*one_of_each_kind(), *NARROW}))
def test_the_listed_case_still_catches_the_mistake(name):
    assert failing_cases(name, CAUGHT_BY[name])


def test_a_generated_mistake_passes_where_its_condition_never_holds():
    name = "tropico: sealed_answers: 8 players"
    assert not failing_cases(name, "tropico.views.rival")  # That game has two players.


def test_other_cases_are_tried_when_the_listed_case_passes(monkeypatch):
    name, passing = "tropico.lead-of-two-needed", "tropico.end.fifth-card-for-seat-0"
    assert not failing_cases(name, passing)
    monkeypatch.setitem(CAUGHT_BY, name, passing)
    assert failing_cases(name, catching_case(name))


def test_a_mistake_is_missed_only_after_the_whole_suite(monkeypatch, capsys):
    patterns = []
    monkeypatch.setattr(caught, "failing_cases", lambda name, pattern: patterns.append(pattern))
    monkeypatch.setattr(caught, "parallel_map", map)
    monkeypatch.setattr("sys.argv", ["caught", "tropico.six-cards-needed"])
    with pytest.raises(SystemExit, match="missed"):
        caught.main()
    assert patterns[-1] == "*"
    assert "tropico.six-cards-needed: MISSED" in capsys.readouterr().out
