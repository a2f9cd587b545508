"""What there is to see of a match: the stage, the bodies, the opponent and the effects, as time passes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.physics import Vector
from shufflepuck.render.cast.characters import character_named
from shufflepuck.render.cast.figure import Figure
from shufflepuck.render.cast.mood import Mood
from shufflepuck.render.effects.effects import Effects
from shufflepuck.render.gl.gpu import Size
from shufflepuck.render.gl.meshes import Group, Solid
from shufflepuck.render.gl.transforms import Array, move, stretch
from shufflepuck.render.room.bodies import Bodies
from shufflepuck.render.room.cafe import room_meshes
from shufflepuck.render.room.camera import ROOM, fitted, room_camera
from shufflepuck.render.room.lamps import lamps
from shufflepuck.render.room.seats import SEATS, place_of
from shufflepuck.render.room.stage import FLOOR, Stage
from shufflepuck.render.room.table import table_meshes
from shufflepuck.table import Table

_STAND_OFF = 0.2  # m from the table's far edge to the figure
_PATRON_SCALE = 0.75


class Look(NamedTuple):
    """How a scene is looked at. A change of any of these needs a new picture, but not a new scene."""

    size: Size
    camera: str = "player"  # one of `CAMERAS`, or `ROOM`
    quality: str = "low"  # one of `QUALITIES`
    covered_below: float = 0.0  # the share of the window's height that a screen covers


class Guide(NamedTuple):
    """A line drawn on the surface, in the table's own lengths."""

    path: Sequence[Vector]
    colour: str
    opacity: float


class Scene:
    """One table in the café. It holds no OpenGL objects: a `Picture` draws it."""

    def __init__(self, table: Table, opponent: str, look: Look) -> None:
        self.stage = Stage.of(table)
        self.scenery = table_meshes(self.stage) + room_meshes(self.stage)  # all that stands still
        self.lamps = lamps(self.stage)
        self.bodies = Bodies(self.stage)
        self.effects = Effects(self.stage)
        self._time = 0.0  # s, of the latest frame
        self.set_opponent(opponent)
        self.set_look(look)

    def set_opponent(self, name: str) -> None:
        self.opponent = name
        self.figure = Figure(character_named(name), y=self.stage.far_edge + _STAND_OFF)

    def set_look(self, look: Look) -> None:
        width, height = look.size
        self.look = look
        self.patrons: dict[str, Group] = {}
        if look.camera == ROOM:
            self.camera = room_camera(self.stage, width / height)
            self.patrons = {name: self._patron(name) for name in SEATS}
        else:
            self.camera = fitted(self.stage, look.camera, width / height, look.covered_below)

    def _patron(self, name: str) -> Group:
        figure = Figure(character_named(name), y=0.0)
        figure.advance(1.0, knob=np.array([-0.2, -0.1, 0]), puck=np.array([0, -2.0, 0]))
        shrinking = stretch(_PATRON_SCALE, _PATRON_SCALE, _PATRON_SCALE)
        placing = move(0, 0, -FLOOR) @ shrinking @ move(*place_of(SEATS[name], self.stage), FLOOR)
        return [Solid(solid.mesh, solid.placing @ placing) for solid in figure.solids()]

    def patron_corners(self) -> dict[str, Array]:
        """For each, rows of (x, y, z, 1) that lie round it."""
        return {
            name: np.concatenate([solid.mesh.corners @ solid.placing for solid in group])
            for name, group in self.patrons.items()
        }

    def advance(self, frame: Frame, elapsed: float, events: Iterable[Event] = ()) -> None:
        """Move on by `elapsed` seconds, in which those events happened, to that frame."""
        if frame.time < self._time:
            self._forget()
        self._time = frame.time
        for event in events:
            self.effects.react(event)
            self.figure.mood.react(event)
        self.effects.advance(frame, elapsed)
        self.bodies.advance(frame, elapsed)
        self.figure.advance(elapsed, self.bodies.far_knob, self.bodies.puck.position)

    def moving_solids(self) -> list[Group]:
        bodies = self.bodies
        opponent = [bodies.far.solid, *([] if self.patrons else self.figure.solids())]
        blocks = [[block.solid] for block in bodies.blocks]
        return [[bodies.near.solid], [bodies.puck.solid], opponent, *blocks, *self.patrons.values()]

    def point_at(self, x: float, y: float) -> Vector | None:
        """The place on the table under a point of the window, given from 0 to 1 with y up."""
        point = self.camera.to_surface(x, y)
        if point is None:
            return None
        return Vector(point[0] / self.stage.scale, point[1] / self.stage.scale)

    def _forget(self) -> None:
        """The match's time has gone back, so what stirred the scene has not happened yet."""
        self.effects = Effects(self.stage, self.effects.is_calm)
        self.figure.mood = Mood()
        self.bodies.forget()
