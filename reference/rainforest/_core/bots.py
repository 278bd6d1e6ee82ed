"""Letting bots play a game out."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from rainforest._core.game import AnyGame
from rainforest._core.kit import Bot

GameT = TypeVar("GameT", bound=AnyGame)

MAX_STEPS = 2000
"""Tropico's rules set no bound, so a bot game is left unfinished after this many actions."""


def play_out(
    game: GameT, seats: Sequence[Bot], rng: Random, limit: int = MAX_STEPS
) -> Iterator[tuple[Any, GameT]]:
    """Each action and the game after it, with one bot for each seat."""
    for _ in range(limit):
        if game.is_over:
            return
        player = rng.choice(game.to_act)
        action = seats[player](game, player, rng)
        game = game.apply(action)
        yield action, game


def mixed_table(bots: Sequence[Bot], players: int, rng: Random) -> list[Bot]:
    """Half the time one temper for all, since that is what reaches the extremes; else a mix."""
    return [rng.choice(bots)] * players if rng.random() < 0.5 else rng.choices(bots, k=players)
