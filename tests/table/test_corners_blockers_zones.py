"""Rounded corners, blockers and zones: their keys, their shapes, and what a lone puck does with them."""

import cmath
import json
import math
import random

import numpy as np
import pytest
from pytest import approx

from shufflepuck import Match, TableError, Vector, load_table, table_world
from shufflepuck.physics.outlines import Box, Circle, Track
from shufflepuck.table.files.hot_reload import LiveTable
from shufflepuck.table.files.writing import commented
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.shapes import gap_beside, lane_of, slope_angle
from shufflepuck.table.geometry.transforms import turned_round
from shufflepuck.table.shot import Moment, is_free, shoot
from tests.maps import ROOM
from tests.oracles import box_gap

SAMPLE = "tests/samples/table-2.toml"
SLIPPERY = {"surface.friction": 0, "surface.drag": 0}
BLOCK = "[[block]]\nposition = [0, 0]\nsize = [0.2, 0.04]\n"
BLOCKER = BLOCK + "mass = 0.1\ntrack = [[-0.4, 0], [0.4, 0]]\n"
ZONE = "[[zone]]\nposition = [0, 0]\n"


def shot_from(table, position, velocity, seconds):
    return shoot(table, Moment(0, *position, *velocity, 0, 0), seconds)


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("[rails]\ncorner_radius = 0.61", 2, "Use 0.6 at most"),
        ("[rails]\ncorner_radius = 200", 2, "write 0.2"),
        ("[rails]\ncorner_radius = -0.1", 2, "must be from 0"),
        ("[rails]\ntangential_restitution = 30", 2, "write 0.3"),
        ("[surface]\ncorner_radius = 0.2", 2, "rails.corner_radius"),
        (BLOCK + "mass = 0.1", 4, "no track"),
        (BLOCK + "track = [[-0.3, 0], [0.3, 0]]", 4, "no mass"),
        (BLOCKER + "spin = 1", 6, "cannot turn"),
        (BLOCK + "mass = 0.1\ntrack = [-0.3, 0.3]", 5, "two points"),
        (BLOCK + "mass = 0.1\ntrack = [[0, 0], [0.1, 0], [0.2, 0]]", 5, "two points"),
        (BLOCK + "mass = 0.1\ntrack = [[0, 0], [nan, 0]]", 5, "plain number"),
        (BLOCK + "mass = 0.1\ntrack = [[0, 0], ['30 cm', 0]]", 5, "Write [0.3, 0]"),
        (BLOCK + "mass = 0.1\ntrack = [[0, 0], [0, 0]]", 5, "too short"),
        (BLOCK + "mass = 0.1\ntrack = [[-0.3, 0.1], [0.3, 0.1]]", 2, "nearest place on it is [0, 0.1]"),
        (BLOCK + "mass = 0.1\ntrack = [[-0.42, 0], [0.4, 0]]", 5, "against a wall: its lane leaves 0.080"),
        (BLOCK + "mass = 0.1\ntrack = [[-5, 0], [9, 0]]", 5, "against a wall"),
        (BLOCK + "mass = 0.1\ntrack = [[0, -0.7], [0, 0]]", 5, "can slide onto the serve spot"),
        (BLOCKER + "[[post]]\nposition = [0.3, 0.1]\nradius = 0.02", 5, "against a post"),
        (BLOCKER + BLOCKER.replace(" 0]", " 0.1]"), 5, "against a blocker"),
        (BLOCKER.replace(" 0]", " 1.11]").replace("0.4", "0.05"), 5, "against a"),
        (BLOCKER.replace(" 0]", " 0.95]") + "[rails]\ncorner_radius = 0.5", 5, "against a corner"),
        (ZONE, 1, "no shape"),
        (ZONE + "size = [0.1, 0.1]\nradius = 0.1", 4, "Remove one"),
        (ZONE + "radius = 0.1\nfriction = -1", 4, "must be from 0"),
        ("[[zone]]\nposition = [3, 0]\nradius = 0.1", 2, "off the table"),
        ("[zone]\nposition = [0, 0]\nradius = 0.1", 1, "double brackets"),
    ],
)
def test_a_fault_is_named_with_its_line_and_its_mend(content, line, words, table_file):
    path = table_file(content)
    with pytest.raises(TableError) as raised:
        load_table(path)
    assert str(raised.value).startswith(f"{path}:{line}: ")
    assert words in str(raised.value)


