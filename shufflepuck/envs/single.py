"""What `gymnasium.make` gives."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from shufflepuck.envs.actions import Policy, checked_actions
from shufflepuck.envs.episodes import DRONE_NAME, Episodes, checked_opponent
from shufflepuck.envs.options import DEFAULT_METADATA, check_reset_options, checked_options, checked_seed
from shufflepuck.physics.records import Rows
from shufflepuck.table.geometry.layout import NEAR


class SingleEnv(gymnasium.Env[Rows, Rows]):
    """One point after another, at the near end of the table."""

    metadata = DEFAULT_METADATA

    def __init__(self, *, opponent: str | Policy = DRONE_NAME, **options: Any) -> None:
        checked = checked_options(**options)
        self._episodes = Episodes(checked, checked_opponent(opponent), count=1)
        self.metadata = checked.metadata
        self.render_mode = checked.render_mode
        self.observation_space = self._episodes.observation_space
        self.action_space = self._episodes.action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Rows, dict[str, Any]]:
        check_reset_options(options)
        seed = checked_seed(seed)
        super().reset(seed=seed)
        self._episodes.reset(np.ones(1, bool), [seed], self.np_random)
        return self._observation(), {}

    def step(self, action: Rows) -> tuple[Rows, float, bool, bool, dict[str, Any]]:
        state = self._episodes.state
        action = checked_actions("the action", action, self._episodes.action_space.shape)
        if state.has_ended[0]:
            raise ResetNeeded("no episode is being played: call reset() to start one")
        self._episodes.step(action)
        reward = float(state.rewards[0])
        return self._observation(), reward, bool(state.terminated[0]), bool(state.truncated[0]), {}

    def render(self) -> Any:
        return self._episodes.picture(0) if self.render_mode else None

    def close(self) -> None:
        self._episodes.close()

    def _observation(self) -> Rows:
        observation: Rows = self._episodes.state.observations[NEAR, 0].copy()
        return observation
