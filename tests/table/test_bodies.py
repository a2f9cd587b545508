"""A table's walls and holes are added all at once, and must come out as they would one by one."""

from dataclasses import replace

import pytest
from pytest import approx

from shufflepuck import load_table, table_world
from shufflepuck.physics.simulation import Simulation
from shufflepuck.table.bodies import TableBodies
from tests.maps import ROOM, SHIPPED

ALL_SORTS = f"""
rails = {{ corner_radius = 0.9, tangential_restitution = 0.2 }}
hole = [{{ position = [-0.3, 0.3], radius = 0.05 }}]
map = {{ rows = '''{ROOM}''' }}
"""


def add_one_by_one(simulation, boxes, material, meets):
    for box in boxes:
        simulation.add(box, material, meets=meets)


@pytest.mark.parametrize("name", [*SHIPPED, "all sorts"])
def test_the_bodies_are_those_that_add_would_make(name, table_file, monkeypatch):
    table = load_table(name if name in SHIPPED else table_file(ALL_SORTS))
    at_once = TableBodies(table, paddle_sides=(0, 1))
    monkeypatch.setattr(Simulation, "add_fixed_boxes", add_one_by_one)
    one_by_one = TableBodies(table, paddle_sides=(0, 1))
    assert at_once.roles == one_by_one.roles
    assert repr(at_once.simulation.state.bodies.tolist()) == repr(one_by_one.simulation.state.bodies.tolist())


def test_a_body_that_is_added_with_no_friction_does_not_grip_the_puck(classic):
    world, puck = table_world(replace(classic, surface=replace(classic.surface, friction=0, drag=0)))
    world.add_block(position=(0, 0.3), size=(0.8, 0.02))
    puck.position, puck.velocity = (0, 0), (0.3, 1)
    world.step(400)
    assert (*puck.velocity, puck.spin) == approx((0.3, -1, 0))
