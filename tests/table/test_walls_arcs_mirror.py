"""Format 3: chains of walls, arcs, bumpers and the mirror, from the file to one puck's path."""

import math
import random

import pytest
from pytest import approx

from shufflepuck import TableError, load_table
from shufflepuck.table.bodies import table_world
from shufflepuck.table.files.load import table_from_data
from shufflepuck.table.files.writing import commented
from shufflepuck.table.geometry.layout import obstacle_counts
from shufflepuck.table.geometry.mirror import with_twins
from shufflepuck.table.schema import Arc, Post, Wall, as_data
from shufflepuck.table.shot import Moment, shoot

SAMPLE = "tests/samples/table-3.toml"
SLIPPERY = {"surface": {"friction": 0, "drag": 0}}
POST = {"position": [0.3, -0.3], "radius": 0.05}
ARC = {"position": [0, 0], "radius": 0.25, "start_degrees": 200, "end_degrees": 250}
BAR = {"position": [0, 0], "size": [0.2, 0.04]}
BLOCKER = BAR | {"mass": 0.1, "track": [[-0.2, 0], [0.2, 0]]}


def table_of(**data):
    return table_from_data(data, "table")


def after(table, start, seconds):
    return shoot(table, Moment(0, *start, 0, 0), seconds, stride=10).path[-1]


def test_the_third_format_still_opens():
    table = load_table(SAMPLE)
    assert (table.format, table.mirror, table.block[0].kick) == (3, "turn", 0.5)
    assert table.post == (Post((0.3, -0.3), 0.05, 0.81, 0.17, kick=1.5),)
    assert table.wall == (Wall(((-0.6, -0.3), (-0.4, 0), (-0.6, 0.3)), 0.03, 0.6, 0.05, kick=1),)
    assert table.arc == (Arc((0, 0), 0.25, 200, 250, 0.9, 0.02, kick=0.25),)
    assert obstacle_counts(table) == {"bumper": 8}


def test_it_survives_being_written_and_sent(table_file):
    table = load_table(SAMPLE)
    assert load_table(table_file(commented(table))) == table == table_from_data(as_data(table), "sent")


def test_only_a_table_that_uses_the_new_keys_has_the_new_format():
    assert table_of(format=3, mirror="none", post=[POST | {"kick": 0}]).format == 1
    news = {"mirror": "flip"}, {"post": [POST | {"kick": 1}]}, {"arc": [ARC]}
    assert [table_of(**new).format for new in news] == [3, 3, 3]


def test_points_can_be_set_as_text():
    table = load_table(SAMPLE, {"wall.1.points": "[[-0.5, 0], [-0.5, 0.1], (-0.4, 0.1), [-0.4, 0.2]]"})
    assert table.wall[0].points == ((-0.5, 0), (-0.5, 0.1), (-0.4, 0.1), (-0.4, 0.2))


@pytest.mark.parametrize(
    ("kind", "shape"),
    [
        ("post", {"position": [0.3, 0.05], "radius": 0.05}),
        ("block", {"position": [0.3, 0.02], "size": [0.2, 0.04]}),
        ("wall", {"points": [[0.1, 0.01], [0.5, 0.01]]}),
        ("wall", {"points": [[0.1, 0.2], [0.3, 0.01], [0.5, 0.2]]}),  # at its joint
        ("arc", {"position": [0.3, 0.2], "radius": 0.2, "start_degrees": -120, "end_degrees": -60}),
        ("arc", {"position": [0.3, -0.2], "radius": 0.2, "start_degrees": 420, "end_degrees": 120}),
    ],
)
@pytest.mark.parametrize(("kick", "leaves_at"), [(0, 1), (1.5, 2.5), (20, 12)])
def test_a_square_hit_on_a_face_at_y_0_leaves_with_the_kick_up_to_top_speed(kind, shape, kick, leaves_at):
    table = table_of(**SLIPPERY, **{kind: [shape | {"restitution": 0.5, "kick": kick}]})
    end = after(table, (0.3, -0.24, 0, 2), 0.15)  # it touches after 0.1 s
    assert (end.x, end.y, end.vx, end.vy) == approx((0.3, -0.04 - 0.05 * leaves_at, 0, -leaves_at), abs=1e-6)


