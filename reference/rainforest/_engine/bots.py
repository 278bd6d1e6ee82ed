"""Running bots: checking their turn, choosing them for the seats, and playing a game out."""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from random import Random
from typing import TypeVar

from rainforest._engine.ruleset import ActionT, Bot, GameT
from rainforest_spec.wording import quoted

T = TypeVar("T")

MAX_STEPS = 2000
"""Tropico's rules set no bound, so a bot game is left unfinished after this many actions."""


def bot(choose: Callable[[GameT, int, Random], ActionT]) -> Callable[[GameT, int, Random], ActionT]:
    """Wrap a bot so that it raises `ValueError` when called for a player who is not to act."""

    @wraps(choose)
    def in_turn(game: GameT, player: int, rng: Random) -> ActionT:
        if player not in game.to_act:
            why = "the game is over" if game.is_over else f"to_act is {game.to_act}"
            raise ValueError(f"it is not the turn of player {quoted(player)}: {why}")
        return choose(game, player, rng)

    return in_turn


def play_out(
    game: GameT, seats: Sequence[Bot[GameT, ActionT]], rng: Random, limit: int = MAX_STEPS
) -> Iterator[tuple[ActionT, GameT]]:
    """Let the seats' bots play at most `limit` actions, and yield each with the game after it."""
    for _ in range(limit):
        if game.is_over:
            return
        player = rng.choice(game.to_act)
        action = seats[player](game, player, rng)
        game = game.apply(action)
        yield action, game


def choose_bots(bots: Sequence[T], players: int, rng: Random) -> list[T]:
    """Return a random bot for each seat. Half the time, every seat gets the same bot."""
    return [rng.choice(bots)] * players if rng.random() < 0.5 else rng.choices(bots, k=players)
