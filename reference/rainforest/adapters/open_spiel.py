"""Both games for OpenSpiel.

Importing this registers `rainforest_costa_rica` and `rainforest_tropico`.
"""

from collections.abc import Callable
from typing import Any

from rainforest.adapters._extras import require_extra

require_extra("open-spiel", "pyspiel")

from rainforest.adapters._spiel_game import register, unwrapped  # noqa: E402
from rainforest.adapters._spiel_state import SpielState, resampled  # noqa: E402

__all__ = ["resample", "to_record"]

register()


def _own_state(state: Any) -> SpielState:
    """Our state for one that may have come from `convert_to_turn_based`."""
    if isinstance(state, SpielState):
        return state
    own: SpielState = unwrapped(state.get_game()).new_initial_state()
    for move in state.full_history():
        own.follow(move.player, move.action)
    return own


def resample(state: Any, player: int, sampler: Callable[[], float] | None = None) -> Any:
    """A state that this player cannot tell from the given one, with all else dealt afresh.

    It is `resample_from_infostate` for a game that may have been through `convert_to_turn_based`,
    and is made to be given to `ISMCTSBot.set_resampler`.

    Args:
        state: A state of either game.
        player: Whose knowledge to keep.
        sampler: Returns numbers from 0 to 1, such as `Random(7).random`, to make it repeatable.
    """
    return resampled(_own_state(state), player, sampler, state.get_game())


def to_record(state: Any) -> dict[str, Any]:
    """The game so far as a record, ready for `json.dump`. It may have been made turn-based.

    Raises:
        ValueError: If chance has yet to finish the deal.
    """
    episode = _own_state(state).episode
    if episode is None:
        raise ValueError("the deal is not finished, so there is no game to record yet")
    return episode.game.to_record()
