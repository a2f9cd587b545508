"""One face for this engine and its peers, each peer set up as its makers advise for small, fast bodies."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import Box2D
import pymunk

from benchmarks.scenes import Pair, Scene
from shufflepuck.physics.constants import CYCLE

BOX2D_SCALE = 35.0
BOX2D_HURRY = 3.0
_PYMUNK_SLEEPS_AFTER = 0.5  # s, as in Box2D
_BOX2D_ITERATIONS = (8, 3)  # of velocities and of positions, as its manual suggests


@dataclass
class Contender:
    step: Callable[[], object]  # one cycle
    position: Callable[[int], Pair]  # of a disc
    velocity: Callable[[int], Pair]
    step_many: Callable[[int], object] | None = None

    def run(self, cycles: int) -> None:
        """As quickly as the engine allows."""
        if self.step_many:
            self.step_many(cycles)
        else:
            self.run_singly(cycles)

    def run_singly(self, cycles: int) -> None:
        step = self.step
        for _ in range(cycles):
            step()


def on_shufflepuck(scene: Scene) -> Contender:
    world, discs = scene.build()
    return Contender(
        world.step, lambda disc: discs[disc].position, lambda disc: discs[disc].velocity, world.step
    )


def on_pymunk(scene: Scene, may_sleep: bool = False) -> Contender:
    step, bodies = pymunk_bodies(scene, may_sleep)
    return Contender(step, lambda disc: bodies[disc].position, lambda disc: bodies[disc].velocity)


def pymunk_bodies(scene: Scene, may_sleep: bool = False) -> tuple[Callable[[], object], list[Any]]:
    """A function that runs one cycle, and the discs."""
    space = pymunk.Space()
    space.collision_slop = 1e-5
    space.gravity = scene.gravity
    if may_sleep:
        space.sleep_time_threshold = _PYMUNK_SLEEPS_AFTER
    bodies = []
    for position, radius in scene.posts:
        space.add(pymunk.Circle(space.static_body, radius, position))
    for position, size, angle in scene.blocks:
        wall = pymunk.Body(body_type=pymunk.Body.STATIC)
        wall.position, wall.angle = position, angle
        space.add(wall, pymunk.Poly.create_box(wall, size))
    for disc in scene.discs:
        body = pymunk.Body(disc.mass, pymunk.moment_for_circle(disc.mass, 0, disc.radius))
        body.position, body.velocity = disc.position, disc.velocity
        space.add(body, pymunk.Circle(body, disc.radius))
        bodies.append(body)
    for shape in space.shapes:
        shape.elasticity, shape.friction = scene.restitution**0.5, scene.friction**0.5  # a pair multiplies
    return partial(space.step, CYCLE), bodies


def on_box2d(scene: Scene) -> Contender:
    step, bodies = box2d_bodies(scene)

    def scaled_down(vector: Any, scale: float) -> Pair:
        return vector.x / scale, vector.y / scale

    return Contender(
        step,
        lambda disc: scaled_down(bodies[disc].position, BOX2D_SCALE),
        lambda disc: scaled_down(bodies[disc].linearVelocity, BOX2D_SCALE * BOX2D_HURRY),
    )


def box2d_bodies(scene: Scene) -> tuple[Callable[[], object], list[Any]]:
    """Box2D is tuned for bodies of about a metre, and does not bounce below 1 m/s.

    So lengths are scaled by 35, and time runs 3 times as fast, which puts that threshold at 1 cm/s.
    Walls are sized for its skin and slop, by the whole number of slops that gives it the least error.
    """
    scale, hurry = BOX2D_SCALE, BOX2D_HURRY
    skin = Box2D.b2_polygonRadius - 2 * Box2D.b2_linearSlop
    gravity = [value * scale * hurry**2 for value in scene.gravity]
    world = Box2D.b2World(gravity=gravity, doSleep=any(gravity))
    material = {"restitution": scene.restitution, "friction": scene.friction}
    for (x, y), radius in scene.posts:
        post = world.CreateStaticBody(position=(x * scale, y * scale))
        post.CreateCircleFixture(radius=radius * scale, **material)
    for (x, y), (width, depth), angle in scene.blocks:
        wall = world.CreateStaticBody(position=(x * scale, y * scale), angle=angle)
        wall.CreatePolygonFixture(box=(width * scale / 2 - skin, depth * scale / 2 - skin), **material)
    bodies = []
    for disc in scene.discs:
        body = world.CreateDynamicBody(
            position=[value * scale for value in disc.position],
            linearVelocity=[value * scale * hurry for value in disc.velocity],
            bullet=True,
        )
        body.CreateCircleFixture(radius=disc.radius * scale, density=disc.mass / disc.radius**2, **material)
        bodies.append(body)
    return partial(world.Step, CYCLE / hurry, *_BOX2D_ITERATIONS), bodies


ENGINES = {"ShufflePuck": on_shufflepuck, "pymunk": on_pymunk, "Box2D": on_box2d}
