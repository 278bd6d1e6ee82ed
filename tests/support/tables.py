"""Positions written by hand, as somebody at a table would type them."""

import json

from rainforest import costa_rica, tropico
from rainforest.tropico import Card, Question
from tests.support.records import CELLS, board

STARTS = [[5, 0], [5, -5], [0, -5], [-5, 0], [-5, 5], [0, 5]]
PARROTS = [Card("parrot", "red", Question("count", "red"))] * 40


def group(number, at=None, explorers=(0, 1, 2)):
    return {"group": number, "at": list(at or STARTS[number]), "explorers": list(explorers)}


def tile(*animals, threat=False, terrain="forest"):
    return {"terrain": terrain, "animals": list(animals), "threat": threat}


def _as_read(record, position):
    return json.loads(json.dumps(record | {"position": position}))


def forest(gone=(), path=(), *, fronts=(), unknown=(), threats=(), setup=(), **fields):
    """Costa Rica for three, with a monkey on each tile but those in `fronts` or `unknown`.

    The tiles in `gone` have left the board, and those of `path` are on offer from group 0.
    """
    setup = {"players": 3, **dict(setup)}
    deal = board(threats) | dict(fronts)
    record = costa_rica.new_game(**setup, deal=deal).to_record()
    placed = record["setup"]["tiles"]
    record["setup"]["tiles"] = [each for each in placed if tuple(each["at"]) not in unknown]
    colors = range(4 if setup.get("two_colors") else setup["players"])
    position = {
        "leader": 0,
        "face_down": [list(cell) for cell in CELLS if cell not in (*gone, *path)],
        "groups": [group(number, explorers=colors) for number in range(6)],
    }
    if path:
        waiting = list(range(setup["players"]))
        position |= {"revealed": [list(cell) for cell in path], "exploring": 0, "waiting": waiting}
    return _as_read(record, position | fields)


def parrots(rulings=None, players=3, **fields):
    """Tropico where every card is a red parrot and asks how many are red."""
    record = tropico.new_game(players, deal=PARROTS, rulings=rulings).to_record()
    position = {"pile": [0, 1, 2, 3, 4], "draw": list(range(5, 40)), "scores": [0] * players}
    return _as_read(record, position | fields)
