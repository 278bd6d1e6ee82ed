"""Costa Rica's bots, whose styles of play reach situations that random play seldom does.

No bot looks at the front of a face-down tile.
"""

from collections.abc import Callable, Mapping
from random import Random
from types import MappingProxyType

from rainforest._engine.bots import bot
from rainforest._engine.terms import distance
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica.board import neighbours
from rainforest_spec.costa_rica.exploring import face_down_beside
from rainforest_spec.costa_rica.state import Action, Pass, Reveal, State, Take


def _act(
    game: Game,
    rng: Random,
    take_chance: Callable[[State], float],
    dislike: Callable[[State, Reveal], float] = lambda state, flip: 0,
) -> Action:
    """Choose a bot's action: the legal flip with the lowest `dislike`, or else a take or a pass.

    `dislike` gives a flip's cost, to which a random number below 1 is added. `take_chance` gives
    the probability of taking when a pass is also legal.
    """
    state, actions = game._state, game.legal_actions()
    if flips := [action for action in actions if isinstance(action, Reveal)]:
        return min(flips, key=lambda flip: dislike(state, flip) + rng.random())
    takes = [action for action in actions if isinstance(action, Take)]
    if isinstance(actions[-1], Pass) and rng.random() >= take_chance(state):
        return actions[-1]
    return rng.choice(takes)


def _exits(state: State, flip: Reveal) -> int:
    """Return the number of face-down tiles beside the tile that this action flips."""
    return len(face_down_beside(flip.at, state.face_down))


@bot
def uniform(game: Game, player: int, rng: Random) -> Action:
    """Return a legal action, chosen uniformly at random."""
    return rng.choice(game.legal_actions())


@bot
def careful(game: Game, player: int, rng: Random) -> Action:
    """Return the action of a bot that passes until four animals are on offer, and then takes.

    As leader with a threat face up, it takes at two animals. It heads for the middle and splits the
    board into small regions, so its later paths often meet dead ends.
    """

    def take_chance(state: State) -> float:
        assert state.round
        tiles, leads = state.round.tiles, player == state.table.leader
        at_risk = leads and any(tile.threat for tile in tiles)
        return sum(len(tile.animals) for tile in tiles) >= (2 if at_risk else 4)

    return _act(game, rng, take_chance, lambda state, flip: -_exits(state, flip) / 2)


@bot
def patient(game: Game, player: int, rng: Random) -> Action:
    """Return the action of a bot that nearly always passes, for long paths and high scores."""
    return _act(game, rng, lambda state: 0.04)


@bot
def hasty(game: Game, player: int, rng: Random) -> Action:
    """Return the action of a bot that nearly always takes at once, for low scores and many ties."""
    return _act(game, rng, lambda state: 0.95)


@bot
def dead_ender(game: Game, player: int, rng: Random) -> Action:
    """Return the action of a bot that nearly always passes, and flips the most isolated tiles.

    It prefers the tile with the fewest face-down neighbours, which clears the board from its rim.
    So despite its name it seldom meets a dead end, and most of its rounds end on a second threat.
    """
    return _act(game, rng, lambda state: 0.03, _exits)


@bot
def spoiler(game: Game, player: int, rng: Random) -> Action:
    """Return the action of a bot that tries to cut other groups off by flipping tiles near them."""

    def dislike(state: State, flip: Reveal) -> float:
        return min(
            (
                distance(flip.at, cell) + len(lifelines)
                for group in state.table.groups
                if group.number != flip.group
                for lifelines in [state.face_down.intersection(neighbours(group.at))]
                for cell in lifelines
            ),
            default=0,
        )

    return _act(game, rng, lambda state: 0.05, dislike)


BOTS: Mapping[str, Callable[[Game, int, Random], Action]] = MappingProxyType(
    {
        "random": uniform,
        "careful": careful,
        "patient": patient,
        "hasty": hasty,
        "dead-ender": dead_ender,
        "spoiler": spoiler,
    }
)
"""Bots by name. Call one as `bot(game, player, rng)`, for a player in `game.to_act`."""
