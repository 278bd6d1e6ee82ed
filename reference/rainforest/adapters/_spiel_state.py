"""An OpenSpiel state: chance deals the tiles or cards one by one, and then the engine plays."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

import pyspiel

from rainforest._engine.encoding import Encoding, Episode

_CHANCE = int(pyspiel.PlayerId.CHANCE)
_SIMULTANEOUS = int(pyspiel.PlayerId.SIMULTANEOUS)
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)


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
        legal = self._encoding.legal(self.episode, player) if self.episode else []
        if not legal and self._player == _SIMULTANEOUS and self._encoding.some_sit_out:
            return [self.get_game().sit_out]
        return legal

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            piece = self.get_game().pieces[action]
            return f"deal {piece!r}"
        if player == _SIMULTANEOUS:
            return f"joint action {action}"
        if action == self.get_game().sit_out:
            return f"player {player} sits out"
        return str(self._encoding.action(player, action))

    def _apply_action(self, action: int) -> None:
        if self._player == _SIMULTANEOUS:
            raise ValueError("all players answer at once: call apply_actions, with one for each")
        if self._player == _TERMINAL:
            raise ValueError("the game is over")
        if self.episode:
            self._reach(self.after({self._player: action}))
        else:
            self._deal(action)

    def _apply_actions(self, actions: Sequence[int]) -> None:
        if self._player != _SIMULTANEOUS:
            raise ValueError("apply_actions is only for an open question of Tropico")
        if len(actions) != self._encoding.players:
            raise ValueError(f"expected {self._encoding.players} actions, not {len(actions)}")
        self._reach(self.after(dict(enumerate(actions))))

    def after(self, numbers: Mapping[int, int]) -> Episode:
        """The episode after these seats' actions. That of one who is not asked is ignored."""
        encoding, episode = self._encoding, self.episode
        if episode is None:
            raise ValueError("the deal is not finished, so there is no game yet")
        for player in episode.game.to_act:
            if player not in numbers:
                continue
            if numbers[player] == self.get_game().sit_out:
                raise ValueError(f"player {player} is asked, and so cannot sit out")
            episode = encoding.after(episode, encoding.action(player, numbers[player]))
        return episode

    def _deal(self, outcome: int) -> None:
        game = self.get_game()
        encoding, copies = game.encoding, game.copies
        if outcome not in range(len(copies)) or self.dealt.count(outcome) >= copies[outcome]:
            raise ValueError(f"the box has nothing left for chance outcome {outcome}")
        self.dealt += bytes([outcome])
        if len(self.dealt) == encoding.deal_size:
            self._reach(Episode.of(encoding.dealt([game.pieces[at] for at in self.dealt])))

    def _reach(self, episode: Episode) -> None:
        self.episode, encoding = episode, self._encoding
        if episode.game.is_over or encoding.is_cut_short(episode):
            self._player = _TERMINAL
        else:
            self._player = _SIMULTANEOUS if encoding.simultaneous else episode.game.to_act[0]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that the player cannot tell from this one, with all else dealt afresh."""
        game, encoding = self.get_game(), self._encoding
        seed = int(sampler() * 2**53)
        if self.episode:
            fresh = encoding.resample(
                self.episode.game, player, seed=seed, components=encoding.components
            )
            deal = encoding.deal_of(fresh)
        else:
            deal = Random(seed).sample(encoding.box, len(self.dealt))
        # Every action so far is public: answers are sealed only within one joint action.
        played = self.history()[len(deal) :]
        state, _ = replayed(game, [game.outcomes[piece] for piece in deal] + played)
        return state

    def __str__(self) -> str:
        """All of the state, hidden deal included, since OpenSpiel compares states by this."""
        lines = [f"Deal: {list(self.dealt)}"]
        if self.episode:
            numbers = [self._encoding.numbers[action] for action in self.episode.game.actions]
            lines += [f"Actions: {numbers}", str(self.episode.game)]
        return "\n".join(lines)


def replayed(game: Any, history: Sequence[int]) -> tuple[SpielState, list[int]]:
    """Our state after a history, and the start of a joint action that it leaves unfinished."""
    state: SpielState = game.new_initial_state()
    joint: list[int] = []
    for action in history:
        if not state.is_simultaneous_node():
            state.apply_action(action)
            continue
        joint.append(action)
        if len(joint) == game.num_players():
            state.apply_actions(joint)
            joint = []
    return state, joint
