"""A slice of `make mistakes`: one planted mistake for each way in which the suite finds things."""

from functools import partial

import pytest

from rainforest._games import SUITE_PLUGINS
from rainforest._records.result import Summary
from rainforest.conformance._cases import all_cases
from rainforest.conformance._known_failures import matches
from rainforest.conformance._suite import run_suite
from tests.mistakes.catalogue import MISTAKES
from tests.mistakes.engine import PLANTABLE, Engine
from tests.mistakes.rehearsal import Planted


def first_failure(name, glob, fail_fast=False, **options):
    game = PLANTABLE[name].game
    cases = [case for case in all_cases({game: SUITE_PLUGINS[game]}) if matches(case.id, [glob])]
    engine = Planted(partial(Engine, name, **options))
    results = run_suite(engine, cases, Summary("test", "case"), fail_fast=fail_fast)
    return min((result for result in results if result.failure), key=lambda result: result.rank)


@pytest.mark.parametrize("required_only", [False, True])
@pytest.mark.parametrize(
    ("name", "glob"),
    [
        ("costa-rica.leader-offered-last", "*.offers.*"),
        ("costa-rica.tiles-laid-in-list-order", "*.any-order.*"),
        ("costa-rica.second-threat-removes-group", "*.threats.*"),
        ("tropico.lead-of-two-needed", "*.end.*"),
    ],
)
def test_the_broken_clause_is_named_first(name, glob, required_only):
    result = first_failure(name, glob, required_only=required_only)
    assert result.failure.clauses[0] == PLANTABLE[name].clause


@pytest.mark.parametrize("name", [mistake.name for mistake in MISTAKES if mistake.view])
def test_twin_games_catch_a_view(name):
    result = first_failure(name, "*.views.*", fail_fast=True)
    assert result.failure.clauses[0] == PLANTABLE[name].clause


@pytest.mark.parametrize(
    "name",
    [
        "costa-rica.herd-to-beat-never-raised",
        "costa-rica.color-prompt-counts-leaders-explorers",
        "costa-rica.pass-slips-through-at-dead-end",
        "costa-rica.offer-outlives-discarded-ending",
        "tropico.tally-skips-returned-card",
        "tropico.cards-left-forgets-burials",
        "tropico.refused-onlooker-spoils-agreement",
    ],
)
def test_a_crossing_catches_what_needs_two_rare_things_at_once(name):
    assert first_failure(name, "*.crossings.*", fail_fast=True).status == "fail"


@pytest.mark.parametrize(
    ("name", "glob", "finding"),
    [
        (
            "costa-rica.refused-flip-counts-threat",
            "*.illegal-actions.2-*",
            "refusal changed something",
        ),
        ("costa-rica.flip-refused-at-prompt-is-shown", "*.after-refusals.*", "after some refused"),
        ("costa-rica.threat-survives-abandoned-game", "*.threats.*", "left something behind"),
        ("costa-rica.variant-survives-refused-game", "*.restart.refused", "before a refused setup"),
        ("tropico.scores-survive-finished-game", "*.restart.finished", "left something behind"),
    ],
)
def test_an_experiment_finds_how_it_came_about(name, glob, finding):
    assert finding in str(first_failure(name, glob).failure.message)
