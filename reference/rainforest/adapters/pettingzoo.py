"""Both games for PettingZoo. The agents are `player_0`, `player_1`, and so on."""

import operator
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, TypedDict, Unpack

from rainforest import costa_rica, tropico
from rainforest._engine.arguments import seeded
from rainforest._engine.encoding import Encoding, Episode, parts_of, size_of
from rainforest._engine.game import AnyGame
from rainforest._games import plugin_named
from rainforest._io.errors import IllegalAction
from rainforest.adapters import _needing_extra
from rainforest_spec.wording import quoted

with _needing_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv, ParallelEnv
    from pettingzoo.utils import OrderEnforcingWrapper

__all__ = ["AllAtOnce", "TurnByTurn", "env", "parallel_env"]

_RENDER_MODES = ("ansi", "human")
_ILLEGAL_REWARD = -1.0

ByAgent = dict[str, Any]
Observation = dict[str, NDArray[np.int8]]


class _Recorded(ABC):
    """An environment whose game can be read and saved."""

    @property
    @abstractmethod
    def game(self) -> AnyGame:
        """The engine's current game. It holds the hidden deal, so do not show it to an agent."""

    def to_record(self) -> dict[str, Any]:
        """Return the game so far as a record for `json.dump`."""
        return self.game.to_record()


class _Environment(_Recorded):
    """The part that both APIs share: the spaces, the current episode and the observations."""

    def __init__(self, encoding: Encoding, render_mode: str | None) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(
                f"render_mode must be 'ansi', 'human' or None, not {quoted(render_mode)}"
            )
        self.render_mode = render_mode
        self.metadata = {
            "name": f"rainforest_{encoding.name.replace('-', '_')}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.players)]
        count, size = encoding.action_count, size_of(encoding.shapes)
        self.action_spaces: ByAgent = {a: spaces.Discrete(count) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, len(encoding.pieces), (size,), np.int8),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._encoding, self._seeds = encoding, Random()
        self._under_way: Episode | None = None
        self._refused: dict[int, IllegalAction] = {}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    @property
    def game(self) -> AnyGame:
        return self._episode.game

    def observe(self, agent: str) -> Observation:
        """Return an agent's `observation`, and the `action_mask` of its legal actions."""
        encoding, seat = self._encoding, self.possible_agents.index(agent)
        observation = np.zeros(size_of(encoding.shapes), np.int8)
        encoding.observe(self._episode, seat, parts_of(observation, encoding.shapes))
        mask = np.zeros(encoding.action_count, np.int8)
        if self._is_on_turn(agent) and not self._refused:
            mask[encoding.legal(self._episode, seat)] = 1
        return {"observation": observation, "action_mask": mask}

    def _is_on_turn(self, agent: str) -> bool:
        return True

    def render(self) -> str | None:
        """Return the last turn and the position as text (mode `ansi`), or print them (`human`)."""
        if self.render_mode is None:
            warnings.warn("render() needs a render_mode: 'ansi' or 'human'", stacklevel=2)
            return None
        text = self._encoding.text(self._episode)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""

    @property
    def _episode(self) -> Episode:
        if self._under_way is None:
            raise RuntimeError("there is no game yet: call reset() first")
        return self._under_way

    def _deal(self, seed: int | None) -> None:
        """Deal a new game. A seed also fixes the deals of later resets that have no seed."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            seed = operator.index(seed)
            self._seeds = seeded(seed)
        self.agents = list(self.possible_agents)
        self._refused = {}
        self._move_to(Episode.of(self._encoding.shuffled(seed)))

    def _play(self, numbers: Mapping[int, object]) -> None:
        """Play one action number per seat. If any is illegal, play none and end the episode."""
        encoding, episode = self._encoding, self._episode
        actions = {seat: encoding.action(seat, number) for seat, number in numbers.items()}
        for seat, action in actions.items():
            try:
                episode = encoding.after(episode, action)
            except IllegalAction as refusal:
                self._refused[seat] = refusal.with_traceback(None)
                warnings.warn(f"An illegal action ends the episode: {refusal}", stacklevel=3)
        if not self._refused:
            self._move_to(episode)

    def _move_to(self, episode: Episode) -> None:
        self._under_way = episode
        if self.render_mode == "human":
            self.render()

    def _outcome(self) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent]:
        """Return the rewards, terminations, truncations and infos, each by agent."""
        agents = self.possible_agents
        rewards = dict(zip(agents, self._episode.payoffs(), strict=True))
        infos: ByAgent = {agent: {} for agent in agents}
        for seat, refusal in self._refused.items():
            rewards[agents[seat]] = _ILLEGAL_REWARD
            infos[agents[seat]] = {"clause": refusal.clause, "reason": refusal.reason}
        ended = self.game.is_over or bool(self._refused)
        cut_short = self._encoding.is_cut_short(self._episode)
        return rewards, dict.fromkeys(agents, ended), dict.fromkeys(agents, cut_short), infos


class _InTurn(_Environment, AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """In this environment agents act one at a time. Tropico's answers stay sealed meanwhile."""

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self._deal(seed)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._select()

    def step(self, action: object) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._play({self.possible_agents.index(agent): action})
        self._select()
        self._accumulate_rewards()

    def _is_on_turn(self, agent: str) -> bool:
        return agent == self.agent_selection

    def _select(self) -> None:
        """Update the agents' rewards and flags, and select the next agent to act."""
        self.rewards, self.terminations, self.truncations, self.infos = self._outcome()
        self.agent_selection: str = self.possible_agents[min(self.game.to_act, default=0)]


class TurnByTurn(_Recorded, OrderEnforcingWrapper[str, Observation, Any]):  # type: ignore[misc]
    """The environment that `env` returns: an `AECEnv` that also has `game` and `to_record()`."""

    @property
    def game(self) -> AnyGame:
        inner: _InTurn = self.unwrapped
        return inner.game

    def __str__(self) -> str:
        return str(self.unwrapped)


class AllAtOnce(_Environment, ParallelEnv[str, Observation, Any]):  # type: ignore[misc]
    """The environment that `parallel_env` returns: a `ParallelEnv` with `game` and `to_record()`.

    The action of an agent who is not asked is ignored.
    """

    def reset(self, seed: int | None = None, options: object = None) -> tuple[ByAgent, ByAgent]:
        self._deal(seed)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, object]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        asked = {self.possible_agents[seat]: seat for seat in self.game.to_act}
        if not self.agents:
            raise RuntimeError("the episode is over: call reset() to start another")
        if missing := [agent for agent in asked if agent not in actions]:
            raise ValueError(f"there is no action for {', '.join(missing)}")
        self._play({seat: actions[agent] for agent, seat in asked.items()})
        rewards, terminations, truncations, infos = self._outcome()
        self.agents = [a for a in self.agents if not (terminations[a] or truncations[a])]
        return self._observations(), rewards, terminations, truncations, infos

    def _observations(self) -> ByAgent:
        return {agent: self.observe(agent) for agent in self.possible_agents}


