"""The stages of a question of Tropico, and the situations in which every check is made."""

from rainforest._core.kit import RareCase
from rainforest.tropico._engine.game import Game
from rainforest.tropico._testing.rare_cases import FINER_CASES, RARE_CASES
from rainforest_spec.tropico import events
from rainforest_spec.tropico.cards import CARDS_IN_DECK

STAGES = ("no answer placed", "some answers placed", "one answer to come", "the game over")


def stage(game: Game) -> str:
    """The one of the `STAGES` that a game is at."""
    if game.is_over:
        return "the game over"
    if not any(game._state.answers):
        return "no answer placed"
    return "one answer to come" if len(game.to_act) == 1 else "some answers placed"


def is_between_rounds(game: Game) -> bool:
    """Whether no answer is waiting to be turned over."""
    return not any(game._state.answers)


def _drops_out(event: events.PlayOff, game: Game) -> bool:
    return sum(score >= 5 for score in game.scores) > len(game.to_act)


def _was_buried(_: events.Agreed, game: Game) -> bool:
    pile = game._state.table.pile
    return pile[-1] < max(pile)


def _pile_has(size: int, game: Game) -> bool:
    return len(game._state.table.pile) == size


SITUATIONS = (
    *RARE_CASES,
    *FINER_CASES,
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
