import cmath
import math

import pytest

from benchmarks.drills import Barrage, Shot, shots_on_target
from benchmarks.strokes import ENDLESS, ShootingRange, Stroke, slams
from shufflepuck import Command, Match, load_bot, load_table
from tests.sequential import SEED, SEEDS, succeeds

AT_A_CORNER = Stroke(0.15 - 0.15j, heading=math.atan(0.295 / 1.35))


@pytest.mark.parametrize(
    ("table", "stroke"),
    [
        ("classic", AT_A_CORNER),
        ("classic", AT_A_CORNER._replace(pause=0)),
        ("classic", Stroke(-0.018229 - 0.025124j, -0.773827, pause=0.1, slice=0.429461)),  # on the line
        ("cafe", Stroke(-0.143131 - 0.005799j, -0.748824, pause=0.1, slice=0.177843)),
    ],
)
def test_a_stroke_that_once_kept_scoring_does_not(table, stroke):
    table = load_table(table, ENDLESS)
    assert ShootingRange(table, defender=None).scores(stroke)
    champion = ShootingRange(table, load_bot("vesper", SEED))
    assert succeeds((not champion.scores(stroke) for _ in SEEDS), sound=0.96, broken=0.85)


@pytest.mark.slow
def test_no_one_shot_keeps_scoring():
    """Such a shot scores about once in 100. Even at twice that, 10 would come once in 30,000 seeds."""
    once_kept_scoring = [
        Shot(0.43799 + 0.90208j, -2.18224 - 7.69661j),
        Shot(0.24911 + 0.97485j, -0.86428 - 5.73961j),
    ]
    trials = {shot: Barrage("vesper", shot, SEED).goals(3) for shot in shots_on_target(40)}
    for shot in [*once_kept_scoring, *sorted(trials, key=trials.get)[-2:]]:
        assert Barrage("vesper", shot, SEED + 1).goals(100) < 10


@pytest.mark.parametrize("table", ["classic", "cafe"])
def test_it_reads_slams_from_near_the_line_that_beat_an_opponent_who_does_not(table):
    table = load_table(table, ENDLESS)
    champion, slugger = (ShootingRange(table, load_bot(name, SEED)) for name in ("vesper", "moxie"))
    strokes = slams(table, 400, SEED)
    assert succeeds((not champion.scores(stroke) for stroke in strokes), sound=0.93, broken=0.75)
    assert succeeds(map(slugger.scores, strokes), sound=0.65, broken=0.3)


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
