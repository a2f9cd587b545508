"""What Gymnasium and PettingZoo expect, and what their users try."""

import copy
import itertools
import pickle
import subprocess
import sys
import tracemalloc

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.test.state_test import state_test
from pettingzoo.utils import parallel_to_aec

from shufflepuck import BotError, Match, TableError, envs, load_table
from shufflepuck.envs import parallel_env
from tests.envs.manual import HOME, ID, batch, chase, chaser, single

BRISK = {"overrides": {"goal.width": 0.8}, "max_seconds": 1.5, "random_start": True, "delay_ms": 60}


def run_python(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{"opponent": "pip"}, {"table": "cafe", **BRISK}, {"opponent": chaser}])
def test_gymnasiums_checker_has_no_complaint(options):
    check_env(single(**options).unwrapped, skip_render_check=True)  # test_pictures.py does that part


@pytest.mark.filterwarnings("ignore:We recommend agents to be named", "ignore:reset ignores the options")
@pytest.mark.parametrize("options", [{"max_seconds": 3}, {"table": "cafe", **BRISK}])
def test_pettingzoos_checkers_pass(options):
    parallel_api_test(parallel_env(**options), num_cycles=200)
    parallel_seed_test(lambda: parallel_env(**options), num_cycles=200)
    api_test(parallel_to_aec(parallel_env(**options)), num_cycles=200)
    state_test(parallel_to_aec(parallel_env(**options)), parallel_env(**options), num_cycles=200)


def test_the_public_names_are_these():
    assert envs.__all__ == ["PolicyBot", "parallel_env"]


def test_every_argument_is_optional_and_a_step_is_20_ms():
    one, many, both = gymnasium.make(ID), gymnasium.make_vec(ID, num_envs=3), parallel_env()
    observations, actions = (gymnasium.spaces.Box(-1, 1, (size,), np.float32) for size in (14, 2))
    assert (
        one.observation_space
        == many.single_observation_space
        == both.observation_space("far")
        == observations
    )
    assert one.action_space == many.single_action_space == both.action_space("near") == actions
    assert both.possible_agents == ["near", "far"]
    assert many.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert one.metadata["render_fps"] == 50
    assert many.reset()[0] in many.observation_space


@pytest.mark.parametrize("options", [{}, {"max_episode_steps": -1}, {"max_episode_steps": 40}])
def test_make_and_make_vec_play_the_same_points_against_the_drone(options):
    one, many = gymnasium.make(ID, **options), gymnasium.make_vec(ID, **options)
    named = single(opponent="drone", **options)
    for seed in np.arange(4):  # of numpy's own type
        observation, _ = one.reset(seed=seed)
        named.reset(seed=seed)
        assert np.array_equal(many.reset(seed=seed)[0], [observation])
        for _ in range(150):
            action = chase(observation)
            outcome = observation, _, terminated, truncated, _ = one.step(action)
            assert data_equivalence(named.step(action), outcome, exact=True)
            for of_many, of_one in zip(many.step([action])[:4], outcome[:4], strict=True):
                assert np.array_equal(of_many, [of_one])
            if terminated or truncated:
                break


def test_a_goal_in_the_last_allowed_step_ends_both_kinds_of_environment_alike():
    options = {"overrides": {"goal.width": 1.2}, "ticks": 25}
    unlimited = single(**options)
    unlimited.reset(seed=0)
    steps = next(step for step in itertools.count(1) if unlimited.step([1, -1])[2])
    one, many = single(max_episode_steps=steps, **options), batch(1, max_episode_steps=steps, **options)
    for env, action in [(one, [1, -1]), (many, [[1, -1]])]:
        env.reset(seed=0)
        *_, (_, _, terminated, truncated, _) = (env.step(action) for _ in range(steps))
        assert terminated and truncated


def test_what_would_have_no_effect_is_refused_or_pointed_out():
    for env in (single(), batch(2)):
        with pytest.raises(ValueError, match="reset has no option 'table'"):
            env.reset(options={"table": "cafe"})
        with pytest.raises(TypeError, match="must be a dict"):
            env.reset(options="cafe")
        with pytest.raises(ValueError, match="seed must be a whole number"):
            env.reset(seed=1.5)
    with pytest.warns(UserWarning, match="ignores the options {'table': 'cafe'}"):
        parallel_env().reset(options={"table": "cafe"})
    with pytest.raises(TypeError, match="no option 'opponent'"):
        parallel_env(opponent="pip")
    with pytest.warns(UserWarning, match="threads has no effect"):
        batch(2, opponent="pip", threads=2)
    with pytest.warns(UserWarning, match="rules.points has no effect"):
        single(overrides={"rules.points": 7})


