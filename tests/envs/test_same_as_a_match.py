"""The environments play the game itself: the same commands give the same bits as a `Match`."""

import random
from collections import deque

import numpy as np
import pytest

from shufflepuck import Match, load_bot, load_table
from shufflepuck.envs import parallel_env
from shufflepuck.match.internal import InternalMatch
from tests.envs.manual import ALL_BLOCKS, HOME, SIDES, batch, chase, chaser, command_for, is_seen, single
from tests.maps import ROOM, SHIPPED


def exact_motion(env, point=0):
    """An observation is only float32, so the bits have to come from inside."""
    return env.unwrapped._episodes.match(point).kinematics()


def check_two_agents(name, overrides=None, ticks=5, seed=1, steps=300):
    """Returns the kinds of event that the point had."""
    table = load_table(name, overrides)
    env, match = parallel_env(table=name, overrides=overrides, ticks=ticks), InternalMatch(table, seed)
    observations, _ = env.reset(seed=seed)
    kinds = set()
    for _ in range(steps):
        actions = {side: chase(observations[side]) for side in SIDES}
        commands = [command_for(actions[side], table) for side in SIDES]
        kinds |= {event.kind for _ in range(ticks) for event in match.tick(*commands)}
        observations, rewards, terminated, _, _ = env.step(actions)

        near, far = match.score
        assert exact_motion(env) == match.kinematics()
        assert all(is_seen(observations[side], match.view(side)) for side in SIDES)
        assert rewards == {"near": near - far, "far": far - near}
        assert terminated == dict.fromkeys(SIDES, near != far)
        if not env.agents:
            break
    return kinds


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.slow
def test_two_agents_on_a_shipped_table(name):
    assert "strike" in check_two_agents(name)


def test_two_agents_on_a_users_map(table_file):
    assert "strike" in check_two_agents(table_file(ROOM, "room.txt"))


def test_two_agents_among_blocks_of_every_kind(table_file):
    assert "blocker" in check_two_agents(table_file(ALL_BLOCKS))


def test_two_agents_see_a_windmills_twin(table_file):
    windmill = 'mirror = "flip"\n[[block]]\nposition = [0.3, 0.3]\nsize = [0.2, 0.03]\nspin = 2'
    assert "strike" in check_two_agents(table_file(windmill))


@pytest.mark.parametrize("ticks", [1, 7])
def test_a_goal_ends_the_point_with_overrides_and_any_step(ticks):
    overrides = {"goal.width": 1.2, "rails.restitution": 0.6, "rules.points": 1}
    assert "goal" in check_two_agents("classic", overrides, ticks, steps=1000)


def test_a_point_goes_on_through_a_foul_and_its_serve():
    assert "foul" in check_two_agents("classic", {"rules.shot_clock": 0.1}, steps=150)


@pytest.mark.parametrize("name", ["quarry", "saloon"])
def test_each_of_a_batch_is_a_match_of_its_own(name):
    table = load_table(name)
    env = batch(5, table=table, opponent=chaser, threads=2)
    matches = {point: InternalMatch(table, seed=10 + point) for point in range(5)}
    observations, _ = env.reset(seed=10)
    for _ in range(150):
        near_actions, far_actions = (
            chaser(observations),
            chaser(env.unwrapped._episodes.state.observations[1]),
        )
        observations, rewards, terminated, _, _ = env.step(near_actions)
        for point, match in list(matches.items()):
            for _ in range(5):
                match.tick(command_for(near_actions[point], table), command_for(far_actions[point], table))
            assert exact_motion(env, point) == match.kinematics()
            assert rewards[point] == match.score[0] - match.score[1]
            if terminated[point]:
                del matches[point]
    assert len({tuple(match.kinematics()) for match in matches.values()}) > 1
    env.close()


@pytest.mark.parametrize("opponent", ["moxie", "sparring:70"])
def test_an_opponent_plays_as_it_does_in_a_match(opponent, classic):
    env, match, bot = single(opponent=opponent), InternalMatch(classic, seed=0), load_bot(opponent, seed=0)
    observation, _ = env.reset(seed=0)
    strikers = set()
    while match.score == (0, 0) and match.time < 5:
        action = chase(observation)
        for _ in range(5):
            events = match.tick(command_for(action, classic), bot.act(match.view("far")))
            strikers |= {event.side for event in events if event.kind == "strike"}
        observation, *_ = env.step(action)
        assert exact_motion(env) == match.kinematics()
    assert "far" in strikers


def test_a_users_bot_has_random_numbers_of_its_own(table_file, classic):
    code = """
import random, numpy, shufflepuck
class Jitter:
    def act(self, view):
        return shufflepuck.Command((random.uniform(-1, 1), -numpy.random.random()))
"""
    name = f"{table_file(code, 'jitter.py')}:Jitter"
    match, bot = InternalMatch(classic, seed=4), load_bot(name, seed=4)
    for _ in range(50):
        match.tick(command_for(HOME, classic), bot.act(match.view("far")))

    random.seed(99)
    np.random.seed(99)
    env = single(opponent=name)
    env.reset(seed=4)
    trainers_numbers = []
    for _ in range(10):
        env.step(HOME)
        trainers_numbers.append((random.random(), np.random.random()))
    assert exact_motion(env) == match.kinematics()
    python, numpy = random.Random(99), np.random.RandomState(99)
    assert trainers_numbers == [(python.random(), numpy.random()) for _ in range(10)]


@pytest.mark.parametrize(("delay_ms", "ticks"), [(1, 5), (20, 5), (130, 5), (200, 3), (40, 25)])
def test_late_sight_is_the_view_of_that_long_ago_with_the_own_paddle_of_now(delay_ms, ticks):
    table = load_table("windmill", {"rules.shot_clock": 0.5})
    env, match = parallel_env(table=table, delay_ms=delay_ms, ticks=ticks), Match(table, seed=0)
    observations, _ = env.reset(seed=0)
    ticks_late = -(-delay_ms // 4)
    views = {side: deque([match.view(side)], maxlen=ticks_late + 1) for side in SIDES}
    while env.agents and match.time < 2:
        actions = {side: chase(observations[side]) for side in SIDES}
        for _ in range(ticks):
            match.tick(*(command_for(actions[side], table) for side in SIDES))
            for side in SIDES:
                views[side].append(match.view(side))
        observations, *_ = env.step(actions)
        assert is_seen(env.state(), match.view("near"))  # which is never late
        for side in SIDES:
            assert is_seen(observations[side], views[side][0]._replace(me=views[side][-1].me))
