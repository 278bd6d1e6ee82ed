"""The situations of Tropico that engines get wrong, because ordinary play seldom has them."""

from rainforest._core.kit import RareCase
from rainforest.tropico._engine.game import Game
from rainforest_spec.tropico import events


def _both_absent(event: events.Checked, _: Game) -> bool:
    pair = {event.question.of, event.question.as_}
    return event.question.kind == "as_many" and all(
        face.animal not in pair and face.color not in pair for face in event.animals
    )


def _came_round(_: events.Asked, game: Game) -> bool:
    """Cards that were never buried lie in order, down to the last of the deck."""
    draw, size = game._state.table.draw, len(game._state.setup.deck)
    return draw[size - draw[0] - 1 : size - draw[0]] != (size - 1,)


RARE_CASES = (
    RareCase("a comparison of 0 with 0", events.Checked, _both_absent),
    RareCase("a count in the top range", events.Checked, lambda e, _: "+" in (e.right or "")),
    RareCase("everybody wrong", events.Buried),
    RareCase("a buried question asked again", events.Asked, _came_round),
    RareCase("the only card buried", events.Buried, lambda _, g: len(g._state.table.draw) == 1),
    RareCase("a play-off", events.PlayOff),
    RareCase("a play-off past six cards", events.PlayOff, lambda e, _: e.score > 6),
    RareCase("too few cards to pay", events.CardsWon, lambda e, _: e.short),
    RareCase("a win with the last card", events.Won, lambda _, g: not g._state.table.draw),
    RareCase("an empty draw pile", events.OutOfCards),
)

FINER_CASES = (
    RareCase("a count in a gap", events.Checked, lambda e, _: e.right is None),
    RareCase("a play-off won", events.Won, lambda e, _: e.score > 5),
    RareCase("a shared win", events.OutOfCards, lambda e, _: e.winners[1:]),
    RareCase("no winner", events.OutOfCards, lambda e, _: not e.winners),
)
"""Cases that tests aim at, and that nobody's logs are expected to reach."""
