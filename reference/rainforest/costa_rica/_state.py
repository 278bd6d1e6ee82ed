"""This module reads a reported state or a position of Costa Rica."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from rainforest._io.errors import BadInput, forbid
from rainforest._io.values import (
    Json,
    Object,
    boolean,
    each,
    fields,
    folded,
    get,
    get_even_zero,
    integer,
    is_users_own,
    mapping,
    optional,
    shown,
)
from rainforest._records.log import Log
from rainforest._records.state_fields import (
    Field,
    common_fields,
    describe_by_key,
    numbered,
    ordered,
    single,
    unordered,
)
from rainforest.costa_rica._formats import UNKNOWN, action_json, group_json
from rainforest.costa_rica._game import Game
from rainforest.costa_rica._log_setup import read_step_tile
from rainforest_spec.clause import Refusal
from rainforest_spec.costa_rica.positions import emptied_cells, position_refusal
from rainforest_spec.costa_rica.refusals import tile_refusal
from rainforest_spec.costa_rica.scoring import herds
from rainforest_spec.costa_rica.setup import colors_in_play
from rainforest_spec.costa_rica.state import (
    Cell,
    Counts,
    Group,
    Pile,
    Round,
    Setup,
    State,
    Table,
    Tile,
)
from rainforest_spec.costa_rica.tiles import HABITATS, SPECIES, TILES_IN_BOX
from rainforest_spec.wording import Color, Phrase, Seat, Space, Word, joined, listing

_GROUP_FIELDS = frozenset({"group", "at", "explorers"})
_SPECIES = frozenset(SPECIES)


def _cell(value: Json, log: Log[Game]) -> Cell:
    """Parse a cell written in the log's coordinates, and return it in the spec's."""
    return log.terms.cells.read(value)


def _group(value: Json, log: Log[Game]) -> Group:
    """Parse one entry of a reported state's `groups` list, and return it as a `Group`."""
    entries = fields(value, _GROUP_FIELDS)
    explorers = tuple(sorted(get(entries, "explorers", each, log.terms.color)))
    return Group(
        get_even_zero(entries, "group", integer), get(entries, "at", _cell, log), explorers
    )


def _by_number(groups: Iterable[Group]) -> dict[int, Group]:
    """Return the groups by their numbers. Raise `BadInput` if a number is repeated."""
    numbered: dict[int, Group] = {}
    for group in groups:
        if numbered.setdefault(group.number, group) is not group:
            raise BadInput(f"group {group.number} is listed twice")
    return numbered


def _show_group(group: Group) -> Phrase:
    """Return words for where a group is and which explorers it has."""
    return Phrase("is on {} with {}", Space(group.at), listing(map(Color, group.explorers)))


def _animals(value: Json, log: Log[Game]) -> Counts:
    """Parse one colour's entry of a state's `animals`, and return each species' count."""
    entries, counts = {} if value is None else mapping(value), {}
    if entries.keys() == _SPECIES and set(map(type, entries.values())) == {int}:
        return {species: integer(entries[species]) for species in SPECIES}  # The usual case.
    for key in entries:
        if folded(key) in log.terms.words or not is_users_own(folded(key), _SPECIES):
            species = log.terms.word(key, SPECIES, "animal")
            if species in counts:
                raise BadInput(f"the animal {shown(key)} is given twice")
            counts[species] = optional(entries, key, 0, integer)
    return {species: counts.get(species, 0) for species in SPECIES}


def _show_animals(counts: Counts) -> Phrase:
    """Return words for a pile's animals, without the species that the pile lacks."""
    herd = [Phrase("{} {}", count, Word(species)) for species, count in counts.items() if count]
    return Phrase("has {}", joined(", ", herd) if herd else "no animals")


def _all_that_scores(game: Game) -> object:
    """Return a tuple of all that the scores depend on: the piles, player count and rulings."""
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
        lambda expected, found: describe_by_key("group {}".format, _show_group, expected, found),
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


_ROUND_FIELDS = ("exploring", "waiting", "forced")
POSITION_FIELDS = frozenset({*_ROUND_FIELDS, "piles", "discards"})

_MOST_ANIMALS = 2 * TILES_IN_BOX


def read_position(position: Object, setup: Setup, log: Log[Game]) -> State:
    """Return the state for a record's `position`. Raise `IllegalSetup` if it is impossible."""

    def field(name: str) -> Any:
        return get(position, name, FIELDS[name].read, log)

    face_down, groups = field("face_down"), field("groups")
    for cell in face_down - Counter(set(face_down)):
        raise BadInput(f"{log.terms.say_cell(cell)} is listed twice", "face_down")
    in_order = tuple(groups[number] for number in sorted(groups))
    table = Table(
        in_order, _piles(position, setup, log), _discarded(position, log), field("leader")
    )
    path = field("revealed") if "revealed" in position else ()
    state = State(setup, frozenset(face_down), table, _round(position, path, groups, setup, log))

    counted = "piles" not in position
    listed = [table.discarded] if counted else [table.discarded, *table.piles]
    state = _with_listed_tiles(state, (tile for pile in listed for tile in pile if tile.animals))
    forbid(position_refusal(state, counted))
    return state


