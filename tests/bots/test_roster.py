import itertools
import math
import random

import pytest

from benchmarks.drills import Barrage, Drill, Shot, shots_on_target
from shufflepuck import Command, Match, load_bot, load_table
from shufflepuck.bots.prediction import PredictionError, PuckPredictor
from shufflepuck.bots.roster import ROSTER
from shufflepuck.cli.games import pairings, play_pairing
from shufflepuck.match import Motion
from tests.maps import MAPS, SHIPPED

CASUAL = "benchmarks/casual.py:Casual"


def games(near, far, count, table="classic", **overrides):
    return [play_pairing(game) for game in pairings(near, far, load_table(table, overrides), count, seed=1)]


@pytest.mark.parametrize(("weaker", "stronger"), list(itertools.pairwise(ROSTER)))
def test_each_opponent_beats_the_one_below(weaker, stronger):
    results = games(stronger, weaker, 5)
    assert sum(result.winner == "near" for result in results) >= 4
    if stronger in list(ROSTER)[3:]:
        assert sum(result.fouls[0] for result in results) < len(results)


def test_a_casual_player_beats_the_weakest_and_not_the_champion():
    assert sum(result.winner == "near" for result in games(CASUAL, "pip", 5)) >= 4
    assert all(result.winner == "far" for result in games(CASUAL, "vesper", 3))


@pytest.mark.parametrize("bot", ["pip", "vesper"])
@pytest.mark.parametrize("table", [*SHIPPED, *MAPS])
def test_every_game_ends(table, bot, table_file):
    if table in MAPS:
        [result] = games(bot, bot, 1, table_file(MAPS[table], "unseen.txt"), **{"rules.points": 3})
    else:
        [result] = games(bot, bot, 1, table)
    assert result.winner
    assert bot == "pip" or sum(result.own_goals) < sum(result.score)  # Pip fumbles too many to tell


def test_pip_scores_mostly_real_goals_where_the_goal_is_round_a_corner(table_file):
    results = games("pip", "pip", 3, table_file(MAPS["corridor"], "corridor.txt"), **{"rules.points": 3})
    own_goals = sum(sum(result.own_goals) for result in results)
    assert own_goals < sum(sum(result.score) for result in results) / 2


@pytest.mark.parametrize("bot", ROSTER)
@pytest.mark.parametrize("table", ["classic", "cafe"])
def test_a_puck_in_a_corner_or_on_a_rail_is_sent_across_in_time(bot, table):
    table = load_table(table)
    side = table.surface.width / 2 - 0.04
    places = [complex(side, -0.6), complex(-side, -0.1), complex(0, -0.001)]
    if table.goal.width < table.surface.width:
        places += [complex(side, -1.16), complex(-side, -1.16), complex(0.35, -1.16)]
    for seed, place in itertools.product(range(3), places):
        drill = Drill(bot, table, seed)
        drill.place(place)
        assert drill.clears(table.rules.shot_clock), (seed, place)


@pytest.mark.parametrize("bot", ROSTER)
def test_it_goes_round_a_slow_puck_that_is_behind_it(bot, classic):
    for seed, (place, velocity) in enumerate(
        [(-1j, 0j), (0.03 - 0.95j, -0.1j), (-0.05 - 1.08j, 0.03), (0.1 - 1j, -0.05)]
    ):
        drill = Drill(bot, classic, seed)
        drill.place(0.5j)
        for _ in range(100):
            drill.match.tick(Command((0, -0.8)), drill.parked)
        drill.place(place, velocity)
        assert drill.clears(7), place


@pytest.mark.parametrize("bot", ROSTER)
def test_the_paddle_does_not_tremble_at_a_slow_straight_puck(bot, classic):
    drill = Drill(bot, classic)
    drill.place(0.05 + 0.9j, -0.7j)
    sideways = []
    for events in drill.run(3):
        if any(event.kind == "strike" for event in events):
            break
        sideways.append(drill.match.view("near").me.velocity.x)
    directions = [speed > 0 for speed in sideways if abs(speed) > 0.05]
    assert len(list(itertools.groupby(directions))) <= 6


