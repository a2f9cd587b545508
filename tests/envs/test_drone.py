"""The compiled player defends and attacks."""

import numpy as np
import pytest

from tests.envs.manual import batch, chaser
from tests.maps import SHIPPED

# It knows of no obstacle, so here many of its shots come straight back into its own goal.
BLOCKED_IN_THE_MIDDLE = ["pinball", "saloon", "windmill"]


def standing_aside(observations):
    actions = np.zeros_like(chaser(observations))
    actions[:, :2] = -0.9, -0.5
    return actions


def first_rewards(policy, count, **options):
    env = batch(count, ticks=10, threads=1, **options)
    observations, _ = env.reset(seed=0)
    rewards, is_playing = np.zeros(count), np.ones(count, bool)
    while is_playing.any():
        observations, reward, terminated, truncated, _ = env.step(policy(observations))
        rewards += reward * is_playing
        is_playing &= ~(terminated | truncated)
    return rewards


@pytest.mark.parametrize("name", SHIPPED)
def test_it_scores_on_an_empty_goal(name):
    rewards = first_rewards(standing_aside, 30, table=name, overrides={"rules.shot_clock": 3}, max_seconds=15)
    assert np.mean(rewards < 0) > (0.25 if name in BLOCKED_IN_THE_MIDDLE else 0.75)


def test_it_saves_most_of_the_shots_that_an_empty_goal_lets_in():
    unguarded = np.sum(first_rewards(chaser, 100, opponent=standing_aside, max_seconds=1.5) > 0)
    guarded = np.sum(first_rewards(chaser, 100, max_seconds=1.5) > 0)
    assert guarded < unguarded / 2 and unguarded > 10
