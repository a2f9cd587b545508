"""Filling in what nothing can reach makes an intricate map cheap, and changes no shot."""

import math
import random

import numpy as np
import pytest
from pytest import approx

from shufflepuck import World, load_table, table_world
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.pieces import Role
from shufflepuck.table.geometry.tiles import fill_unreachable
from tests.maps import chequered

STEPS_PER_TILE = 4


def gaps_to_tiles(count):
    """Along one axis, from each step to each tile."""
    steps = np.arange(count * STEPS_PER_TILE + 1)[:, None] / STEPS_PER_TILE
    return np.maximum(abs(np.arange(count) + 0.5 - steps) - 0.5, 0)


def tiles_touched(rows, radius):
    """By brute force: walk a disc in small steps from the end rows, and note each open tile under it."""
    is_wall = np.array([list(row) for row in rows]) == "1"
    gaps_y, gaps_x = map(gaps_to_tiles, is_wall.shape)
    last_x, last_y = len(rows[0]) * STEPS_PER_TILE, len(rows) * STEPS_PER_TILE
    waiting = [(x, y) for x in range(last_x) for y in (0, last_y)]
    seen, touched = set(), np.zeros(is_wall.shape, bool)
    while waiting:
        x, y = point = waiting.pop()
        if point in seen or not (0 <= x <= last_x and 0 <= y <= last_y):
            continue
        seen.add(point)
        is_under = gaps_y[y][:, None] ** 2 + gaps_x[x] ** 2 < radius**2
        if not (is_wall & is_under).any():
            touched |= is_under
            waiting += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return touched


@pytest.mark.parametrize("radius", [0.3, 0.9, 1.45, 2.9])
def test_no_tile_that_a_disc_can_touch_is_filled(radius):
    rng = random.Random(radius)
    for _ in range(3):
        end = "1" + "0" * 10 + "1" * 15
        sides = ["".join(rng.choices("012", (5, 4, 1), k=14)) for _ in range(18)]
        rows = [end, *("1" + "0" * 10 + side + "1" for side in sides), end]
        before = np.array([list(row) for row in rows])
        after = np.array([list(row) for row in fill_unreachable(rows, [radius])])
        is_changed = before != after
        assert set(after[is_changed]) == {"1"}
        assert not (is_changed & tiles_touched(rows, radius)).any()


def test_a_vast_chequered_map_has_few_pieces_and_bounces_as_if_each_tile_were_built(table_file):
    overrides = {"map.tile": 0.1, "surface.friction": 0, "surface.drag": 0}
    table = load_table(table_file(chequered(), "vast.txt"), overrides)
    rows = table.map.rows.split()
    assert rows == chequered().split()
    assert len(layout_of(table).pieces) < 4 * len(rows)

    rails = {"restitution": table.rails.restitution, "friction": table.rails.friction}
    each_tile = World()
    for row in range(150, 170):
        for column in range(185, 195):
            if rows[row][column] == "1":
                centre = (column - 159.5) * 0.1, (159.5 - row) * 0.1
                each_tile.add_block(position=centre, size=(0.1, 0.1), mass=math.inf, **rails)
    twin = each_tile.add_disc(position=(0, 0), radius=0.04, mass=0.03, restitution=1, friction=1)
    world, puck = table_world(table)
    rng = random.Random(1)
    for _ in range(20):
        start, velocity = (2.7, rng.uniform(-0.3, 0.3)), (2, rng.uniform(-1, 1))
        for body in (puck, twin):
            body.position, body.velocity, body.spin = start, velocity, 0
        assert len(world.step(250)) == len(each_tile.step(250)) > 0
        assert puck.position == approx(twin.position, abs=1e-6)


def test_an_ordinary_map_keeps_the_floor_that_is_sealed_off(table_file):
    table = load_table(table_file(chequered(side=60, band=8), "small.txt"))
    pockets = table.map.rows.count("101")
    assert len(layout_of(table).with_role(Role.FLOOR)) > pockets > 200
