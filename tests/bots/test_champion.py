import cmath
import math
import random

import pytest

from benchmarks.drills import Drill
from benchmarks.routines import ENDLESS, Routine, ShootingRange, slam, slam_scores
from shufflepuck import Command, Match, load_bot, load_table
from tests.sequential import SEED, SEEDS, succeeds

AT_A_CORNER = Routine(0.15 - 0.15j, heading=math.atan(0.295 / 1.35))  # and the paddle stays for the rebound
AFTER_A_DECOY = Routine(
    0.2344 - 0.5824j, 0.0531, decoy=0.77, decoy_for=0.49, stays_for=0.28, station=-0.063 - 0.032j
)
OFF_THREE_RAILS = Routine(-0.147965 - 0.381443j, 0.93806, pause=0.0, follow_through=0.228)
SLICED_ON_THE_LINE = Routine(-0.143131 - 0.005799j, -0.748824, pause=0.1, slice=0.177843)
OFF_TWO_RAILS_AND_A_POST = Routine(0.219698 - 0.012821j, 1.019532, pause=0, follow_through=0.16)
ZIGZAG = Routine(-0.094586 - 0.63256j, -1.043797, follow_through=0.085)
NUDGED_AND_SLAMMED = Routine(
    -0.1768 - 0.3577j, -0.4315, effort=0.1065, follow_through=0.08, stays_for=0, station=-0.171 - 0.056j
)
ALMOST_SIDEWAYS = Routine(-0.160775 - 0.970074j, -1.095391, slice=0.121822, follow_through=0.167073)
HIT_TWICE = Routine(0.432785 - 0.228885j, -0.656028, pause=0, follow_through=0.3, chase_delay=0.15)
DEFLECTED_AFTER_A_RAIL = Routine(
    0.0148 - 0.2855j,
    -1.0945,
    slice=-0.3801,
    decoy=0.4302,
    decoy_for=0.2366,
    follow_through=0.0691,
    stays_for=0,
    station=-0.0117 - 0.0023j,
)
VOLLEYED_ON_THE_WAY_BACK = Routine(
    -0.201 - 0.1953j,
    0.1187,
    pause=0,
    slice=-0.0803,
    follow_through=0.1019,
    stays_for=0,
    station=-0.0388 - 0.083j,
    chase_delay=0.15,
)
ROLLED_OFF_A_RAIL = Routine(
    0.0701 - 0.0365j,
    0.6963,
    0.1008,
    0.1,
    -0.4561,
    follow_through=0.3,
    stays_for=0.536,
    station=-0.157 - 0.2462j,
)


@pytest.mark.parametrize(
    ("table", "routine"),
    [
        ("classic", AT_A_CORNER),
        pytest.param("classic", AFTER_A_DECOY, marks=pytest.mark.slow),
        pytest.param("cafe", SLICED_ON_THE_LINE, marks=pytest.mark.slow),
        pytest.param("classic", OFF_TWO_RAILS_AND_A_POST, marks=pytest.mark.slow),
        pytest.param("classic", OFF_THREE_RAILS, marks=pytest.mark.slow),
        pytest.param("cafe", ZIGZAG, marks=pytest.mark.slow),
        pytest.param("cafe", NUDGED_AND_SLAMMED, marks=pytest.mark.slow),
        pytest.param("cafe", ALMOST_SIDEWAYS, marks=pytest.mark.slow),
        pytest.param("cafe", HIT_TWICE, marks=pytest.mark.slow),
        pytest.param("cafe", DEFLECTED_AFTER_A_RAIL, marks=pytest.mark.slow),
        pytest.param("cafe", VOLLEYED_ON_THE_WAY_BACK, marks=pytest.mark.slow),
        pytest.param("cafe", ROLLED_OFF_A_RAIL, marks=pytest.mark.slow),
    ],
)
def test_a_routine_that_once_kept_scoring_does_not(table, routine):
    table = load_table(table, ENDLESS)
    assert ShootingRange(table, defender=None).scores(routine)
    champion = ShootingRange(table, load_bot("vesper", SEED))
    assert succeeds((not champion.scores(routine) for _ in SEEDS), sound=0.93, broken=0.75)


