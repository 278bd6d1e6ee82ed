"""Games that are played to make rare things happen together, and often to end in a close finish."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from attrs import evolve

from rainforest.costa_rica._aims import TEMPERS
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.scoring import SCORE_CAP, herds, pile_points
from rainforest_spec.costa_rica.setup import colors_in_play, start
from rainforest_spec.costa_rica.state import Cell, Setup, Tile
from rainforest_spec.costa_rica.tiles import HABITATS
from rainforest_spec.costa_rica.two_colors import owner

_CLOSE_FINISH_SHARE = 0.7
_HANDS_TRIED = 24
_FACES = [
    Tile(terrain, animals)
    for terrain, (common, rare) in HABITATS.items()
    for animals in [(common,), (rare,), (common,) * 2, (rare,) * 2, (common, rare), (rare, common)]
]

Hand = dict[Cell, Tile]
"""New fronts for the tiles that one player has taken."""


def _played(first: Game, rng: Random) -> list[Game]:
    """Each round has one temper for the flips, and one for the offers."""
    tempers = rng.sample(list(TEMPERS.values()), rng.randint(1, 3))
    if rng.random() < 0.5:
        tempers += [TEMPERS["hasty"]] * 4  # Short games leave room for more of them.
    games = [first]
    while not (game := games[-1]).is_over:
        current = game._state.round
        if not current:
            flipping, deciding = rng.choices(tempers, k=2)
        temper = deciding if current and current.waiting else flipping
        games.append(game.apply(temper(game, game.to_act[0], rng)))
    return games


def _cells_kept(games: Sequence[Game]) -> list[list[Cell]]:
    """By colour, where the tiles of its pile lay."""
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


def _hands(setup: Setup, piles: Sequence[Sequence[Cell]], rng: Random) -> dict[int, Hand]:
    """Some ways to repaint one player's piles, by the points that they would give."""
    hands, cells = {}, [at for pile in piles for at in pile]
    for _ in range(_HANDS_TRIED):
        faces = rng.choices(rng.sample(_FACES, rng.randint(1, 6)), k=len(cells))
        hand = dict(zip(cells, faces, strict=True))
        counts = herds([tuple(map(hand.__getitem__, pile)) for pile in piles])
        hands[sum(pile_points(each, setup.rulings[SCORE_CAP.name]) for each in counts)] = hand
    return hands


def _levelled(games: Sequence[Game], rng: Random) -> Setup:
    """The deal with other animals, so that many players end level or a point behind."""
    setup, kept = games[0]._state.setup, _cells_kept(games)
    choices = [
        _hands(setup, [p for c, p in enumerate(kept) if owner(c, setup.players) == seat], rng)
        for seat in range(setup.players)
    ]
    floor = max(map(min, choices))
    reached = Counter(points for hands in choices for points in hands if points >= floor)
    top = max(reached, key=lambda points: reached[points] + 1.5 * rng.random())
    tiles = dict(setup.tiles)
    for hands in choices:
        aim = top - (rng.random() < 0.2)
        hand = hands[max((points for points in hands if points <= aim), default=min(hands))]
        tiles |= {at: Tile(new.terrain, new.animals, tiles[at].threat) for at, new in hand.items()}
    return evolve(setup, tiles=tiles)


def improvise(first: Game, rng: Random, may_repaint: bool) -> list[Game]:
    """Every position of a game. No move depends on an animal, so those can be chosen last."""
    games = _played(first, rng)
    if not may_repaint or rng.random() >= _CLOSE_FINISH_SHARE:
        return games
    repainted = [Game(*start(_levelled(games, rng)))]
    for action in games[-1].actions:
        repainted.append(repainted[-1].apply(action))
    return repainted
