"""From a wrong Costa Rica state to the clause that was most likely misread."""

from rainforest._core.kit import Mismatch
from rainforest.costa_rica._game import Game
from rainforest_spec.costa_rica.state import Action


def blame(mismatch: Mismatch) -> list[str]:
    """The clauses that a wrong state points to, the likeliest first."""
    return [event.clause for event in mismatch.games[-1].events]


def permits(game: Game, action: Action | None) -> list[str]:
    """The clauses that allow an action, or with None the setup, the likeliest first."""
    return [event.clause for event in (game.apply(action) if action else game).events]