@pytest.mark.slow
@pytest.mark.parametrize("warning", [0.6, 0.012])
def test_a_player_who_shoots_at_whichever_side_she_leaves_open_is_soon_stopped(warning):
    """Waiting in the way of the last goal would lose every point, as each shot is too quick to be seen."""
    table, puck = load_table("cafe", ENDLESS), 0.1j

    def concedes(drill):
        drill.place(puck)
        drill.wait(warning)
        corner = complex(-math.copysign(0.42, drill.match.view("near").me.position.x), -1.2)
        _, before = drill.match.score
        drill.place(puck, 7 * (corner - puck) / abs(corner - puck))
        drill.wait(0.25)
        has_scored = drill.match.score[1] > before
        if not has_scored:
            drill.place(1.1j, 3j)  # into the other goal, which ends the point
        drill.wait(0.5)
        return has_scored

    def learns(seed):
        drill = Drill("vesper", table, seed)
        conceded = [concedes(drill) for _ in range(10)]
        return conceded[0] and not any(conceded[-4:])

    assert succeeds(map(learns, SEEDS), sound=0.8, broken=0.2)


@pytest.mark.parametrize("bot", ["echo", "juke", "carom", "vesper"])
def test_it_stops_falling_for_a_shot_that_nobody_could_see_coming(bot):
    """The puck appears already in flight, and is in the goal before any opponent has seen it."""
    table = load_table("classic", ENDLESS)

    def learns(seed):
        drill = Drill(bot, table, seed)
        conceded = []
        for _ in range(4):
            drill.place(0.2 + 0.1j)
            drill.wait(0.6)
            drill.place(0.2 + 0.1j, -0.66 - 11.9j)
            drill.wait(0.5)
            conceded.append(drill.match.score[1])
        return conceded[0] == 1 and conceded[-1] <= 2

    assert succeeds(map(learns, SEEDS), sound=0.85, broken=0.2)


@pytest.mark.parametrize("table", ["classic", "cafe"])
@pytest.mark.slow
def test_it_reads_slams_from_near_the_line_that_beat_an_opponent_who_does_not(table):
    table, rng = load_table(table, ENDLESS), random.Random(SEED)
    champion, slugger = (ShootingRange(table, load_bot(name, SEED)) for name in ("vesper", "moxie"))
    assert succeeds((not slam_scores(champion, slam(table, rng)) for _ in SEEDS), sound=0.93, broken=0.75)
    assert succeeds((slam_scores(slugger, slam(table, rng)) for _ in SEEDS), sound=0.6, broken=0.25)


def test_a_flat_paddle_angles_its_block_past_the_paddle_that_struck():
    """Held square, it would send this straight shot straight back."""
    table = load_table("cafe", ENDLESS)

    def returns_wide(seed):
        shooting_range = ShootingRange(table, load_bot("vesper", seed))
        shooting_range.strike(Routine(-0.2j, heading=0))
        for _ in range(75):
            shooting_range.tick(Command((0, -0.1)))
            vx, vy = shooting_range.match.view("near").puck.velocity
            if vy < 0:
                return abs(vx) > 0.25 * -vy
        return False

    assert succeeds(map(returns_wide, SEEDS), sound=0.85, broken=0.3)


@pytest.mark.parametrize(("other_at", "goes_for_it"), [(0.75, False), (1.15, True)])
def test_it_stays_home_while_the_other_player_could_strike_first(classic, other_at, goes_for_it):
    def does_right(seed):
        drill = Drill("vesper", classic, seed)
        drill.parked = Command((-0.4, -other_at))
        drill.place(-0.4 + 0.9j)
        drill.wait(0.4)
        drill.place(0.25 + 0.5j, -0.7j)
        phases = {drill.bot.brain.phase.name for _ in drill.run(0.4)}
        return ("WINDING_UP" in phases) == goes_for_it

    assert succeeds(map(does_right, SEEDS), sound=0.85, broken=0.2)


def stand_against(heading, classic, seed):
    """Where the champion stands, in the table's frame, against a paddle lined up near the line."""
    match, champion = Match(classic, seed), load_bot("vesper", seed)
    lined_up = -0.2j - cmath.rect(0.2, math.pi / 2 + heading)
    for tick in range(200):
        if tick == 50:
            match.place_puck((0, -0.2))
        match.tick(Command((lined_up.real, lined_up.imag)), champion.act(match.view("far")))
    return match.view("near").opponent.position


def test_it_steps_out_at_a_straight_line_up_and_back_for_a_bank(classic):
    def answers_all_three(seed):
        straight, left, right = (stand_against(heading, classic, seed) for heading in (0, 0.72, -0.72))
        return straight.y < 0.9 and abs(straight.x) < 0.06 and left.y > 1.05 and right.y > 1.05

    assert succeeds(map(answers_all_three, SEEDS), sound=0.8, broken=0.4)
