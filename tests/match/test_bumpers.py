"""Walls, arcs, bumpers and twins in a match: their events, the referee, and what the players see."""

import contextlib
import itertools
import random

import pytest
from pytest import approx

from shufflepuck import Command, Match, TableError, load_table
from shufflepuck.table.files.load import table_from_data

ASIDE = Command((-0.5, -1.1))
SLIPPERY = {"surface": {"friction": 0, "drag": 0}}


def match_on(**data):
    match = Match(table_from_data(data, "table"))
    match.place_puck((0.1, 0.5))
    play(match, 0.4)  # the paddles get out of the way
    return match


def play(match, seconds, command=ASIDE):
    return [event for _ in range(round(seconds * 250)) for event in match.tick(command, command)]


def calls(events):
    return [event for event in events if event.kind in ("dead", "foul")]


def facing_bumpers(low, high):
    """Two flat ones, between which a puck goes up and down for ever."""
    return [
        {"points": [[0.2, y], [0.4, y]], "kick": 1, "restitution": 0.5, "friction": 0} for y in (low, high)
    ]


ARC = {"position": [0.1, 0], "radius": 0.3, "start_degrees": -20, "end_degrees": 90}


@pytest.mark.parametrize(
    ("data", "x", "kinds"),
    [
        ({"wall": [{"points": [[0.2, 0], [0.4, 0]]}]}, 0.3, ["rail"]),
        ({"wall": [{"points": [[0.2, 0], [0.4, 0]], "kick": 1}]}, 0.3, ["bumper"]),
        ({"post": [{"position": [0.3, 0], "radius": 0.05, "kick": 1}]}, 0.3, ["bumper"]),
        ({"post": [{"position": [-0.3, 0], "radius": 0.05, "kick": 1}], "mirror": "turn"}, 0.3, ["bumper"]),
        ({"arc": [ARC]}, 0.1, ["rail"]),
        ({"arc": [ARC]}, 0.34, ["curve"]),
    ],
)
def test_each_has_its_event(data, x, kinds):
    match = match_on(**data)
    match.place_puck((x, -0.3), (0, 2))
    assert [event.kind for event in play(match, 0.35)] == kinds


@pytest.mark.parametrize("shot_clock", [0, 4, 7])
@pytest.mark.parametrize("ends", [(-0.3, 0.3), (-0.8, -0.3)], ids=["across the line", "in one half"])
def test_a_puck_that_bounces_between_bumpers_for_ever_is_dead_and_no_foul(ends, shot_clock):
    match = match_on(wall=facing_bumpers(*ends), rules={"shot_clock": shot_clock})
    began = match.time
    match.place_puck((0.3, sum(ends) / 2), (0, 2))
    [call] = calls(play(match, 7))
    runs_out = shot_clock == 4 and max(ends) < 0
    assert (call.kind, call.time - began) == ("dead", approx(4 if runs_out else 6.2, abs=0.25))


def test_a_puck_that_has_left_the_bumpers_is_the_players_to_play():
    """Six kicks, and then it escapes sideways and comes to rest within reach."""
    match = match_on(wall=facing_bumpers(-0.6, -0.45), surface={"friction": 0.2, "drag": 0})
    match.place_puck((0.39, -0.525), (-0.3, 1))
    began = match.time
    events = play(match, 7.5)
    assert [event.kind for event in events].count("bumper") >= 6
    assert [(call.kind, call.time - began) for call in calls(events)] == [("foul", approx(7, abs=0.01))]


@pytest.mark.parametrize("seed", range(4))
def test_a_paddle_that_crushes_the_puck_on_a_bumper_sends_it_through_nothing(seed):
    rng = random.Random(seed)
    wall = {"points": [[-0.6, -0.3], [0.3, -0.3]], "thickness": 0.002, "kick": 20}
    paddle = {"shape": rng.choice(["round", "block"]), "max_force": 2000}
    match = match_on(wall=[wall], paddle=paddle, rules={"shot_clock": 0}, **SLIPPERY)
    for _ in range(10):
        x = rng.uniform(-0.45, -0.1)
        match.place_puck((0.5, 0.5))
        play(match, 0.25, Command((x, -0.7)))
        match.place_puck((x + rng.choice([0, rng.gauss(0, 0.01)]), -0.345))
        for _ in range(50):
            match.tick(Command((x, -0.1)), ASIDE)
            puck = match.view("near").puck
            assert abs(puck.velocity) <= 12 * (1 + 1e-12)
            if puck.position.x > 0.2:  # it may go round the end of the wall
                break
            assert puck.position.y < -0.341 + 1e-6


def test_players_see_the_twins_as_obstacles_of_their_own():
    table = load_table("tests/samples/table-3.toml", {"mirror": "flip"})
    match = Match(table)
    near, far = match.view("near"), match.view("far")
    assert match.table == table and near.table.mirror == "none"
    assert [post.position for post in near.table.post] == [(0.3, -0.3), (0.3, 0.3)]
    assert [post.position for post in far.table.post] == [(-0.3, 0.3), (-0.3, -0.3)]
    assert [(arc.start_degrees, arc.end_degrees) for arc in far.table.arc] == [(20, 70), (290, 340)]
    assert [block.position for block in far.blocks] == [block.position for block in far.table.block]


def random_table(rng):
    """The first that is accepted."""

    def point():
        return [rng.uniform(-0.6, 0.6), rng.uniform(-1.2, 1.2)]

    def material():
        return {"kick": rng.choice([0, 1, 20]), "restitution": rng.choice([0, 0.8, 1])}

    def wall():
        x, y = point()
        points = [[x + rng.gauss(0, 0.15), y + rng.gauss(0, 0.15)] for _ in range(rng.randint(2, 4))]
        return {"points": points, "thickness": rng.choice([0.002, 0.03])} | material()

    def arc():
        ends = {"start_degrees": rng.uniform(0, 360), "end_degrees": rng.uniform(0, 360)}
        return {"position": point(), "radius": rng.uniform(0.02, 0.3)} | ends | material()

    while True:
        data = {
            "mirror": rng.choice(["turn", "flip"]),
            "rules": {"points": 999},
            "wall": [wall(), wall()],
            "arc": [arc()],
            "post": [{"position": point(), "radius": 0.05} | material()],
        }
        with contextlib.suppress(TableError):
            return table_from_data(data, "table")


def distance_from_line(point, start, end):
    along = min(max((point - start).dot(end - start) / abs(end - start) ** 2, 0), 1)
    return abs(point - start - along * (end - start))


@pytest.mark.parametrize("seed", range(5))
def test_on_any_such_table_a_loose_puck_stays_out_of_the_walls_and_its_point_ends(seed):
    rng = random.Random(seed)
    match = Match(random_table(rng), seed)
    walls = match.view("near").table.wall
    match.place_puck(match.view("near").puck.position, (rng.gauss(0, 3), 5))
    while (view := match.view("near")).in_play:
        for wall in walls:
            gap = min(
                distance_from_line(view.puck.position, *ends) for ends in itertools.pairwise(wall.points)
            )
            assert gap > 0.04 + wall.thickness / 2 - 1e-6
        assert match.time < 60
        play(match, 0.1)
