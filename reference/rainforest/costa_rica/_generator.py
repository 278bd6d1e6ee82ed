"""This module makes up games of Costa Rica, with special bots and unusual sets of tiles."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import combinations_with_replacement, cycle, islice
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING

from attrs import evolve

from rainforest._scenarios.plugin import GameGenerator
from rainforest.costa_rica._bots import BOTS
from rainforest.costa_rica._components import stand_in
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.exploring import face_down_beside, next_tiles
from rainforest_spec.costa_rica.scoring import SCORE_CAP, herds, pile_points
from rainforest_spec.costa_rica.setup import colors_in_play, start
from rainforest_spec.costa_rica.state import Action, Cell, Reveal, Setup, Take, Tile
from rainforest_spec.costa_rica.tiles import HABITATS, TILES_IN_BOX
from rainforest_spec.costa_rica.two_colors import owner

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def _pass_or_flip(game: Game, rng: Random, dislike: Callable[[int], int]) -> Action:
    """Return the best flip if a flip is due, and otherwise a pass, or a take if that is forced.

    `dislike` maps a tile's number of face-down neighbours to a cost, and the lowest cost is best.
    """
    face_down, actions = game._state.face_down, game.legal_actions()
    flips = [action for action in actions if isinstance(action, Reveal)]
    if not flips:
        return actions[-1]
    return min(flips, key=lambda f: dislike(len(face_down_beside(f.at, face_down))) + rng.random())


def sweeper(game: Game, player: int, rng: Random) -> Action:
    """Return the action of a bot that never takes by choice, and avoids dead ends while it can."""
    return _pass_or_flip(game, rng, lambda exits: exits or 7)


def cornerer(game: Game, player: int, rng: Random) -> Action:
    """Return the action of a bot that never takes by choice, and flips towards dead ends."""
    return _pass_or_flip(game, rng, lambda exits: exits)


def hoarder(game: Game, player: int, rng: Random) -> Action:
    """Return a bot's action: pass to make a long path, and take at 32 tiles or at a dead end."""
    current, first = game._state.round, game.legal_actions()[0]
    if current and isinstance(first, Take):
        is_dead_end = not next_tiles(game._state, current)
        if len(current.path) == 32 or is_dead_end:
            return first
    return sweeper(game, player, rng)


def ambusher(game: Game, player: int, rng: Random) -> Action:
    """Return the action of a bot that peeks at tiles to hit a second threat at a dead end."""
    state = game._state
    flips = [action for action in game.legal_actions() if isinstance(action, Reveal)]
    is_warned = bool(state.round and any(tile.threat for tile in state.round.tiles))

    def dislike(flip: Reveal) -> tuple[bool, float]:
        exits = len(face_down_beside(flip.at, state.face_down))
        wants_threat = not is_warned or not exits
        return state.setup.tiles[flip.at].threat != wants_threat, exits + rng.random()

    return min(flips, key=dislike) if flips else game.legal_actions()[-1]


_BOTS = MappingProxyType(
    {**BOTS, "sweeper": sweeper, "cornerer": cornerer, "hoarder": hoarder, "ambusher": ambusher}
)


_CLOSE_FINISH_SHARE = 0.7
_NEW_FRONTS_TRIED = 24
_FRONTS = [
    Tile(terrain, animals)
    for terrain, (common, rare) in HABITATS.items()
    for animals in [(common,), (rare,), (common,) * 2, (rare,) * 2, (common, rare), (rare, common)]
]

_NewFronts = dict[Cell, Tile]
"""New fronts for the tiles that one player has taken."""


def _play_with_changing_bots(first: Game, rng: Random) -> list[Game]:
    """Play from `first` to the end with random bots for each round, and return every position."""
    bots = rng.sample(list(_BOTS.values()), rng.randint(1, 3))
    if rng.random() < 0.5:
        bots += [_BOTS["hasty"]] * 4  # Short games leave room for more of them.
    games = [first]
    while not (game := games[-1]).is_over:
        current = game._state.round
        if not current:
            flipping, deciding = rng.choices(bots, k=2)
        bot = deciding if current and current.waiting else flipping
        games.append(game.apply(bot(game, game.to_act[0], rng)))
    return games


def _cells_kept(games: Sequence[Game]) -> list[list[Cell]]:
    """Return, for each colour, the cells on which the tiles of its final pile were dealt."""
    setup = games[0]._state.setup
    cells: list[list[Cell]] = [[] for _ in colors_in_play(setup)]
    for event in (event for game in games for event in game.events):
        if isinstance(event, events.Flipped):
            path = event._round.path
        elif isinstance(event, events.Taken):
            cells[event.color] += [
                at for at in path if not (event.discarded and setup.tiles[at].threat)
            ]
    return cells


def _new_fronts_by_points(
    setup: Setup, piles: Sequence[Sequence[Cell]], rng: Random
) -> dict[int, _NewFronts]:
    """Return random replacements for the tiles of one player's piles, keyed by their score.

    Each pile is given as the cells on which its tiles were dealt, and each replacement maps those
    cells to new tiles.
    """
    by_points, cells = {}, [at for pile in piles for at in pile]
    for _ in range(_NEW_FRONTS_TRIED):
        fronts = rng.choices(rng.sample(_FRONTS, rng.randint(1, 6)), k=len(cells))
        new_fronts = dict(zip(cells, fronts, strict=True))
        counts = herds([tuple(map(new_fronts.__getitem__, pile)) for pile in piles])
        by_points[sum(pile_points(each, setup.rulings[SCORE_CAP.name]) for each in counts)] = (
            new_fronts
        )
    return by_points