def test_there_is_no_state_and_no_picture_before_the_first_reset():
    for look in (parallel_env().state, batch(2, render_mode="rgb_array").render):
        with pytest.raises(ResetNeeded):
            look()


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("opponent", "count"), [("drone", 6), ("pip", 2)])
@pytest.mark.slow
def test_the_batch_gives_what_gymnasiums_own_vector_of_single_environments_does(mode, opponent, count):
    options = {"opponent": opponent, **BRISK}
    ours = batch(count, autoreset_mode=mode, **options)
    theirs = SyncVectorEnv([lambda: single(**options)] * count, autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] is mode
    observations, _ = ours.reset(seed=5)
    assert np.array_equal(observations, theirs.reset(seed=5)[0])
    goals = timeouts = 0
    for _ in range(160):
        actions = chaser(observations)
        outcome = ours.step(actions)
        assert data_equivalence(outcome, theirs.step(actions), exact=True)
        observations, _, terminated, truncated, _ = outcome
        goals += terminated.sum()
        timeouts += truncated.sum()
        if mode is AutoresetMode.DISABLED and (terminated | truncated).any():
            observations, _ = ours.reset(options={"reset_mask": terminated | truncated})
            assert np.array_equal(
                observations, theirs.reset(options={"reset_mask": terminated | truncated})[0]
            )
    assert goals > 0 and timeouts > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{"table": "thaw", **BRISK}, {"table": "quarry", "random_start": True, "max_seconds": 1.5}]
)
def test_the_results_do_not_depend_on_the_number_of_threads(options):
    def history(threads):
        env = batch(150, threads=threads, **options)
        steps = [env.reset(seed=1)]
        for _ in range(200):
            steps.append(env.step(chaser(steps[-1][0])))
        env.close()
        return steps

    alone = history(1)
    assert all(data_equivalence(history(threads), alone, exact=True) for threads in (2, 7))


def test_a_point_that_lasts_too_long_is_truncated_and_not_terminated():
    env = single(opponent=lambda observations: [HOME], max_seconds=0.2)
    env.reset(seed=0)
    assert [env.step(HOME)[1:4] for _ in range(10)] == [(0, False, False)] * 9 + [(0, False, True)]
    with pytest.raises(ResetNeeded):
        env.step(HOME)

    many = batch(2, max_episode_steps=3)
    many.reset(seed=0)
    assert [step for step in range(1, 9) if many.step([HOME, HOME])[3].all()] == [3, 7]  # step 4 resets


def test_a_seed_decides_all_later_points_and_no_seed_gives_new_ones():
    def openings(seed):
        env = single(opponent="drone", random_start=True)
        return [tuple(env.reset(seed=seed)[0])] + [tuple(env.reset()[0]) for _ in range(5)]

    assert openings(3) == openings(3)
    assert len({*openings(3), *openings(4), *openings(None), *openings(None)}) == 24


@pytest.mark.parametrize("name", ["classic", "pinball", "quarry"])
def test_random_starts_are_clear_places_all_over_the_table_at_up_to_a_quarter_of_top_speed(name):
    table = load_table(name)
    observations, _ = batch(300, table=table, random_start=True).reset(seed=0)
    match = Match(table)
    for x, y in observations[:, :2] * (table.surface.width / 2, table.surface.length / 2):
        match.place_puck((x, y))  # which refuses a place that is taken
    assert len({tuple(signs) for signs in observations[:, :4] > 0}) == 16
    assert 0.24 < np.hypot(observations[:, 2], observations[:, 3]).max() <= 0.25


@pytest.mark.parametrize("restore", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("opponent", ["drone", "echo"])
def test_a_copy_made_in_mid_point_has_the_same_future(restore, opponent):
    env = batch(2, opponent=opponent, threads=2 if opponent == "drone" else 1, **BRISK)
    observations, _ = env.reset(seed=0)
    for _ in range(30):
        observations, *_ = env.step(chaser(observations))
    twin = restore(env)
    for _ in range(60):
        actions = chaser(observations)
        outcome = env.step(actions)
        assert data_equivalence(twin.step(actions), outcome, exact=True)
        observations, *_ = outcome


def test_memory_is_flat():
    env = batch(32, threads=1, **BRISK)
    actions = np.tile(HOME, (32, 1))
    env.reset(seed=0)
    tracemalloc.start()
    sizes = []
    for _ in range(4):
        for _ in range(500):
            env.step(actions)
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    # A leak shows in every stretch, and whatever else the process allocates does not.
    assert np.diff(sizes).min() < 500  # a byte a step


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ([0, np.nan], r"must be finite, but the value at \[1\] is nan"),
        ([np.inf, 0], "must be finite"),
        ([0, 0, 0], r"must have the shape \(2,\), not \(3,\)"),
        ([[0, 0]], r"must have the shape \(2,\), not \(1, 2\)"),
        (0.5, "must have the shape"),
        ([0, [1, 2]], "must be numbers"),
        (["0", "1"], "must be numbers"),
        (None, "must be numbers"),
    ],
)
def test_a_bad_action_is_refused_clearly_and_changes_nothing(action, words):
    env, untouched = (single(opponent="drone", disable_env_checker=True) for _ in range(2))
    env.reset(seed=0)
    untouched.reset(seed=0)
    with pytest.raises(ValueError, match=words):
        env.step(action)
    assert data_equivalence(env.step(HOME), untouched.step(HOME), exact=True)


