"""The invariants name real clauses, cover the rules of play, and do not lean on them."""

import ast
import re
from pathlib import Path

import pytest

from rainforest_spec.clause import CLAUSES
from tests.machines import costa_rica_machine, tropico_machine

CHECKS = [costa_rica_machine.INVARIANTS, tropico_machine.INVARIANTS]
INVARIANTS = [invariant for checks in CHECKS for invariant in checks.all]
GUARDED = {clause for invariant in INVARIANTS for clause in invariant.clauses}
HERE = Path(__file__).parent

# These say which components and players a game may start with, and are silent once it has.
BEFORE_PLAY = (
    "costa-rica.tiles.",
    "costa-rica.setup.players",
    "costa-rica.setup.deal",
    "costa-rica.setup.first-leader",
    "costa-rica.two-colors.players",
    "tropico.cards.",
    "tropico.setup.players",
    "tropico.question.subjects",
    "tropico.question.positions",
)


def test_every_guarded_clause_exists():
    assert GUARDED - CLAUSES.keys() == set()


def test_every_clause_of_play_is_guarded():
    assert [id for id in CLAUSES if id not in GUARDED and not id.startswith(BEFORE_PLAY)] == []


def test_every_invariant_is_explained():
    assert [invariant.__name__ for invariant in INVARIANTS if not invariant.__doc__] == []


@pytest.mark.parametrize("checks", CHECKS, ids=["costa-rica", "tropico"])
def test_every_invariant_has_a_moment_at_which_it_is_checked(checks):
    assert set(checks.by_moment) == {"start", "game", "move", "outcome", "trail"}


@pytest.mark.parametrize(
    "path",
    sorted(
        [
            *HERE.glob("*_invariants.py"),
            *HERE.glob("*_naive.py"),
            HERE / "moves.py",
            HERE / "states.py",
        ]
    ),
    ids=lambda path: path.name,
)
def test_invariants_import_no_clause(path):
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert imports
    assert [line for line in imports if "rainforest_spec" in line or "._" in line] == []


def test_the_machines_look_into_no_game():
    private = [
        f"{path.name}: {ast.unparse(node)}"
        for path in HERE.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and re.fullmatch("_(?!_|fields).*", node.attr)
    ]
    assert private == []
