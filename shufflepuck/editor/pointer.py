"""What pressing, dragging and letting go on the plan do, with each tool. Points are in the table's metres."""

import math
from dataclasses import dataclass, replace

from shufflepuck.editor.design import ObstacleId
from shufflepuck.editor.editor import Editor
from shufflepuck.editor.handles import Handle, Purpose, body_of, handles_of
from shufflepuck.editor.snapping import Grid, tidy
from shufflepuck.editor.tools import Tool, made_by, wall_between
from shufflepuck.physics import Vector
from shufflepuck.table.geometry.layout import Placed
from shufflepuck.table.schema import Obstacle, Wall, Zone

_NEAR_MISS = 0.6  # of the reach: a press this near to a piece takes it


@dataclass
class _Grip:
    handle: Handle
    owner: ObstacleId | None
    start: Vector  # where the pointer took it
    grid: Grid
    has_moved: bool = False


class Pointer:
    def __init__(self, editor: Editor) -> None:
        self.tool = Tool.SELECT
        self.reach = 0.035  # m within which it takes a handle. The screen sets it to suit the plan's scale.
        self._editor = editor
        self._grip: _Grip | None = None
        self._chain: list[Vector] = []  # of a wall that is being drawn

    @property
    def is_holding(self) -> bool:
        return self._grip is not None

    @property
    def is_drawing(self) -> bool:
        return bool(self._chain)

    @property
    def handles(self) -> list[Handle]:
        obstacle = self._editor.obstacle
        return handles_of(obstacle, self.reach) if obstacle and self.tool is not Tool.WALL else []

    def choose(self, tool: Tool) -> None:
        self.let_go()
        self.tool = tool

    def handle_at(self, point: Vector) -> Handle | None:
        point = self._editor.across(point)
        near = [handle for handle in self.handles if abs(handle.place - point) <= self.reach]
        return min(near, key=lambda handle: abs(handle.place - point), default=None)

    def obstacle_at(self, point: Vector, takes_zones: bool = True) -> Placed | None:
        """The nearest solid or hole, or else the zone that is on top."""
        hits = []
        for placed in reversed(self._editor.design.placed):
            outlines = (piece.outline for piece in placed.pieces)
            near = (one for one in outlines if math.dist(one.position, point) <= one.radius + self.reach)
            distance = min((float(outline.distance(*point)) for outline in near), default=math.inf)
            is_zone = isinstance(placed.obstacle, Zone)
            if distance <= _NEAR_MISS * self.reach and (takes_zones or not is_zone):
                hits.append(((is_zone, max(0.0, distance)), placed))
        return min(hits, key=lambda hit: hit[0])[1] if hits else None

    def target_at(self, point: Vector) -> Placed | None:
        """What a press there would pick up. A tool that places things can place them on a zone."""
        if self.tool is Tool.WALL:
            return None
        return self.obstacle_at(point, takes_zones=self.tool is Tool.SELECT or self.tool.lays_a_zone)

    def preview_at(self, point: Vector) -> Obstacle | None:
        """What a press there would put down."""
        table = self._editor.table
        if self.is_holding or self.handle_at(point) or self.target_at(point):
            return None
        place = self.snapped(point)
        if self._chain and place != self._chain[-1]:
            return wall_between(table, self._chain[-1], place)
        return made_by(self.tool, table, place)

    def snapped(self, point: Vector) -> Vector:
        return self._editor.grid().point(self._on_surface(point))

    def press(self, point: Vector) -> None:
        editor = self._editor
        if self.tool is Tool.WALL:
            self._add_point(self.snapped(point))
        elif handle := self.handle_at(point):
            self._take(handle, point)
        elif placed := self.target_at(point):
            editor.select(id_of(placed), placed.is_twin)
            self.pick_up(point)
        elif (obstacle := self.preview_at(point)) and editor.add(obstacle):
            self.pick_up(point)
        else:
            editor.select(None)

    def pick_up(self, point: Vector) -> None:
        """The selected obstacle."""
        if obstacle := self._editor.obstacle:
            self._take(body_of(obstacle, self._editor.across(point)), point)

    def drag(self, point: Vector, slack: float = 0.0) -> None:
        """Nothing moves, and so nothing snaps, until the pointer has gone further than `slack`."""
        grip = self._grip
        if grip is None or grip.owner != self._editor.selected:
            return
        grip.has_moved = grip.has_moved or abs(point - grip.start) > slack
        if grip.has_moved:
            across = self._editor.across
            target = grip.handle.held + across(point) - across(grip.start)
            if grip.handle.purpose in (Purpose.POINT, Purpose.NEW_POINT):
                target = self._on_surface(target)
            obstacle = grip.handle.drag(target, grip.grid)
            if obstacle != self._editor.obstacle:
                self._editor.change(obstacle)

    def release(self, point: Vector) -> None:
        """A wall can be drawn with one stroke, as well as with a press at each end."""
        if self._chain and abs(self._on_surface(point) - self._chain[-1]) > 2 * self.reach:
            self._add_point(self.snapped(point))
        self._grip = None

    def let_go(self) -> None:
        """Of whatever is held or being drawn, as it is."""
        if len(self._chain) > 1:
            self.tool = Tool.SELECT  # so that the new wall's handles work
        self._grip = None
        self._chain = []

    def erase(self, point: Vector) -> None:
        """A point of the selected wall, if that leaves a wall. Otherwise, the obstacle that is there."""
        self.let_go()
        editor, handle = self._editor, self.handle_at(point)
        wall = editor.obstacle
        if isinstance(wall, Wall) and len(wall.points) > 2 and handle and handle.purpose is Purpose.POINT:
            index = wall.points.index(handle.held)
            editor.change(replace(wall, points=wall.points[:index] + wall.points[index + 1 :]))
        elif placed := self.obstacle_at(point):
            editor.select(id_of(placed))
            editor.delete()

    def _take(self, handle: Handle, point: Vector) -> None:
        self._grip = _Grip(handle, self._editor.selected, point, self._editor.grid(self._editor.selected))

    def _add_point(self, point: Vector) -> None:
        """A wall ends on a rail, on its own start, or at a second press on its last point."""
        editor, chain = self._editor, self._chain
        if not chain:
            editor.select(None)
            chain.append(point)
            return
        wall = editor.obstacle
        if point == chain[-1]:
            is_added = False
        elif isinstance(wall, Wall):
            is_added = editor.change(replace(wall, points=(*wall.points, point)))
        else:
            is_added = editor.add(wall_between(editor.table, chain[-1], point))
        if is_added:
            chain.append(point)
        surface = editor.table.surface
        is_on_a_rail = abs(point.x) == tidy(surface.width / 2) or abs(point.y) == tidy(surface.length / 2)
        if not is_added or is_on_a_rail or point == chain[0]:
            self.let_go()

    def _on_surface(self, point: Vector) -> Vector:
        surface = self._editor.table.surface
        x, y = surface.width / 2, surface.length / 2
        return Vector(min(max(point.x, -x), x), min(max(point.y, -y), y))


def id_of(placed: Placed) -> ObstacleId:
    kind, number = placed.name.split(".")
    return ObstacleId(kind, int(number))
