"""An OpenSpiel state: chance deals the tiles or cards one by one, and then the engine plays."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import prod
from random import Random

import pyspiel

from rainforest._engine.encoding import Encoding, Episode
from rainforest_spec.wording import quoted

_CHANCE = int(pyspiel.PlayerId.CHANCE)
_SIMULTANEOUS = int(pyspiel.PlayerId.SIMULTANEOUS)
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A state of either game. OpenSpiel clones a state by deep copy, so the attributes are small.

    At Tropico's simultaneous nodes this class does what OpenSpiel's `SimMoveState` does for games
    written in C++: all the players' actions together are also one "flat" joint action.

    Attributes:
        dealt: The chance outcomes so far.
        episode: The game, once the deal is finished.
    """

    def __init__(self, game: pyspiel.Game) -> None:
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
        if player == _SIMULTANEOUS:
            return list(range(prod(map(len, self._actions_by_seat()))))
        legal = self._encoding.legal(self.episode, player) if self.episode else []
        if not legal and self._player == _SIMULTANEOUS and self._encoding.some_sit_out:
            return [self.get_game().sit_out]
        return legal

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            piece = self.get_game().pieces[action]
            return f"deal {piece!r}"
        if player == _SIMULTANEOUS:
            parts = enumerate(self._unflattened(action))
            return f"[{', '.join(self._action_to_string(*part) for part in parts)}]"
        if action == self.get_game().sit_out:
            return f"player {player} sits out"
        return str(self._encoding.action(player, action))

    def _actions_by_seat(self) -> list[list[int]]:
        return [self._legal_actions(seat) for seat in range(self._encoding.players)]

    def _unflattened(self, joint: int) -> list[int]:
        """Split the number of a joint action into one action for each seat, seat 0's first."""
        actions, rest = [], joint
        for legal in self._actions_by_seat():
            rest, digit = divmod(rest, len(legal))
            actions.append(legal[digit])
        if rest:
            raise ValueError(f"there is no joint action {joint} for this question")
        return actions

    # For a game written in Python, OpenSpiel's versions of the next five methods would treat a flat
    # joint action as one player's action, and so corrupt the history or overrun the mask.

    def apply_action(self, action: int) -> None:
        if self._player == _SIMULTANEOUS:
            self.apply_actions(self._unflattened(action))
        else:
            super().apply_action(action)

    def apply_action_with_legality_check(self, action: int) -> None:
        if self._player == _SIMULTANEOUS:
            self.apply_action(action)
        else:
            super().apply_action_with_legality_check(action)

    def child(self, action: int) -> "SpielState":
        child: SpielState = self.clone()
        child.apply_action(action)
        return child

    def legal_actions_mask(self, player: int | None = None) -> list[int]:
        player = self._player if player is None else player
        if player == _SIMULTANEOUS:
            raise ValueError("all players answer at once, so a mask needs a player")
        mask: list[int] = super().legal_actions_mask(player)
        return mask

    def string_to_action(self, player: int | str | None = None, string: str = "") -> int:
        if isinstance(player, str) or player is None:  # OpenSpiel lets a caller omit the player.
            return self.string_to_action(self._player, player or string)
        if self._player == _SIMULTANEOUS and player >= 0:
            for action in self._legal_actions(player):
                if self._action_to_string(player, action) == string:
                    return action
            raise pyspiel.SpielError(f"player {player} has no legal action {quoted(string)}")
        return int(super().string_to_action(player, string))

    def _apply_action(self, action: int) -> None:
        if self._player == _SIMULTANEOUS:
            raise ValueError("all players answer at once: call apply_actions, with one for each")
        if self._player == _TERMINAL:
            raise ValueError("the game is over")
        if self.episode:
            self._move_to(self.after({self._player: action}))
        else:
            self._deal(action)

    def _apply_actions(self, actions: Sequence[int]) -> None:
        if self._player != _SIMULTANEOUS:
            raise ValueError("apply_actions is only for an open question of Tropico")
        if len(actions) != self._encoding.players:
            raise ValueError(f"expected {self._encoding.players} actions, not {len(actions)}")
        self._move_to(self.after(dict(enumerate(actions))))

    def after(self, numbers: Mapping[int, int]) -> Episode:
        """Return the game in progress after these actions, without changing this state.

        `numbers` maps a seat to its OpenSpiel action number. A seat that is not to act is ignored.
        """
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
        """Deal one tile or card, and start the game if the deal is then complete."""
        game = self.get_game()
        encoding, copies = game.encoding, game.copies
        if outcome not in range(len(copies)) or self.dealt.count(outcome) >= copies[outcome]:
            raise ValueError(f"no tile or card is left for chance outcome {outcome}")
        self.dealt += bytes([outcome])
        if len(self.dealt) == encoding.deal_size:
            self._move_to(Episode.of(encoding.dealt([game.pieces[at] for at in self.dealt])))

    def _move_to(self, episode: Episode) -> None:
        """Store `episode`, the game in progress, and update OpenSpiel's current player."""
        self.episode, encoding = episode, self._encoding
        if episode.game.is_over or encoding.is_cut_short(episode):
            self._player = _TERMINAL
        else:
            self._player = _SIMULTANEOUS if encoding.simultaneous else episode.game.to_act[0]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """Return a state that looks the same to this player, with hidden items reshuffled."""
        game, encoding = self.get_game(), self._encoding
        seed = int(sampler() * 2**53)
        if self.episode:
            deal = encoding.deal_of(encoding.resample(self.episode.game, player, seed=seed))
        else:
            deal = Random(seed).sample(encoding.pieces, len(self.dealt))
        # Every action so far is public: answers are sealed only within one joint action.
        played = self.history()[len(deal) :]
        state, _ = replayed(game, [game.outcomes[piece] for piece in deal] + played)
        return state

    def __str__(self) -> str:
        """Return the whole state with its hidden deal, since OpenSpiel compares states as text."""
        lines = [f"Deal: {list(self.dealt)}"]
        if self.episode:
            numbers = [self._encoding.numbers[action] for action in self.episode.game.actions]
            lines += [f"Actions: {numbers}", str(self.episode.game)]
        return "\n".join(lines)


def replayed(game: pyspiel.Game, history: Sequence[int]) -> tuple[SpielState, list[int]]:
    """Replay OpenSpiel actions from the start, and return the state and the leftover actions.

    Actions are left over if `history` ends before every player has made a simultaneous choice.
    """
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
