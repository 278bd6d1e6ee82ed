"""The JSON of Costa Rica's tiles, setups, positions and actions."""

from collections import Counter

from rainforest._engine.terms import Terms
from rainforest._io import tables
from rainforest._io.values import Json, Object, boolean, each, fields, get, get_even_zero, optional
from rainforest_spec.costa_rica.positions import position_refusal
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.state import Action, Group, Pass, Pile, Reveal, State, Tile
from rainforest_spec.costa_rica.tiles import HABITATS, SPECIES

TILE_FIELDS = frozenset({"terrain", "animals", "threat"})

UNKNOWN = Tile("unknown", ())
"""The placeholder for a tile about which a log says nothing."""


def read_tile(entries: Object, terms: Terms) -> Tile:
    """Parse a JSON object into a tile, without checking that the rules allow the tile.

    `terms` translates the file's names for terrains and animals. A bad field raises `BadInput`.
    """
    return Tile(
        get(entries, "terrain", terms.word, HABITATS, "terrain"),
        get(entries, "animals", each, terms.word, SPECIES, "animal"),
        get_even_zero(entries, "threat", boolean),
    )


def read_counted_tile(value: Json, terms: Terms) -> tuple[Tile, int]:
    """Parse one JSON entry of a list of components into (tile, number of copies)."""
    entries = fields(value, TILE_FIELDS | {"count"})
    return read_tile(entries, terms), optional(entries, "count", 1, tables.copies)


def tile_json(tile: Tile) -> Object:
    """Return a tile's JSON, which has only the terrain if the tile's front is not known."""
    front = {"animals": list(tile.animals), "threat": tile.threat} if tile.animals else {}
    return {"terrain": tile.terrain, **front}


def pile_json(pile: Pile) -> list[Object]:
    """Return the JSON of a list of tiles."""
    return [tile_json(tile) for tile in pile]


def components_json(components: Pile) -> Object:
    """Return the JSON of a list of components, in which each different tile has a `count`."""
    return {"tiles": [tile_json(tile) | {"count": n} for tile, n in Counter(components).items()]}


def group_json(group: Group) -> Object:
    """Return a group's JSON."""
    return {"group": group.number, "at": list(group.at), "explorers": list(group.explorers)}


def setup_json(state: State) -> Object:
    """Return the JSON of a state's setup, with every default written out."""
    setup = state.setup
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
    """Return True if the piles hold real tiles, not stand-ins made from counts of animals."""
    return position_refusal(state, counted=False) is None


def position_json(state: State) -> Object:
    """Return the state as a JSON position, without derived values such as the scores."""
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
    """Return an action's JSON, with every field written out."""
    if isinstance(action, Reveal):
        where = {"group": action.group, "at": list(action.at)}
        return {"player": action.player, "type": "reveal", **where}
    if isinstance(action, Pass):
        return {"player": action.player, "type": "pass"}
    return {"player": action.player, "type": "take", "color": action.color}
