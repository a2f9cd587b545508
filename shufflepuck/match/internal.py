"""What the game needs of a match beyond `Match`: frames, saving and loading, live tuning and previews."""

from typing import NamedTuple

from shufflepuck.match import serving
from shufflepuck.match.checksum import checksum_of
from shufflepuck.match.frame import Frame, Pose
from shufflepuck.match.match import Match
from shufflepuck.match.messages import CYCLES_PER_TICK, TICK
from shufflepuck.match.prepared_table import PreparedTable
from shufflepuck.match.state import changing_rows, unread_events
from shufflepuck.physics import Vector
from shufflepuck.physics.records import bytes_of
from shufflepuck.physics.simulation import Simulation
from shufflepuck.physics.state import Kinematics
from shufflepuck.table import Table
from shufflepuck.table.geometry.transforms import geometry_of

_PREVIEW_TICKS = round(2.5 / TICK)


class SavedMatch(NamedTuple):
    """A match at one moment. It never changes, and can be loaded any number of times."""

    prepared: PreparedTable
    rows: tuple[bytes, ...]  # of each of `changing_rows`
    unread_events: bytes


class InternalMatch(Match):
    """Unlike `Match`, this is not public."""

    def kinematics(self) -> list[Kinematics]:
        """The exact motion of each moving body, in a frame's order."""
        return [self._kinematics(body) for body in self._prepared.moving_bodies]

    def frame(self) -> Frame:
        board = self._read_scoreboard()
        poses = tuple(Pose(x, y, angle) for x, y, _, _, angle, _ in self.kinematics())
        shot_clock = self.table.rules.shot_clock
        seconds_left = max(0.0, shot_clock - board.held) if shot_clock else None
        return Frame(board.time, poses, board.score, board.in_play, seconds_left)

    def save(self) -> SavedMatch:
        changing = tuple(rows.tobytes() for rows in changing_rows(self._state))
        return SavedMatch(self._prepared, changing, unread_events(self._state).tobytes())

    def load(self, saved: SavedMatch) -> None:
        """Go back or forward to a saved moment, and to the table that was played on then."""
        if saved.prepared is not self._prepared:
            self._prepared = saved.prepared
            self._state = saved.prepared.carry_over(self._state)
        for rows, content in zip(changing_rows(self._state), saved.rows, strict=True):
            bytes_of(rows).data[:] = content
        bytes_of(unread_events(self._state)).data[:] = saved.unread_events  # the scoreboard now counts these

    def checksum(self) -> int:
        """64 bits that sum up the whole state. Equal states give the same on any machine."""
        return checksum_of(
            (*changing_rows(self._state), unread_events(self._state)), start=self._prepared.checksum
        )

    def retune(self, table: Table) -> None:
        """Carry on with another table. If its geometry differs, the puck is served again."""
        has_same_shapes = geometry_of(table) == geometry_of(self.table)
        carried = self.kinematics()
        board = self._read_scoreboard()
        self._prepared = PreparedTable(table, board.time)
        self._state = self._prepared.carry_over(self._state)
        simulation = Simulation(self._state.world)
        if has_same_shapes:
            for body, kinematics in zip(self._prepared.moving_bodies, carried, strict=True):
                if body not in self._prepared.windmills:  # which the time alone turns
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
