"""Rounded corners, blockers and zones in a match: their events, and how a blocker moves and carries on."""

import cmath
import math
import random

import pytest
from pytest import approx

from shufflepuck import Command, load_table
from shufflepuck.match.internal import InternalMatch
from shufflepuck.replay.reading import read_replay
from shufflepuck.replay.recorder import Recorder
from shufflepuck.replay.verify import first_difference
from tests.chaser import chase
from tests.oracles import box_gap

SAMPLE = "tests/samples/table-2.toml"
SLIPPERY = {"surface.friction": 0, "surface.drag": 0}
ASIDE = Command((0, -0.3))
BLOCKER_SPEED = 1.81 * 0.03 * 2 / 0.13  # m/s, once the sample's puck has hit its end at 2 m/s


def play(match, seconds):
    return [event for _ in range(round(seconds * 250)) for event in match.tick(ASIDE, ASIDE)]


def started(table, position, velocity):
    match = InternalMatch(table)
    match.place_puck((0.4, 0.6))
    play(match, 0.4)
    match.place_puck(position, velocity)
    return match


@pytest.mark.parametrize("speed", [0.5, 3, 12])
@pytest.mark.parametrize("restitution", [0.3, 0.81, 1])
@pytest.mark.parametrize("degrees", [0, 0.5, 3, 10, 25])
def test_a_puck_that_follows_a_corner_makes_one_event(speed, restitution, degrees):
    """It meets the curve at that angle: from along the rail, or else a little way round."""
    table = load_table("classic", SLIPPERY | {"rails.corner_radius": 0.3, "rails.restitution": restitution})
    outward = cmath.rect(1, 0.1 if degrees else 0)
    heading = outward * cmath.rect(1, math.radians(90 - degrees))
    start = complex(0.3, 0.9) + 0.26 * outward - heading * (0.001 if degrees else 0.2)
    match = started(table, (start.real, start.imag), (speed * heading.real, speed * heading.imag))
    events = []
    while match.view("near").puck.position.x > 0.2:
        events += play(match, 0.004)
    assert [(event.kind, event.speed) for event in events] == [("curve", approx(speed, rel=0.01))]


def test_each_corner_is_heard_and_a_square_hit_on_one_is_a_rail():
    closed = load_table("classic", SLIPPERY | {"rails.corner_radius": 0.3, "rails.friction": 0})
    match = started(closed, (0.56, 0.5), (0, 4))
    for _ in range(2):
        assert [event.kind for event in play(match, 0.2)] == ["curve"]
        match.place_puck((0.56, 0.5), (0, 4))
    [event] = play(started(closed, (0.3, 0.9), (2, 2)), 0.15)
    assert (event.kind, event.speed) == ("rail", approx(math.hypot(2, 2)))


def test_a_zone_is_heard_once_as_the_puck_comes_onto_it():
    table = load_table(SAMPLE)
    assert [event.kind for event in play(started(table, (0.45, -0.6), (0, 2)), 0.25)] == ["cloth"]
    [event] = play(started(table, (-0.2, 0.7), (0, -1)), 0.4)
    assert (event.kind, event.position.y) == ("ice", approx(0.55, abs=0.005))
    assert not play(started(table, (-0.2, 0.4), (0, 0.1)), 0.1)


def knocked(**overrides):
    """The blocker slides right from x = 0.1, after 0.08 s."""
    return started(load_table(SAMPLE, SLIPPERY | overrides), (-0.2, 0), (2, 0))


def test_a_blocker_is_heard_and_seen_by_both_players_and_in_frames():
    match = knocked()
    events = play(match, 0.2)
    x = 0.1 + BLOCKER_SPEED * 0.12
    [near], [far] = match.view("near").blocks, match.view("far").blocks
    assert (*near.position, *near.velocity) == approx((x, 0, BLOCKER_SPEED, 0), abs=1e-6)
    assert (*far.position, *far.velocity) == approx((-x, 0, -BLOCKER_SPEED, 0), abs=1e-6)
    assert match.frame().blocks == ((near.position.x, 0, 0),)
    events += play(match, 0.2)
    assert [(event.kind, event.speed) for event in events] == [
        ("blocker", approx(2)),
        ("stop", approx(BLOCKER_SPEED)),
    ]


@pytest.mark.parametrize(
    ("change", "carries_on"),
    [
        ({"block.1.mass": 1}, True),
        ({"rails.tangential_restitution": 0}, True),
        ({"zone.1.position": (0, 0.9), "zone.2.drag": 1}, True),
        ({"block.1.track": ((0, 0), (0.2, 0))}, False),
        ({"rails.corner_radius": 0.1}, False),
    ],
)
def test_a_blocker_carries_on_through_a_retuning_that_keeps_the_geometry(change, carries_on):
    match = knocked()
    play(match, 0.2)
    before = match.view("near")
    match.retune(load_table(SAMPLE, SLIPPERY | change))
    after = match.view("near")
    if carries_on:
        assert (after.blocks, after.puck) == (before.blocks, before.puck)
    else:
        assert (*after.blocks[0].position, *after.blocks[0].velocity) == approx((0.1, 0, 0, 0))
        assert after.puck.velocity == (0, 0)


def test_a_replay_keeps_the_table_the_blocker_and_the_events(tmp_path):
    match = InternalMatch(load_table(SAMPLE), seed=1)
    recorder = Recorder(tmp_path / "match.puck", match, 1, ("a", "b"))
    frames, events = [], []
    for tick in range(5000):
        if tick == 2500:
            match.retune(load_table(SAMPLE, {"block.1.mass": 0.05}))
            recorder.retuned()
        commands = chase(match)
        happened = match.tick(*commands)
        recorder.on_tick(*commands, happened)
        frames.append(match.frame())
        events += happened
    recorder.close()
    replay = read_replay(recorder.path)
    assert first_difference(replay) is None
    assert replay.table_spans[-1].table == match.table
    assert [event.kind for event in replay.events] == [event.kind for event in events]
    xs = [frame.blocks[0].x for frame in frames]
    assert [replay.playback.frame(tick).blocks[0].x for tick in range(5000)] == approx(xs, abs=2e-4)
    assert max(xs) - min(xs) > 0.05


@pytest.mark.parametrize("shape", ["round", "block"])
def test_no_paddle_and_no_serve_ever_touches_a_blocker(shape, table_file):
    """This one runs just behind the near serve spot, and paddles are driven at it from all sides."""
    content = "[[block]]\nposition = [0, -0.68]\nsize = [0.2, 0.04]\nmass = 5\n"
    content += "track = [[-0.3, -0.68], [0.3, -0.68]]"
    table = load_table(table_file(content), {"paddle.shape": shape, "rules.shot_clock": 0.1})
    radius = 0.05 if shape == "round" else math.hypot(0.1, 0.02)
    lane = (0, -0.68), (0.8, 0.04)
    match, rng, serves, closest = InternalMatch(table), random.Random(1), 0, math.inf
    for _ in range(100):
        command = Command((rng.uniform(-0.7, 0.7), rng.uniform(-1.2, -0.1)), rng.uniform(-1, 1))
        for _ in range(50):
            for event in match.tick(command, ASIDE):
                if event.kind == "serve":
                    serves += 1
                    assert box_gap(event.position, 0.04, *lane)[0] > 0
        closest = min(closest, box_gap(match.view("near").me.position, radius, *lane)[0])
    assert 0 < closest < 0.003
    assert serves > 10
