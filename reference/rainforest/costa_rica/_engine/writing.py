"""What a Costa Rica server sends to its players, as JSON."""

from typing import Any

from rainforest._core.event_json import event_json
from rainforest._core.values import Object
from rainforest.costa_rica._engine.formats import action_json, group_json, pile_json, tile_json
from rainforest.costa_rica._engine.view import View
from rainforest_spec.clause import Event
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.state import Action


def to_json(value: Action | View | Event) -> dict[str, Any]:
    """An action, a view or an event in the spelling of the formats, ready for `json.dump`."""
    if isinstance(value, Action):
        return action_json(value)
    if isinstance(value, View):
        return _view_json(value)
    if isinstance(value, Event) and (told := _type_and_facts(value)):
        return event_json(value, *told)
    raise TypeError(f"expected an action, a view or an event of Costa Rica, not {value!r}")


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
    }


def _type_and_facts(event: Event) -> tuple[str, Object] | None:
    match event:
        case events.GameStarted(players, leader, two_colors):
            return "started", {"players": players, "leader": leader, "two_colors": two_colors}
        case events.Flipped(player, current):
            where = {"group": current.group.number, "at": list(current.path[-1])}
            return "flipped", {"player": player, **where, "tile": tile_json(current.tiles[-1])}
        case events.Offered(current):
            return "offered", {"waiting": list(current.waiting)}
        case events.Passed(player):
            return "passed", {"player": player}
        case events.SecondThreat(leader):
            return "second_threat", {"player": leader}
        case events.Stuck(taker):
            return "dead_end", {"player": taker}
        case events.Abandoned(current):
            lost = pile_json(current.tiles)
            return "abandoned", {"group": current.group.number, "discarded": lost}
        case events.MustChoose(player):
            return "must_choose", {"player": player}
        case events.Taken(player, color, kept, discarded):
            tiles = {"tiles": pile_json(kept), "discarded": pile_json(discarded)}
            return "taken", {"player": player, "color": color, **tiles}
        case events.GroupMoved(group):
            return "group_moved", group_json(group)
        case events.CutOff(group):
            return "cut_off", group_json(group)
        case events.LeadPassed(leader=leader):
            return "lead_passed", {"leader": leader}
        case events.OutOfExplorers():
            return "out_of_explorers", {}
        case events.OutOfTiles():
            return "out_of_tiles", {}
        case events.Scored(scores):
            return "scored", {"scores": list(scores)}
        case events.Won(winners):
            return "won", {"winners": list(winners)}
    return None
