"""Costa Rica's tiles, setups and actions, to JSON and back."""

from rainforest._engine.terms import Terms
from rainforest._io.values import (
    Object,
    boolean,
    each,
    get,
    get_even_zero,
)
from rainforest_spec.costa_rica.positions import position_refusal
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.state import Action, Group, Pass, Pile, Reveal, Setup, State, Tile
from rainforest_spec.costa_rica.tiles import HABITATS, SPECIES

TILE_FIELDS = frozenset({"terrain", "animals", "threat"})

UNKNOWN = Tile("unknown", ())
"""Stands for a tile of which a log says nothing."""


def read_tile(entries: Object, terms: Terms) -> Tile:
    """A tile from the fields of an object. Whether the rules allow it is not asked here."""
    return Tile(
        get(entries, "terrain", terms.word, HABITATS, "terrain"),
        get(entries, "animals", each, terms.word, SPECIES, "animal"),
        get_even_zero(entries, "threat", boolean),
    )


def tile_json(tile: Tile) -> Object:
    """A tile, or only its terrain if no more is known."""
    face = {"animals": list(tile.animals), "threat": tile.threat} if tile.animals else {}
    return {"terrain": tile.terrain, **face}


def pile_json(pile: Pile) -> list[Object]:
    """Tiles that are off the board."""
    return [tile_json(tile) for tile in pile]


def group_json(group: Group) -> Object:
    """A group, as a state lists it."""
    return {"group": group.number, "at": list(group.at), "explorers": list(group.explorers)}


def setup_json(setup: Setup) -> Object:
    """A setup with every default spelt out."""
    return {
        "players": setup.players,
        "first": setup.first,
        "two_colors": setup.two_colors,
        "rulings": dict(setup.rulings),
        "tiles": [
            {"at": list(cell), **tile_json(tile)}
            for cell, tile in setup.tiles.items()
            if tile != UNKNOWN
        ],
    }


def piles_are_tiles(state: State) -> bool:
    """Whether the piles hold the very tiles that were taken, and not one for each animal."""
    return position_refusal(state, counted=False) is None


def position_json(state: State) -> Object:
    """All that sets a position, and nothing that follows from the rest."""
    table, current = state.table, state.round
    position: Object = {
        "leader": table.leader,
        "face_down": [list(cell) for cell in sorted(state.face_down)],
        "revealed": [list(cell) for cell in current.path] if current else [],
        "groups": [group_json(group) for group in table.groups],
        "animals": herds(table.piles),
        "discarded": len(table.discarded),
    }
    if current:
        position["exploring"] = current.group.number
        position["waiting"] = list(current.waiting)
        position["forced"] = current.forced
    if any(table.piles) and piles_are_tiles(state):
        position["piles"] = [pile_json(pile) for pile in table.piles]
    if table.discarded and UNKNOWN not in table.discarded:
        position["discards"] = pile_json(table.discarded)
    return position


def action_json(action: Action) -> Object:
    """An action with every field."""
    if isinstance(action, Reveal):
        where = {"group": action.group, "at": list(action.at)}
        return {"player": action.player, "type": "reveal", **where}
    if isinstance(action, Pass):
        return {"player": action.player, "type": "pass"}
    return {"player": action.player, "type": "take", "color": action.color}