def _pile(value: Json, log: Log[Game]) -> Pile:
    """Parse a JSON list of tiles. Raise `IllegalSetup` if the rules forbid one of them."""
    tiles = each(value, read_step_tile, log.terms)
    for tile in tiles:
        forbid(tile_refusal(tile))
    return tiles


def _in_range(count: int, most: int, *path: str | int) -> int:
    """Return `count` if it is from 0 to `most`, or else raise `BadInput` at this JSON path."""
    if not 0 <= count <= most:
        raise BadInput(f"expected a count from 0 to {most}, found {count}", *path)
    return count


def _one_tile_each(counts: Counts, color: int) -> Pile:
    """Return a pile with one tile for each animal counted, which scores as the counts do.

    `color` is used only in the `BadInput` that is raised if a count is out of range.
    """
    return tuple(
        Tile(terrain, (animal,))
        for terrain, species in HABITATS.items()
        for animal in species
        for _ in range(_in_range(counts[animal], _MOST_ANIMALS, "animals", color, animal))
    )


def _piles(position: Object, setup: Setup, log: Log[Game]) -> tuple[Pile, ...]:
    """Return each colour's pile, from a position's `piles` or else from its `animals`."""
    counts: Mapping[int, Counts] | None = optional(
        position, "animals", None, FIELDS["animals"].read, log
    )
    if position.get("piles") is not None:
        piles = get(position, "piles", each, _pile, log)
        if counts is not None and list(counts.values()) != herds(piles):
            raise BadInput(
                'these are not the animals of "piles"; leave one of the two out', "animals"
            )
        return piles
    if counts is None:
        return tuple(() for _ in colors_in_play(setup))
    return tuple(_one_tile_each(animals, color) for color, animals in counts.items())


def _discarded(position: Object, log: Log[Game]) -> Pile:
    """Parse a position's discarded tiles. If it gives only a count, return placeholders."""
    tiles: Pile = optional(position, "discards", (), _pile, log)
    count = optional(position, "discarded", len(tiles), integer)
    if position.get("discards") is None:
        return (UNKNOWN,) * _in_range(count, TILES_IN_BOX, "discarded")
    if count != len(tiles):
        raise BadInput(f'this is {count}, but "discards" lists {len(tiles)}', "discarded")
    return tiles


def _round(
    position: Object,
    path: tuple[Cell, ...],
    groups: Mapping[int, Group],
    setup: Setup,
    log: Log[Game],
) -> Round | None:
    """Return the round that is in progress in a position, or None if no tile is face up.

    `path` holds the cells flipped in this round. Raise `BadInput` if the position's fields about
    the round are missing or do not agree with it.
    """
    if not path:
        # A view has these between rounds too, so they may be there if they say nothing.
        for name in _ROUND_FIELDS:
            if position.get(name) not in (None, []) and position[name] is not False:
                raise BadInput('this belongs to a round in progress, but "revealed" is empty', name)
        return None
    for name in ("exploring", "waiting"):
        if name not in position:
            raise BadInput(f'"revealed" shows a round in progress, which needs {shown(name)} too')
    for index, cell in enumerate(path):
        if cell in setup.tiles and not setup.tiles[cell].animals:
            cause = "this tile is face up, so the setup has to give its animals and threat"
            raise BadInput(cause, "revealed", index)
    number = get(position, "exploring", integer)
    if number not in groups:
        forbid(Refusal("costa-rica.explore.own-group", f"Group {number} explores, but is gone."))
    return Round(
        groups[number],
        path,
        tuple(setup.tiles.get(cell, UNKNOWN) for cell in path),
        get(position, "waiting", each, log.terms.seat),
        optional(position, "forced", False, boolean),
    )


def _with_listed_tiles(state: State, listed: Iterable[Tile]) -> State:
    """Return the state with the `listed` tiles written into the deal, where it has gaps.

    These tiles have left the board. Each that the deal lacks goes to an emptied cell whose tile is
    unknown, or is known only by a matching terrain.
    """
    tiles, emptied = dict(state.setup.tiles), emptied_cells(state)
    for tile in (Counter(listed) - Counter(tiles[cell] for cell in emptied)).elements():
        backs = (Tile(tile.terrain, ()), UNKNOWN)
        if places := [cell for back in backs for cell in emptied if tiles[cell] == back]:
            tiles[places[0]] = tile
    return evolve(state, setup=evolve(state.setup, tiles=tiles))
