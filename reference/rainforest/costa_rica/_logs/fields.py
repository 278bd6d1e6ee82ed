"""The fields of a reported Costa Rica state."""

from collections.abc import Iterable, Mapping
from typing import Any

from rainforest._core.errors import BadInput
from rainforest._core.log import Log
from rainforest._core.state_fields import (
    Field,
    common_fields,
    numbered,
    ordered,
    single,
    tell_by_key,
    unordered,
)
from rainforest._core.values import Json, each, fields, get, integer, mapping, shown
from rainforest.costa_rica._engine.formats import action_json
from rainforest_spec.clause import listed
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.state import Cell, Counts, Group
from rainforest_spec.costa_rica.tiles import SPECIES

_GROUP_FIELDS = frozenset({"group", "at", "explorers"})


def _cell(value: Json, log: Log[Any]) -> Cell:
    return log.terms.cells.read(value)


def _show_cell(cell: Cell) -> str:
    return str(list(cell))


def _group(value: Json, log: Log[Any]) -> Group:
    entries = fields(value, _GROUP_FIELDS)
    explorers = tuple(sorted(get(entries, "explorers", each, log.terms.color)))
    return Group(get(entries, "group", integer), get(entries, "at", _cell, log), explorers)


def _by_number(groups: Iterable[Group]) -> dict[int, Group]:
    numbered: dict[int, Group] = {}
    for group in groups:
        if numbered.setdefault(group.number, group) is not group:
            raise BadInput(f"group {group.number} is listed twice")
    return numbered


def _groups_json(groups: Mapping[int, Group]) -> Json:
    return [
        {"group": group.number, "at": list(group.at), "explorers": list(group.explorers)}
        for group in groups.values()
    ]


def _show_group(group: Group) -> str:
    return f"is on {list(group.at)} with {listed(f'colour {c}' for c in group.explorers)}"


def _animals(value: Json, log: Log[Any]) -> Counts:
    entries, counts = mapping(value), {}
    for key in entries:
        if not key.startswith("x_"):
            species = log.terms.word(key, SPECIES, "animal")
            if species in counts:
                raise BadInput(f"the animal {shown(key)} is given twice")
            counts[species] = get(entries, key, integer)
    return {species: counts.get(species, 0) for species in SPECIES}


def show_animals(counts: Counts) -> str:
    """A pile's animals, without the species that it lacks."""
    return ", ".join(f"{n} {species}" for species, n in counts.items() if n) or "no animals"


FIELDS = common_fields(action_json) | {
    "leader": single(
        lambda game: game._state.table.leader,
        lambda value, log: None if value is None else log.terms.seat(value),
        lambda seat: "nobody" if seat is None else f"player {seat}",
    ),
    "face_down": unordered(lambda game: sorted(game._state.face_down), _cell, _show_cell, list),
    "revealed": ordered(
        lambda game: game._state.round.path if game._state.round else (), _cell, _show_cell, list
    ),
    "groups": Field(
        lambda game: _by_number(game._state.table.groups),
        lambda value, log: _by_number(each(value, _group, log)),
        _groups_json,
        lambda expected, found: tell_by_key("group", _show_group, expected, found),
    ),
    "animals": numbered(
        "colour",
        lambda game: herds(game._state.table.piles),
        _animals,
        lambda counts: f"has {show_animals(counts)}",
    ),
    "discarded": single(
        lambda game: len(game._state.table.discarded), lambda value, _: integer(value)
    ),
}
