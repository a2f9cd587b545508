"""What `gymnasium.make_vec` gives: one compiled batch."""

import dataclasses
import warnings
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from shufflepuck.envs.actions import Policy, checked_actions
from shufflepuck.envs.episodes import DRONE_NAME, Episodes, checked_opponent
from shufflepuck.envs.options import (
    DEFAULT_METADATA,
    check_reset_options,
    checked_options,
    checked_seed,
    whole_number,
)
from shufflepuck.physics.jit.pool import core_count
from shufflepuck.physics.records import Rows
from shufflepuck.table.geometry.layout import NEAR

_MOST_ENVS = 2**20
_MOST_THREADS = 256
_MOST_STEPS = 10**12
_NO_STEP_LIMIT = -1  # as `gymnasium.make` has it
_ENVS_PER_THREAD = 64  # by default, at least: for fewer, waking a thread costs more than it saves


class VectorEnv(gymnasium.vector.VectorEnv[Rows, Rows, Rows]):
    """Environment i plays exactly as a single environment would that was reset with `seed + i`."""

    metadata = DEFAULT_METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        *,
        opponent: str | Policy = DRONE_NAME,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        checked = checked_options(**options)
        if max_episode_steps not in (None, _NO_STEP_LIMIT):
            steps = whole_number("max_episode_steps", max_episode_steps, 1, _MOST_STEPS)
            checked = dataclasses.replace(checked, max_steps=steps)
        self.num_envs = whole_number("num_envs", num_envs, 1, _MOST_ENVS)
        self._autoreset = _checked_mode(autoreset_mode)
        thread_count = _thread_count(threads, self.num_envs)
        self._episodes = Episodes(checked, checked_opponent(opponent), self.num_envs, thread_count)
        if threads not in (None, 1) and self._episodes.runs_in_python:
            warnings.warn("threads has no effect: bots and rendering run on one thread", stacklevel=2)

        self.metadata = checked.metadata | {"autoreset_mode": self._autoreset}
        self.render_mode = checked.render_mode
        self.single_observation_space = self._episodes.observation_space
        self.single_action_space = self._episodes.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Rows, dict[str, Any]]:
        check_reset_options(options, known=("reset_mask",))
        seeds = self._seeds(seed)
        is_chosen = self._chosen((options or {}).get("reset_mask"))
        super().reset(seed=seeds[0])
        self._episodes.reset(is_chosen, seeds, self.np_random)
        return self._observations(), {}

    def step(self, actions: Rows) -> tuple[Rows, Rows, Rows, Rows, dict[str, Any]]:
        episodes, state = self._episodes, self._episodes.state
        actions = checked_actions("the actions", actions, state.actions[NEAR].shape)
        if not episodes.has_begun:
            raise ResetNeeded("no episodes are being played: call reset() to start them")
        if self._autoreset is AutoresetMode.DISABLED and state.has_ended.any():
            raise ResetNeeded(
                "an episode has ended: call reset(options={'reset_mask': terminated | truncated})"
            )

        had_ended = state.has_ended.copy()
        episodes.step(actions)
        if self._autoreset is AutoresetMode.NEXT_STEP:
            episodes.start_again(had_ended)
        outcome = state.rewards.copy(), state.terminated.copy(), state.truncated.copy()
        info = self._start_ended_episodes() if self._autoreset is AutoresetMode.SAME_STEP else {}
        return self._observations(), *outcome, info

    def render(self) -> Any:
        if not self.render_mode:
            return None
        return tuple(self._episodes.picture(episode) for episode in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_episodes"):  # Gymnasium 1.1 also closes an environment that refused its options
            self._episodes.close()

    def _start_ended_episodes(self) -> dict[str, Any]:
        """Returns the info in which Gymnasium passes on their last observations."""
        has_ended = self._episodes.state.has_ended.copy()
        if not has_ended.any():
            return {}
        last_observations = np.full(self.num_envs, None, object)
        for episode in np.flatnonzero(has_ended).tolist():
            last_observations[episode] = self._episodes.state.observations[NEAR, episode].copy()
        self._episodes.start_again(has_ended)
        return {
            "final_obs": last_observations,
            "_final_obs": has_ended,
            "final_info": {},
            "_final_info": has_ended.copy(),
        }

    def _observations(self) -> Rows:
        observations: Rows = self._episodes.state.observations[NEAR].copy()
        return observations

    def _seeds(self, seed: Any) -> Sequence[int | None]:
        if np.ndim(seed) == 0:
            first = checked_seed(seed)
            return [None] * self.num_envs if first is None else range(first, first + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"seed must be one number, or a list of {self.num_envs}, not of {len(seed)}")
        return [checked_seed(one) for one in seed]

    def _chosen(self, reset_mask: Any) -> Rows:
        if reset_mask is None:
            return np.ones(self.num_envs, bool)
        mask = np.array(reset_mask)
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {reset_mask!r:.200}")
        return mask


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = ", ".join(repr(one.value) for one in AutoresetMode)
        raise ValueError(f"autoreset_mode must be an AutoresetMode or one of {modes}, not {mode!r}") from None


def _thread_count(threads: int | None, num_envs: int) -> int:
    if threads is not None:
        return min(whole_number("threads", threads, 1, _MOST_THREADS), num_envs)
    return max(1, min(core_count(), num_envs // _ENVS_PER_THREAD))
