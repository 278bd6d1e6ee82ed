"""How often the readings of a ruling part, in games between bots."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from random import Random
from typing import Any

from rainforest._core.bots import play_out
from rainforest._core.game import AnyGame
from rainforest._core.site import Sample
from rainforest._games import GAMES


def parts_from(moves: Sequence[tuple[Any, AnyGame]], other: AnyGame) -> bool:
    """Whether these actions ever lead to other events, or other players to act, in that game."""
    for action, game in moves:
        other = other.apply(action)
        if other.events != game.events or other.to_act != game.to_act:
            return True
    return False


@cache
def partings(game: str, sample: Sample) -> Mapping[tuple[str, str], int]:
    """By ruling and reading, how many of the games go otherwise than under the default."""
    kit = GAMES[game]
    variant = {sample.variant: True} if sample.variant else {}
    counts: Counter[tuple[str, str]] = Counter()
    for seed in range(sample.size):
        new_game = partial(kit.engine.new_game, sample.players, seed=seed, **variant)
        seats = [kit.engine.bots[sample.bot]] * sample.players
        moves = list(play_out(new_game(), seats, Random(f"bots {seed}")))
        reached = {id for _, after in moves for event in after.events for id in event.clauses}
        for name in kit.logs.rulings_met(moves[-1][1], reached):
            for reading in list(kit.rulings[name].readings)[1:]:
                if parts_from(moves, new_game(rulings={name: reading})):
                    counts[name, reading] += 1
    return counts
