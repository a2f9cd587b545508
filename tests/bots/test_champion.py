import cmath
import math

import pytest

from benchmarks.strokes import ENDLESS, ShootingRange, Stroke, repeated, slams
from shufflepuck import Command, Match, load_bot, load_table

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
    assert repeated(table, stroke, 20).goals <= 2


@pytest.mark.parametrize("table", ["classic", "cafe"])
def test_it_reads_slams_from_near_the_line_that_beat_an_opponent_who_does_not(table):
    table = load_table(table, ENDLESS)
    champion, slugger = (
        ShootingRange(table, load_bot(name)).goals(slams(table, 16)) for name in ("vesper", "moxie")
    )
    assert champion <= 2
    assert slugger >= 6


def stand_against(heading, classic):
    """Where the champion stands, in the table's frame, against a paddle lined up near the line."""
    match, champion = Match(classic), load_bot("vesper")
    lined_up = -0.2j - cmath.rect(0.2, math.pi / 2 + heading)
    for tick in range(200):
        if tick == 50:
            match.place_puck((0, -0.2))
        match.tick(Command((lined_up.real, lined_up.imag)), champion.act(match.view("far")))
    return match.view("near").opponent.position


def test_it_steps_out_at_a_straight_line_up_and_back_for_a_bank(classic):
    straight, left_bank, right_bank = (stand_against(heading, classic) for heading in (0, 0.72, -0.72))
    assert straight.y < 0.9 and abs(straight.x) < 0.06
    assert left_bank.y > 1.05 and right_bank.y > 1.05