def test_the_batch_and_the_two_agents_say_whose_action_is_bad():
    many, both = batch(3), parallel_env()
    with pytest.raises(ResetNeeded):
        many.step([HOME] * 3)
    with pytest.raises(ResetNeeded):
        both.step({"near": HOME, "far": HOME})
    many.reset()
    both.reset()
    with pytest.raises(ValueError, match=r"the value at \[2, 0\] is nan"):
        many.step([HOME, HOME, [np.nan, 0]])
    with pytest.raises(ValueError, match=r"shape \(3, 2\), not \(2,\)"):
        many.step(HOME)
    with pytest.raises(ValueError, match="the action of 'far' must be finite"):
        both.step({"near": HOME, "far": [np.nan, 0]})
    with pytest.raises(ValueError, match="keys 'near' and 'far'"):
        both.step({"near": HOME})

    diverged = batch(3, opponent=lambda observations: np.full((3, 2), np.nan))
    diverged.reset()
    with pytest.raises(ValueError, match="the opponent's actions must be finite"):
        diverged.step([HOME] * 3)


def test_an_action_beyond_one_counts_as_one():
    first, second = single(opponent="drone"), single(opponent="drone")
    first.reset(seed=0)
    second.reset(seed=0)
    for _ in range(20):
        assert np.array_equal(first.step([1e300, -7])[0], second.step([1, -1])[0])


class Class:
    def act(self, view): ...


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"table": "clasic"}, TableError, "classic"),
        ({"table": 3}, TypeError, "table must be a name"),
        ({"overrides": {"rails.restitution": 7}}, TableError, "restitution"),
        ({"table": load_table("cafe"), "overrides": {"puck.mass": 1}}, ValueError, "give them to load_table"),
        ({"opponent": "pipp"}, BotError, "no opponent named 'pipp'"),
        ({"opponent": None}, TypeError, "opponent must be a name"),
        ({"opponent": Class}, TypeError, "mybot.py:MyBot"),
        ({"opponent": Class()}, TypeError, "mybot.py:MyBot"),
        ({"ticks": 0}, ValueError, "ticks must be a whole number from 1 to 250"),
        ({"ticks": 2.5}, ValueError, "ticks must be a whole number"),
        ({"delay_ms": -1}, ValueError, "delay_ms must be a whole number"),
        ({"max_seconds": 0}, ValueError, "max_seconds must be a number"),
        ({"random_start": "no"}, ValueError, "True or False"),
        ({"delay": 200}, TypeError, "no option 'delay'.*delay_ms"),
    ],
)
def test_a_bad_option_is_refused_at_once(options, error, words):
    with pytest.raises(error, match=words):
        single(**options)
    with pytest.raises(error, match=words):
        batch(2, **options)


def test_a_following_sparring_partner_keeps_its_level_from_point_to_point():
    env = single(opponent="sparring", overrides={"goal.width": 1.2}, random_start=True, ticks=25)
    observation, _ = env.reset(seed=0)
    rewards = []
    while len(rewards) < 3:
        observation, reward, terminated, truncated, _ = env.step(chase(observation))
        if terminated or truncated:
            rewards.append(reward)
            observation, _ = env.reset()
    assert env.unwrapped._episodes._bots[0]._bot.level == 30 + 3 * sum(rewards) != 30


@pytest.mark.slow
def test_the_game_loads_none_of_this_and_says_how_to_get_it():
    result = run_python(
        "import sys, shufflepuck.cli\n"
        "print({'gymnasium', 'pettingzoo', 'shufflepuck.envs'} & set(sys.modules))\n"
        "sys.modules['gymnasium'] = None\n"
        "import shufflepuck.envs"
    )
    assert result.stdout == "set()\n"
    assert result.stderr.endswith("pip install '.[learn]'\n")
