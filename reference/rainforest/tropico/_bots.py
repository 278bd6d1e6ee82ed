"""Tropico's bots, whose styles of play reach situations that random play seldom does.

The bots know only what has been shown: the Animals pile, which they may remember, and the question.
"""

from collections.abc import Callable, Mapping
from random import Random
from types import MappingProxyType

from rainforest._engine.bots import bot
from rainforest.tropico._game import Game
from rainforest_spec.tropico.questions import current_question, right_answer
from rainforest_spec.tropico.state import Answer


def truth(game: Game) -> str | None:
    """Return the open question's right answer, or None for a count in none of the ranges."""
    setup, table = game._state.setup, game._state.table
    return right_answer(setup, current_question(setup, table.draw), table.pile)


def answer_with_chance(game: Game, player: int, rng: Random, chance_right: float) -> Answer:
    """Return a random offered answer, which is right with probability `chance_right`.

    If the question offers only right or only wrong answers, any of them is returned.
    """
    right, offered = truth(game), game._state.table.offered
    wants_right = rng.random() < chance_right
    fitting = [answer for answer in offered if (answer == right) == wants_right]
    return Answer(player, rng.choice(fitting or offered))


@bot
def uniform(game: Game, player: int, rng: Random) -> Answer:
    """Choose uniformly among the answers on offer."""
    return Answer(player, rng.choice(game._state.table.offered))


@bot
def forgetful(game: Game, player: int, rng: Random) -> Answer:
    """Answer correctly less often as the pile grows, as people do."""
    return answer_with_chance(
        game, player, rng, max(0.35, 1.1 - 0.06 * len(game._state.table.pile))
    )


@bot
def sharp(game: Game, player: int, rng: Random) -> Answer:
    """Nearly always answer correctly, which leads to agreements and an empty draw pile."""
    return answer_with_chance(game, player, rng, 0.96)


@bot
def muddled(game: Game, player: int, rng: Random) -> Answer:
    """Nearly always answer wrongly, which buries questions until they come round again."""
    return answer_with_chance(game, player, rng, 0.04)


@bot
def follower(game: Game, player: int, rng: Random) -> Answer:
    """Mostly give the first answer on offer, which leads to agreements on wrong answers."""
    if rng.random() < 0.92:
        return Answer(player, game._state.table.offered[0])
    return uniform(game, player, rng)


@bot
def rival(game: Game, player: int, rng: Random) -> Answer:
    """Answer well unless alone in front or far behind, which leads to long play-offs."""
    own = game.scores[player]
    best_other = max(score for seat, score in enumerate(game.scores) if seat != player)
    chance = 0.05 if own > best_other else 0.3 if own < best_other - 1 else 0.85
    return answer_with_chance(game, player, rng, chance)


BOTS: Mapping[str, Callable[[Game, int, Random], Answer]] = MappingProxyType(
    {
        "random": uniform,
        "forgetful": forgetful,
        "sharp": sharp,
        "muddled": muddled,
        "follower": follower,
        "rival": rival,
    }
)
"""Bots by name. Call one as `bot(game, player, rng)`, for a player in `game.to_act`."""
