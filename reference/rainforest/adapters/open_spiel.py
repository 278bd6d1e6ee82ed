"""Both games for OpenSpiel.

Importing this module registers `rainforest_costa_rica` and `rainforest_tropico`.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from rainforest.adapters import _needing_extra

with _needing_extra("open-spiel"):
    import pyspiel

from rainforest.adapters._spiel_game import register, unwrapped
from rainforest.adapters._spiel_state import SpielState, replayed

__all__ = ["resample", "to_record"]

register()


def _own_state(state: pyspiel.State) -> tuple[SpielState, list[int]]:
    """Return our state inside a possibly turn-based state, and the sealed answers by seat."""
    if isinstance(state, SpielState):
        return state, []
    return replayed(unwrapped(state.get_game()), state.history())


def resample(
    state: pyspiel.State, player: int, sampler: Callable[[], float] | None = None
) -> pyspiel.State:
    """Return a state that looks the same to this player, with everything unseen dealt afresh.

    Unlike `resample_from_infostate`, this also works after `convert_to_turn_based`. Give it to
    `ISMCTSBot.set_resampler`.

    Args:
        state: A state of either game.
        player: The seat whose knowledge to keep.
        sampler: A source of numbers from 0 to 1, such as `Random(7).random`, for repeatable deals.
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


def to_record(state: pyspiel.State) -> dict[str, Any]:
    """Return a state's game as a record for `json.dump`. The state may be turn-based.

    Raises:
        ValueError: If chance has yet to finish the deal.
    """
    own, sealed = _own_state(state)
    return own.after(dict(enumerate(sealed))).game.to_record()
