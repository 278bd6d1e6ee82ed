"""Both games for OpenSpiel.

Importing this registers `rainforest_costa_rica` and `rainforest_tropico`.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from rainforest.adapters._extras import require_extra

require_extra("open-spiel", "pyspiel")

from rainforest.adapters._spiel_game import register, unwrapped  # noqa: E402
from rainforest.adapters._spiel_state import SpielState, replayed  # noqa: E402

__all__ = ["resample", "to_record"]

register()


def _own_state(state: Any) -> tuple[SpielState, list[int]]:
    """Our state for one that may be turn-based, and the answers given since, by seat."""
    if isinstance(state, SpielState):
        return state, []
    return replayed(unwrapped(state.get_game()), state.history())


def resample(state: Any, player: int, sampler: Callable[[], float] | None = None) -> Any:
    """A state that this player cannot tell from the given one, with all else dealt afresh.

    It is `resample_from_infostate` for a game that may have been through `convert_to_turn_based`,
    and is made to be given to `ISMCTSBot.set_resampler`.

    Args:
        state: A state of either game.
        player: Whose knowledge to keep.
        sampler: Returns numbers from 0 to 1, such as `Random(7).random`, to make it repeatable.
    """
    own, sealed = _own_state(state)
    sampler = sampler or Random().random
    fresh = own.resample_from_infostate(player, sampler)
    if own is state:
        return fresh
    turn_based, rng = state.get_game().new_initial_state(), Random(sampler())
    for action in fresh.history():
        turn_based.apply_action(action)
    for seat, answer in enumerate(sealed):
        turn_based.apply_action(answer if seat == player else rng.choice(fresh.legal_actions(seat)))
    return turn_based


def to_record(state: Any) -> dict[str, Any]:
    """The game so far as a record, ready for `json.dump`. It may have been made turn-based.

    Raises:
        ValueError: If chance has yet to finish the deal.
    """
    own, sealed = _own_state(state)
    return own.after(dict(enumerate(sealed))).game.to_record()
