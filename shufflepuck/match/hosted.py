"""A match as the game hosts it: with what the picture, the recording and live tuning need of it."""

from shufflepuck.match import serving
from shufflepuck.match.frame import Frame, Pose
from shufflepuck.match.match import Match
from shufflepuck.match.messages import CYCLES_PER_TICK, TICK
from shufflepuck.match.rink import Rink
from shufflepuck.physics import Vector
from shufflepuck.physics.simulation import Simulation
from shufflepuck.physics.state import Kinematics
from shufflepuck.table import Table
from shufflepuck.table.geometry.versions import geometry_of

_PREVIEW_TICKS = round(2.5 / TICK)


class HostedMatch(Match):
    """Unlike `Match`, this is not public."""

    def kinematics(self) -> list[Kinematics]:
        """The exact motion of each moving body, in a frame's order."""
        return [self._kinematics(body) for body in self._rink.moving_bodies]

    def frame(self) -> Frame:
        board = self._scoreboard()
        poses = tuple(Pose(x, y, angle) for x, y, _, _, angle, _ in self.kinematics())
        shot_clock = self.table.rules.shot_clock
        seconds_left = max(0.0, shot_clock - board.held) if shot_clock else None
        return Frame(board.time, poses, board.score, board.in_play, seconds_left)

    def retune(self, table: Table) -> None:
        """Carry on with another table. If its geometry differs, the puck is served again."""
        has_same_shapes = geometry_of(table) == geometry_of(self.table)
        carried = self.kinematics()
        board = self._scoreboard()
        self._rink = Rink(table, board.time)
        self._state = self._rink.carry_over(self._state)
        simulation = Simulation(self._state.world)
        if has_same_shapes:
            for body, kinematics in zip(self._rink.moving_bodies, carried, strict=True):
                if body not in self._rink.windmills:  # which the time alone turns
                    simulation.place(body, kinematics)
        if not board.in_play:
            simulation.set_aside(self._state.setup.puck)
        elif not has_same_shapes:
            serving.serve(self._state)

    def has_room_for_puck(self, position: Vector) -> bool:
        return not self.over and self._obstruction(position) is None

    def preview(self, position: Vector, velocity: Vector) -> list[Vector]:
        """The path that the puck would take if it were placed now."""
        trial = self._trial(position, velocity)
        path = [position]
        for _ in range(_PREVIEW_TICKS):
            trial.run(CYCLES_PER_TICK)
            x, y, vx, vy, _, _ = trial.kinematics(self._state.setup.puck)
            path.append(Vector(x, y))
            if vx == 0 and vy == 0:
                break
        return path