def test_a_puck_slides_past_the_joints_of_a_straight_wall():
    points = [[0.3, y / 10] for y in range(-5, 6)]
    table = table_of(**SLIPPERY, wall=[{"points": points, "kick": 2}])
    end = after(table, (0.25, -0.7, 0, 2), 0.7)
    assert (end.x, end.y, end.vx, end.vy) == approx((0.25, 0.7, 0, 2), abs=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_no_kick_sends_the_puck_through_a_thin_wall_or_past_its_top_speed(seed):
    rng = random.Random(seed)
    top_speed = rng.choice([3, 12, 300])
    bumper = {"kick": rng.choice([2, 20]), "restitution": rng.random(), "friction": rng.random()}
    square = [[0.1, -0.2], [0.5, -0.2], [0.5, 0.2], [0.1, 0.2], [0.1, -0.2]]
    ring = {"position": [0.3, 0], "radius": 0.2, "start_degrees": 0, "end_degrees": 360}
    pen = (
        {"wall": [{"points": square, "thickness": 0.002} | bumper]} if seed % 2 else {"arc": [ring | bumper]}
    )
    post = {"position": [0.3 + rng.uniform(0.05, 0.15), 0.05], "radius": 0.03} | bumper
    world, puck = table_world(table_of(puck={"max_speed": top_speed}, post=[post], **pen))
    puck.position, puck.velocity = (0.25, -0.05), (rng.uniform(-2, 2), 2)
    impacts = 0
    for _ in range(300):
        impacts += len(world.step(7))
        x, y = puck.position - (0.3, 0)
        assert (max(abs(x), abs(y)) if seed % 2 else math.hypot(x, y)) < 0.16 + 1e-6
        assert abs(puck.velocity) <= top_speed * (1 + 1e-12)
    assert impacts > 10


ALL_SORTS = {
    "post": [{"position": [0.55, -0.7], "radius": 0.05, "kick": 1}],
    "hole": [{"position": [-0.45, 0.9], "radius": 0.05}],
    "block": [
        {"position": [0.45, 0.9], "size": [0.2, 0.04], "angle_degrees": 30},
        {"position": [-0.3, 0.45], "size": [0.2, 0.03], "angle_degrees": 10, "spin": 3},
        {"position": [0.2, 0.1], "size": [0.05, 0.03], "mass": 0.1, "track": [[0.15, 0.1], [0.3, 0.1]]},
    ],
    "wall": [{"points": [[-0.6, -0.1], [-0.5, 0.05], [-0.6, 0.1]], "kick": 0.5}],
    "arc": [{"position": [0, -0.7], "radius": 0.25, "start_degrees": 200, "end_degrees": 250}],
    "zone": [
        {"position": [0.1, 0.2], "radius": 0.4, "drag": 2},
        {"position": [0, -0.2], "size": [0.6, 0.3], "drag": 0},  # which lies on the first, and on its twin
    ],
}


@pytest.mark.parametrize(("mirror", "x_sign"), [("turn", -1), ("flip", 1)])
def test_the_mirror_image_of_a_shot_takes_the_mirror_image_of_its_path(mirror, x_sign):
    table = table_of(mirror=mirror, **ALL_SORTS)
    for heading in range(0, 360, 12):
        vx, vy = 3 * math.cos(math.radians(heading)), 3 * math.sin(math.radians(heading))
        end = after(table, (0.02, -0.6, vx, vy), 0.6)
        image = after(table, (x_sign * 0.02, 0.6, x_sign * vx, -vy), 0.6)
        assert (image.x, image.y) == approx((x_sign * end.x, -end.y), abs=1e-4), heading


@pytest.mark.parametrize(
    ("kind", "obstacle", "turned", "flipped"),
    [
        ("post", POST, 2, 2),
        ("post", POST | {"position": [0, 0]}, 1, 1),
        ("post", POST | {"position": [0.3, 0]}, 2, 1),
        ("zone", {"position": [0.3, 0], "radius": 0.1}, 2, 1),
        ("block", BAR | {"angle_degrees": 30}, 1, 2),
        ("block", BAR | {"angle_degrees": 90}, 1, 1),
        ("block", BAR | {"angle_degrees": 45, "size": [0.1, 0.1]}, 1, 1),
        ("block", BAR | {"angle_degrees": 30, "spin": 2}, 1, 1),
        ("block", BLOCKER | {"position": [0.1, 0]}, 1, 1),
        ("wall", {"points": [[-0.6, -0.3], [-0.4, 0], [-0.6, 0.3]]}, 2, 1),
        ("wall", {"points": [[0.1, 0], [0, 0.1], [-0.1, 0], [0, -0.1], [0.1, 0]]}, 1, 1),
        ("arc", ARC, 2, 2),
        ("arc", ARC | {"start_degrees": 329.9, "end_degrees": 30.1}, 2, 1),
        ("arc", ARC | {"start_degrees": 10.1, "end_degrees": 370.1}, 1, 1),
    ],
)
def test_an_obstacle_that_is_its_own_twin_stands_once(kind, obstacle, turned, flipped):
    tables = [with_twins(table_of(mirror=mirror, **{kind: [obstacle]})) for mirror in ("turn", "flip")]
    assert [len(getattr(table, kind)) for table in tables] == [turned, flipped]


ACROSS = "[[wall]]\npoints = [[-0.6, 0.2], [0.6, 0.3]]"
RING = "[[arc]]\nposition = [0, 0]\nradius = 0.15\nstart_degrees = 0\n"
SLIDER = "[[block]]\nposition = [0, 0]\nsize = [0.1, 0.02]\nmass = 0.1\ntrack = [[-0.3, 0], [0.3, 0]]\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[[wall]]\npoints = [[0.3, 0]]", 2, "two points or more"),
        ("[[wall]]\npoints = [0.3, 0, 0.4, 0]", 2, "two points or more"),
        ("[[wall]]\npoints = [[0.3, 0], [0.3, 0], [0.4, 0]]", 2, r"\[0.3, 0\] twice in a row"),
        ("[[wall]]\npoints = [[3, 0], [4, 0]]", 2, "wall.1 is off the table. Keep its points"),
        ("[[wall]]\n\npoints = [\n  [-0.2, 0.6],\n  [0.2, 0.6],\n]", 3, "wall.1 is on the serve spot"),
        (f"[[wall]]\npoints = {[[0.3, 0], [0.4, 0]] * 251}", 2, "limit of 500 points"),
        (ACROSS, 1, "the way between the goals ends"),
        (RING + "end_degrees = 0", 5, "ends where it starts"),
        (RING.replace("0.15", "3") + "end_degrees = 360", 2, "arc.1 is off the table. Keep its curve"),
        (SLIDER + RING + "end_degrees = 360", 5, "could pin the puck against an arc"),
        (SLIDER + "kick = 1", 6, "both a kick and a track"),
        ("mirror = true", 1, '"none" or "turn" or "flip"'),
        ("[goal]\nmirror = 'turn'", 2, "at the top of the file"),
        ("mirror = 'flip'\n[[block]]\nposition = [0, 0.1]\nsize = [0.2, 0.02]\nspin = 1", 3, "could crush"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_with_its_line(table_file, text, line, words):
    with pytest.raises(TableError, match=f"table.toml:{line}: .*{words}"):
        load_table(table_file(text))


def test_a_line_of_a_file_may_hold_any_number_of_points(table_file):
    points = [[round(0.02 * step - 0.55, 2), 0.25] for step in range(20)]
    table = load_table(table_file(f"[[wall]]\npoints = [\n    {str(points)[1:-1]},\n]\n"))
    assert [list(point) for point in table.wall[0].points] == points
