"""The short cuts that make a crowded map quick to check give what brute force gives."""

import random

import numpy as np
import pytest

from shufflepuck import Table, Vector, load_table
from shufflepuck.physics.outlines import Box
from shufflepuck.table import schema
from shufflepuck.table.geometry import floorplan
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.pieces import SOLID_ROLES, Role
from shufflepuck.table.geometry.shapes import gap_beside
from tests.maps import SHIPPED


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_leaving_out_boxes_that_are_hemmed_in_changes_no_distance(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    tiles = rng.choice(list("012"), (50, 50), p=[0.8, 0.1, 0.1])
    for row, column, height, width in rng.integers(0, 35, (3, 4)):
        tiles[row : row + height, column : column + width] = "0"
    tiles[:, [0, -1]] = "1"
    tiles[[0, -1], 1:-1] = "0"
    tile_map = schema.Map("\n".join(map("".join, tiles)), tile=0.01)
    table = Table(surface=schema.Surface(0.48, 0.48), puck=schema.Puck(0.004), map=tile_map)
    monkeypatch.setattr(floorplan, "_FEW_BOXES", 0)
    monkeypatch.setattr(floorplan, "_SHORTEST_REACH", 3)
    plan = floorplan.Floorplan(table)
    for field, role in ((plan.room, Role.WALL), (plan.hole_room, Role.HOLE)):
        distances = [piece.outline.distance(plan.x, plan.y) for piece in layout_of(table).with_role(role)]
        assert np.array_equal(field, np.minimum(np.min(distances, axis=0), plan.horizon))


@pytest.mark.parametrize("name", SHIPPED)
def test_no_solid_near_a_box_is_overlooked(name):
    table = load_table(name)
    layout = layout_of(table)
    rng = random.Random(name)
    for _ in range(20):
        position = Vector(rng.uniform(-0.5, 0.5), rng.uniform(-1, 1))
        box = Box(position, Vector(rng.uniform(0, 0.6), rng.uniform(0, 0.1)), rng.uniform(-3, 3))
        gap = rng.uniform(0, 0.2)
        near = {solid for solid in layout.with_role(*SOLID_ROLES) if gap_beside(box, solid.sweep) < gap}
        assert near <= set(layout.solids_near(box, gap))
