"""The fields of a reported Costa Rica state."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from attrs import evolve

from rainforest._core.errors import BadInput
from rainforest._core.log import Log
from rainforest._core.shared_names import STATE_NAMES, shared
from rainforest._core.state_fields import (
    Field,
    common_fields,
    numbered,
    ordered,
    single,
    tell_by_key,
    unordered,
)
from rainforest._core.values import (
    Json,
    each,
    fields,
    get,
    get_even_zero,
    integer,
    mapping,
    optional,
    shown,
)
from rainforest.costa_rica._engine.formats import action_json, group_json
from rainforest.costa_rica._engine.game import Game
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.state import Cell, Counts, Group
from rainforest_spec.costa_rica.tiles import SPECIES
from rainforest_spec.wording import Color, Phrase, Seat, Space, Word, joined, listing

_GROUP_FIELDS = frozenset({"group", "at", "explorers"})
_SPECIES = frozenset(SPECIES)


def _cell(value: Json, log: Log[Any]) -> Cell:
    return log.terms.cells.read(value)


def _group(value: Json, log: Log[Any]) -> Group:
    entries = fields(value, _GROUP_FIELDS)
    explorers = tuple(sorted(get(entries, "explorers", each, log.terms.color)))
    return Group(
        get_even_zero(entries, "group", integer), get(entries, "at", _cell, log), explorers
    )


def _by_number(groups: Iterable[Group]) -> dict[int, Group]:
    numbered: dict[int, Group] = {}
    for group in groups:
        if numbered.setdefault(group.number, group) is not group:
            raise BadInput(f"group {group.number} is listed twice")
    return numbered


def _show_group(group: Group) -> Phrase:
    return Phrase("is on {} with {}", Space(group.at), listing(map(Color, group.explorers)))


def _animals(value: Json, log: Log[Any]) -> Counts:
    entries, counts = {} if value is None else mapping(value), {}
    if entries.keys() == _SPECIES and set(map(type, entries.values())) == {int}:
        return {species: integer(entries[species]) for species in SPECIES}  # The usual case.
    for key in entries:
        if not key.startswith("x_"):
            species = log.terms.word(key, SPECIES, "animal")
            if species in counts:
                raise BadInput(f"the animal {shown(key)} is given twice")
            counts[species] = optional(entries, key, 0, integer)
    return {species: counts.get(species, 0) for species in SPECIES}


def _show_animals(counts: Counts) -> Phrase:
    """A pile's animals, without the species that it lacks."""
    herd = [Phrase("{} {}", count, Word(species)) for species, count in counts.items() if count]
    return Phrase("has {}", joined(", ", herd) if herd else "no animals")


def _all_that_scores(game: Game) -> object:
    state = game._state
    return state.table.piles, state.setup.players, state.setup.rulings


_COMMON = common_fields(action_json)

FIELDS = _COMMON | {
    "scores": _COMMON["scores"].based_on(_all_that_scores),
    "leader": single(
        lambda game: game._state.table.leader,
        lambda value, log: None if value is None else log.terms.seat(value),
        lambda seat: "nobody" if seat is None else Seat(seat),
    ),
    "face_down": evolve(
        unordered(lambda game: game._state.face_down, _cell, Space, list),
        of=lambda game: Counter(sorted(game._state.face_down)),
        read=lambda value, log: Counter(log.terms.cells.read_all(value)),
    ),
    "revealed": ordered(
        lambda game: game._state.round.path if game._state.round else (), _cell, Space, list
    ),
    "groups": Field(
        lambda game: _by_number(game._state.table.groups),
        lambda value, log: _by_number(each(value, _group, log)),
        lambda groups: [group_json(group) for group in groups.values()],
        lambda expected, found: tell_by_key("group {}".format, _show_group, expected, found),
        lambda game: game._state.table.groups,
    ),
    "animals": numbered(
        Color, lambda game: herds(game._state.table.piles), _animals, _show_animals
    ).based_on(lambda game: game._state.table.piles),
    "discarded": single(
        lambda game: len(game._state.table.discarded),
        lambda value, _: 0 if value is None else integer(value),
    ),
}
shared(STATE_NAMES, FIELDS)
