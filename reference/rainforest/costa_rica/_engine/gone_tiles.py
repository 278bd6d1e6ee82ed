"""Drawing the tiles that had left the board before a position which only counts their animals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb, perm
from operator import add, le, sub
from random import Random
from typing import NamedTuple

from rainforest._core.errors import IllegalSetup
from rainforest.costa_rica._engine.formats import piles_are_tiles
from rainforest_spec.costa_rica.positions import can_be_discarded, emptied_cells
from rainforest_spec.costa_rica.state import Pile, Setup, State, Tile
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