@pytest.mark.parametrize("stated", ["", "format = 1\n", "format = 2\n"])
@pytest.mark.parametrize(
    ("content", "needed"),
    [
        ("[rails]\ncorner_radius = 0\n" + BLOCK, 1),
        ("[rails]\ncorner_radius = 0.1", 2),
        ("[rails]\ntangential_restitution = 0.1", 2),
        (BLOCKER, 2),
        (ZONE + "radius = 0.1", 2),
    ],
)
def test_a_table_has_the_oldest_format_that_holds_it(stated, content, needed, table_file):
    table = load_table(table_file(stated + content))
    assert table.format == needed
    assert f"\nformat = {needed} " in commented(table)


def test_a_new_file_explains_the_later_keys_without_using_them(classic, table_file):
    text = commented(classic)
    in_force = [line for line in text.splitlines() if not line.startswith("#")]
    for word in ("corner_radius", "tangential_restitution", "track", "[[zone]]"):
        assert word in text
        assert not any(word in line for line in in_force)
    plain, heading, examples = text.partition("for each one.\n")
    uncommented = "\n".join(line.removeprefix("# ") for line in examples.splitlines())
    table = load_table(table_file(plain + heading + uncommented))
    assert table.post and table.block[0].track and table.zone


@pytest.mark.parametrize("header", ["", "format = 1\n"])
def test_saving_a_later_key_raises_the_files_format(header, table_file):
    live = LiveTable(table_file(header + "[rails]\nfriction = 0.1\n"))
    live.adjust({"rails.friction": 0.2})
    assert "format = 2" not in live.save().read_text()
    live.adjust({"rails.tangential_restitution": 0.3})
    assert live.save().read_text().startswith("format = 2\n")
    assert load_table(live.path).rails.tangential_restitution == 0.3


def test_a_track_and_a_zone_are_set_and_saved(table_file):
    live = LiveTable(table_file(BLOCKER + ZONE + "radius = 0.1\n"))
    live.adjust({"block.1.track": "[[-0.1, 0], [0.2, 0]]", "zone.1.drag": "2"})
    table = load_table(live.save())
    assert (table.block[0].track, table.zone[0].drag) == (((-0.1, 0), (0.2, 0)), 2)


@pytest.mark.slow
def test_check_explains_each_key(cli):
    printed = cli("check", SAMPLE, "--set", "zone.1.drag=0")
    assert f"cloth: on enough of it, a 1 m/s puck glides {1 / (2 * 0.2 * 9.81):.3g} m" in printed
    for words in ("radius of 0.25 m", "1 blocker", "slides 0.65 m", "Zone 2     ice", "reverses 30%"):
        assert words in printed
    assert "none to round" in cli("check", "cafe", "--set", "rails.corner_radius=0.2")
    data = json.loads(cli("check", SAMPLE, "--json"))
    assert data["zone"][0] == {"position": [0.3, -0.3], "size": [0.4, 0.3], "friction": 0.2, "drag": 0.1}


def test_the_far_player_has_the_same_table_turned_round():
    table, rng = load_table(SAMPLE), random.Random(1)
    for _ in range(10):
        velocity = np.array([rng.uniform(-3, 3), 2.5])
        as_it_is = shot_from(table, (0.1, -0.7), velocity, 1)
        turned = shot_from(turned_round(table), (-0.1, 0.7), -velocity, 1)
        assert turned.path[-1][1:3] == approx(-np.array(as_it_is.path[-1][1:3]), abs=1e-5)
        assert turned.blockers[0] == approx(-np.array(as_it_is.blockers[0]), abs=1e-5)


