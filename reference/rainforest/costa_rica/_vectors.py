"""This module reads the notation of Costa Rica's vectors."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle
from typing import Any, ClassVar

from attrs import evolve

from rainforest._scenarios.vector_parser import VectorError, VectorParser, numbers
from rainforest.costa_rica import Game, new_game
from rainforest.costa_rica._dealing import RULES
from rainforest.costa_rica._state import FIELDS
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.exploring import face_down_beside, groups_to_lead, open_offer
from rainforest_spec.costa_rica.offers import own_explorers
from rainforest_spec.costa_rica.setup import starting_space
from rainforest_spec.costa_rica.state import Action, Cell, Group, Pass, Reveal, State, Take, Tile
from rainforest_spec.costa_rica.tiles import HABITATS, SPECIES


def _paths(start: Cell, free: frozenset[Cell], length: int, home: Cell) -> Iterator[list[Cell]]:
    """Yield every path of `length` cells of `free` that begins next to `start`.

    At each step, the cells nearest to `home` are tried first.
    """
    if not length:
        yield []
        return

    def distance(cell: Cell) -> int:
        q, r = cell[0] - home[0], cell[1] - home[1]
        return q * q + q * r + r * r

    for cell in sorted(face_down_beside(start, free), key=distance):
        for rest in _paths(cell, free - {cell}, length - 1, home):
            yield [cell, *rest]


def _path_without_cut_offs(
    state: State, groups: Sequence[Group], length: int, color: int
) -> tuple[Group, list[Cell]]:
    """Return one of `groups` and a path of `length` tiles for it that cuts no group off.

    After `color` takes the path's tiles, each remaining group is still beside a face-down tile.
    Raise `VectorError` if there is no such path.
    """
    for group in groups:
        home = starting_space(group.number, state.setup.radius)
        others = [other.at for other in state.table.groups if other != group]
        for path in _paths(group.at, state.face_down, length, home):
            left = state.face_down.difference(path)
            spaces = others if group.explorers == (color,) else [*others, path[-1]]
            if all(face_down_beside(space, left) for space in spaces):
                return group, path
    raise VectorError(f"colour {color} has no path of {length} that cuts nobody off")


_CELL = r"-?\d+,-?\d+"
_STOP = rf"{_CELL}(?: [a-z+!]+)?"
_NOTHING = ("toucan!", "toucan!")
"""A round that leaves the leader with no tile."""


def _cell(text: str) -> Cell:
    """Parse a cell such as `4,-1`."""
    q, r = text.split(",")
    return int(q), int(r)


@cache
def _tile(text: str) -> Tile:
    """Parse a tile such as `frog+frog!`, where `!` marks a threat."""
    animals = tuple(text.removesuffix("!").split("+"))
    for terrain, species in HABITATS.items():
        if animals[0] in species:
            return Tile(terrain, animals, text.endswith("!"))
    raise VectorError(f"there is no tile '{text}'")


def _tile_list(text: str) -> list[str]:
    """Expand a list such as `2 toucan, frog+frog` into one entry for each tile."""
    entries = [entry.rpartition(" ") for entry in text.split(", ") if entry != "nothing"]
    return [tile for copies, _, tile in entries for _ in range(int(copies or 1))]


class CostaRicaVectorParser(VectorParser):
    """Reads a Costa Rica vector. A tile that is never named comes from a fixed shuffle."""

    phrases: ClassVar[dict[str, str]] = {
        rf"(\d) flips ({_STOP}(?: > {_STOP})*)(?: with (\d))?": "_flip_path",
        r"all pass": "_all_pass",
        r"(\d) takes from ([\d ]+)": "_take_from",
        r"finish (.+)": "_finish",
        r"groups (.+)": "_groups",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(RULES, new_game(seed=0, **options))
        self._unnamed = cycle(SPECIES)

    def deal(self) -> dict[Cell, Tile]:
        """Return the tile on each cell, with the changes that the vector has made so far."""
        return dict(self.game._state.setup.tiles)

    def actions(self, text: str) -> Iterator[Action]:
        """Yield the actions in a phrase such as `0 flips 4,0`, `1 passes` or `1 takes`."""
        if match := re.fullmatch(rf"(-?\d) flips ((?:{_CELL} ?)+?)(?: with (-?\d))?", text):
            for cell in map(_cell, match[2].split()):
                yield Reveal(int(match[1]), int(match[3] or self._group_for(cell)), cell)
        elif match := re.fullmatch(r"(-?\d) passes", text):
            yield Pass(int(match[1]))
        elif match := re.fullmatch(r"(-?\d) takes(?: with (-?\d))?", text):
            yield Take(int(match[1]), int(match[2] or match[1]))
        else:
            raise VectorError(f"cannot read '{text}'")

    def _group_for(self, cell: Cell) -> int:
        """Return the number of the group that would flip `cell`.

        That is the exploring group, or between rounds the group beside the cell. Raise
        `VectorError` if there is not exactly one.
        """
        state = self.game._state
        if state.round:
            return int(state.round.group.number)
        beside = [group.number for group in state.table.groups if cell in neighbours(group.at)]
        if len(beside) != 1:
            raise VectorError(f"say which group flips {list(cell)}")
        return int(beside[0])

    def _flip(self, player: int, group: int, cells: Sequence[Cell], tiles: Sequence[str]) -> None:
        """Put these `tiles` on these `cells` and flip each, with all passing in between."""
        for index, (cell, tile) in enumerate(zip(cells, tiles, strict=True)):
            if index:
                self._all_pass()
            state = self.game._state
            setup = evolve(state.setup, tiles={**state.setup.tiles, cell: _tile(tile)})
            self.game = Game(evolve(state, setup=setup), ())
            self.act(Reveal(player, group, cell))

    def _flip_path(self, player: str, path: str, group: str | None) -> None:
        """Flip each tile of a path such as `4,0 toucan > 3,0 frog!`."""
        stops = [stop.partition(" ") for stop in path.split(" > ")]
        cells = [_cell(at) for at, _, _ in stops]
        tiles = [tile or next(self._unnamed) for _, _, tile in stops]
        self._flip(int(player), int(group or self._group_for(cells[0])), cells, tiles)

    def _all_pass(self) -> None:
        """Play a pass for every player who has yet to decide on the open offer."""
        if not (offer := open_offer(self.game._state)):
            raise VectorError("nothing is on offer")
        for player in offer.waiting:
            self.act(Pass(player))

    def _round(self, groups: Sequence[Group], tiles: Sequence[str], color: int) -> None:
        """Play a whole round with one of these groups, in which this colour takes the tiles."""
        state = self.game._state
        group, cells = _path_without_cut_offs(state, groups, len(tiles), color)
        self._flip(state.table.leader, group.number, cells, tiles)
        while self.game._state.round:
            (player,) = self.game.to_act
            take = Take(player, color)
            self.act(take if take in self.game.legal_actions() else Pass(player))

    def _take_from(self, color: str, groups: str) -> None:
        """Play a one-tile round with each group listed in `groups`, in which `color` takes."""
        for number in numbers(groups):
            chosen = [group for group in self.game._state.table.groups if group.number == number]
            self._round(chosen, ["monkey"], int(color))

    def _finish(self, piles: str) -> None:
        """Play to the end of the game, so that each colour takes the tiles listed for it.

        `piles` has one list for each colour, separated by ` / `. A colour's tiles are spread evenly
        over its remaining explorers.
        """
        lists = [_tile_list(pile) for pile in piles.split(" / ")]
        if len(lists) != len(self.game._state.table.piles):
            raise VectorError("give one list for each colour")
        while not self.game.is_over:
            state = self.game._state
            leader = state.table.leader
            groups = groups_to_lead(state, leader)
            explorers = tuple(color for group in groups for color in group.explorers)
            own = own_explorers(leader, explorers, state.setup.players)
            color = max(own, key=own.count)
            share = -(-len(lists[color]) // own.count(color))
            tiles, lists[color] = lists[color][:share], lists[color][share:]
            self._round([g for g in groups if color in g.explorers], tiles or _NOTHING, color)
        if any(lists):
            raise VectorError(f"the game ended before these were taken: {lists}")

    def _groups(self, changes: str) -> None:
        """Record the groups that the test game expects: the present groups with these changes.

        `changes` is text such as `0 on 3,0 with 1 2 / 4 gone`, which gives a group's cell and
        explorers, or removes the group.
        """
        field = FIELDS["groups"]
        groups = field.of(self.game)
        for change in changes.split(" / "):
            if match := re.fullmatch(rf"(\d) on ({_CELL}) with ([\d ]+)", change):
                number = int(match[1])
                groups[number] = Group(number, _cell(match[2]), tuple(numbers(match[3])))
            else:
                groups.pop(int(change.removesuffix(" gone")), None)
        self.expected["groups"] = field.write(groups)
