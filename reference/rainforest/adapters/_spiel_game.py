"""The two OpenSpiel games: their types, their parameters and their observers."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np
import pyspiel

from rainforest import costa_rica, tropico
from rainforest._core.encoding import Encoding, parts_of, size_of
from rainforest._core.kit import Kit
from rainforest._games import GAMES
from rainforest.adapters._spiel_state import SpielState
from rainforest.costa_rica._encoding.numbers import CostaRicaEncoding
from rainforest.tropico._encoding.numbers import MAX_QUESTIONS, TropicoEncoding


class _Observer:
    """OpenSpiel's view of one player. With perfect recall there is a string and no tensor."""

    def __init__(self, encoding: Encoding, kind: Any) -> None:
        self.encoding, self.recall, self.public = encoding, kind.perfect_recall, kind.public_info
        self.private = kind.private_info != pyspiel.PrivateInfoType.NONE
        shapes = {
            part: shape
            for part, shape in encoding.shapes.items()
            if (self.private if part in encoding.private_parts else self.public)
        }
        self.tensor = None if self.recall else np.zeros(size_of(shapes), np.float32)
        self.dict = {} if self.recall else parts_of(self.tensor, shapes)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor.fill(0)
            if state.episode:
                self.encoding.observe(state.episode, player, self.dict)

    def string_from(self, state: SpielState, player: int) -> str:
        lines = [f"You are player {player}."] if self.private else []
        if self.public:
            episode = state.episode
            lines.append(self.encoding.text(episode, self.recall) if episode else str(state))
        return "\n".join(lines)


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A game with its parameters. A chance outcome is an index into `pieces`."""

    encoder: ClassVar[type[Encoding]]
    load_components: ClassVar[Callable[[str], Any]]
    own_parameters: ClassVar[Mapping[str, Any]]
    utility_sum: ClassVar[float | None]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        game_type = self.game_type()
        params = {**game_type.parameter_specification, **(params or {})}
        options = dict(params)
        options["rulings"] = {name: options.pop(name) for name in self.kit().rulings}
        path = options["components"]
        options["components"] = type(self).load_components(path) if path else None
        self.encoding = self.encoder(**options)
        copies = Counter(self.encoding.box)
        self.pieces, self.copies = list(copies), list(copies.values())
        self.outcomes = {piece: outcome for outcome, piece in enumerate(self.pieces)}
        info = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.action_count,
            max_chance_outcomes=len(self.pieces),
            num_players=self.encoding.players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=self.utility_sum,
            max_game_length=self.encoding.max_turns,
        )
        super().__init__(game_type, info, params)

    @classmethod
    def kit(cls) -> Kit:
        return GAMES[cls.encoder.name]

    @classmethod
    def game_type(cls) -> Any:
        kit, kinds = cls.kit(), pyspiel.GameType
        dynamics, utility = kinds.Dynamics, kinds.Utility
        return kinds(
            short_name=f"rainforest_{kit.name.replace('-', '_')}",
            long_name=f"{kit.title} (Rainforest Rules)",
            dynamics=dynamics.SIMULTANEOUS if cls.encoder.simultaneous else dynamics.SEQUENTIAL,
            chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kinds.Information.IMPERFECT_INFORMATION,
            utility=utility.GENERAL_SUM if cls.utility_sum is None else utility.CONSTANT_SUM,
            reward_model=kinds.RewardModel.TERMINAL,
            max_num_players=max(kit.engine.player_counts),
            min_num_players=min(kit.engine.player_counts),
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification={
                "players": min(kit.engine.player_counts),
                "components": "",
                **cls.own_parameters,
                **{name: ruling.default for name, ruling in kit.rulings.items()},
            },
        )

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.encoding.deal_size

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if params:
            raise ValueError(f"these observers take no parameters, but were given {params}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return _Observer(self.encoding, kind)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)


class _CostaRica(_SpielGame):
    encoder = CostaRicaEncoding
    load_components = costa_rica.load_components
    own_parameters: ClassVar = {"first": 0, "two_colors": False}
    utility_sum = 1.0


class _Tropico(_SpielGame):
    encoder = TropicoEncoding
    load_components = tropico.load_components
    own_parameters: ClassVar = {"max_questions": MAX_QUESTIONS}
    utility_sum = None


def register() -> None:
    """Make both games known to `pyspiel.load_game`."""
    for game in (_CostaRica, _Tropico):
        pyspiel.register_game(game.game_type(), game)


def unwrapped(game: Any) -> Any:
    """Our game inside one that `convert_to_turn_based` made."""
    inner = game.get_parameters().get("game")
    if game.get_type().short_name == "turn_based_simultaneous_game" and inner:
        game = pyspiel.load_game(inner.pop("name"), inner)
    if not isinstance(game, _SpielGame):
        raise TypeError(f"expected a state of a rainforest game, not of {game}")
    return game
