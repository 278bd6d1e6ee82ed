"""Setups that make the rare cases of Tropico common, and the bots that they need."""

from random import Random
from types import MappingProxyType

from attrs import evolve

from rainforest._core.kit import Aim
from rainforest.tropico._engine.bots import BOTS, answer_with_chance
from rainforest.tropico._engine.deck import Deck
from rainforest.tropico._engine.game import Game
from rainforest_spec.tropico.state import Answer, Card, Question

_ANIMALS = ["frog"] * 4 + ["parrot"] * 36
FEW_FROGS = Deck([Card(animal, "red", Question("as_many", "frog", "blue")) for animal in _ANIMALS])
_COUNTING = Deck([Card(animal, "red", Question("count", "parrot")) for animal in _ANIMALS])
GAPS = evolve(_COUNTING, ranges=("0-2", "3", "7+"))


def leveller(game: Game, player: int, rng: Random) -> Answer:
    """Is nearly always right in the first two seats and wrong in the rest, which makes ties."""
    return answer_with_chance(game, player, rng, 0.95 if player < 2 else 0)


def late_finisher(game: Game, player: int, rng: Random) -> Answer:
    """Stops at four cards and agrees until the draw pile is nearly out, then plays at random."""
    table = game._state.table
    if len(table.draw) == 1:
        return answer_with_chance(game, player, rng, 1.2 / game.players)
    if max(game.scores) < 4:
        return answer_with_chance(game, player, rng, 1 if player < game.players / 2 else 0)
    return Answer(player, table.offered[0])


TEMPERS = MappingProxyType({**BOTS, "leveller": leveller, "late finisher": late_finisher})

AIMS = (
    Aim("burials", ("everybody wrong", "a buried question asked again"), ("muddled",)),
    Aim("gaps", ("a count in a gap",), ("random",), GAPS),
    Aim("comparisons", ("a comparison of 0 with 0",), ("random",), FEW_FROGS),
    Aim("play-offs", ("a play-off", "a play-off past six cards", "a play-off won"), ("leveller",)),
    Aim(
        "dead heats",
        ("a count in the top range", "an empty draw pile", "a shared win"),
        ("sharp",),
        seating=(2, {}),
    ),
    Aim(
        "stalemates",
        ("no winner",),
        ("sharp",),
        seating=(2, {}),
        rulings={"empty_pile": "no_winner"},
    ),
    Aim(
        "the last card",
        ("the only card buried", "too few cards to pay", "a win with the last card"),
        ("late finisher",),
    ),
)