@pytest.mark.parametrize("x_sign", [-1, 1])
@pytest.mark.parametrize("y_sign", [-1, 1])
@pytest.mark.parametrize(("friction", "kept"), [(0, 1), (1, 2 / 3)])
def test_a_puck_along_the_rail_comes_round_each_corner(x_sign, y_sign, friction, kept):
    """With enough friction, a solid disc ends up rolling at two thirds of its speed."""
    table = load_table("classic", SLIPPERY | {"rails.corner_radius": 0.2, "rails.friction": friction})
    shot = shot_from(table, (0.56 * x_sign, 0.9 * y_sign), (0, 3 * y_sign), 0.22)
    end = shot.path[-1]
    assert (end.vx, end.vy) == approx((-3 * kept * x_sign, 0), abs=0.01)
    assert end.y == approx(1.16 * y_sign, abs=1e-3)
    assert len(shot.impacts) == 1


def test_the_rails_reverse_the_share_of_slip_that_the_file_says():
    table = load_table("classic", SLIPPERY | {"rails.tangential_restitution": 0.4, "rails.friction": 1})
    end = shot_from(table, (0.4, 0), (2, 0.5), 0.2).path[-1]
    assert end.vy + end.spin * table.puck.radius == approx(-0.4 * 0.5)


def gap_to_stadium(x, y, radius, half_goal=0.19):
    """By brute force, from points along the curve and the goal's jamb. It is negative behind them."""
    centre = complex(0.6 - radius, 1.2 - radius)
    curve = centre + radius * np.exp(1j * np.linspace(0, math.pi / 2, 2000))
    curve = curve[curve.real >= half_goal]
    straights = [
        0.6 + 1j * np.linspace(0, centre.imag, 999),
        np.linspace(curve[-1], curve[-1].real + 1.2j, 99),
    ]
    end_rail = np.linspace(half_goal, 0.6, 999) + 1.2j
    point = complex(abs(x), abs(y))
    is_behind = point.real > curve[-1].real and point.imag > centre.imag and abs(point - centre) > radius
    gap = abs(np.concatenate([curve, *straights, end_rail]) - point).min()
    return -gap if is_behind else gap


@pytest.mark.parametrize("radius", [0.2, 0.41, 0.6])
@pytest.mark.slow
def test_a_puck_may_be_put_only_where_it_fits_and_never_behind_a_corner(radius):
    table, rng = load_table("classic", {"rails.corner_radius": radius}), random.Random(radius)
    match, behind = Match(table), 0
    for _ in range(300):
        x, y = rng.choice([-1, 1]) * rng.uniform(0.12, 0.6), rng.choice([-1, 1]) * rng.uniform(0.8, 1.2)
        gap = gap_to_stadium(x, y, radius)
        behind += gap < 0
        if gap > 0.041:
            assert is_free(table, Vector(x, y))
            match.place_puck((x, y))
        elif gap < 0.039:
            assert not is_free(table, Vector(x, y))
            with pytest.raises(ValueError, match="choose a clear place"):
                match.place_puck((x, y))
    assert behind > 5


@pytest.mark.parametrize("is_map", [False, True])
def test_no_puck_gets_behind_a_curve_that_a_goal_cuts_short(is_map, table_file):
    table = load_table(table_file(ROOM, "room.txt") if is_map else "classic", {"rails.corner_radius": 0.6})
    rng, goals = random.Random(1), 0
    for _ in range(40):
        velocity = cmath.rect(12, rng.uniform(0, math.tau))
        shot = shoot(table, Moment(0, 0, -0.5, velocity.real, velocity.imag, 0, 0), 2, stride=5)
        goals += shot.outcome == "goal"
        xs, ys = np.array(shot.path)[:, 1:3].T
        across = np.maximum(abs(xs) - (table.surface.width / 2 - 0.6), 0)
        along = np.maximum(abs(ys) - (table.surface.length / 2 - 0.6), 0)
        is_past_curve = np.hypot(across, along) > 0.6 - table.puck.radius + 1e-6
        near, far = (mouths[0] for mouths in layout_of(table).goals)
        left, right = np.where(ys[:, None] < 0, near, far).T
        assert ((left < xs) & (xs < right))[is_past_curve].all()  # only a goal's mouth lies past it
    assert goals > 5


