"""What the puck's impacts mean: strikes, bounces, drops and goals."""

from shufflepuck.match.events import notice_bounce, report, report_impact
from shufflepuck.match.scoreboard import other_side, time_of
from shufflepuck.match.serving import stop_play
from shufflepuck.match.state import NO_CORNER, NO_SIDE, EventKind, MatchState, ScoreboardRow
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.records import LogRow, Rows
from shufflepuck.table.geometry.layout import FAR, NEAR
from shufflepuck.table.geometry.pieces import Role

# A shot that glances in off a failed save is the shooter's goal, not an own goal.
_SHOT_SPEED = 1.0  # m/s
_SAVE = 0.15  # s from the first touch of a shot, in which further touches belong to the same save


@kernel
def notice_impacts(state: MatchState, impacts: Rows, puck_speed: float) -> None:
    """`puck_speed` is from the start of the tick."""
    puck = state.setup.puck
    scoreboard: ScoreboardRow = state.scoreboard[0]
    for impact in impacts:
        if puck not in (impact.a, impact.b):
            if state.setup.roles[impact.a] == Role.STOPS:
                report_impact(state, EventKind.STOP, NO_SIDE, impact, impact.speed)
            continue
        other = impact.b if impact.a == puck else impact.a
        role = state.setup.roles[other]
        if role in (Role.NEAR_PADDLE.value, Role.FAR_PADDLE.value):
            _note_strike(scoreboard, NEAR if role == Role.NEAR_PADDLE else FAR, puck_speed)
            report_impact(state, EventKind.STRIKE, scoreboard.last_striker, impact, impact.speed)
        elif role in (Role.NEAR_GOAL.value, Role.FAR_GOAL.value):
            _concede(state, NEAR if role == Role.NEAR_GOAL else FAR, impact)
        elif role == Role.HOLE:
            report_impact(state, EventKind.HOLE, scoreboard.last_striker, impact, impact.speed)
            was_struck = scoreboard.last_striker != NO_SIDE
            stop_play(state, other_side(scoreboard.last_striker) if was_struck else scoreboard.server)
        elif state.world.bodies[other].kick > 0.0 and not impact.is_running:
            _note_kick(scoreboard)
            report_impact(state, EventKind.BUMPER, NO_SIDE, impact, impact.speed)
        else:
            notice_bounce(state, other, impact, puck_speed)


@inlined
def _note_strike(scoreboard: ScoreboardRow, side: int, puck_speed: float) -> None:
    now = time_of(scoreboard)
    if scoreboard.last_striker != side:
        scoreboard.save_ends = now + _SAVE if puck_speed > _SHOT_SPEED else now
    scoreboard.last_striker = side
    scoreboard.corner = NO_CORNER
    scoreboard.kicks = 0
    scoreboard.was_save = now < scoreboard.save_ends


@inlined
def _note_kick(scoreboard: ScoreboardRow) -> None:
    if scoreboard.kicks == 0:
        scoreboard.first_kick = scoreboard.ticks
    scoreboard.last_kick = scoreboard.ticks
    scoreboard.kicks += 1
    scoreboard.corner = NO_CORNER


@inlined
def _concede(state: MatchState, side: int, impact: LogRow) -> None:
    scoreboard: ScoreboardRow = state.scoreboard[0]
    scorer = other_side(side)
    if scorer == NEAR:
        scoreboard.near_score += 1
    else:
        scoreboard.far_score += 1
    report_impact(state, EventKind.GOAL, scorer, impact, impact.speed)
    if scoreboard.last_striker == side and not scoreboard.was_save:
        report_impact(state, EventKind.OWN_GOAL, side, impact, impact.speed)

    score = scoreboard.near_score, scoreboard.far_score
    # Live tuning can lower the points to below the leader's score. A player who trails cannot win by that.
    if score[scorer] >= state.setup.points and score[scorer] > score[side]:
        scoreboard.winner = scorer
        report(state, EventKind.OVER, scorer)
    elif state.setup.serves_alternate:
        stop_play(state, (scoreboard.first_server + scoreboard.near_score + scoreboard.far_score) % 2)
    else:
        stop_play(state, side)
