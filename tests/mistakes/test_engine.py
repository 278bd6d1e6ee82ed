"""With no mistake the engine plays as the reference does, and the catalogue cites real clauses."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from rainforest import costa_rica
from rainforest._games import GAMES
from rainforest.conformance import check_engine
from rainforest_spec.clause import CLAUSES, Status
from tests.mistakes import held_out, held_out_rare
from tests.mistakes.catalogue import MISTAKES
from tests.mistakes.engine import PLANTABLE, Engine

HELLO = {"cmd": "hello", "protocol": 1}


def new(game):
    record = game.to_record()
    return {"cmd": "new", "game": record["game"], "setup": record["setup"]}


@pytest.mark.parametrize("game", ["costa-rica", "tropico"])
def test_the_engine_agrees_with_the_reference(game):
    """`make mistakes` runs the whole suite on the engine too."""
    report = check_engine(Engine(), game=game, run=[f"{game}.ruling.*", f"{game}.example.*"])
    assert report.ok, str(report)


def test_the_engine_declares_every_reading_unless_told_which():
    for name, declared in Engine()(HELLO)["games"].items():
        rulings = GAMES[name].rules.rulings
        assert declared["rulings"] == {key: list(rulings[key].readings) for key in rulings}
    games = Engine(declares={"as_many": ["at_least"]})(HELLO)["games"]
    assert games["tropico"]["rulings"] == {"as_many": ["at_least"]}
    assert games["costa-rica"]["rulings"] == {}


def test_every_mistake_cites_real_clauses_under_a_name_of_its_own():
    assert len(PLANTABLE) == len(MISTAKES)
    for mistake in (*MISTAKES, *held_out.MISTAKES, *held_out_rare.MISTAKES):
        assert {mistake.clause, *mistake.also} <= CLAUSES.keys(), mistake.name
        assert mistake.ruling == (CLAUSES[mistake.clause].status is Status.RULING), mistake.name


def test_the_command_serves_a_planted_mistake():
    request = new(costa_rica.new_game(3, seed=0, first=2))
    served = subprocess.run(
        [
            sys.executable,
            "-m",
            "tests.mistakes.engine",
            "costa-rica.first-ignored",
            "--required-only",
        ],
        input=json.dumps(request),
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    state = json.loads(served.stdout)["state"]
    assert state.keys() == {"over", "legal"}
    assert {action["player"] for action in state["legal"]} == {0}
