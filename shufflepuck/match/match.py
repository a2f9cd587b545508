"""A match from the first serve to the last goal: a thin face over one `MatchState`."""

from typing import Self

from shufflepuck.match import serving
from shufflepuck.match.entry_points import compiled_rules
from shufflepuck.match.events import as_events
from shufflepuck.match.messages import SIDES, Command, Event, Motion, Side, View, build, in_steps
from shufflepuck.match.prepared_table import PreparedTable
from shufflepuck.match.scoreboard import ScoreboardReading
from shufflepuck.match.sight import PlainMotion
from shufflepuck.match.state import NO_SIDE, SIDE_NAMES, copy_match_state
from shufflepuck.physics import Vector, checks
from shufflepuck.physics.entry_points import engine
from shufflepuck.physics.simulation import Simulation
from shufflepuck.physics.state import Kinematics, copy_state
from shufflepuck.physics.vector import Pair
from shufflepuck.pickles import SameReleaseOnly
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import is_behind_a_corner
from shufflepuck.table.geometry.pieces import Role


class Match(SameReleaseOnly):
    """Call `tick` with both players' commands until `over`. The seed and the commands decide it all."""

    def __init__(self, table: Table, seed: int = 0) -> None:
        if not isinstance(table, Table):
            raise TypeError(f"table must be a Table, from load_table, not {table!r}")
        self._prepared = PreparedTable(table)
        self._state = self._prepared.new_state(seed)
        serving.serve(self._state)

    @property
    def table(self) -> Table:
        return self._prepared.table

    @property
    def time(self) -> float:
        """Seconds of play so far."""
        return self._read_scoreboard().time

    @property
    def score(self) -> tuple[int, int]:
        """Near, far."""
        return self._read_scoreboard().score

    @property
    def over(self) -> bool:
        return self._read_scoreboard().winner != NO_SIDE

    @property
    def winner(self) -> Side | None:
        """None until the match is over."""
        return SIDE_NAMES[self._read_scoreboard().winner]

    def view(self, side: Side) -> View:
        """The table in the given player's own frame."""
        if side not in SIDES:
            raise ValueError(f"side must be 'near' or 'far', not {side!r}")
        mine = SIDES.index(side)
        rules, (world, scoreboard, _, setup) = compiled_rules(), self._state
        sight = rules.read_sight(scoreboard, world.bodies, setup.puck, setup.paddles, mine)
        time, score, in_play, puck, me, opponent = sight
        blocks = self._blocks_seen(mine) if self._prepared.blocks else ()
        table = self._prepared.tables[mine]
        return build(View, (time, score, table, _named(puck), _named(me), _named(opponent), in_play, blocks))

    def tick(self, near: Command, far: Command) -> list[Event]:
        """Advance by 4 cycles, and return what happened. Once the match is over, only the paddles move."""
        state = self._state
        count = compiled_rules().tick(state, in_steps(near), in_steps(far))
        if count == 0:
            return []
        state.scoreboard["event_count"] = 0
        return as_events(state.events[:count])

    def place_puck(self, position: Pair, velocity: Pair = (0, 0)) -> None:
        """Put the puck in play there, in the table's frame. Raises `ValueError` if the place is taken."""
        position = checks.vector("position", position)
        velocity = checks.vector("velocity", velocity)
        if self.over:
            raise ValueError("the match is over, so the puck cannot be put in play: start a new Match")
        obstruction = self._obstruction(position)
        if obstruction:
            raise ValueError(
                f"position {tuple(position)} is {obstruction}: choose a clear place on the table"
            )
        trial = self._trial(position, velocity)
        serving.put_in_play(self._state, trial.kinematics(self._state.setup.puck))

    def copy(self) -> Self:
        """An independent match with the same future."""
        copied = object.__new__(type(self))
        vars(copied).update(vars(self))  # the table is shared, and a user's own attributes go along
        copied._state = copy_match_state(self._state)
        return copied

    def __copy__(self) -> Self:
        return self.copy()

    def _obstruction(self, position: Vector) -> str | None:
        """Why the puck cannot lie there. It may lie in a goal's mouth, as long as it is not in yet."""
        surface = self.table.surface
        if (
            abs(position.x) > surface.width / 2
            or abs(position.y) > surface.length / 2 + self.table.puck.radius
        ):
            return "off the table"
        if is_behind_a_corner(self.table, position):
            return "off the table, behind a rounded corner"
        setup = self._state.setup
        other = self._trial(position, Vector(0.0, 0.0)).overlap_of(setup.puck)
        if other is None:
            return None
        return f"taken by {Role(setup.roles[other]).noun}"

    def _trial(self, position: Vector, velocity: Vector) -> Simulation:
        """A copy of the match's own world, with the puck placed in it."""
        puck = self._state.setup.puck
        trial = Simulation(copy_state(self._state.world))
        trial.place(puck, (position.x, position.y, 0.0, 0.0, 0.0, 0.0))
        trial.set_velocity(puck, velocity)
        return trial

    def _read_scoreboard(self) -> ScoreboardReading:
        return ScoreboardReading(*compiled_rules().read_scoreboard(self._state.scoreboard))

    def _blocks_seen(self, side: int) -> tuple[Motion, ...]:
        bodies, motion_seen = self._state.world.bodies, compiled_rules().motion_seen
        return tuple([_named(motion_seen(bodies, block, side)) for block in self._prepared.blocks])

    def _kinematics(self, body: int) -> Kinematics:
        return engine().kinematics_of(self._state.world.bodies, body)


def _named(motion: PlainMotion) -> Motion:
    position, velocity, angle, spin = motion
    return build(Motion, (build(Vector, position), build(Vector, velocity), angle, spin))
