"""PettingZoo's two kinds of environment, over one table."""

import operator
import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils import OrderEnforcingWrapper

from rainforest._engine.arguments import seeded
from rainforest._engine.encoding import Encoding, Episode, parts_of, size_of
from rainforest._engine.game import AnyGame
from rainforest._io.errors import IllegalAction

_RENDER_MODES = ("ansi", "human")
_ILLEGAL_REWARD = -1.0

ByAgent = dict[str, Any]
Observation = dict[str, NDArray[np.int8]]


class _Recorded(ABC):
    @property
    @abstractmethod
    def game(self) -> AnyGame:
        """The engine's game as it stands. It holds the hidden deal, so it is not for agents."""

    def to_record(self) -> dict[str, Any]:
        """The game so far as a record, ready for `json.dump`."""
        return self.game.to_record()


class _Table(_Recorded):
    """The spaces, the game under way, and what each agent is told of it."""

    def __init__(self, encoding: Encoding, render_mode: str | None) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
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
                observation=spaces.Box(0, len(encoding.box), (size,), np.int8),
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
        if self.render_mode is None:
            warnings.warn("render() needs a render_mode: 'ansi' or 'human'", stacklevel=2)
            return None
        text = self._encoding.text(self._episode)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def _episode(self) -> Episode:
        if self._under_way is None:
            raise RuntimeError("there is no game yet: call reset() first")
        return self._under_way

    def _deal(self, seed: int | None) -> None:
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            seed = operator.index(seed)
            self._seeds = seeded(seed)
        self.agents = list(self.possible_agents)
        self._refused = {}
        self._reach(Episode.of(self._encoding.shuffled(seed)))

    def _play(self, numbers: Mapping[int, object]) -> None:
        """Play these seats' actions. If any is illegal, none is played and the episode ends."""
        encoding, episode = self._encoding, self._episode
        actions = {seat: encoding.action(seat, number) for seat, number in numbers.items()}
        for seat, action in actions.items():
            try:
                episode = encoding.after(episode, action)
            except IllegalAction as refusal:
                self._refused[seat] = refusal.with_traceback(None)
                warnings.warn(f"An illegal action ends the episode: {refusal}", stacklevel=3)
        if not self._refused:
            self._reach(episode)

    def _reach(self, episode: Episode) -> None:
        self._under_way = episode
        if self.render_mode == "human":
            self.render()

    def _outcome(self) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent]:
        """Every agent's reward, termination, truncation and info."""
        agents = self.possible_agents
        rewards = dict(zip(agents, self._episode.payoffs(), strict=True))
        infos: ByAgent = {agent: {} for agent in agents}
        for seat, refusal in self._refused.items():
            rewards[agents[seat]] = _ILLEGAL_REWARD
            infos[agents[seat]] = {"clause": refusal.clause, "reason": refusal.reason}
        ended = self.game.is_over or bool(self._refused)
        cut_short = self._encoding.is_cut_short(self._episode)
        return rewards, dict.fromkeys(agents, ended), dict.fromkeys(agents, cut_short), infos


class InTurn(_Table, AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """Agents act one at a time. In Tropico they answer in seat order, unseen by the others."""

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
        self.rewards, self.terminations, self.truncations, self.infos = self._outcome()
        self.agent_selection: str = self.possible_agents[min(self.game.to_act, default=0)]


class TurnByTurn(_Recorded, OrderEnforcingWrapper[str, Observation, Any]):  # type: ignore[misc]
    """What `env` returns: an `AECEnv` that also has `game` and `to_record()`."""

    @property
    def game(self) -> AnyGame:
        table: InTurn = self.unwrapped
        return table.game

    def __str__(self) -> str:
        return str(self.unwrapped)


class AllAtOnce(_Table, ParallelEnv[str, Observation, Any]):  # type: ignore[misc]
    """What `parallel_env` returns: a `ParallelEnv` that also has `game` and `to_record()`.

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