@pytest.mark.parametrize("bot", ROSTER)
def test_it_cannot_react_within_120_ms(bot, classic):
    def commands(velocity):
        drill = Drill(bot, classic)
        drill.place(0.5j)
        list(drill.run(1))
        drill.place(0.5j, velocity)
        return [drill.match.view("near").me.position for _ in drill.run(1)]

    left, right = commands(-0.25 - 3j), commands(0.1 - 1.5j)
    assert left[:30] == right[:30]
    assert left != right


@pytest.mark.parametrize("bot", ROSTER)
def test_it_draws_back_before_it_strikes(bot, classic):
    drill = Drill(bot, classic)
    drill.place(-0.5j)
    gaps = []
    for events in drill.run(5):
        if any(event.kind == "strike" for event in events):
            break
        gaps.append(math.dist(drill.match.view("near").me.position, (0, -0.5)))
    drawn_back = max(gaps[-50:])
    assert drawn_back - min(gaps[-130:-20]) > 0.02


def test_misjudgement_grows_with_each_bounce(classic):
    predictor, rng = PuckPredictor(classic), random.Random(1)
    puck = Motion((0, 1), (4, -1), 0, 0)
    truth = predictor.flight(puck, 0, PredictionError(rng), 0)
    guesses = [predictor.flight(puck, 0, PredictionError(rng), 0.02) for _ in range(100)]
    errors = [
        sum(abs(guess.velocity_at(time) / truth.velocity_at(time) - 1) for guess in guesses)
        for time in (0.06, 0.3, 0.75)
    ]
    assert errors[2] > 1.3 * errors[1] > 1.3**2 * errors[0] > 0


def test_no_one_shot_keeps_beating_the_champion():
    once_broke_it = [
        Shot(0.43799 + 0.90208j, -2.18224 - 7.69661j),
        Shot(0.24911 + 0.97485j, -0.86428 - 5.73961j),
    ]
    trials = {shot: Barrage("vesper", shot).goals(3) for shot in shots_on_target(40)}
    for shot in [*once_broke_it, *sorted(trials, key=trials.get)[-2:]]:
        assert Barrage("vesper", shot).goals(100) < 10


def shots_of(bot, classic, warm_up=None):
    """The speed of its shot from a serve, and whether it goes by a side rail."""
    found = []
    for seed in range(12):
        drill = Drill(bot, classic, seed)
        if warm_up:
            drill.place(warm_up.origin)
            list(drill.run(0.3))
            drill.place(*warm_up)
            list(drill.run(0.5))
        drill.place(0.1 - 0.5j)
        assert drill.clears(7)
        velocity = complex(*drill.match.view("near").puck.velocity)
        found.append((abs(velocity), abs(velocity.real / velocity.imag) > 0.3))
    return sorted(speed for speed, _ in found)[6], sum(banked for _, banked in found)


def test_the_styles_show(classic):
    assert shots_of("carom", classic)[1] >= 10
    speed, banks = shots_of("moxie", classic)
    assert speed > 6 and banks <= 2
    assert shots_of("pip", classic)[0] < 2.5
    soft, hard = (shots_of("echo", classic, Shot(0.4 + 0.9j, -speed * 1j))[0] for speed in (2, 5.5))
    assert soft < 2.6 and hard > 4


def test_it_traps_a_puck_and_turns_a_block_to_aim():
    def slowest(seed):
        drill = Drill("vesper", load_table("classic"), seed)
        drill.place(0.3 + 0.8j, -2j)
        return min(abs(complex(*drill.match.view("near").puck.velocity)) for _ in drill.run(1.1))

    assert sum(slowest(seed) < 0.5 for seed in range(10)) >= 5
    match, bot = Match(load_table("cafe"), 1), load_bot("carom")
    angles = []
    while match.time < 3:
        match.tick(bot.act(view := match.view("near")), Command((0, -1)))
        angles.append(abs(view.me.angle))
    assert max(angles) > 0.2
