"""How often the readings of a ruling part, in games between bots."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from random import Random
from typing import Any

from rainforest._engine.bots import play_out
from rainforest._engine.game import AnyGame
from rainforest._games import GAMES
from rainforest_site.pages.game_pages import Sample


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
    plugin = GAMES[game]
    variant = {sample.variant: True} if sample.variant else {}
    counts: Counter[tuple[str, str]] = Counter()
    for seed in range(sample.size):
        new_game = partial(plugin.rules.new_game, sample.players, seed=seed, **variant)
        seats = [plugin.rules.bots[sample.bot]] * sample.players
        moves = list(play_out(new_game(), seats, Random(f"bots {seed}")))
        reached: set[str] = {
            id for _, after in moves for event in after.events for id in event.clauses
        }
        for name in plugin.records.rulings_met(moves[-1][1], reached):
            for reading in list(plugin.rules.rulings[name].readings)[1:]:
                if parts_from(moves, new_game(rulings={name: reading})):
                    counts[name, reading] += 1
    return counts
