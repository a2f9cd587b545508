"""A pile that has come to rest sleeps: no cycle looks at it until something touches or changes it."""

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import BALANCED, CYCLE, DRIFT, STILL_CYCLES
from shufflepuck.physics.gravity.tilt import RestRow, Tilt
from shufflepuck.physics.motion import halt
from shufflepuck.physics.records import BodyRow, Rows
from shufflepuck.physics.state import State


@inlined
def sleep_if_still(state: State, tilt: Tilt, members: Rows, contacts: Rows) -> None:
    fastest = DRIFT if len(contacts) > 0 else 0.0  # only the surface can hold a lone body
    unbalanced = BALANCED * tilt.head[0].strength * len(members)  # the solver's errors add up through a pile
    most_change = unbalanced * STILL_CYCLES * CYCLE
    is_still = True
    for index in members:
        is_still &= (
            _count_stillness(state.bodies[index], tilt.rests[index], fastest, most_change) >= STILL_CYCLES
        )
    if not is_still:
        return
    for contact in contacts:
        support = state.bodies[contact.a]
        if support.inv_mass == 0.0 and (support.pace > 0.0 or support.spin != 0.0):
            return
    for contact in contacts:
        contact.impulse = 0.0
    for index in members:
        body, rest = state.bodies[index], tilt.rests[index]
        halt(body)
        body.pace = 0.0
        rest.is_asleep, rest.sleeps_with, rest.still_cycles = True, members[0], 0


@kernel
def wake(state: State, tilt: Tilt, body: BodyRow) -> None:
    """Wake a body, and all that fell asleep with it."""
    rest = tilt.rests[body.index]
    if rest.is_asleep:
        for index in state.movers:
            if tilt.rests[index].sleeps_with == rest.sleeps_with:
                tilt.rests[index].is_asleep = False


@inlined
def is_all_asleep(state: State, tilt: Tilt) -> bool:
    is_asleep: bool = tilt.head[0].pile_count == 0 and not tilt.head[0].is_stale
    if is_asleep:
        for index in state.movers:
            is_asleep &= state.bodies[index].inv_mass > 0.0  # an infinite mass never sleeps
    return is_asleep


@inlined
def _count_stillness(body: BodyRow, rest: RestRow, fastest: float, most_change: float) -> int:
    """For how many cycles it has been slow, and in balance. At the top of a swing it is only slow."""
    speed = abs(body.vx) + abs(body.vy) + abs(body.spin) * body.radius
    change = abs(body.vx - rest.still_vx) + abs(body.vy - rest.still_vy)
    change += abs(body.spin - rest.still_spin) * body.radius
    if speed <= fastest and change <= most_change and not body.is_driven:
        rest.still_cycles += 1
    else:
        rest.still_cycles = 0
        rest.still_vx, rest.still_vy, rest.still_spin = body.vx, body.vy, body.spin
    return rest.still_cycles
