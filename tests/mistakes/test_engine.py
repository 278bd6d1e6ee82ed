"""With no mistake the engine plays as the reference does, and the catalogue cites real clauses."""

import json
import subprocess
import sys
from itertools import product
from pathlib import Path
from random import Random

import pytest

from rainforest._engine.bots import mixed_table, play_out
from rainforest._games import GAMES
from rainforest._records.state_fields import state_json
from rainforest_spec.clause import CLAUSES, Status
from tests.mistakes import held_out, held_out_rare
from tests.mistakes.catalogue import MISTAKES
from tests.mistakes.engine import PLANTABLE, Engine

HELLO = {"cmd": "hello", "protocol": 1}


def new(game):
    record = game.to_record()
    return {"cmd": "new", "game": record["game"], "setup": record["setup"]}


def comparable(state):
    """The state without what the protocol leaves free: the order of some lists, and zeros."""
    state = dict(state)
    for name in state.keys() & {"face_down", "answered", "winners"}:
        state[name] = sorted(state[name])
    state["legal"] = sorted(sorted(action.items()) for action in state["legal"])
    if "animals" in state:
        state["animals"] = [{s: n for s, n in pile.items() if n} for pile in state["animals"]]
    return state


def every_reading():
    for plugin in GAMES.values():
        choices = product(*(ruling.readings for ruling in plugin.rules.rulings.values()))
        for seed, readings in enumerate(choices):
            rulings = dict(zip(plugin.rules.rulings, readings, strict=True))
            yield pytest.param(plugin, rulings, seed, id="-".join((plugin.rules.name, *readings)))


@pytest.mark.parametrize(("plugin", "rulings", "seed"), list(every_reading()))
def test_it_agrees_with_the_reference(plugin, rulings, seed):
    rng, engine = Random(seed), Engine()
    tables = [{"players": rng.choice(plugin.rules.player_counts)}]
    tables += [
        {"players": players, variant: True} for variant, players in plugin.rules.variants.items()
    ]
    for table in tables:
        start = plugin.rules.new_game(**table, seed=seed, rulings=rulings)
        assert comparable(engine(new(start))["state"]) == comparable(
            state_json(plugin.records.fields, start)
        )
        bots = mixed_table(list(plugin.rules.bots.values()), start.players, rng)
        for action, game in play_out(start, bots, rng, limit=400):
            reply = engine({"cmd": "act", "action": plugin.rules.to_json(action)})
            assert reply["ok"]
            assert comparable(reply["state"]) == comparable(state_json(plugin.records.fields, game))


def test_it_declares_every_reading_unless_told_which():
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
    request = new(GAMES["costa-rica"].rules.new_game(3, seed=0, first=2))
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
