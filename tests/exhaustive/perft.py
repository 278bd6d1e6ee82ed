"""Count the action sequences of each length from the positions in docs/examples/perft.json."""

import json
from pathlib import Path

from rainforest import costa_rica, tropico

FILE = Path(__file__).parents[2] / "docs/examples/perft.json"
GAMES = {"costa-rica": costa_rica, "tropico": tropico}


def entries():
    return {entry["name"]: entry for entry in json.loads(FILE.read_text("utf-8"))}


def position(entry):
    """The game after an entry's actions."""
    steps = [{"action": action} for action in entry["actions"]]
    record = {"format": "rainforest/1", "game": entry["game"], "setup": entry["setup"]}
    return GAMES[entry["game"]].from_record(record | {"steps": steps})


def perft(start, depth):
    """How many sequences have 1, 2, ... `depth` actions, and the clauses met on the way.

    A sequence that ends the game counts at its own length, and at no greater one.
    """
    counts, met, stack = [0] * depth, set(), [(start, 0)]
    while stack:
        game, played = stack.pop()
        actions = game.legal_actions()
        counts[played] += len(actions)
        if played + 1 < depth:
            for after in map(game.apply, actions):
                met.update(event.clause for event in after.events)
                stack.append((after, played + 1))
    return counts, met
