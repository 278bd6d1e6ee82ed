"""Costa Rica's actions and observations as numbers, for the adapters."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import ClassVar

from rainforest._engine.encoding import Encoding, Entry
from rainforest._engine.game import AnyGame
from rainforest.costa_rica._components import stand_in
from rainforest.costa_rica._dealing import new_game
from rainforest.costa_rica._game import Game, Rulings, View
from rainforest.costa_rica._resampling import resample
from rainforest_spec.clause import Event
from rainforest_spec.costa_rica.board import RADIUS, board_cells
from rainforest_spec.costa_rica.setup import deal
from rainforest_spec.costa_rica.state import Pass, Reveal, Take, Tile
from rainforest_spec.costa_rica.tiles import HABITATS, SPECIES
from rainforest_spec.costa_rica.two_colors import owner

_CELLS = {cell: number for number, cell in enumerate(board_cells(RADIUS))}
_TERRAINS = list(HABITATS)
_FRONTS = [
    (animals, threat)
    for species in HABITATS.values()
    for size in (1, 2)
    for animals in combinations_with_replacement(species, size)
    for threat in (False, True)
]


def _front(tile: Tile) -> int:
    """Return the index of a tile's animals and threat among all the possible fronts."""
    return _FRONTS.index((tuple(sorted(tile.animals, key=SPECIES.index)), tile.threat))


class CostaRicaEncoding(Encoding):
    """This encoding numbers the flips by group and cell, then the pass, then each colour's take."""

    name = "costa-rica"
    new_game = staticmethod(new_game)
    resample = staticmethod(resample)
    simultaneous = False
    always_won = True
    components: Sequence[Tile]
    own_parameters: ClassVar = {"first": 0, "two_colors": False}

    def __init__(
        self,
        *,
        players: int = 2,
        first: int = 0,
        two_colors: bool = False,
        rulings: Rulings | None = None,
        components: Sequence[Tile] | None = None,
    ) -> None:
        self.options = {
            "players": players,
            "first": first,
            "two_colors": two_colors,
            "rulings": dict(rulings or {}),
        }
        self.components = stand_in() if components is None else tuple(components)
        self.pieces = self.components
        view = self.shuffled(0).view(0)
        groups, colors, cells = len(view.groups), len(view.piles), len(_CELLS)
        super().__init__(
            [
                [Reveal(seat, group, cell) for group in range(groups) for cell in _CELLS]
                + [Pass(seat)]
                + [Take(seat, color) for color in range(colors) if owner(color, players) == seat]
                for seat in range(players)
            ]
        )
        self.deal_size = cells
        # A tile brings one flip, an offer to each player, and perhaps a choice of colour.
        self.max_turns = cells * (players + 2)
        self.shapes = {
            "player": (players,),
            "leader": (players,),
            "waiting": (players,),
            "forced": (1,),
            "exploring": (groups,),
            "terrain": (cells, len(_TERRAINS)),
            "path": (cells,),
            "group_at": (groups, cells + 1),
            "explorers": (groups, colors),
            "revealed": (len(_FRONTS),),
            "piles": (colors, len(_FRONTS)),
            "discarded": (len(_FRONTS),),
        }

    def dealt(self, pieces: Sequence[Tile]) -> Game:
        return new_game(deal=deal(pieces, RADIUS), components=self.components, **self.options)

    def deal_of(self, game: AnyGame) -> list[Tile]:
        return [game._state.setup.tiles[cell] for cell in _CELLS]

    def entries(self, view: View, shown: Sequence[Event]) -> Iterator[Entry]:
        if view.player is not None:
            yield "player", (view.player,), 1
        yield "forced", (0,), view.forced
        if view.leader is not None:
            yield "leader", (view.leader,), 1
        if view.exploring is not None:
            yield "exploring", (view.exploring,), 1
        for place, seat in enumerate(view.waiting, 1):
            yield "waiting", (seat,), place
        for cell, terrain in view.face_down:
            yield "terrain", (_CELLS[cell], _TERRAINS.index(terrain)), 1
        for place, (cell, tile) in enumerate(view.revealed, 1):
            yield "path", (_CELLS[cell],), place
            yield "revealed", (_front(tile),), 1
        for group in view.groups:
            yield "group_at", (group.number, _CELLS.get(group.at, len(_CELLS))), 1
            for color in group.explorers:
                yield "explorers", (group.number, color), 1
        for color, pile in enumerate(view.piles):
            for tile in pile:
                yield "piles", (color, _front(tile)), 1
        for tile in view.discarded:
            yield "discarded", (_front(tile),), 1
