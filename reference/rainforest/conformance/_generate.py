"""Making up scripts: bot games, with illegal actions thrown in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from rainforest._core.bots import mixed_table, play_out
from rainforest._core.game import AnyGame, refusal_of
from rainforest._core.kit import Kit, Seating
from rainforest.conformance._trial import Script

LONGEST_GAME = 400
_THOROUGH_UNTIL = 60


def seatings(kit: Kit) -> list[Seating]:
    """Every player count, and every variant."""
    plain: list[Seating] = [(players, {}) for players in kit.engine.player_counts]
    return plain + [(players, {name: True}) for name, players in kit.engine.variants.items()]


def bot_game(kit: Kit, start: AnyGame, rng: Random, bot: str = "") -> list[AnyGame]:
    """Every position of a game between bots."""
    bots = [kit.engine.bots[bot]] if bot else list(kit.engine.bots.values())
    moves = play_out(start, mixed_table(bots, start.players, rng), rng, LONGEST_GAME)
    return [start, *(game for _, game in moves)]


def _illegal(kit: Kit, game: AnyGame, rng: Random, tried: Counter[str], most: int) -> Iterator[Any]:
    """Illegal actions of the kinds that have been tried least, and every kind that is new."""
    probes = {
        f"{label}: {refusal.clause}": action
        for label, action in kit.testing.probes(game, rng)
        if (refusal := refusal_of(game, action))
    }
    for index, label in enumerate(sorted(probes, key=lambda label: (tried[label], rng.random()))):
        if index < most or not tried[label]:
            tried[label] += 1
            yield probes[label]


def with_illegal_actions(kit: Kit, games: Sequence[AnyGame], rng: Random, share: float) -> Script:
    """A game's script, with illegal actions before that share of its steps and after its last.

    Late in a game, only kinds that have not yet come up are tried.
    """
    tried: Counter[str] = Counter()
    mixed: list[Any] = []
    for step, (game, action) in enumerate(zip(games, games[-1].actions, strict=False)):
        if rng.random() < share:
            mixed += _illegal(kit, game, rng, tried, most=int(step < _THOROUGH_UNTIL))
        mixed.append(action)
    return Script.of_game(kit, games[0], [*mixed, *_illegal(kit, games[-1], rng, tried, most=1)])
