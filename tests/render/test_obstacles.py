"""Rounded corners, blockers and zones show where they are, in the room and in a diagram."""

import numpy as np
import pytest

from shufflepuck import load_table
from shufflepuck.match import Event
from shufflepuck.match.frame import Pose
from shufflepuck.match.internal import InternalMatch
from shufflepuck.physics import Vector
from shufflepuck.render.draw2d.diagram import thumbnail
from shufflepuck.render.room.stage import appearance
from shufflepuck.render.scene import Scene, ViewSettings
from tests.render.drawing import photographer, pixel_of, posed

SAMPLE = "tests/samples/table-2.toml"
SIZE = (500, 700)
LOUD = {"colours.surface": "#500000", "colours.frame": "#ff00ff", "colours.neon": "#ffffff"}
TABLE = LOUD | {"rails.corner_radius": 0.5, "zone.2.radius": 0.2}

PLACES = {
    "wood": [(x, y) for x in (-0.54, 0.54) for y in (-1.14, 1.14)],
    "surface": [(0.25, 0.8), (-0.25, -0.8), (-0.3, -0.3), (0.2, 0.55)],
    "cloth": [(0.2, -0.25), (0.35, -0.35)],
    "ice": [(-0.2, 0.5), (-0.15, 0.3)],
}


def material_of(colour):
    red, green, blue = colour
    if green > max(red, blue):
        return "cloth"
    if blue > green > red:
        return "ice"
    return "wood" if blue > 1.8 * green and blue > red / 2 else "surface"


def materials_seen(colour_at):
    return {name: {material_of(colour_at(*place)) for place in places} for name, places in PLACES.items()}


def test_in_the_room(gpu, pool):
    table = load_table(SAMPLE, TABLE)
    scene = Scene(appearance(table), "", ViewSettings(SIZE, "overhead"))
    photograph = photographer(gpu, pool, scene)
    frame = posed(InternalMatch(table).frame(), puck=(9, 9, 0), near=(9, 9, 0), far=(0, 3, 0))
    picture = photograph(frame)
    slid = photograph(frame._replace(poses=(*frame.poses[:3], Pose(-0.3, 0, 0))))

    assert materials_seen(lambda x, y: picture[pixel_of(scene, x, y)]) == {name: {name} for name in PLACES}
    on_blocker = pixel_of(scene, -0.385, 0.012, 0.03)
    assert slid[on_blocker].min() > picture[on_blocker].min() + 60
    in_slot, on_centre_line = pixel_of(scene, -0.25, 0), pixel_of(scene, -0.45, 0)
    assert picture[in_slot].sum() < picture[on_centre_line].sum() / 2


def test_in_a_thumbnail():
    picture = np.asarray(thumbnail(load_table(SAMPLE, TABLE), (280, 520)), int)  # 200 pixels to a metre

    def colour_at(x, y):
        return picture[round(260 - 200 * y), round(140 + 200 * x), :3]

    assert materials_seen(colour_at) == {name: {name} for name in PLACES}
    assert (colour_at(0.1, 0.01) == 255).all()  # the blocker
    assert (colour_at(-0.25, 0) == 0).all()  # its slot


@pytest.mark.parametrize(
    ("change", "looks_the_same"),
    [
        ({"zone.1.friction": 0.3, "block.1.mass": 2, "rails.tangential_restitution": 0}, True),
        ({"surface.drag": 0.2}, True),
        ({"surface.friction": 0.3}, False),  # which makes the cloth the slicker of the two
        ({"zone.2.radius": 0.1}, False),
        ({"rails.corner_radius": 0.1}, False),
    ],
)
def test_tuning_redraws_the_room_only_for_what_shows(change, looks_the_same):
    assert (appearance(load_table(SAMPLE, change)) == appearance(load_table(SAMPLE))) == looks_the_same


THIRD = "tests/samples/table-3.toml"
GREEN_BUMPERS = {"colours.surface": "#200000", "colours.neon": "#00ff00"}


@pytest.mark.parametrize(
    ("hit", "beside_it", "beside_its_twin"),
    [((0.3, -0.35), (0.3, -0.39), (-0.3, 0.39)), ((0.5, 0.16), (0.47, -0.17), (-0.47, 0.17))],
    ids=["post", "wall"],
)
@pytest.mark.slow
def test_only_the_bumper_that_kicks_flashes_and_not_for_long(gpu, pool, hit, beside_it, beside_its_twin):
    table = load_table(THIRD, GREEN_BUMPERS)
    scene = Scene(appearance(table), "", ViewSettings(SIZE, "overhead"))
    photograph = photographer(gpu, pool, scene)
    frame = posed(InternalMatch(table).frame(), puck=(9, 9, 0), near=(9, 9, 0), far=(0, 3, 0))
    before = photograph(frame)
    flashing = photograph(frame, 0.02, [Event("bumper", 0, None, Vector(*hit), 1)]) - before
    later = photograph(frame, 1) - before
    assert flashing[pixel_of(scene, *beside_it)][1] > 30
    assert not flashing[pixel_of(scene, *beside_its_twin)].any()
    assert not later[pixel_of(scene, *beside_it)].any()


def test_walls_arcs_and_their_twins_show_in_a_thumbnail():
    plain = LOUD | {"wall.1.kick": 0, "arc.1.kick": 0}
    picture = np.asarray(thumbnail(load_table(THIRD, plain), (560, 1040)), int)  # 400 pixels to a metre

    def material_at(x, y):
        return material_of(picture[round(520 - 400 * y), round(280 + 400 * x), :3])

    for sign in (1, -1):
        assert material_at(sign * 0.5, 0.15) == material_at(sign * 0.177, sign * 0.177) == "wood"
        assert material_at(sign * 0.55, 0.05) == material_at(sign * 0.177, -sign * 0.177) == "surface"
