"""Answers that may be illegal, to throw at a Tropico engine."""

from collections.abc import Iterator
from random import Random

from rainforest.tropico._engine.game import Game
from rainforest.tropico._testing.look_alikes import near_misses
from rainforest_spec.tropico.cards import bounds
from rainforest_spec.tropico.state import Answer


def _wrong_words(game: Game, rng: Random) -> dict[str, str]:
    words, offered = game._state.setup.answer_card, game._state.table.offered
    lists = {
        "an animal": words.animals,
        "a colour": words.colors,
        "a range": words.ranges,
        "yes or no": ("yes", "no"),
        "a bare number": tuple(str(bounds(label)[0]) for label in words.ranges),
    }
    found = {"no such word": "maybe", **near_misses(max(offered, key=len))}
    for kind, choices in lists.items():
        if unoffered := [word for word in choices if word not in offered]:
            found[kind] = rng.choice(unoffered)
    # The answers to the question before may have been left standing.
    earlier = (a.answer for a in reversed(game.actions) if a.answer not in offered)
    return found | {"an earlier answer": next(earlier, "maybe")}


def probes(game: Game, rng: Random) -> Iterator[tuple[str, Answer]]:
    """Well-formed answers that are near to legal ones, each with a label for its kind.

    A second answer from one player is never among them, since engines may allow that.
    """
    state, words = game._state, game._state.setup.answer_card
    for player in rng.sample(range(game.players), game.players):
        if game.is_over:
            role = "a winner" if player in game.winners else "a loser"
            for word in ("yes", words.ranges[0], words.colors[0], words.animals[0]):
                yield f"{role} says {word}", Answer(player, word)
        elif player in state.waiting:
            for kind, word in _wrong_words(game, rng).items():
                yield kind, Answer(player, word)
        elif not state.answers[player]:
            role = "has dropped out" if game.scores[player] >= 5 else "sits out"
            yield f"one who {role} answers", Answer(player, rng.choice(state.table.offered))
