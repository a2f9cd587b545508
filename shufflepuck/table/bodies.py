"""A table's pieces as bodies in a simulation."""

import itertools

from shufflepuck.physics import Body, Vector, World
from shufflepuck.physics.material import Material
from shufflepuck.physics.outlines import Box, Circle
from shufflepuck.physics.simulation import MEETS_ALL, TRAP, Filter, Simulation
from shufflepuck.physics.world import world_over
from shufflepuck.table.geometry.floorplan import half_of
from shufflepuck.table.geometry.layout import END_SIGNS, FAR, NEAR, layout_of, material_of
from shufflepuck.table.geometry.paddle import paddle_limits, paddle_of
from shufflepuck.table.geometry.pieces import SOLID_ROLES, Piece, Role
from shufflepuck.table.geometry.zones import outline_of
from shufflepuck.table.schema import Table

# Each of these is indexed by side.
GOAL_ROLES = (Role.NEAR_GOAL, Role.FAR_GOAL)
_PADDLE_ROLES = (Role.NEAR_PADDLE, Role.FAR_PADDLE)
_PADDLE_GROUPS = (0b010, 0b100)

_BLOCKER = Filter(group=0b1000)  # which no hole can catch
_FILTERS = {Role.HOLE: TRAP, Role.BLOCKER: _BLOCKER}

_PUCK_MATERIAL = Material()  # so that what the puck meets decides the bounce


class TableBodies:
    """A table's simulation, and which of its bodies is which. The puck lies on the near serve spot."""

    def __init__(self, table: Table, time: float = 0.0, paddle_sides: tuple[int, ...] = ()) -> None:
        """Windmills stand as they do `time` seconds into a match, and blockers as they do at its start."""
        self.table = table
        self.simulation = Simulation()
        self.simulation.set_surface(table.surface.friction, table.surface.drag)
        for zone in layout_of(table).zones:
            self.simulation.add_zone(outline_of(zone), zone.friction, zone.drag)
        self.roles: list[Role] = []  # of each body
        self.blocks: dict[int, Piece] = {}  # by body, in the table's order

        pieces = layout_of(table).with_role(*SOLID_ROLES, Role.HOLE)
        for (role, _), alike in itertools.groupby(pieces, key=_role_and_shape):
            self._add_pieces(role, list(alike), time)
        self._add_goals()
        if paddle_sides:
            self._add_fences()
        self.puck = self._add_puck()
        self.paddles = [self._add_paddle(side) for side in paddle_sides]
        self.moving_blocks = [body for body, piece in self.blocks.items() if piece.moves]
        self.windmills = [body for body, piece in self.blocks.items() if piece.spin]
        self.blockers = [body for body, piece in self.blocks.items() if piece.track]

    def turn_windmills(self, time: float) -> None:
        """Stand them as they are that many seconds into a match."""
        for body in self.windmills:
            piece = self.blocks[body]
            outline = piece.outline_at(time)
            self.simulation.place(body, (*outline.position, 0.0, 0.0, outline.angle, piece.spin))

    def puck_caught_by(self) -> Role | None:
        """The goal or the hole that has caught the puck."""
        trap = self.simulation.catcher_of(self.puck)
        return None if trap is None else self.roles[trap]

    def _add_pieces(self, role: Role, pieces: list[Piece], time: float) -> None:
        """A map may have tens of thousands of walls and holes, so those are added all at once."""
        meets = _FILTERS.get(role, MEETS_ALL)
        boxes = [piece.outline for piece in pieces if isinstance(piece.outline, Box)]
        if boxes and role in (Role.WALL, Role.HOLE):  # these are upright, and all made of the same
            self.roles += [role] * len(boxes)
            self.simulation.add_fixed_boxes(boxes, pieces[0].material, meets)
            return
        for piece in pieces:
            body = self._add_piece(piece, meets, time)
            if role in (Role.BLOCK, Role.BLOCKER):
                self.blocks[body] = piece

    def _add_piece(self, piece: Piece, meets: Filter, time: float = 0.0) -> int:
        self.roles.append(piece.role)
        body = self.simulation.add(piece.outline_at(time), piece.material, mass=piece.mass, meets=meets)
        if piece.spin:
            self.simulation.set_spin(body, piece.spin)
        if piece.track:
            self.roles.append(Role.STOPS)
            self.simulation.put_on_track(body, piece.track)
        return body

    def _add_band(self, role: Role, edge: float, direction: int, meets: Filter) -> None:
        """A block across the whole table, from y = `edge` on in the given direction."""
        depth = layout_of(self.table).border
        outline = Box(
            Vector(0.0, edge + direction * depth / 2), Vector(self.table.surface.width + depth, depth)
        )
        self._add_piece(Piece(role, outline), meets)

    def _add_goals(self) -> None:
        """The puck is in once the whole of it has crossed the line."""
        net = self.table.surface.length / 2 + self.table.puck.radius
        for role, sign in zip(GOAL_ROLES, END_SIGNS, strict=True):
            self._add_band(role, sign * net, sign, TRAP)

    def _add_fences(self) -> None:
        """Hold each paddle between its goal line and the centre line, and out of any fenced sweep."""
        past_centre_line = paddle_limits(self.table).front + paddle_of(self.table).radius
        for group, sign in zip(_PADDLE_GROUPS, END_SIGNS, strict=True):
            self._add_band(Role.FENCE, -sign * past_centre_line, -sign, Filter(sees=group))
            self._add_band(Role.FENCE, sign * self.table.surface.length / 2, sign, Filter(sees=group))
        for fence in layout_of(self.table).with_role(Role.FENCE):
            self._add_piece(fence, Filter(sees=_PADDLE_GROUPS[NEAR] | _PADDLE_GROUPS[FAR]))

    def _add_puck(self) -> int:
        puck = self.table.puck
        outline = Circle(half_of(self.table, NEAR).best_serve_spot, puck.radius)
        self.roles.append(Role.PUCK)
        return self.simulation.add(outline, _PUCK_MATERIAL, mass=puck.mass, max_speed=puck.max_speed)

    def _add_paddle(self, side: int) -> int:
        """A motor holds it at its start."""
        paddle = self.table.paddle
        start = half_of(self.table, side).start
        outline = paddle_of(self.table).outline_at(start)
        self.roles.append(_PADDLE_ROLES[side])
        body = self.simulation.add(
            outline, material_of(paddle), mass=paddle.mass, meets=Filter(_PADDLE_GROUPS[side])
        )
        self.simulation.hold(body, paddle.max_speed, paddle.max_force)
        self.simulation.retarget(body, start.x, start.y, 0.0)
        return body


def _role_and_shape(piece: Piece) -> tuple[Role, type]:
    return piece.role, type(piece.outline)


def table_world(table: Table) -> tuple[World, Body]:
    """A table's world with no match and no paddles, and its puck, at rest on the near serve spot.

    Goals and holes catch the puck: it stops there until its position is set again.
    """
    bodies = TableBodies(table)
    return world_over(bodies.simulation, bodies.puck)
