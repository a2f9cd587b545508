"""The cycle with all that a `World` can have and a match cannot: gravity, and zones that are watched.

It is an entry point of its own, so a match neither compiles it nor pays for it.
"""

from shufflepuck.physics.collision.filtering import in_order
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLE
from shufflepuck.physics.cycle import begin_cycle, end_cycle, go_to_next_impact, renew_forecasts
from shufflepuck.physics.gravity.falling import begin_tilted_cycle, end_tilted_cycle
from shufflepuck.physics.gravity.response import respond_tilted
from shufflepuck.physics.gravity.sleep import is_all_asleep
from shufflepuck.physics.gravity.tilt import Tilt
from shufflepuck.physics.paths import Watch, end_path, has_room, start_path
from shufflepuck.physics.records import NOBODY
from shufflepuck.physics.response import respond
from shufflepuck.physics.state import State


def run_full(state: State, tilt: Tilt, watch: Watch, cycles: int) -> tuple[int, int, bool]:
    """Run more cycles. Returns how many impacts and paths it logged, and whether it has finished.

    If not, it has paused for lack of room: read them, and call again with 0 cycles.
    """
    head = state.head[0]
    head.last_cycle += cycles
    head.log_count = watch.head[0].path_count = 0
    while head.cycle < head.last_cycle:
        if not head.mid_cycle:
            if _is_tilted(tilt) and is_all_asleep(state, tilt):
                head.cycle = head.last_cycle
                break
            _begin(state, tilt, watch)
        head.mid_cycle = not _resolve_impacts(state, tilt, watch)
        if head.mid_cycle:
            break
        _end(state, tilt, watch)
    return head.log_count, watch.head[0].path_count, not head.mid_cycle


@inlined
def _is_tilted(tilt: Tilt) -> bool:
    return bool(tilt.head[0].strength > 0.0)


@inlined
def _begin(state: State, tilt: Tilt, watch: Watch) -> None:
    if len(watch.zones) > 0:
        for index in state.movers:
            start_path(watch, state.head[0], state.bodies[index])
    if _is_tilted(tilt):
        begin_tilted_cycle(state, tilt)
    else:
        begin_cycle(state)


@kernel
def _resolve_impacts(state: State, tilt: Tilt, watch: Watch) -> bool:
    """Handle the cycle's impacts, earliest first. Returns False if it runs out of room before the last."""
    head = state.head[0]
    while head.log_count < len(state.log) and has_room(watch):
        index = go_to_next_impact(state)
        if index == NOBODY:
            return True
        body = state.bodies[index]
        a, b = in_order(body, state.bodies[body.partner])
        effort = respond_tilted(state, tilt, a, b) if _is_tilted(tilt) else respond(state, a, b)
        renew_forecasts(state, body, effort)
        for slot in range(head.member_count if len(watch.zones) > 0 else 0):
            end_path(watch, state.bodies[state.members[slot]], head.now)
    return False


@inlined
def _end(state: State, tilt: Tilt, watch: Watch) -> None:
    if _is_tilted(tilt):
        end_tilted_cycle(state, tilt)
    else:
        end_cycle(state)
    if len(watch.zones) > 0:
        for index in state.movers:
            end_path(watch, state.bodies[index], CYCLE)
