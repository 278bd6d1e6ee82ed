"""This module lists the rare cases of Tropico, and the stages at which an engine is checked."""

from rainforest._records.plugin import RareCase
from rainforest._scenarios.plugin import CoveragePoints
from rainforest.tropico._game import Game
from rainforest_spec.tropico import events
from rainforest_spec.tropico.cards import CARDS_IN_DECK
from rainforest_spec.tropico.ending import goal_reached


def _both_absent(event: events.Checked, _: Game) -> bool:
    """Return True if the question compared two things, and the pile had none of either."""
    pair = {event.question.of, event.question.as_}
    return event.question.kind == "as_many" and all(
        each.animal not in pair and each.color not in pair for each in event.animals
    )


def _came_round(_: events.Asked, game: Game) -> bool:
    """Return True if the question just asked had earlier been put under the draw pile."""
    # Cards that were never buried lie in order, down to the last of the deck.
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

_UNCOUNTED_CASES = (
    RareCase("a count in a gap", events.Checked, lambda e, _: e.right is None),
    RareCase("a play-off won", events.Won, lambda e, _: e.score > 5),
    RareCase("a shared win", events.OutOfCards, lambda e, _: e.winners[1:]),
    RareCase("no winner", events.OutOfCards, lambda e, _: not e.winners),
)
"""Rare cases that a report on logs does not count, as they need certain readings or components."""


_STAGES = ("no answer placed", "some answers placed", "one answer to come", "the game over")


def _stage_of(game: Game) -> str:
    """Return a label for the stage that play has reached, such as "one answer to come"."""
    if game.is_over:
        return "the game over"
    if not any(game._state.answers):
        return "no answer placed"
    return "one answer to come" if len(game.to_act) == 1 else "some answers placed"


def _is_between_rounds(game: Game) -> bool:
    """Return True if no answer is waiting to be turned over."""
    return not any(game._state.answers)


def _drops_out(event: events.PlayOff, game: Game) -> bool:
    """Return True if a player with five or more cards is no longer in the play-off."""
    return sum(goal_reached((score,)) for score in game.scores) > len(game.to_act)


def _was_buried(_: events.Agreed, game: Game) -> bool:
    """Return True if the Animals pile's newest card was once put under the draw pile."""
    pile = game._state.table.pile
    return pile[-1] < max(pile)


def _pile_has(size: int, game: Game) -> bool:
    """Return True if the Animals pile has exactly this many cards."""
    return len(game._state.table.pile) == size


_EVENT_POINTS = (
    *RARE_CASES,
    *_UNCOUNTED_CASES,
    RareCase("an agreement", events.Agreed),
    RareCase("cards won", events.CardsWon),
    RareCase("a player who sits out", events.PlayOff, lambda _, g: len(g.to_act) < g.players),
    RareCase("a player who drops out", events.PlayOff, _drops_out),
    RareCase("a card with its own answers", events.Asked, lambda e, _: e.question.answers),
    RareCase("a buried card on the pile", events.Agreed, _was_buried),
    RareCase("the last question", events.Asked, lambda _, g: len(g._state.table.draw) == 1),
    RareCase("the tallest pile", events.Agreed, lambda _, g: _pile_has(CARDS_IN_DECK - 1, g)),
    RareCase("the highest score", events.PlayOff, lambda e, _: e.score >= 17),
)

COVERAGE = CoveragePoints(
    _STAGES, _stage_of, _is_between_rounds, (*RARE_CASES, *_UNCOUNTED_CASES), _EVENT_POINTS
)