def _deal_for_close_finish(games: Sequence[Game], rng: Random) -> Setup:
    """Return a played game's setup with the animals changed, so that its moves give a close finish.

    `games` holds every position of that game. Many players end level or one point behind.
    """
    setup, kept = games[0]._state.setup, _cells_kept(games)
    choices = [
        _new_fronts_by_points(
            setup, [p for c, p in enumerate(kept) if owner(c, setup.players) == seat], rng
        )
        for seat in range(setup.players)
    ]
    floor = max(map(min, choices))
    reached = Counter(points for by_points in choices for points in by_points if points >= floor)
    top = max(reached, key=lambda points: reached[points] + 1.5 * rng.random())
    tiles = dict(setup.tiles)
    for by_points in choices:
        wanted = top - (rng.random() < 0.2)
        new_fronts = by_points[
            max((points for points in by_points if points <= wanted), default=min(by_points))
        ]
        tiles |= {
            at: Tile(new.terrain, new.animals, tiles[at].threat) for at, new in new_fronts.items()
        }
    return evolve(setup, tiles=tiles)


def play_varied(first: Game, rng: Random, may_change_deal: bool) -> list[Game]:
    """Return every position of a game in which rare cases are likely to happen together.

    No move depends on an animal. So, if the deal may be changed, the animals are often chosen after
    the game has been played, to make the finish close.
    """
    games = _play_with_changing_bots(first, rng)
    if not may_change_deal or rng.random() >= _CLOSE_FINISH_SHARE:
        return games
    replayed = [Game(*start(_deal_for_close_finish(games, rng)))]
    for action in games[-1].actions:
        replayed.append(replayed[-1].apply(action))
    return replayed


def lopsided_tiles(rng: Random, features: Collection[str]) -> tuple[Tile, ...]:
    """Return 72 random tiles with an uneven mix, which makes extreme scores and ties common.

    `features` is ignored. It is part of the interface that both games share.
    """
    threats, pairs = rng.choice((0, 0.1, 0.4, 0.9)), rng.choice((0, 0.3, 1))
    terrains = rng.sample(list(HABITATS), rng.choice((1, 3, 3)))
    return tuple(
        Tile(
            terrain,
            tuple(rng.choices(HABITATS[terrain], k=1 + (rng.random() < pairs))),
            rng.random() < threats,
        )
        for terrain in rng.choices(terrains, k=TILES_IN_BOX)
    )


def tiles_strategy() -> "SearchStrategy[tuple[Tile, ...]]":
    """Return a Hypothesis strategy for 72 tiles: our default set, or a few kinds repeated."""
    from hypothesis import strategies as st  # Hypothesis is slow to import.

    safe = [
        Tile(terrain, animals)
        for terrain, species in HABITATS.items()
        for size in (1, 2)
        for animals in combinations_with_replacement(species, size)
    ]
    threats = [evolve(tile, threat=True) for tile in safe]
    # With a single kind of tile, the cap on scores makes ties common.
    kinds = st.one_of(
        st.lists(st.sampled_from(safe), min_size=1, max_size=1),
        st.lists(st.sampled_from(safe), min_size=2, max_size=12),
        st.lists(st.sampled_from(safe + threats), min_size=1, max_size=12),
    )
    return st.just(stand_in()) | kinds.map(lambda some: tuple(islice(cycle(some), TILES_IN_BOX)))


def _random_first_player(players: int, rng: Random) -> Mapping[str, object]:
    """Return the argument of `new_game` that makes a random seat play first."""
    return {"first": rng.randrange(players)}


_TOUCANS = (Tile("highland", ("toucan", "toucan")),) * TILES_IN_BOX
_SIX_SPECIES = (
    Tile("highland", ("toucan", "jaguar")),
    Tile("wetland", ("basilisk", "frog")),
    Tile("forest", ("monkey", "beetle")),
) * 24
_TWO_SPECIES = [Tile("highland", (name,) * n) for name in ("toucan", "jaguar") for n in (1, 2)]
_MONKEY, _THREAT = Tile("forest", ("monkey",)), Tile("forest", ("monkey",), threat=True)

NAMED_COMPONENTS = {
    "toucans": _TOUCANS,
    "two species": tuple(_TWO_SPECIES) * 18,
    "six species": _SIX_SPECIES,
    "six species, mostly toucans": _SIX_SPECIES[:33] + _TOUCANS[:39],
    "six species, some threats": _SIX_SPECIES[:54] + (_THREAT,) * 18,
    "six species, half threats": tuple(
        evolve(tile, threat=number % 2 == 0) for number, tile in enumerate(_SIX_SPECIES)
    ),
    "half threats": (_MONKEY, _THREAT) * 36,
    "all threats": (Tile("wetland", ("frog",), threat=True),) * TILES_IN_BOX,
}
"""The sets of tiles that `scenarios.toml` can name."""

GENERATOR = GameGenerator(_BOTS, play_varied, lopsided_tiles, tiles_strategy, _random_first_player)
