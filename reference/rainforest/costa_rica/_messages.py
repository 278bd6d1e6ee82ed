"""The JSON of the views and events that a Costa Rica server sends to its players."""

from typing import Any, cast

from rainforest._engine.arguments import as_parsed
from rainforest._engine.game import event_json
from rainforest._engine.rulings import in_force, read_readings
from rainforest._engine.terms import Terms, read_pair
from rainforest._io.values import (
    Json,
    Object,
    boolean,
    each,
    get,
    integer,
    mapping,
    optional,
    word,
)
from rainforest.costa_rica._dealing import read_components
from rainforest.costa_rica._formats import (
    UNKNOWN,
    action_json,
    components_json,
    group_json,
    pile_json,
    read_tile,
    tile_json,
)
from rainforest.costa_rica._game import AllRulings, View
from rainforest_spec.clause import Event
from rainforest_spec.costa_rica import RULINGS, events
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.state import Action, Cell, Group, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.wording import quoted

_TERMS = Terms()

# These fields serve only to word an event and to choose its clauses, so they are not sent.
_LEFT_OUT: dict[type[Event], set[str]] = {
    events.Taken: {"two_colors"},
    events.CutOff: {"bystander"},
    events.LeadPassed: {"previous", "players"},
    events.Scored: {"two_colors"},
    events.Won: {"top_scorers", "two_colors"},
}


def to_json(value: Action | View | Event) -> dict[str, Any]:
    """Return an action, a view or an event as a dictionary for `json.dump`."""
    if isinstance(value, Action):
        return action_json(value)
    if isinstance(value, View):
        return _view_json(value)
    if isinstance(value, events.AnyEvent):
        return _event_json(value)
    raise TypeError(f"expected an action, a view or an event of Costa Rica, not {quoted(value)}")


def view_from_json(data: object) -> View:
    """Return the view that `to_json` wrote. Unknown fields, as from a later release, are ignored.

    Raises:
        BadInput: If a field is missing or malformed.
        IllegalSetup: If the rules forbid the view's list of components.
    """
    view = mapping(as_parsed(data))
    rulings = in_force(get(view, "rulings", read_readings, RULINGS), RULINGS)
    return View(
        player=optional(view, "player", None, integer),
        players=get(view, "players", integer),
        leader=optional(view, "leader", None, integer),
        face_down=tuple((at, t.terrain) for at, t in get(view, "face_down", each, _placed_tile)),
        revealed=get(view, "revealed", each, _placed_tile),
        exploring=optional(view, "exploring", None, integer),
        waiting=get(view, "waiting", each, integer),
        forced=get(view, "forced", boolean),
        groups=get(view, "groups", each, _group),
        piles=get(view, "piles", each, each, _tile),
        discarded=get(view, "discarded", each, _tile),
        scores=get(view, "scores", each, integer),
        winners=get(view, "winners", each, integer),
        two_colors=get(view, "two_colors", boolean),
        rulings=cast(AllRulings, dict(rulings)),
        components=optional(view, "components", None, read_components, _TERMS),
    )


def _tile(value: Json) -> Tile:
    """Parse a tile in a view's JSON. A hidden tile has no animals, and maybe terrain "unknown"."""
    if "animals" in mapping(value):
        return read_tile(value, _TERMS)
    return Tile(get(mapping(value), "terrain", word, (*HABITATS, UNKNOWN.terrain), "terrain"), ())


def _placed_tile(value: Json) -> tuple[Cell, Tile]:
    return get(mapping(value), "at", read_pair), _tile(value)


def _group(value: Json) -> Group:
    group = mapping(value)
    explorers = get(group, "explorers", each, integer)
    return Group(get(group, "group", integer), get(group, "at", read_pair), explorers)


def _view_json(view: View) -> Object:
    return {
        "player": view.player,
        "players": view.players,
        "leader": view.leader,
        "face_down": [{"at": list(cell), "terrain": terrain} for cell, terrain in view.face_down],
        "revealed": [{"at": list(cell), **tile_json(tile)} for cell, tile in view.revealed],
        "exploring": view.exploring,
        "waiting": list(view.waiting),
        "forced": view.forced,
        "groups": [group_json(group) for group in view.groups],
        "piles": [pile_json(pile) for pile in view.piles],
        "animals": herds(view.piles),
        "discarded": pile_json(view.discarded),
        "scores": list(view.scores),
        "winners": list(view.winners),
        "two_colors": view.two_colors,
        "rulings": dict(view.rulings),
        "components": components_json(view.components) if view.components else None,
    }


def _event_json(event: events.AnyEvent) -> Object:
    """Return an event as a JSON object. The fields of a group in it are merged in, not nested."""
    result = event_json(event, _LEFT_OUT.get(type(event), ()), _field_json)
    if isinstance(event, events.GroupMoved | events.CutOff):
        return result | group_json(event.group)
    return result | {"type": "started"} if isinstance(event, events.GameStarted) else result


def _field_json(value: object) -> Json:
    """Convert an event's attribute to JSON: tuples to lists, tiles to objects, others as is."""
    if isinstance(value, tuple):
        return list(map(_field_json, value))
    return tile_json(value) if isinstance(value, Tile) else value
