"""A log to try the playground's checker on."""

from itertools import islice
from random import Random

from rainforest._core.bots import play_out
from rainforest._core.values import Object
from rainforest.costa_rica import BOTS, new_game


def faulty_example() -> Object:
    """A bot game in which, well into it, a player takes out of turn."""
    bots = [BOTS["careful"]] * 3
    moves = play_out(new_game(len(bots), seed=1), bots, Random(1))
    game = next(game for _, game in islice(moves, 30, None) if len(game.view(0).waiting) > 1)
    record, too_early = game.to_record(), game.view(0).waiting[1]
    record["steps"].append({"action": {"player": too_early, "type": "take"}})
    return record