class _Options(TypedDict, total=False):
    players: int
    rulings: (
        costa_rica.Rulings | costa_rica.AllRulings | tropico.Rulings | tropico.AllRulings | None
    )
    components: Sequence[costa_rica.Tile] | tropico.Deck | Sequence[tropico.Card] | None
    first: int
    two_colors: bool
    max_questions: int


def env(game: str, *, render_mode: str | None = None, **options: Unpack[_Options]) -> TurnByTurn:
    """Return an environment in which agents act one at a time (PettingZoo's AEC API).

    Args:
        game: `costa-rica` or `tropico`.
        render_mode: `ansi` for `render()` to return text, or `human` to print it at every step.
        **options: `players`, `rulings` and `components`, as for `new_game`. Costa Rica also has
            `first` and `two_colors`, and Tropico has `max_questions`.
    """
    encoding: Callable[..., Encoding] = plugin_named(game).encoding
    return TurnByTurn(_InTurn(encoding(**options), render_mode))


def parallel_env(
    game: str, *, render_mode: str | None = None, **options: Unpack[_Options]
) -> AllAtOnce:
    """Return an environment of Tropico in which all agents answer at once (the parallel API).

    The arguments are those of `env`.
    """
    plugin = plugin_named(game)
    if not plugin.encoding.simultaneous:
        raise ValueError(f"the players of {game} take turns, so use env, not parallel_env")
    encoding: Callable[..., Encoding] = plugin.encoding
    return AllAtOnce(encoding(**options), render_mode)
