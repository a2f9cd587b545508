"""What `gymnasium.make` gives."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from shufflepuck.envs.actions import Policy, checked_actions
from shufflepuck.envs.options import DEFAULT_METADATA, check_reset_options, checked_options, checked_seed
from shufflepuck.envs.points import DRONE_NAME, Points, checked_opponent
from shufflepuck.physics.records import Rows
from shufflepuck.table.geometry.layout import NEAR


class SingleEnv(gymnasium.Env[Rows, Rows]):
    """One point after another, at the near end of the table."""

    metadata = DEFAULT_METADATA

    def __init__(self, *, opponent: str | Policy = DRONE_NAME, **options: Any) -> None:
        checked = checked_options(**options)
        self._points = Points(checked, checked_opponent(opponent), count=1)
        self.metadata = checked.metadata
        self.render_mode = checked.render_mode
        self.observation_space = self._points.observation_space
        self.action_space = self._points.action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Rows, dict[str, Any]]:
        check_reset_options(options)
        seed = checked_seed(seed)
        super().reset(seed=seed)
        self._points.reset(np.ones(1, bool), [seed], self.np_random)
        return self._observation(), {}

    def step(self, action: Rows) -> tuple[Rows, float, bool, bool, dict[str, Any]]:
        state = self._points.state
        action = checked_actions("the action", action, self._points.action_space.shape)
        if state.has_ended[0]:
            raise ResetNeeded("no point is being played: call reset() to start one")
        self._points.step(action)
        reward = float(state.rewards[0])
        return self._observation(), reward, bool(state.terminated[0]), bool(state.truncated[0]), {}

    def render(self) -> Any:
        return self._points.picture(0) if self.render_mode else None

    def close(self) -> None:
        self._points.close()

    def _observation(self) -> Rows:
        observation: Rows = self._points.state.observations[NEAR, 0].copy()
        return observation
