"""What every clause has to be: small, explained, and really run."""

import ast
import inspect
import re
import statistics
import textwrap
from random import Random
from typing import get_args

import pytest

from rainforest._engine.bots import play_out
from rainforest._games import GAMES
from rainforest_spec.clause import CLAUSES, Status, clause
from rainforest_spec.ids import ClauseId
from tests.support.clauses import traced


def body_lines(function):
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    return definition.end_lineno - definition.body[0].end_lineno


def test_clauses_are_small():
    lengths = [body_lines(clause.function) for clause in CLAUSES.values()]
    assert statistics.median(lengths) <= 6
    assert 1 <= min(lengths) <= max(lengths) <= 25


@pytest.mark.parametrize("id", CLAUSES)
def test_a_clause_has_a_lasting_name_and_a_rule_in_one_sentence(id):
    clause = CLAUSES[id]
    assert re.fullmatch(r"(costa-rica|tropico)\.[a-z-]+\.[a-z-]+", id)
    assert clause.section
    assert clause.rule.endswith(".")
    assert ". " not in clause.rule
    assert clause.sources or clause.status is not Status.SOURCED
    assert not clause.ruling or clause.status in (Status.RULING, Status.SOURCED)


def test_an_id_cannot_be_used_twice():
    with pytest.raises(ValueError, match="two clauses have the id"):
        clause("tropico.end.tie", Status.STATED, "End of the Game")(lambda: None)


def test_the_engine_runs_every_clause():
    rng = Random(0)
    variants = {"costa-rica": [{"two_colors": True}, {"rulings": {"dead_end": "discard"}}]}
    with traced() as ran:
        for name, plugin in GAMES.items():
            for options in variants.get(name, [{}, {}]):
                for bot in plugin.rules.bots.values():
                    start = plugin.rules.new_game(2, seed=rng.getrandbits(16), **options)
                    start.view(0)
                    start.legal_actions()
                    assert list(play_out(start, [bot, bot], rng))
    assert set(CLAUSES) - ran == set()


def test_the_type_of_ids_holds_just_the_clauses():
    """The source names a clause by a `ClauseId`, so mypy refuses a misspelt one."""
    assert sorted(get_args(ClauseId)) == sorted(CLAUSES)
