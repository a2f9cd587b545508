"""One tick of a match. The rules are compiled functions of its state, and this is where they start."""

from shufflepuck.match.events import notice_zone
from shufflepuck.match.messages import CYCLES_PER_TICK, STEPS, Steps
from shufflepuck.match.referee import watch_puck
from shufflepuck.match.scoreboard import is_in_play
from shufflepuck.match.scoring import notice_impacts
from shufflepuck.match.serving import serve
from shufflepuck.match.state import MatchState, ScoreboardRow
from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.cycle import run
from shufflepuck.physics.maths import length
from shufflepuck.physics.operations import ANY_ANGLE, kinematics_of, retarget
from shufflepuck.table.geometry.layout import END_SIGNS, FAR, NEAR
from shufflepuck.table.geometry.paddle import clamp_to_limits


@inlined
def tick(state: MatchState, near: Steps, far: Steps) -> int:
    """Play four cycles under the players' commands, and return how many events are waiting to be read."""
    scoreboard: ScoreboardRow = state.scoreboard[0]
    scoreboard.ticks += 1
    _steer_paddle(state, NEAR, near)
    _steer_paddle(state, FAR, far)
    _run_cycles(state)
    if scoreboard.pause > 0:
        scoreboard.pause -= 1
        if scoreboard.pause == 0:
            serve(state)
    elif is_in_play(scoreboard):
        notice_zone(state)
        watch_puck(state)
    return scoreboard.event_count


@inlined
def _steer_paddle(state: MatchState, side: int, command: Steps) -> None:
    setup = state.setup
    x_steps, y_steps, angle_steps = command
    # A target far past a wall would spend the motor's force on that wall.
    x, y = clamp_to_limits(setup.paddle_limits, x_steps / STEPS, y_steps / STEPS)
    angle = angle_steps / STEPS if setup.paddle_turns else ANY_ANGLE
    to_table = -END_SIGNS[side]  # each player gives commands as if from the near end
    retarget(state.world.bodies, setup.paddles[side], to_table * x, to_table * y, angle)


@inlined
def _run_cycles(state: MatchState) -> None:
    world = state.world
    _, _, vx, vy, _, _ = kinematics_of(world.bodies, state.setup.puck)
    puck_speed = length(vx, vy)
    cycles = CYCLES_PER_TICK
    while True:
        logged = run(world, cycles)
        if logged > 0:
            notice_impacts(state, world.log[:logged], puck_speed)
        if logged < len(world.log):
            return
        cycles = 0  # the run has paused with its log full, and only needs to resume
