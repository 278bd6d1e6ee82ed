"""An OpenSpiel state: chance deals the tiles or cards one by one, and then the engine plays."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import pyspiel

from rainforest._core.encoding import Encoding, Episode

_CHANCE = int(pyspiel.PlayerId.CHANCE)
_SIMULTANEOUS = int(pyspiel.PlayerId.SIMULTANEOUS)
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)
_NO_ACTION = 0
"""Stands in a joint action for a player who is not asked."""


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel deep-copies every attribute to clone a state, so each is cheap to copy.

    Attributes:
        dealt: The chance outcomes so far.
        episode: The game, once the deal is finished.
    """

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self.dealt = b""
        self.episode: Episode | None = None
        self._player = _CHANCE

    @property
    def _encoding(self) -> Encoding:
        encoding: Encoding = self.get_game().encoding
        return encoding

    def current_player(self) -> int:
        return self._player

    def is_terminal(self) -> bool:
        return self._player == _TERMINAL

    def returns(self) -> list[float]:
        return self.episode.payoffs() if self.episode else [0.0] * self._encoding.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        copies, gone = self.get_game().copies, Counter(self.dealt)
        left = sum(copies) - len(self.dealt)
        return [(at, (n - gone[at]) / left) for at, n in enumerate(copies) if n > gone[at]]

    def _legal_actions(self, player: int) -> list[int]:
        return self._encoding.legal(self.episode, player) if self.episode else []

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            piece = self.get_game().pieces[action]
            return f"deal {piece!r}"
        if player == _SIMULTANEOUS:
            return f"joint action {action}"
        return str(self._encoding.action(player, action))

    def _apply_action(self, action: int) -> None:
        if self._player == _SIMULTANEOUS:
            raise ValueError("all players answer at once: call apply_actions, with one for each")
        self.follow(self._player, action)

    def _apply_actions(self, actions: Sequence[int]) -> None:
        encoding, episode = self._encoding, self.episode
        if episode is None or self._player != _SIMULTANEOUS:
            raise ValueError("apply_actions is only for an open question of Tropico")
        if len(actions) != encoding.players:
            raise ValueError(f"expected {encoding.players} actions, not {len(actions)}")
        for player in episode.game.to_act:
            episode = encoding.after(episode, encoding.action(player, actions[player]))
        self._reach(episode)

    def follow(self, player: int, action: int) -> None:
        """Play one chance outcome or one player's action, leaving OpenSpiel's history alone."""
        game = self.get_game()
        encoding = game.encoding
        if self.is_terminal():
            raise ValueError("the game is over")
        if self.episode:
            self._reach(encoding.after(self.episode, encoding.action(player, action)))
            return
        if action not in range(len(game.copies)) or self.dealt.count(action) >= game.copies[action]:
            raise ValueError(f"the box has nothing left for chance outcome {action}")
        self.dealt += bytes([action])
        if len(self.dealt) == encoding.deal_size:
            self._reach(Episode.of(encoding.dealt([game.pieces[at] for at in self.dealt])))

    def _reach(self, episode: Episode) -> None:
        self.episode, encoding = episode, self._encoding
        if episode.game.is_over or encoding.is_cut_short(episode):
            self._player = _TERMINAL
        else:
            self._player = _SIMULTANEOUS if encoding.simultaneous else episode.game.to_act[0]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        return resampled(self, player, sampler, self.get_game())

    def __str__(self) -> str:
        return str(self.episode.game) if self.episode else f"Dealt so far: {len(self.dealt)}."


def resampled(own: SpielState, player: int, sampler: Callable[[], float] | None, game: Any) -> Any:
    """A state of `game`, ours or its turn-based form, that the player cannot tell from `own`."""
    ours = own.get_game()
    encoding = ours.encoding
    seed = int(sampler() * 2**53) if sampler else None
    if own.episode:
        fresh = encoding.resample(
            own.episode.game, player, seed=seed, components=encoding.components
        )
        deal, actions = encoding.deal_of(fresh), fresh.actions
    else:
        deal, actions = Random(seed).sample(encoding.box, len(own.dealt)), ()
    state = game.new_initial_state()
    for piece in deal:
        state.apply_action(ours.outcomes[piece])
    joint: dict[int, int] = {}
    for action in actions:
        if not state.is_simultaneous_node():
            state.apply_action(encoding.numbers[action])
            continue
        joint[action.player] = encoding.numbers[action]
        if len(joint) == len(state.episode.game.to_act):
            state.apply_actions([joint.pop(seat, _NO_ACTION) for seat in range(encoding.players)])
    return state
