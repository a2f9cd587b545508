"""A policy plays a match with the observations, timing and actions that it was trained with."""

import pickle

import numpy as np
import pytest

from shufflepuck import Match, load_bot, load_table
from shufflepuck.envs import PolicyBot, parallel_env
from shufflepuck.runner.runner import MatchRunner
from tests.envs.manual import ALL_BLOCKS, HOME, SIDES, chase, chaser


class Watched:
    """A policy that keeps what it is shown."""

    def __init__(self, policy=chaser):
        self.policy = policy
        self.shown = []

    def __call__(self, observations):
        self.shown.extend(observations)
        return self.policy(observations)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("classic", {}),
        ("cafe", {"ticks": 3, "delay_ms": 130}),
        ("quarry", {"ticks": 15, "delay_ms": 120}),
        (None, {"delay_ms": 20}),
    ],
)
@pytest.mark.slow
def test_at_either_end_it_sees_the_very_observations_of_training(name, options, table_file):
    table = load_table(name or table_file(ALL_BLOCKS), {"rules.shot_clock": 1})
    ticks = options.get("ticks", 5)
    env, match = parallel_env(table=table, max_seconds=4, **options), Match(table, seed=3)
    policies = {side: Watched() for side in SIDES}
    bots = {side: PolicyBot(policies[side], **options) for side in SIDES}
    trained_on = []
    observations, _ = env.reset(seed=3)
    while env.agents:
        trained_on.append(observations)
        observations, *_ = env.step({side: chase(observations[side]) for side in SIDES})
        for _ in range(ticks):
            match.tick(*(bots[side].act(match.view(side)) for side in SIDES))
    for side in SIDES:
        assert np.array_equal(policies[side].shown, [step[side] for step in trained_on])


def test_after_a_goal_it_goes_home_and_starts_an_episode_at_the_serve(classic):
    policy = Watched(lambda observations: [[1, 0]])
    match, bot, other = (
        Match(classic),
        PolicyBot(policy, delay_ms=200),
        PolicyBot(lambda observations: [HOME]),
    )
    home = match.view("near").me.position
    match.place_puck((-0.1, -0.1), (0, -3))
    for _ in range(125):
        match.tick(bot.act(match.view("near")), other.act(match.view("far")))
    assert match.score == (0, 1)
    policy.shown.clear()
    while not match.view("near").in_play:
        match.tick(bot.act(match.view("near")), other.act(match.view("far")))
    assert policy.shown == []

    served = match.view("near")
    bot.act(served)
    [observation] = policy.shown
    assert served.me.position == pytest.approx(home, abs=1e-4)
    assert observation[:2] * (0.6, 1.2) == pytest.approx(served.puck.position)


def test_it_pickles_in_mid_point(classic):
    match, bot = Match(classic, seed=1), PolicyBot(chaser, delay_ms=100)
    for _ in range(33):
        command = bot.act(match.view("near"))
        match.tick(command, command)
    twin = pickle.loads(pickle.dumps(bot))
    for _ in range(100):
        command = bot.act(match.view("near"))
        assert twin.act(match.view("near")) == command
        match.tick(command, command)


def test_mistakes_are_named(classic):
    with pytest.raises(TypeError, match="policy must be a function"):
        PolicyBot("policy.zip")
    with pytest.raises(ValueError, match=r"the policy's actions must have the shape \(1, 2\), not \(2,\)"):
        PolicyBot(lambda observations: HOME).act(Match(classic).view("near"))


def test_a_subclass_in_a_file_is_a_bot_like_any_other(table_file):
    code = """
from shufflepuck.envs import PolicyBot
from tests.envs.manual import chaser

class Chaser(PolicyBot):
    def __init__(self):
        super().__init__(chaser)

class Absent(PolicyBot):
    def __init__(self):
        super().__init__(lambda observations: [[0.9, -0.5]])
"""
    file = table_file(code, "bots.py")
    match = Match(load_table("classic", {"rules.points": 2, "rules.shot_clock": 1}))
    assert (
        MatchRunner(match, load_bot(f"{file}:Absent"), load_bot(f"{file}:Chaser")).play_to_end().winner
        == "far"
    )
