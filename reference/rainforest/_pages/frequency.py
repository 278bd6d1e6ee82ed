"""How often the readings of a ruling part, in games between bots."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from random import Random
from typing import Any

from attrs import frozen

from rainforest._core.bots import play_out
from rainforest._core.game import AnyGame
from rainforest._games import GAMES


@frozen
class Sample:
    """Games in which every seat has the same bot."""

    game: str
    bot: str
    players: int
    size: int
    two_colors: bool = False

    def __str__(self) -> str:
        return f"{self.players} `{self.bot}`{', two colours each' * self.two_colors}"


SAMPLES = (
    Sample("costa-rica", "careful", 4, 100),
    Sample("costa-rica", "dead-ender", 4, 100),
    Sample("costa-rica", "careful", 2, 100, two_colors=True),
    Sample("costa-rica", "hasty", 2, 200, two_colors=True),
    Sample("tropico", "forgetful", 4, 200),
    Sample("tropico", "forgetful", 8, 200),
    Sample("tropico", "sharp", 4, 200),
)


def parts_from(moves: Sequence[tuple[Any, AnyGame]], other: AnyGame) -> bool:
    """Whether these actions ever lead to other events, or other players to act, in that game."""
    for action, game in moves:
        other = other.apply(action)
        if other.events != game.events or other.to_act != game.to_act:
            return True
    return False


@cache
def partings(sample: Sample) -> Mapping[tuple[str, str], int]:
    """By ruling and reading, how many of the games go otherwise than under the default."""
    kit = GAMES[sample.game]
    variant = {"two_colors": True} if sample.two_colors else {}
    counts: Counter[tuple[str, str]] = Counter()
    for seed in range(sample.size):
        new_game = partial(kit.engine.new_game, sample.players, seed=seed, **variant)
        seats = [kit.engine.bots[sample.bot]] * sample.players
        moves = list(play_out(new_game(), seats, Random(f"bots {seed}")))
        reached = {id for _, game in moves for event in game.events for id in event.clauses}
        for name in kit.logs.rulings_met(moves[-1][1], reached):
            for reading in list(kit.rulings[name].readings)[1:]:
                counts[name, reading] += parts_from(moves, new_game(rulings={name: reading}))
    return counts
