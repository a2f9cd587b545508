"""The compiled player defends and attacks."""

import numpy as np
import pytest

from tests.envs.manual import batch, chaser
from tests.maps import SHIPPED
from tests.sequential import SEED, SEEDS, succeeds

# It knows of no obstacle, so here many of its shots come straight back into its own goal.
BLOCKED_IN_THE_MIDDLE = ["orbit", "pinball", "saloon", "windmill"]


def standing_aside(observations):
    actions = np.zeros_like(chaser(observations))
    actions[:, :2] = -0.9, -0.5
    return actions


def first_rewards(policy, count, seed=SEED, **options):
    env = batch(count, ticks=10, threads=1, **options)
    observations, _ = env.reset(seed=seed)
    rewards, is_playing = np.zeros(count), np.ones(count, bool)
    while is_playing.any():
        observations, reward, terminated, truncated, _ = env.step(policy(observations))
        rewards += reward * is_playing
        is_playing &= ~(terminated | truncated)
    return rewards


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.slow
def test_it_scores_on_an_empty_goal(name):
    options = {"table": name, "overrides": {"rules.shot_clock": 3}, "max_seconds": 15}
    batches = (first_rewards(standing_aside, 25, seed, **options) for seed in SEEDS[::25])
    goals = (reward < 0 for rewards in batches for reward in rewards)
    sound, broken = (0.28, 0.1) if name in BLOCKED_IN_THE_MIDDLE else (0.86, 0.6)
    assert succeeds(goals, sound=sound, broken=broken)


@pytest.mark.slow
def test_it_saves_about_half_of_the_shots_that_an_empty_goal_lets_in():
    """Of 2000, about 460 and 216 go in. Each bound is more than five standard errors away."""
    unguarded = np.sum(first_rewards(chaser, 2000, opponent=standing_aside, max_seconds=1.5) > 0)
    guarded = np.sum(first_rewards(chaser, 2000, max_seconds=1.5) > 0)
    assert guarded < 300 and unguarded > 350
