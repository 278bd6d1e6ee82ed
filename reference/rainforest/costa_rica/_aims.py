"""Setups that make the rare cases of Costa Rica common, and the bots that they need."""

from collections.abc import Callable
from random import Random
from types import MappingProxyType

from rainforest._scenarios.plugin import Aim
from rainforest.costa_rica._bots import BOTS
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica.exploring import face_down_beside, next_tiles
from rainforest_spec.costa_rica.state import Action, Reveal, Take, Tile

TOUCANS = (Tile("highland", ("toucan", "toucan")),) * 72
SIX_SPECIES = (
    Tile("highland", ("toucan", "jaguar")),
    Tile("wetland", ("basilisk", "frog")),
    Tile("forest", ("monkey", "beetle")),
) * 24
HALF_THREATS = (Tile("forest", ("monkey",)), Tile("forest", ("monkey",), threat=True)) * 36


def _hugging(game: Game, rng: Random, dislike: Callable[[int], int]) -> Action:
    """Pass if possible, or flip the tile whose number of face-down neighbours is disliked least."""
    face_down, actions = game._state.face_down, game.legal_actions()
    flips = [action for action in actions if isinstance(action, Reveal)]
    if not flips:
        return actions[-1]
    return min(flips, key=lambda f: dislike(len(face_down_beside(f.at, face_down))) + rng.random())


def sweeper(game: Game, player: int, rng: Random) -> Action:
    """Never takes by choice, and puts off dead ends for as long as it can, to clear the board."""
    return _hugging(game, rng, lambda exits: exits or 7)


def cornerer(game: Game, player: int, rng: Random) -> Action:
    """Never takes by choice, and goes wherever there are the fewest ways on."""
    return _hugging(game, rng, lambda exits: exits)


def hoarder(game: Game, player: int, rng: Random) -> Action:
    """Sweeps the board, but takes the tiles once there are 32, or at a dead end."""
    current, first = game._state.round, game.legal_actions()[0]
    if current and isinstance(first, Take):
        is_dead_end = not next_tiles(game._state, current)
        if len(current.path) == 32 or is_dead_end:
            return first
    return sweeper(game, player, rng)


def ambusher(game: Game, player: int, rng: Random) -> Action:
    """Corners itself, and peeks so as to meet one threat early and the other at a dead end."""
    state = game._state
    flips = [action for action in game.legal_actions() if isinstance(action, Reveal)]
    is_warned = bool(state.round and any(tile.threat for tile in state.round.tiles))

    def dislike(flip: Reveal) -> tuple[bool, float]:
        exits = len(face_down_beside(flip.at, state.face_down))
        wants_threat = not is_warned or not exits
        return state.setup.tiles[flip.at].threat != wants_threat, exits + rng.random()

    return min(flips, key=dislike) if flips else game.legal_actions()[-1]


TEMPERS = MappingProxyType(
    {**BOTS, "sweeper": sweeper, "cornerer": cornerer, "hoarder": hoarder, "ambusher": ambusher}
)

_TWO_COLORS = (2, {"two_colors": True})

AIMS = (
    Aim(
        "threats",
        (
            "a second threat with nothing to keep",
            "a player skipped as leader",
            "the same leader twice",
        ),
        ("dead-ender",),
    ),
    Aim("ambushes", ("a second threat on a dead end",), ("ambusher",), HALF_THREATS),
    Aim("tight spots", ("a second threat on a dead end",), ("cornerer",), HALF_THREATS),
    Aim(
        "cut-offs",
        ("a group cut off by another", "a stolen corner", "several groups cut off at once"),
        ("spoiler",),
    ),
    Aim(
        "a bare board",
        ("the last tile taken", "a forced take at a dead end", "two sets in one pile"),
        ("sweeper",),
        SIX_SPECIES,
    ),
    Aim(
        "lost groups",
        ("a group lost at a dead end",),
        ("cornerer",),
        SIX_SPECIES,
        rulings={"dead_end": "discard"},
    ),
    Aim(
        "ties",
        ("a tie on points", "a tie broken", "more than seven of a species"),
        ("random", "hasty"),
        TOUCANS,
    ),
    Aim("dead heats", ("a shared win",), ("hasty",), TOUCANS, (2, {})),
    Aim("ties with two colours", ("a tie with two colours",), ("random",), TOUCANS, _TWO_COLORS),
    Aim(
        "threats with two colours",
        ("a forced choice of colour",),
        ("patient",),
        seating=_TWO_COLORS,
    ),
)
