"""Dealing the unseen tiles of a game again, for bots that search."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import comb, perm
from operator import add, le, sub
from random import Random
from typing import NamedTuple, SupportsIndex

from attrs import evolve

from rainforest._engine.arguments import seeded
from rainforest._io.errors import IllegalSetup
from rainforest.costa_rica._dealing import box_of, none_left, unseen_in
from rainforest.costa_rica._formats import UNKNOWN, piles_are_tiles
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica.board import board_cells
from rainforest_spec.costa_rica.positions import can_be_discarded, emptied_cells
from rainforest_spec.costa_rica.state import Cell, Pile, Setup, State, Tile
from rainforest_spec.costa_rica.tiles import HABITATS

_Sum = tuple[int, ...]


class _Option(NamedTuple):
    """What a choice adds to a sum, in how many ways, and the unseen tiles that it uses."""

    adds: _Sum
    ways: int
    tiles: Pile = ()


class _Sums:
    """The ways to take one option from each step, counted for every sum up to a limit."""

    def __init__(self, steps: Sequence[Sequence[_Option]], limit: _Sum) -> None:
        self._steps = steps
        self._counts = [Counter({tuple(0 for _ in limit): 1})]
        for options in steps:
            counts: Counter[_Sum] = Counter()
            for so_far, ways in self._counts[-1].items():
                for option in options:
                    total = tuple(map(add, so_far, option.adds))
                    if all(map(le, total, limit)):
                        counts[total] += ways * option.ways
            self._counts.append(counts)
        self.ways = self._counts[-1]

    def draw(self, total: _Sum, rng: Random) -> list[_Option]:
        """An option for each step, with this sum. Every way is as likely as the next."""
        chosen = []
        for options, before in reversed(list(zip(self._steps, self._counts, strict=False))):
            weights = [each.ways * before[tuple(map(sub, total, each.adds))] for each in options]
            chosen += rng.choices(options, weights)
            total = tuple(map(sub, total, chosen[-1].adds))
        return chosen[::-1]


def _fates(tile: Tile, copies: int, is_gone: bool, setup: Setup) -> Iterator[_Option]:
    """How many copies are kept and lost, as: common kept, rare kept, tiles gone, tiles lost."""
    for gone in [copies] if is_gone else range(copies + 1):
        for lost in range(gone + 1) if can_be_discarded(tile, setup) else [0]:
            kept = [(gone - lost) * tile.animals.count(name) for name in HABITATS[tile.terrain]]
            ways = comb(copies, gone) * comb(gone, lost)
            yield _Option((*kept, gone, lost), ways, () if is_gone else (tile,) * gone)


class _GoneTiles:
    """All the sets of tiles that fit a position's counts, and leave enough for the board."""

    def __init__(self, state: State, unseen: Pile, backs: tuple[str, ...]) -> None:
        table = state.table
        gone = Counter(state.setup.tiles[cell] for cell in emptied_cells(state))
        taken = [tile for pile in table.piles for tile in pile]
        if piles_are_tiles(state):
            gone, taken = gone - Counter(taken), []
        listed = Counter(tile for tile in table.discarded if tile.animals)
        gone -= listed
        held = Counter(animal for tile in taken for animal in tile.animals)
        self._total = (gone.total(), len(table.discarded) - listed.total())

        self._terrains: list[tuple[_Sums, _Sum]] = []
        shares = []
        for terrain, species in HABITATS.items():
            known = Counter(t for t in gone.elements() if t.terrain == terrain and t.animals)
            pool = Counter(tile for tile in unseen if tile.terrain == terrain)
            steps = [list(_fates(tile, n, True, state.setup)) for tile, n in known.items()]
            steps += [list(_fates(tile, n, False, state.setup)) for tile, n in pool.items()]
            animals = tuple(held[name] for name in species)
            sums = _Sums(steps, (*animals, *self._total))
            self._terrains.append((sums, animals))
            options = []
            for (common, rare, count, lost), ways in sums.ways.items():
                drawn = count - known.total()
                # Each cell whose terrain is known needs a tile of it, drawn or left over.
                ways *= perm(drawn, gone[Tile(terrain, ())])
                ways *= perm(pool.total() - drawn, backs.count(terrain))
                if ways and (common, rare) == animals:
                    options.append(_Option((count, lost), ways))
            shares.append(options)
        self._shares = _Sums(shares, self._total)

    def draw(self, rng: Random) -> list[Tile]:
        if not self._shares.ways[self._total]:
            raise IllegalSetup(
                "costa-rica.setup.deal",
                "No tiles of the box add up to this position's animals, discards and terrains. "
                "Check its counts, or give the game's own tiles as components.",
            )
        shares = self._shares.draw(self._total, rng)
        return [
            tile
            for (sums, animals), share in zip(self._terrains, shares, strict=True)
            for option in sums.draw((*animals, *share.adds), rng)
            for tile in option.tiles
        ]


# A search asks for many deals of one position in a row.
_gone_tiles = lru_cache(maxsize=8)(_GoneTiles)


def draw_gone(position: State, unseen: Pile, backs: tuple[str, ...], rng: Random) -> list[Tile]:
    """Unseen tiles for the emptied cells with no known front, sparing enough for these `backs`."""
    return _gone_tiles(position, unseen, backs).draw(rng)


def _dealt(backs: Mapping[Cell, str], pool: list[Tile], rng: Random) -> dict[Cell, Tile]:
    """A tile of the right terrain for each cell, taken from the pool."""
    rng.shuffle(pool)
    tiles = {}
    for cell, terrain in backs.items():
        if terrain != UNKNOWN.terrain:
            found = next((at for at, tile in enumerate(pool) if tile.terrain == terrain), None)
            if found is None:
                raise none_left(cell, terrain)
            tiles[cell] = pool.pop(found)
    # A log may not even give a tile's terrain. Such cells draw from what the others have left.
    blank = [cell for cell in backs if cell not in tiles]
    return tiles | dict(zip(blank, rng.sample(pool, len(blank)), strict=True))


def resample(
    game: Game,
    player: SupportsIndex | None,
    *,
    seed: SupportsIndex | None = None,
    components: Sequence[Tile] | None = None,
) -> Game:
    """A game that this player cannot tell from the given one, with the unseen tiles dealt afresh.

    Flipped tiles and the terrains of the others stay. The face-down tiles come from the rest of the
    box, the 11 spares included, and every deal that fits is as likely as the next. The result has
    the same history, and depends on nothing that is hidden.

    Args:
        game: The game as it stands.
        player: Whose knowledge to keep. In Costa Rica all players know the same.
        seed: Makes the deal repeatable.
        components: The 72 tiles of the box. A shuffled game remembers its own. One from a `deal` or
            a record does not, and gets the stand-in if its deal fits that.

    Raises:
        IllegalSetup: If the game cannot have come from the box.
    """
    box, rng = box_of(game, components), seeded(seed)
    backs, unseen = dict(game.view(player).face_down), unseen_in(box, game)
    start, tiles = game._origin.state, dict(game._state.setup.tiles)
    if lost := {at: tiles[at].terrain for at in emptied_cells(start) if not tiles[at].animals}:
        gone = draw_gone(start, tuple(unseen), tuple(backs.values()), rng)
        for tile in gone:
            unseen.remove(tile)
        tiles |= _dealt(lost, gone, rng)
    tiles |= _dealt(backs, unseen, rng)

    setup = evolve(start.setup, tiles={at: tiles[at] for at in board_cells(start.setup.radius)})
    origin = evolve(game._origin, state=evolve(start, setup=setup), box=box)
    return Game(evolve(game._state, setup=setup), game.events, origin, game._trail)
