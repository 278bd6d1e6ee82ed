"""The reference keeps every invariant, and the machines reach all that they are meant to."""

import ast
import inspect
import re
from pathlib import Path

import hypothesis
import pytest
from hypothesis.stateful import run_state_machine_as_test

from rainforest._games import GAMES
from rainforest_spec.clause import CLAUSES
from tests.machines import machines
from tests.machines.machines import MACHINES, REACHED
from tests.machines.moments import TIMES_CHECKED

HERE = Path(__file__).parent

REFUSALS = {
    "costa-rica": "end.final explore.must-flip explore.leader offers.one-at-a-time offers.order",
    "tropico": "end.final answer.everyone answer.once question.answers",
}

# These clauses say what a game may start with, and are silent once it has started.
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


def invariants_of(machine):
    return [member for _, member in inspect.getmembers(machine) if hasattr(member, "clauses")]


@pytest.mark.parametrize("name", MACHINES)
def test_the_invariants_hold_and_every_precondition_and_rare_case_comes_up(name):
    plugin = GAMES[name]
    wanted = {
        *(case.name for case in plugin.coverage.rare_cases),
        *(f"{players} players" for players in plugin.rules.player_counts),
        *(f"{r.name}={each}" for r in plugin.rules.rulings.values() for each in r.readings),
        *(f"refused by {name}.{clause}" for clause in REFUSALS[name].split()),
    }
    REACHED.clear()
    TIMES_CHECKED.clear()
    for seed in range(5):  # One seed is nearly always enough, but Hypothesis's releases differ.
        for machine in MACHINES[name]:
            machines.run(machine, seed)
        if wanted <= REACHED.keys():
            break
    assert wanted - REACHED.keys() == set()
    assert REACHED["a finished game"] > REACHED["an unfinished game"]
    names = [invariant.__qualname__ for invariant in invariants_of(MACHINES[name][0])]
    assert [name for name in names if not TIMES_CHECKED[name]] == []


def test_a_seed_repeats_its_games():
    def reached(seed):
        REACHED.clear()
        machine = hypothesis.seed(seed)(lambda: machines.TropicoFromAPosition())
        run_state_machine_as_test(machine, settings=hypothesis.settings(max_examples=5))
        return REACHED.copy()

    assert reached(1) == reached(1) != reached(2)


def test_every_clause_of_play_is_guarded_by_an_invariant_that_says_what_it_checks():
    invariants = [each for both in MACHINES.values() for each in invariants_of(both[0])]
    guarded = {clause for invariant in invariants for clause in invariant.clauses}
    assert guarded <= CLAUSES.keys()
    assert [id for id in CLAUSES if id not in guarded and not id.startswith(BEFORE_PLAY)] == []
    assert [invariant.__name__ for invariant in invariants if not invariant.__doc__] == []


@pytest.mark.parametrize(
    "path",
    sorted(
        [
            *HERE.glob("invariants/*.py"),
            *HERE.glob("slow_*.py"),
            HERE / "moves.py",
            HERE / "states.py",
        ]
    ),
    ids=lambda path: path.name,
)
def test_an_invariant_imports_no_clause_and_reads_only_public_names(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert imports
    assert [line for line in imports if "rainforest_spec" in line or "._" in line] == []
    attributes = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    assert [name for name in attributes if re.fullmatch("_(?!_|fields).*", name)] == []
