"""Digests of every bit of a match on each shipped table, and of a busy world, level and tilted.

`python -m tests.sameness.digests` prints them. After a change that is meant to alter the arithmetic, raise
`ARITHMETIC` in the replay format, and save that output as digests.json.
"""

import hashlib
import json
import random
import struct

from shufflepuck import World, load_table
from shufflepuck.match.internal import InternalMatch
from shufflepuck.replay.format import ARITHMETIC
from tests.chaser import chase
from tests.maps import SHIPPED

CHECKPOINTS = (2, 30)  # s: the first tells an early difference from a late one


def digests_of(advance_a_second):
    digest, found = hashlib.sha256(), {}
    for second in range(1, CHECKPOINTS[-1] + 1):
        numbers = advance_a_second()
        digest.update(struct.pack(f"<{len(numbers)}d", *numbers))
        if second in CHECKPOINTS:
            found[f"{second} s"] = digest.hexdigest()[:16]
    return found


def match_on(name):
    match = InternalMatch(load_table(name, {"rules.points": 999, "rules.shot_clock": 2}), seed=1)

    def advance_a_second():
        numbers = []
        for _ in range(250):
            for event in match.tick(*chase(match)):
                numbers += [len(event.kind), event.time, *event.position, event.speed]
            numbers += sum(match.kinematics(), ())
        return numbers

    return advance_a_second


def busy_world(gravity=(0, 0)):
    rng, world = random.Random(1), World(friction=0.002, drag=0.05, gravity=gravity)
    for x, y, angle in ((1, 0, 0.1), (-1, 0, 0.2), (0, 1, 1.5), (0, -1, 1.7)):
        world.add_block(position=(x, y), size=(0.1, 3), angle=angle, restitution=0.95, friction=1)
    world.add_block(position=(0, 0), size=(0.3, 0.02), spin=7, friction=1)
    world.add_arc(position=(0, 0), radius=0.85, start=0.3, end=2.9, friction=0.1, tangential_restitution=0.3)
    world.add_block(
        position=(0, -0.7), size=(0.2, 0.04), mass=0.2, friction=1, track=((-0.3, -0.7), (0.2, -0.7))
    )
    world.add_zone(position=(0.3, 0.3), radius=0.2, drag=0.4)
    for x, y in ((-0.5, -0.5), (-0.5, 0), (-0.5, 0.5), (0.5, -0.5), (0.5, 0), (0.5, 0.5)):
        motion = {"velocity": (4 * rng.random() - 2, 4 * rng.random() - 2), "spin": 20 * rng.random()}
        if y == 0:
            world.add_block(
                position=(x, y), size=(0.2, 0.05), angle=rng.random(), mass=1, friction=1, **motion
            )
        else:
            world.add_disc(position=(x, y), radius=0.07, mass=0.1 + rng.random(), friction=0.2, **motion)

    def advance_a_second():
        times = [impact.time for impact in world.step(1000)]
        motions = [(*body.position, *body.velocity, body.angle, body.spin) for body in world.bodies]
        return [*times, *sum(motions, ())]

    return advance_a_second


def all_digests():
    scenes = {"a busy world": busy_world(), "a tilted world": busy_world((0.5, -3))}
    scenes |= {name: match_on(name) for name in SHIPPED}
    digests = {name: digests_of(scene) for name, scene in scenes.items()}
    return {"arithmetic": ARITHMETIC, "digests": digests}


def all_checksums():
    """Of each table's whole state after a second. They are compared between processes, and never stored."""
    checksums = {}
    for name in SHIPPED:
        match = InternalMatch(load_table(name), seed=1)
        for _ in range(250):
            match.tick(*chase(match))
        checksums[name] = match.checksum()
    return checksums


if __name__ == "__main__":
    print(json.dumps(all_digests(), indent=2))