def test_a_blocker_takes_momentum_along_its_track_and_stays_on_it(table_file):
    table = load_table(table_file(BLOCKER.replace("0.4", "0.2")), SLIPPERY)
    world, puck = table_world(table)
    [blocker] = [body for body in world.bodies if body.mass == 0.1]
    puck.position, puck.velocity = (-0.3, 0), (2, 0)
    world.step(100)
    assert blocker.velocity == approx((1.81 * 0.03 * 2 / 0.13, 0))
    for _ in range(300):
        world.step(10)
        assert abs(blocker.position.x) <= 0.2 + 1e-6
        assert (blocker.position.y, blocker.angle) == (0, 0)


def test_a_blocker_slides_over_a_hole(table_file):
    hole = "[[hole]]\nposition = [0.15, 0]\nradius = 0.05\n"
    shot = shot_from(load_table(table_file(BLOCKER + hole), SLIPPERY), (-0.3, 0), (2, 0), 0.4)
    assert shot.blockers[0].x == approx(1.81 * 0.03 * 2 / 0.13 * (0.4 - 0.16 / 2))
    assert len(shot.impacts) == 1


def test_a_shot_goes_on_while_a_blocker_may_still_strike_the_puck(table_file):
    table = load_table(table_file(BLOCKER + "restitution = 1\n"), SLIPPERY | {"block.1.mass": 0.03})
    assert shot_from(table, (-0.3, 0), (0, 0), 1).outcome == "stopped"
    shot = shot_from(table, (-0.3, 0), (2, 0), 0.6)  # they swap speeds, and swap back
    assert (len(shot.impacts), shot.path[-1].vx) == (2, approx(-2))


def test_a_zone_slows_the_puck_by_its_own_drag_and_the_later_of_two_wins(table_file):
    """Drag takes a fixed speed from a puck for each metre that it goes."""
    zones = ZONE + "size = [1, 0.6]\ndrag = 2\n" + ZONE + "radius = 0.1\n"
    end = shot_from(load_table(table_file(zones), SLIPPERY), (0, -0.5), (0, 2), 0.8).path[-1]
    assert end.vy == approx(2 - 2 * (0.6 - 0.2), abs=0.005)


def test_the_angle_of_a_slope_is_the_systems_own():
    rng = random.Random(1)
    for x, y in [
        (1, 0),
        (-1, 0),
        (0, 1),
        (1, 1e-9),
        *((rng.gauss(0, 1), rng.gauss(0, 1)) for _ in range(99)),
    ]:
        assert slope_angle(x, y) == approx(math.atan2(y, x) % math.pi, abs=1e-14)


def rim_of(box):
    turn, (right, top) = cmath.rect(1, box.angle), box.half_size
    corners = [complex(right, top), complex(-right, top), complex(-right, -top), complex(right, -top)]
    sides = [np.linspace(corners[index - 1], corners[index], 100) for index in range(4)]
    return np.concatenate(sides) * turn + complex(*box.position)


def test_a_lane_holds_its_blocker_and_its_gaps_are_those_found_by_brute_force():
    rng, apart = random.Random(1), 0

    def point():
        return Vector(rng.uniform(-0.5, 0.5), rng.uniform(-0.5, 0.5))

    def box():
        return Box(point(), Vector(rng.uniform(0.02, 0.4), rng.uniform(0.02, 0.1)), rng.uniform(0, math.tau))

    for _ in range(40):
        blocker, track, other, post = box(), Track(point(), point()), box(), Circle(point(), 0.03)
        lane = lane_of(blocker, track)
        swept = np.concatenate([rim_of(blocker._replace(position=end)) for end in track])
        assert lane.distance(swept.real, swept.imag).max() == approx(0, abs=1e-12)
        gap = gap_beside(lane, other)
        rim = rim_of(other)
        assert gap == approx(max(0, lane.distance(rim.real, rim.imag).min()), abs=0.004)
        assert max(-0.03, gap_beside(lane, post)) == approx(box_gap(post.position, 0.03, *lane)[0])
        apart += gap > 0
    assert 10 < apart < 38
