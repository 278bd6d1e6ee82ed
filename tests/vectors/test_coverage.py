"""The vectors reach the clauses that they cite, and between them every clause and rare case."""

from functools import cache

import pytest

from rainforest._engine.rulings import clauses_of
from rainforest._games import GAMES, RECORD_PLUGINS
from rainforest._records.judge import judge
from rainforest._records.log import Options
from rainforest._records.record import read_record
from rainforest._vectors import all_vectors, directed_vectors
from tests.support.clauses import traced

each_game = pytest.mark.parametrize("plugin", GAMES.values(), ids=GAMES)

NEEDS_OTHER_RANGES = "tropico.question.gap"
"""The stand-in ranges leave no gap, so a vector runs this clause but cannot be about it."""


def run_by_playing(vector):
    """The clauses that run when a vector's finished script is followed."""
    record = read_record(vector.script({}), RECORD_PLUGINS)
    with traced() as ran:
        judgement = judge(record, Options(literal=True))
        if judgement.log:
            for game in judgement.log.positions:
                game.legal_actions()
    assert judgement.passed, vector.id
    return ran


@cache
def run_by_dealing(game):
    """The clauses that run when a game is dealt from the stand-in list and looked at."""
    vector = next(vector for vector in all_vectors() if vector.game == game and vector.bots)
    with traced() as ran:
        vector.compiled({}).games[1].view(0)
    return {clause for clause in ran if clause.startswith(GAMES[game].records.unobservable)}


@each_game
def test_each_vector_runs_the_clauses_that_it_cites_and_every_clause_is_run(plugin):
    reached = set()
    for vector in all_vectors():
        if vector.game == plugin.rules.name:
            ran = run_by_playing(vector) | run_by_dealing(plugin.rules.name)
            assert set(vector.clauses) - ran == set(), vector.id
            reached |= ran
    assert {clause.id for clause in clauses_of(plugin.rules.name)} - reached == set()


@each_game
def test_every_clause_that_play_can_show_is_cited_by_a_directed_vector(plugin):
    cited = {clause for vector in directed_vectors() for clause in vector.clauses}
    shown = {
        c.id
        for c in clauses_of(plugin.rules.name)
        if not c.id.startswith(plugin.records.unobservable)
    }
    assert shown - cited - {NEEDS_OTHER_RANGES} == set()


@each_game
def test_every_rare_case_is_in_a_directed_vector(plugin):
    games = [
        g for v in directed_vectors() if v.game == plugin.rules.name for g in v.compiled({}).games
    ]
    events = [(event, game) for game in games for event in game.events]
    for case in plugin.records.rare_cases:
        assert any(isinstance(e, case.event) and case.holds(e, g) for e, g in events), case.name


def test_every_kind_of_illegal_action_that_the_protocol_allows_is_tried():
    tried = {step.refused_by for vector in directed_vectors() for step in vector.compiled({}).steps}
    costa_rica = (
        "board.hexagon explore.leader explore.own-group explore.face-down explore.first-tile "
        "explore.next-tile explore.same-group explore.must-flip offers.order offers.members "
        "offers.one-at-a-time claim.own-explorer two-colors.choice two-colors.forced-choice "
        "end.final"
    )
    tropico = "question.answers end.tie-players end.final"
    assert tried - {""} == {f"costa-rica.{name}" for name in costa_rica.split()} | {
        f"tropico.{name}" for name in tropico.split()
    }


def test_a_filled_record_reports_every_field_and_passes_the_judge():
    for vector in all_vectors()[::4]:
        judgement = judge(read_record(vector.record({}), RECORD_PLUGINS), Options(literal=True))
        assert judgement.passed, vector.id
        assert vector.refused or judgement.compared == GAMES[vector.game].records.fields.keys()
