"""Train an opponent with Stable-Baselines3's PPO, and then play against it.

    pip install '.[learn]' stable-baselines3
    python examples/train.py
    shufflepuck play --opponent examples/train.py:Trained

The policy and its learning curve are saved in the folder `trained`, beside this file.
"""

import functools
import pickle
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
from baselines_env import BaselinesEnv
from stable_baselines3 import PPO
from stable_baselines3.common.logger import configure
from stable_baselines3.common.vec_env import VecEnvWrapper, VecMonitor, VecNormalize

from shufflepuck.envs import PolicyBot

FOLDER = Path(__file__).parent / "trained"
STEPS = 9_000_000
DISCOUNT = 0.95
TICKS = 15  # a decision every 60 ms: the network costs far more than the game does
DELAY_MS = 120  # it sees the table about as late as the champion does

PUCK_Y = 1  # columns of an observation
PUCK_VY = 3

torch.set_num_threads(1)  # so small a network gains nothing from more


class Coach(VecEnvWrapper):  # type: ignore[misc]
    """Goals are too rare to learn from in minutes. So praise a fast shot, and frown on keeping the puck."""

    def reset(self) -> Any:
        return self.venv.reset()

    def step_wait(self) -> tuple[Any, Any, Any, Any]:
        observations, rewards, has_ended, infos = self.venv.step_wait()
        praise = 0.3 * np.maximum(observations[:, PUCK_VY], 0) ** 2
        frown = np.where(observations[:, PUCK_Y] < 0, 0.005, 0)
        return observations, rewards + praise - frown, has_ended, infos


def train() -> None:
    envs = gymnasium.make_vec(
        "shufflepuck.envs:ShufflePuck-v0",
        num_envs=512,
        ticks=TICKS,
        delay_ms=DELAY_MS,
        random_start=True,
        max_seconds=20,
        autoreset_mode="SameStep",
    )
    monitored = VecMonitor(BaselinesEnv(envs))  # inside the coach, so that the log counts only goals
    normalised = VecNormalize(Coach(monitored), gamma=DISCOUNT)
    model = PPO(
        "MlpPolicy",
        normalised,
        n_steps=32,
        batch_size=1024,
        n_epochs=4,
        learning_rate=lambda share_left: 2e-3 * share_left,
        gamma=DISCOUNT,
        gae_lambda=0.9,
        ent_coef=0.003,
        policy_kwargs={"log_std_init": -1.0, "activation_fn": torch.nn.ReLU},
        stats_window_size=2000,
        seed=0,
        device="cpu",
    )
    model.set_logger(configure(str(FOLDER), ["stdout", "csv"]))
    model.learn(STEPS)
    normalised.save(FOLDER / "normaliser.pickle")
    model.save(FOLDER / "policy.zip")


class Trained(PolicyBot):
    """The saved policy, as a bot."""

    def __init__(self) -> None:
        super().__init__(saved_policy(), ticks=TICKS, delay_ms=DELAY_MS)


@functools.cache
def saved_policy() -> Any:
    if not (FOLDER / "policy.zip").exists():
        raise FileNotFoundError(f"nothing has been trained yet: run `python {__file__}` first")
    model = PPO.load(FOLDER / "policy.zip", device="cpu")
    normaliser = pickle.loads((FOLDER / "normaliser.pickle").read_bytes())

    def policy(observations: Any) -> Any:
        actions, _ = model.predict(normaliser.normalize_obs(observations), deterministic=True)
        return actions

    return policy


if __name__ == "__main__":
    train()
