"""PettingZoo's environment, in which both players are agents."""

import warnings
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
import pettingzoo
from gymnasium.error import ResetNeeded

from shufflepuck.envs.actions import action_space, checked_actions
from shufflepuck.envs.episodes import Episodes
from shufflepuck.envs.observations import observation_of, observation_space, scales_of
from shufflepuck.envs.options import DEFAULT_METADATA, checked_options, checked_seed
from shufflepuck.match.messages import SIDES
from shufflepuck.physics.records import Rows

_NAME = {"name": "shufflepuck_v0"}

ByAgent = dict[str, Any]


def parallel_env(**options: Any) -> "ParallelEnv":
    """A PettingZoo environment with the agents "near" and "far". docs/learning.md lists the options."""
    return ParallelEnv(**options)


class ParallelEnv(pettingzoo.ParallelEnv):  # type: ignore[misc]
    metadata = DEFAULT_METADATA | _NAME

    def __init__(self, **options: Any) -> None:
        checked = checked_options(**options)
        self._episodes = Episodes(checked, opponent=None, count=1)
        self.metadata = checked.metadata | _NAME
        self.render_mode = checked.render_mode
        self._scales = scales_of(checked.table)
        self.state_space = observation_space(self._scales)
        self.possible_agents: list[str] = list(SIDES)
        self.agents: list[str] = []
        # Each agent has spaces of its own, since a space has a seed.
        self.observation_spaces = {side: observation_space(self._scales) for side in self.possible_agents}
        self.action_spaces = {side: action_space(checked.table) for side in self.possible_agents}

    def observation_space(self, agent: str) -> gymnasium.spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.spaces.Box:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: ByAgent | None = None) -> tuple[ByAgent, ByAgent]:
        if options:  # PettingZoo's own tests pass a made-up option, so this cannot be an error
            message = f"reset ignores the options {options!r:.200}. Give options to parallel_env."
            warnings.warn(message, stacklevel=2)
        self._episodes.reset(np.ones(1, bool), [checked_seed(seed)], np.random.default_rng())
        self.agents = list(SIDES)
        return self._observations(), _no_infos()

    def step(self, actions: Mapping[str, Rows]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        if not self.agents:
            raise ResetNeeded("no episode is being played: call reset() to start one")
        if not isinstance(actions, Mapping) or set(actions) != set(SIDES):
            raise ValueError(f"actions must be a dict with the keys 'near' and 'far', not {actions!r:.200}")
        shape = self._episodes.action_space.shape
        near, far = (checked_actions(f"the action of {side!r}", actions[side], shape) for side in SIDES)
        self._episodes.step(near, far)

        state = self._episodes.state
        if state.has_ended[0]:
            self.agents = []
        reward = float(state.rewards[0])
        rewards = {"near": reward, "far": 0.0 - reward}  # a plain minus would give -0.0
        terminated: ByAgent = dict.fromkeys(SIDES, bool(state.terminated[0]))
        truncated: ByAgent = dict.fromkeys(SIDES, bool(state.truncated[0]))
        return self._observations(), rewards, terminated, truncated, _no_infos()

    def state(self) -> Rows:
        """The table as it is now, for a central critic: the near player's observation, with no delay."""
        return observation_of(self._episodes.match(0).view("near"), self._scales)

    def render(self) -> Rows | None:
        return self._episodes.picture(0) if self.render_mode else None

    def close(self) -> None:
        self._episodes.close()

    def _observations(self) -> ByAgent:
        return dict(zip(SIDES, self._episodes.state.observations[:, 0].copy(), strict=True))


def _no_infos() -> ByAgent:
    return {side: {} for side in SIDES}
