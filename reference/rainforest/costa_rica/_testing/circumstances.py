"""The stages of a round of Costa Rica, and the situations in which every check is made."""

from rainforest._core.kit import RareCase
from rainforest.costa_rica._engine.game import Game
from rainforest.costa_rica._testing.rare_cases import FINER_CASES, RARE_CASES
from rainforest_spec.costa_rica import events
from rainforest_spec.costa_rica.exploring import next_tiles
from rainforest_spec.costa_rica.scoring import herds

STAGES = (
    "the start",
    "between rounds",
    "the leader's offer",
    "a later offer",
    "an offer at a dead end",
    "all have passed",
    "a colour to name",
    "the game over",
)


def stage(game: Game) -> str:
    """The one of the `STAGES` that a game is at."""
    state, current = game._state, game._state.round
    if game.is_over:
        return "the game over"
    if not current:
        return "the start" if len(state.face_down) == len(state.setup.tiles) else "between rounds"
    if current.forced:
        return "a colour to name"
    if not current.waiting:
        return "all have passed"
    if not next_tiles(state, current):
        return "an offer at a dead end"
    return "the leader's offer" if current.waiting[0] == state.table.leader else "a later offer"


def is_between_rounds(game: Game) -> bool:
    """Whether no round is under way."""
    return not game._state.round


def _has_herd_of(size: int, game: Game) -> bool:
    return any(size in counts.values() for counts in herds(game._state.table.piles))


SITUATIONS = (
    *RARE_CASES,
    *FINER_CASES,
    RareCase("a threat on offer", events.Offered, lambda e, _: e.round.tiles[-1].threat),
    RareCase("the longest round", events.Flipped, lambda e, _: len(e.round.path) == 61),
    RareCase("the largest herd", events.Taken, lambda _, game: _has_herd_of(122, game)),
)
