"""A Monte Carlo bot for Costa Rica that sees only the JSON of its view."""

from collections import Counter
from random import Random
from typing import Any

from rainforest import costa_rica


def lead_after_random_play(game: costa_rica.Game, seat: int, rng: Random) -> int:
    """Play the game out at random, and return the seat's lead over its best opponent."""
    while not game.is_over:
        game = game.apply(rng.choice(game.legal_actions()))
    scores = list(game.scores)
    return scores.pop(seat) - max(scores)


def choose(view_json: dict[str, Any], rng: Random, deals: int = 10) -> dict[str, Any]:
    """Return the JSON of the action that does best over some deals that fit the view."""
    view = costa_rica.view_from_json(view_json)
    if view.player is None:
        raise ValueError("a spectator cannot act")
    total_lead: Counter[costa_rica.Action] = Counter()
    for _ in range(deals):
        # The real deal is secret, so search a made-up deal that looks the same.
        game = costa_rica.resample(view, view.player, seed=rng.getrandbits(64))
        actions = game.legal_actions(view.player)
        if len(actions) == 1:
            return costa_rica.to_json(actions[0])
        for action in actions:
            total_lead[action] += lead_after_random_play(game.apply(action), view.player, rng)
    [(best, _)] = total_lead.most_common(1)
    return costa_rica.to_json(best)
