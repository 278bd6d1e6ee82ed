"""What to throw at a Tropico engine: answers that may be illegal, and lopsided decks."""

from collections.abc import Iterator
from random import Random

from rainforest.tropico._engine.deck import KINDS, Deck
from rainforest.tropico._engine.game import Game
from rainforest_spec.tropico.cards import CARDS_IN_DECK, bounds, stand_in_answer_card
from rainforest_spec.tropico.questions import positions
from rainforest_spec.tropico.state import Answer, Card, Question


def probes(game: Game, rng: Random) -> Iterator[tuple[str, Answer]]:
    """Well-formed answers that are near to legal ones, each with a label for its kind.

    A second answer from one player is never among them, since engines may allow that.
    """
    state, words = game._state, game._state.setup.answer_card
    offered = state.table.offered
    wrong_words = {
        "an animal": words.animals,
        "a colour": words.colors,
        "a range": words.ranges,
        "yes or no": ("yes", "no"),
        "a bare number": tuple(str(bounds(label)[0]) for label in words.ranges),
        "no such word": ("maybe",),
    }
    stage = "first" if not any(state.answers) else "last" if len(state.waiting) == 1 else "later"
    for player in rng.sample(range(game.players), game.players):
        if state.answers[player]:
            continue
        if player not in state.waiting:
            for word in offered or ("yes", words.ranges[0], words.colors[0], words.animals[0]):
                yield f"{stage}, not asked, {word}", Answer(player, word)
            continue
        for kind, choices in wrong_words.items():
            yield f"{stage}, {kind} for {offered[0]}", Answer(player, rng.choice(choices))


def odd_components(rng: Random) -> Deck:
    """A deck that no publisher would print, to make high counts and absent animals common."""
    words = stand_in_answer_card()
    animals, colors = (
        rng.sample(some, rng.randint(1, len(some))) for some in (words.animals, words.colors)
    )
    kinds = rng.sample(KINDS, rng.randint(1, len(KINDS)))

    def question(kind: str) -> Question:
        first, second = rng.sample(words.animals + words.colors, 2)
        if kind == "count":
            return Question(kind, first)
        if kind == "as_many":
            return Question(kind, first, second)
        return Question(kind, position=rng.choice(positions()))

    kinds = rng.choices(kinds, k=CARDS_IN_DECK)
    return Deck([Card(rng.choice(animals), rng.choice(colors), question(kind)) for kind in kinds])
