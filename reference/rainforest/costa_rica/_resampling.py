"""Dealing the unseen tiles of a game afresh, for bots that search."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import comb, perm
from operator import add, le, sub
from random import Random
from typing import NamedTuple, SupportsIndex

from attrs import evolve

from rainforest._engine.arguments import seeded
from rainforest._engine.game import Origin, check_view
from rainforest._engine.rulings import chosen_readings
from rainforest._io.errors import BadInput, IllegalSetup, forbid
from rainforest.costa_rica._dealing import checked_components
from rainforest.costa_rica._formats import UNKNOWN, piles_are_tiles
from rainforest.costa_rica._game import Game, PartlyKnownGame, View
from rainforest_spec.costa_rica import RULINGS
from rainforest_spec.costa_rica.board import RADIUS, board_cells
from rainforest_spec.costa_rica.positions import can_be_discarded, emptied_cells, position_refusal
from rainforest_spec.costa_rica.refusals import seating_refusal, tile_refusal
from rainforest_spec.costa_rica.state import Cell, Pile, Round, Setup, State, Table, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.wording import quoted


def resample(
    game: Game | View,
    player: SupportsIndex | None,
    *,
    seed: SupportsIndex | None = None,
    components: Sequence[Tile] | None = None,
) -> Game:
    """Return a game that looks the same to this player, with the unseen tiles dealt afresh.

    The flipped tiles and the terrains of the others stay. The face-down tiles come from the rest of
    the box, which includes the 11 spares. Every deal that fits is equally likely, and the result
    depends on nothing that is hidden.

    Args:
        game: A game or a view. The result keeps a game's history. From a view, it has no history.
        player: The seat whose knowledge to keep. In Costa Rica all players know the same.
        seed: A number that makes the deal repeatable.
        components: The 72 tiles of the box, if the game or the view does not know them.

    Raises:
        IllegalSetup: If the box is not known, or what has been seen cannot come from the box.
        BadInput: If a view contradicts itself.
    """
    known, box = _game_and_components(game, components)
    if player is not None:
        known._seat(player)
    state, start, rng = known._state, known._origin.state, seeded(seed)
    tiles, unseen = dict(state.setup.tiles), _unseen(state, box)
    backs = {cell: tiles[cell].terrain for cell in sorted(state.face_down)}
    emptied = (cell for cell in tiles if cell not in backs and not tiles[cell].animals)
    if gone := {cell: tiles[cell].terrain for cell in sorted(emptied)}:
        drawn = _gone_tiles(start, unseen, tuple(backs.values())).draw(rng)
        unseen = tuple((Counter(unseen) - Counter(drawn)).elements())
        tiles |= _dealt(gone, drawn, rng)
    tiles |= _dealt(backs, unseen, rng)

    setup = evolve(state.setup, tiles={at: tiles[at] for at in board_cells(state.setup.radius)})
    origin = evolve(known._origin, state=evolve(start, setup=setup), components=box)
    return Game(evolve(state, setup=setup), known.events, origin, known.actions)


def unseen_tiles(
    game: Game | View, *, components: Sequence[Tile] | None = None
) -> tuple[Tile, ...]:
    """Return the tiles of the box that nobody has seen: the face-down tiles and the 11 spares.

    A face-down tile is equally likely to be any unseen tile of its terrain. The result is sorted,
    so its order says nothing about the deal. If a position only counts its animals, the tiles
    behind those counts are among the unseen. List its `piles` and `discards` for exact odds.

    Args:
        game: A game or a view.
        components: The 72 tiles of the box, if the game or the view does not know them.

    Raises:
        IllegalSetup: If the box is not known, or what has been seen cannot come from the box.
        BadInput: If a view contradicts itself.
    """
    known, box = _game_and_components(game, components)
    return _unseen(known._state, box)


def _game_and_components(game: Game | View, given: Sequence[Tile] | None) -> tuple[Game, Pile]:
    """Return (game, all 72 tiles of its box), after converting a view to a game.

    The tiles are `given`, or else those that the game or view stores. If there are neither,
    `IllegalSetup` is raised.
    """
    if isinstance(game, View):
        remembered = game.components
        game = _game_shown_by(game)
    elif isinstance(game, Game):
        remembered = game._origin.components
    else:
        hint = "; read a view's JSON with view_from_json" if isinstance(game, Mapping) else ""
        raise TypeError(f"expected a game or a view of Costa Rica, not {quoted(game)}{hint}")
    if given is not None:
        return game, checked_components(given)
    if remembered is None:
        raise IllegalSetup(
            "costa-rica.setup.deal",
            "This game does not say which 72 tiles it was dealt from. Pass them as components=, "
            "or pass components=costa_rica.stand_in() if they were the stand-in tiles.",
        )
    return game, remembered


@lru_cache(maxsize=16)  # A search asks for many deals of one view in a row.
def _game_shown_by(view: View) -> Game:
    """Build a game at the position that a view shows, with blank fronts on the face-down tiles."""
    revealed, groups = dict(view.revealed), {group.number: group for group in view.groups}
    backs = {cell: Tile(terrain, ()) for cell, terrain in view.face_down}
    tiles = dict.fromkeys(board_cells(RADIUS), UNKNOWN)
    emptied = [cell for cell in tiles if cell not in backs and cell not in revealed]
    taken = [tile for pile in view.piles for tile in pile]
    # If a position only counted its animals, its piles have one made-up tile for each animal.
    counted = len(taken) + len(view.discarded) != len(emptied) or UNKNOWN in view.discarded
    gone = [tile for tile in view.discarded if tile.animals] + ([] if counted else taken)
    for tile in (*revealed.values(), *taken, *gone):
        forbid(tile_refusal(tile))
    shown = backs | revealed | dict(zip(emptied, gone, strict=False))
    tiles = {cell: shown.get(cell, UNKNOWN) for cell in tiles}

    setup = Setup(
        view.players, 0, view.two_colors, chosen_readings(view.rulings, RULINGS), tiles, RADIUS
    )
    forbid(seating_refusal(setup))
    current = None
    if revealed:
        if view.exploring not in groups:
            raise BadInput(f"group {view.exploring} is not on the board", "exploring")
        path, flipped = tuple(revealed), tuple(revealed.values())
        current = Round(groups[view.exploring], path, flipped, view.waiting, view.forced)
    table = Table(view.groups, view.piles, view.discarded, view.leader)
    state = State(setup, frozenset(backs), table, current)
    forbid(position_refusal(state, counted))
    game = PartlyKnownGame._starting_at(Origin(state, (), is_position=True))
    check_view(game, view, view.player)
    return game


@lru_cache(maxsize=16)
def _unseen(state: State, components: Pile) -> Pile:
    """Return the components without the tiles whose fronts have been shown."""
    left = Counter(components)
    for cell, tile in state.setup.tiles.items():
        if tile.animals and cell not in state.face_down:
            if not (copies := left[tile]):
                raise _none_left(cell, tile)
            left[tile] = copies - 1
    return tuple(left.elements())


def _dealt(terrains: Mapping[Cell, str], pool: Sequence[Tile], rng: Random) -> dict[Cell, Tile]:
    """Deal each cell a random tile of its terrain from `pool`, without replacement.

    Return the tiles by cell, or raise `IllegalSetup` if the pool runs out of a terrain.
    """
    shuffled, by_terrain = list(pool), defaultdict(list)
    rng.shuffle(shuffled)
    for tile in shuffled:
        by_terrain[tile.terrain].append(tile)
    tiles, blank = {}, []
    for cell, terrain in terrains.items():
        if by_terrain[terrain]:
            tiles[cell] = by_terrain[terrain].pop()
        elif terrain == UNKNOWN.terrain:
            blank.append(cell)
        else:
            raise _none_left(cell, terrain)
    # A log may not even give a tile's terrain. Such cells draw from what the others have left.
    rest = [tile for alike in by_terrain.values() for tile in alike]
    return tiles | dict(zip(blank, rng.sample(rest, len(blank)), strict=True))


def _none_left(cell: Cell, what: Tile | str) -> IllegalSetup:
    """Build the error that says the box has no tile left to match `what` for this cell."""
    reason = f"These components have no {what} tile left for {list(cell)}."
    return IllegalSetup("costa-rica.setup.deal", reason)


# The rest of this file serves positions that count their animals and do not list their piles.
# For those, `resample` first draws the tiles that have left the board.

_Sum = tuple[int, ...]


class _Option(NamedTuple):
    """One choice: what it adds to a sum, in how many ways, and which unseen tiles it uses."""

    adds: _Sum
    ways: int
    tiles: Pile = ()


class _Sums:
    """This table counts the ways to take one option from each step, for each sum up to a limit."""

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
        """Return a random option from each step's list, such that the options add up to `total`.

        Each option is weighted by the number of ways that it stands for.
        """
        chosen = []
        for options, before in reversed(list(zip(self._steps, self._counts, strict=False))):
            weights = [each.ways * before[tuple(map(sub, total, each.adds))] for each in options]
            chosen += rng.choices(options, weights)
            total = tuple(map(sub, total, chosen[-1].adds))
        return chosen[::-1]


def _ways_to_leave_board(tile: Tile, copies: int, is_gone: bool, setup: Setup) -> Iterator[_Option]:
    """Yield each way in which some copies of a tile can have been taken or discarded.

    An option adds four counts: common animals taken, rare animals taken, tiles gone, and tiles
    discarded. If `is_gone`, all the copies are known to have left the board.
    """
    for gone in [copies] if is_gone else range(copies + 1):
        for lost in range(gone + 1) if can_be_discarded(tile, setup) else [0]:
            kept = [(gone - lost) * tile.animals.count(name) for name in HABITATS[tile.terrain]]
            ways = comb(copies, gone) * comb(gone, lost)
            yield _Option((*kept, gone, lost), ways, () if is_gone else (tile,) * gone)


class _GoneTiles:
    """These are all the sets of tiles that can have left the board, given a position's counts."""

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
            steps = [
                list(_ways_to_leave_board(tile, n, True, state.setup)) for tile, n in known.items()
            ]
            steps += [
                list(_ways_to_leave_board(tile, n, False, state.setup)) for tile, n in pool.items()
            ]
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
        """Return a random choice of the unseen tiles that were taken or discarded.

        The choice fits the position's counts of animals, discards and terrains. If no choice does,
        `IllegalSetup` is raised.
        """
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


_gone_tiles = lru_cache(maxsize=8)(_GoneTiles)
