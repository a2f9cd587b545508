"""What there is to see of a match: the stage, the bodies, the opponent and the effects, as time passes."""

from collections.abc import Sequence
from typing import NamedTuple

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.match.highlights import HighlightFinder
from shufflepuck.physics import Vector
from shufflepuck.render.cameras import ROOM, SIDE, CloseUp, close_up_camera, fitted, room_camera
from shufflepuck.render.effects import Effects
from shufflepuck.render.figures.figure import Figure
from shufflepuck.render.figures.modelling import Detail
from shufflepuck.render.figures.opponent import OpponentFigure, ShotTell
from shufflepuck.render.figures.patron import MINGLING, WATCHING, PatronFigure
from shufflepuck.render.gl.gpu import Size
from shufflepuck.render.gl.meshes import Group
from shufflepuck.render.room.bodies import Bodies
from shufflepuck.render.room.cafe import room_meshes
from shufflepuck.render.room.mugs import NO_WINS, Wins
from shufflepuck.render.room.seats import SEATS, is_at_back, watching
from shufflepuck.render.room.stage import Stage
from shufflepuck.render.room.table import table_meshes
from shufflepuck.table import Table

_STAND_OFF = 0.2  # m from the table's far edge to the figure
_ON_THE_STARTLED = 3.0  # the light on a patron who gasps at a save, as a multiple of the usual


class ViewSettings(NamedTuple):
    """How a scene is looked at. A change of any of these needs a new renderer, but not a new scene."""

    size: Size
    camera: str = "player"  # one of `CAMERAS`, `SIDE` or `ROOM`
    quality: str = "low"  # one of `QUALITIES`
    covered_below: float = 0.0  # the share of the window's height that a screen covers
    close_up: CloseUp | None = None  # which takes the camera's place


class Guide(NamedTuple):
    """A line drawn on the surface, in the table's own lengths."""

    path: Sequence[Vector]
    colour: str
    opacity: float


class Cues(NamedTuple):
    """What the figures are told that a frame does not show."""

    tell: ShotTell | None = None
    pointed_at: str | None = None
    is_speaking: bool = False  # whoever is pointed at, or else the opponent


class Scene:
    """One table in the café. It holds no OpenGL objects: a `Renderer` draws it."""

    def __init__(self, table: Table, opponent: str, view: ViewSettings, wins: Wins = NO_WINS) -> None:
        self.stage = Stage.of(table)
        self.table = table  # as it is played. The stage's has only what can be seen.
        self.wins = wins
        self.scenery = table_meshes(self.stage) + room_meshes(self.stage, wins)  # all that stands still
        self.bodies = Bodies(self.stage)
        self.effects = Effects(self.stage)
        self.patrons: dict[str, PatronFigure] = {}
        self.cues = Cues()
        self._highlights = HighlightFinder()
        self.view = view
        self._time = 0.0  # s, of the latest frame
        self.set_opponent(opponent)
        self.set_view(view)

    @property
    def is_in_room(self) -> bool:
        return self.view.camera == ROOM

    def set_opponent(self, name: str) -> None:
        self.opponent = name
        self.figure = OpponentFigure(name, y=self.stage.far_edge + _STAND_OFF)
        self._posed: Figure | None = None
        self._seat_patrons()

    def set_view(self, view: ViewSettings) -> None:
        width, height = view.size
        self.view = view
        if self.is_in_room:
            self.camera = room_camera(self.stage, width / height, view.covered_below)
        elif view.close_up:
            self.camera = close_up_camera(self.stage, view.close_up, width / height, view.covered_below)
        else:
            self.camera = fitted(self.stage, view.camera, width / height, view.covered_below)
        self._seat_patrons()

    def advance(self, frame: Frame, elapsed: float, events: Sequence[Event] = ()) -> None:
        """Move on by `elapsed` seconds, in which those events happened, to that frame."""
        if frame.time < self._time:
            self._forget()
        self._time = frame.time
        for event in events:
            highlight = self._highlights.of(event, self.table)
            self.effects.react(event, highlight)
            for character in self._figures():
                character.mood.react(event)
                if highlight.is_great_save:
                    character.animator.startle()
        self.effects.advance(frame, elapsed, events, self.table)
        self.bodies.advance(frame, elapsed)
        self._advance_figures(frame, elapsed)

    def opponent_solids(self, detail: Detail) -> Group:
        """There are none in the room, where it is one of the patrons, nor from the side."""
        return [] if self.view.camera in (ROOM, SIDE) else self._opponent_posed().solids(detail)

    def speaker(self) -> Figure:
        """The opponent, wherever it is; or the patron who is pointed at."""
        patron = self.patrons.get(self.cues.pointed_at or self.opponent.lower())
        return patron.figure_at_rest() if patron else self._opponent_posed()

    def point_at(self, x: float, y: float) -> Vector | None:
        """The place on the table under a point of the window, given from 0 to 1 with y up."""
        point = self.camera.to_surface(x, y)
        if point is None:
            return None
        return Vector(point[0] / self.stage.scale, point[1] / self.stage.scale)

    def _opponent_posed(self) -> Figure:
        """It is posed only when asked for, since at low quality it is not drawn in every frame."""
        self._posed = self._posed or self.figure.figure()
        return self._posed

    def _seat_patrons(self) -> None:
        """Whoever keeps a seat carries on as before."""
        seats = SEATS if self.is_in_room else watching(self.opponent.lower())
        if self.view.camera == SIDE:  # they would crowd one player's end
            seats = {}
        elif self.view.close_up:  # and these would be in the way
            side = self.view.close_up.side
            seats = {name: seat for name, seat in seats.items() if seat.x * side < 0 or is_at_back(seat)}
        prominence = MINGLING if self.is_in_room else WATCHING
        seated = {(name, patron.seat, patron.prominence): patron for name, patron in self.patrons.items()}
        self.patrons = {
            name: seated.get((name, seat, prominence)) or PatronFigure(name, seat, self.stage, prominence)
            for name, seat in seats.items()
        }

    def _figures(self) -> list[OpponentFigure | PatronFigure]:
        return [self.figure, *self.patrons.values()]

    def _advance_figures(self, frame: Frame, elapsed: float) -> None:
        cues = self.cues
        puck = self.bodies.puck.position
        for name, patron in self.patrons.items():
            is_spotlit = patron.animator.is_startled and not self.effects.is_calm
            patron.light = _ON_THE_STARTLED if is_spotlit else self.effects.house_lights.after.on_patrons
            patron.is_pointed_at = name == cues.pointed_at
            patron.animator.is_speaking = cues.is_speaking and patron.is_pointed_at
            patron.advance(elapsed, puck, self.camera.eye)
        self.figure.tell = cues.tell
        self.figure.animator.is_speaking = cues.is_speaking and cues.pointed_at not in self.patrons
        self.figure.advance(elapsed, frame, self.bodies.far_knob, puck)
        self._posed = None

    def _forget(self) -> None:
        """The match's time has gone back, so what stirred the scene has not happened yet."""
        self.effects = Effects(self.stage, self.effects.is_calm)
        for character in self._figures():
            character.forget()
        self.bodies.forget()
        self._highlights = HighlightFinder()
