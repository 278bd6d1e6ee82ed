"""Both games for OpenSpiel.

Importing this module registers `rainforest_costa_rica` and `rainforest_tropico`.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from typing import Any, ClassVar
from urllib.parse import quote, unquote

from rainforest._engine.encoding import Encoding, parts_of, size_of
from rainforest._games import GAMES
from rainforest._io.tables import read_list
from rainforest._plugin import GamePlugin
from rainforest.adapters import _needing_extra
from rainforest_spec.wording import quoted

with _needing_extra("open-spiel"):
    import numpy as np
    import pyspiel

    from rainforest.adapters._spiel_state import SpielState, replayed

__all__ = ["resample", "to_record"]


class _Observer:
    """An observer writes what a player sees for OpenSpiel. With perfect recall it has no tensor."""

    def __init__(self, encoding: Encoding, kind: pyspiel.IIGObservationType) -> None:
        self.encoding, self.recall, self.public = encoding, kind.perfect_recall, kind.public_info
        self.private = kind.private_info != pyspiel.PrivateInfoType.NONE
        shapes = {
            part: shape
            for part, shape in encoding.shapes.items()
            if (self.private if part in encoding.private_parts else self.public)
        }
        self.tensor = None if self.recall else np.zeros(size_of(shapes), np.float32)
        self.dict = {} if self.tensor is None else parts_of(self.tensor, shapes)

    def set_from(self, state: SpielState, player: int) -> None:
        """Write this player's observation of the state into `tensor`."""
        if self.tensor is not None:
            self.tensor.fill(0)
            if state.episode:
                self.encoding.observe(state.episode, player, self.dict)

    def string_from(self, state: SpielState, player: int) -> str:
        """Return this player's observation of the state as text."""
        lines = [f"You are player {player}."] if self.private else []
        if self.public:
            if state.episode:
                lines.append(self.encoding.text(state.episode, self.recall))
            else:
                lines.append(f"Dealt so far: {len(state.dealt)}.")
        return "\n".join(lines)


def _escaped_path(path: str) -> str:
    """Escape a path so that it survives `name(key=value,...)`, in which OpenSpiel saves a game."""
    if re.fullmatch(r"[-+.\d]+|[Tt]rue|[Ff]alse", path):  # OpenSpiel would not read a string.
        return f"./{path}"
    if re.search(r"[,=()\n]", path):
        return re.sub(r"[,=()\n%]", lambda found: quote(found[0]), path)
    return path


def _file_named(path: str) -> Path:
    """Return `path` if that file exists, or else `path` with its percent escapes decoded."""
    return Path(path) if Path(path).exists() else Path(unquote(path))


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    """One of our games, with its parameters, as an OpenSpiel game.

    Attributes:
        pieces: The different tiles or cards. A chance outcome is an index into them.
        sit_out: The one action of a player who is not asked, if that can happen in this game.
            OpenSpiel's agents need an action from everybody.
    """

    plugin: ClassVar[GamePlugin]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        game_type = self.game_type()
        params = {**game_type.parameter_specification, **(params or {})}
        options = dict(params)
        options["rulings"] = {name: options.pop(name) for name in self.plugin.rules.rulings}
        options["components"] = None
        if path := params["components"]:
            review = self.plugin.components.review(read_list(_file_named(path)))
            options["components"] = review.accepted(path)
            params["components"] = _escaped_path(path)
        self.encoding = self.plugin.encoding(**options)
        action_count, self.sit_out = self.encoding.action_count, None
        if self.encoding.some_sit_out:
            action_count, self.sit_out = action_count + 1, action_count
        copies = Counter(self.encoding.pieces)
        self.pieces, self.copies = list(copies), list(copies.values())
        self.outcomes = {piece: outcome for outcome, piece in enumerate(self.pieces)}
        info = pyspiel.GameInfo(
            num_distinct_actions=action_count,
            max_chance_outcomes=len(self.pieces),
            num_players=self.encoding.players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0 if self.encoding.always_won else None,
            max_game_length=self.encoding.max_turns,
        )
        super().__init__(game_type, info, params)

    @classmethod
    def game_type(cls) -> pyspiel.GameType:
        """Return the description under which OpenSpiel registers this game."""
        plugin, encoder, kinds = cls.plugin, cls.plugin.encoding, pyspiel.GameType
        dynamics, utility = kinds.Dynamics, kinds.Utility
        return kinds(
            short_name=f"rainforest_{plugin.rules.name.replace('-', '_')}",
            long_name=f"{plugin.rules.title} (Rainforest Rules)",
            dynamics=dynamics.SIMULTANEOUS if encoder.simultaneous else dynamics.SEQUENTIAL,
            chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kinds.Information.IMPERFECT_INFORMATION,
            utility=utility.CONSTANT_SUM if encoder.always_won else utility.GENERAL_SUM,
            reward_model=kinds.RewardModel.TERMINAL,
            max_num_players=max(plugin.rules.player_counts),
            min_num_players=min(plugin.rules.player_counts),
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification={
                "players": min(plugin.rules.player_counts),
                "components": "",
                **encoder.own_parameters,
                **{name: ruling.default for name, ruling in plugin.rules.rulings.items()},
            },
        )

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.encoding.deal_size

    def make_py_observer(
        self, iig_obs_type: pyspiel.IIGObservationType | None = None, params: object = None
    ) -> _Observer:
        if params:
            raise ValueError(f"these observers take no parameters, but were given {quoted(params)}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return _Observer(self.encoding, kind)

    def __reduce__(self) -> tuple[object, ...]:
        return _restored, (self.plugin.rules.name, self.get_parameters())


# OpenSpiel makes a game by calling a class with its parameters alone.
_CLASSES = {
    name: type("SpielGame", (_SpielGame,), {"plugin": plugin}) for name, plugin in GAMES.items()
}
for _game in _CLASSES.values():
    pyspiel.register_game(_game.game_type(), _game)  # type: ignore[attr-defined]


def _restored(name: str, params: Mapping[str, Any]) -> pyspiel.Game:
    """Rebuild the OpenSpiel game with this name and these parameters when it is unpickled."""
    return _CLASSES[name](params)


def _own_state(state: pyspiel.State) -> tuple[SpielState, list[int]]:
    """Return the `SpielState` behind any turn-based wrapper, and the pending secret actions.

    Those are the choices made so far in an unfinished simultaneous move, in seat order. Raise
    `TypeError` for a state of any other game.
    """
    if isinstance(state, SpielState):
        return state, []
    game = state.get_game()
    inner = game.get_parameters().get("game")
    if game.get_type().short_name == "turn_based_simultaneous_game" and inner:
        game = pyspiel.load_game(inner.pop("name"), inner)
    if not isinstance(game, _SpielGame):
        raise TypeError(f"expected a state of a rainforest game, not of {game}")
    return replayed(game, state.history())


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
