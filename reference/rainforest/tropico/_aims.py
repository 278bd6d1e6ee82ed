"""Setups that make the rare cases of Tropico common, and the bots that they need."""

from collections.abc import Collection
from random import Random
from types import MappingProxyType

from attrs import evolve

from rainforest._engine.ruleset import Bot
from rainforest._scenarios.plugin import Aim
from rainforest.tropico._bots import BOTS, answer_with_chance, truth
from rainforest.tropico._deck import Deck
from rainforest.tropico._game import Game
from rainforest_spec.tropico import events
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.state import Answer, Card, Question

LONG_GAME = 2**8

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


def _wrong_in_a_new_way(game: Game, player: int) -> Answer:
    """The players give every wrong answer between them, so a false belief pays somebody."""
    state, right = game._state, truth(game)
    # A card of an odd deck may offer nothing but the right answer.
    wrong = [word for word in state.table.offered if word != right] or state.table.offered
    return Answer(player, wrong[sum(map(bool, state.answers)) % len(wrong)])


def _climber(heights: Collection[int]) -> Bot[Game, Answer]:
    def climb(game: Game, player: int, rng: Random) -> Answer:
        """Agrees on the right answer, but first buries one question at each of those heights."""
        state, right = game._state, truth(game)
        # If no answer on offer is right, as in a gap, the last of them stands in for one.
        common = right if right and right in state.table.offered else state.table.offered[-1]
        if any(state.answers):
            agrees = {common, None}.issuperset(state.answers)
        else:
            has_buried = any(isinstance(event, events.Buried) for event in game.events)
            agrees = has_buried or len(state.table.pile) not in heights
        return Answer(player, common) if agrees else _wrong_in_a_new_way(game, player)

    return climb


def staller(game: Game, player: int, rng: Random) -> Answer:
    """Buries more questions than a byte can count, and then lets the last seat win."""
    if len(game.actions) > LONG_GAME * game.players and player == game.players - 1:
        return answer_with_chance(game, player, rng, 1)
    return _wrong_in_a_new_way(game, player)


def pacer(game: Game, player: int, rng: Random) -> Answer:
    """Is always right in the last seat and one other, so the play-off never ends."""
    is_tied = player in (game.players - 1, game.players % 2)
    return answer_with_chance(game, player, rng, 1 if is_tied else 0)


TEMPERS = MappingProxyType(
    {
        **BOTS,
        "leveller": leveller,
        "late finisher": late_finisher,
        "climber": _climber(range(CARDS_IN_DECK)),
        "quick climber": _climber((16, 32, CARDS_IN_DECK - 1)),
        "staller": staller,
        "pacer": pacer,
    }
)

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
