"""A world, or a recording of one, to scale."""

import math
from collections import defaultdict

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba

from shufflepuck.physics import Body, Vector, World
from shufflepuck.physics.checks import span
from shufflepuck.physics.outlines import Arc, Box, Circle, Outline, Track
from shufflepuck.physics.recording import Recording
from shufflepuck.physics.records import Rows
from shufflepuck.physics.zone import Zone
from shufflepuck.plot import shapes, style
from shufflepuck.plot.style import Layer
from shufflepuck.table.geometry.zones import Feel, feel_beside
from shufflepuck.table.schema import Surface

_FEW = len(style.SERIES)  # bodies, which can be told apart by colour

_LONGER_SIDE = 6.4  # inches, of a new plan
_LABELS = 0.8  # inches, beside it and under it
_FLATTEST = 0.3  # a plan's shorter side, over its longer
_MARGIN = 0.04  # of its longer side

_RIM = 0.5  # times a body's colour, so that those in a pile can be told apart
_SPOKE_WIDTH = 90  # points, for a disc whose radius is as long as the plan
_WIDEST_SPOKE = 1.5  # points

# Paths are fainter the longer they are, in all, so that a crowd's do not bury the bodies.
_PATH_WIDTH = 1.4  # points
_CROWD_PATH_WIDTH = 0.7
_FULL_INK = 12  # diagonals of the plan, which paths may add up to before they fade
_FAINTEST = 0.02
_LONGEST_LINE = 2000  # points: matplotlib cannot draw a line that crosses itself without end


def draw(world_or_recording: World | Recording, ax: Axes | None = None) -> Axes:
    """Draw every shape to scale, on `ax` or in a new figure, and return the axes.

    A recording is drawn as it ends, with the paths that led there.
    """
    if isinstance(world_or_recording, World):
        world, motions = world_or_recording, world_or_recording.motions()[None]
    elif isinstance(world_or_recording, Recording):
        world, motions = world_or_recording.world, world_or_recording.motions
    else:
        raise TypeError(
            f"draw takes a World, or a recording from world.record, not a {type(world_or_recording).__name__}"
        )
    plan = Plan(world, motions, ax, with_crowd_paths=True)
    plan.show(len(motions) - 1)
    return plan.axes


class Plan:
    """A world on some axes. The bodies that move can be shown at any sample of their motions."""

    def __init__(self, world: World, motions: Rows, axes: Axes | None, with_crowd_paths: bool) -> None:
        self.axes = axes or _new_axes()
        style.as_floor(self.axes)
        bodies = world.bodies
        movers = [index for index, body in enumerate(bodies) if _can_move(body)]
        _draw_zones(self.axes, world)
        _draw_fixed(self.axes, [body for body in bodies if not _can_move(body)])
        shapes.draw_tracks(self.axes, [Track(*body.track) for body in bodies if body.track])

        groups = _groups_of({index: bodies[index] for index in movers})
        colours = {index: style.SERIES[n % _FEW] for n, group in enumerate(groups) for index in group}
        self._motions = motions
        self._turns = {index: shapes.turns_in(motions[:, index, :2]) for index in movers}
        travellers = {index for index in movers if np.ptp(self._path(index), axis=0).any()}

        view = self._fit_view({index: _outline_of(bodies[index]).radius for index in movers})
        if axes is None:
            self.axes.figure.set_size_inches(view / view.max() * _LONGER_SIDE + _LABELS)  # type: ignore[union-attr]

        self._movers = _Movers(self.axes, {index: bodies[index] for index in movers}, colours, view.max())
        self._lines = []
        for group in groups:
            shown = [index for index in group if index in travellers]
            if len(group) <= _FEW:
                shapes.trace(
                    self.axes, [_outline_of(bodies[index]) for index in shown], colours[group[0]], ":"
                )
            if shown and (with_crowd_paths or len(group) <= _FEW):
                self._lines.append((shown, self._new_lines(shown, colours[group[0]], math.hypot(*view))))

    def show(self, sample: int) -> None:
        """With the paths up to then."""
        self._movers.place(self._motions[sample])
        for group, lines in self._lines:
            paths = [self._path(index, sample) for index in group]
            lines.set_segments(
                [
                    path[start : start + _LONGEST_LINE + 1]
                    for path in paths
                    for start in range(0, len(path), _LONGEST_LINE)
                ]
            )

    def _path(self, index: int, last_sample: int | None = None) -> Rows:
        turns = self._turns[index]
        if last_sample is not None:
            turns = np.append(turns[turns < last_sample], last_sample)
        return self._motions[turns, index, :2]

    def _fit_view(self, radii: dict[int, float]) -> Rows:
        """Round all that is drawn, wherever it goes. Returns the width and the height."""
        axes = self.axes
        reach = [
            corner
            for index, radius in radii.items()
            for corner in (self._path(index).min(axis=0) - radius, self._path(index).max(axis=0) + radius)
        ]
        axes.update_datalim(reach)
        if not np.isfinite(axes.dataLim.size).all():
            axes.update_datalim([(-1, -1), (1, 1)])  # the world is empty
        middle, size = axes.dataLim.get_points().mean(axis=0), np.array(axes.dataLim.size)
        view: Rows = np.maximum(size + 2 * _MARGIN * size.max(), _FLATTEST * size.max())
        axes.update_datalim([middle - view / 2, middle + view / 2])
        axes.margins(0)
        axes.set(xlabel=axes.get_xlabel() or "x (m)", ylabel=axes.get_ylabel() or "y (m)")
        return view

    def _new_lines(self, group: list[int], colour: str, diagonal: float) -> LineCollection:
        length = sum(np.hypot(*np.diff(self._path(index), axis=0).T).sum() for index in group)
        lines = LineCollection(
            [],
            color=to_rgba(colour, np.clip(_FULL_INK * diagonal / length, _FAINTEST, 1)),
            linewidth=_PATH_WIDTH if len(group) <= _FEW else _CROWD_PATH_WIDTH,
            zorder=Layer.PATHS,
        )
        self.axes.add_collection(lines, autolim=False)
        return lines


class _Movers:
    """The bodies that can move. Each disc has a spoke, which shows how it has turned."""

    def __init__(self, axes: Axes, bodies: dict[int, Body], colours: dict[int, str], view: float) -> None:
        """The `view` is the plan's longer side."""
        polygons, spokes = {}, {}
        for index, body in bodies.items():
            if body.size:
                polygons[index] = shapes.vertices_of(Box(Vector(0, 0), body.size))
            elif body.radius:
                polygons[index] = shapes.vertices_of(Circle(Vector(0, 0), body.radius))
                spokes[index] = np.array([(0, 0), (body.radius, 0)])
        self._polygons, self._spokes = _Rigid(polygons), _Rigid(spokes)
        self._fills = shapes.fill(axes, [], [colours[index] for index in bodies], Layer.BODIES)
        self._fills.set_edgecolor([_darker(colours[index]) for index in bodies])
        widths = [min(_SPOKE_WIDTH * tip / view, _WIDEST_SPOKE) for _, (tip, _) in spokes.values()]
        self._lines = LineCollection(
            [], color="white", linewidth=widths or 0, snap=False, zorder=Layer.BODIES
        )
        axes.add_collection(self._lines)

    def place(self, motions: Rows) -> None:
        self._fills.set_verts(self._polygons.placed(motions))
        self._lines.set_segments(self._spokes.placed(motions))


class _Rigid:
    """Points that are fixed to bodies, as complex numbers, which turn by a product."""

    def __init__(self, points_of_body: dict[int, Rows]) -> None:
        counts = np.array([len(points) for points in points_of_body.values()], int)
        self._owners = np.repeat(np.array(list(points_of_body), int), counts)
        self._ends = np.cumsum(counts)
        self._points = np.concatenate([np.empty((0, 2)), *points_of_body.values()]) @ np.array([1, 1j])

    def placed(self, motions: Rows) -> list[Rows]:
        x, y, _, _, angle, _ = motions.T
        points = (x + 1j * y)[self._owners] + self._points * np.exp(1j * angle)[self._owners]
        return np.split(np.column_stack([points.real, points.imag]), self._ends)[:-1]


def _darker(colour: str) -> tuple[float, float, float]:
    red, green, blue, _ = to_rgba(colour)
    return _RIM * red, _RIM * green, _RIM * blue


def _new_axes() -> Axes:
    from matplotlib import pyplot  # only here, since it chooses a window system

    _, axes = pyplot.subplots(layout="compressed")
    return axes


def _can_move(body: Body) -> bool:
    return body.mass < math.inf or bool(body.speed or body.spin)


def _groups_of(bodies: dict[int, Body]) -> list[list[int]]:
    """Those that share a colour. In a crowd, that is all of one shape and mass, so an odd one stands out."""
    if len(bodies) <= _FEW:
        return [[index] for index in bodies]
    alike = defaultdict(list)
    for index, body in bodies.items():
        alike[body.radius, body.size, body.mass].append(index)
    return list(alike.values()) if len(alike) <= _FEW else [list(bodies)]


def _outline_of(body: Body) -> Outline:
    if body.size:
        return Box(body.position, body.size, body.angle)
    assert body.radius is not None
    if body.start is None or body.end is None:
        return Circle(body.position, body.radius)
    return Arc(body.position, body.radius, body.start + body.angle, span(body.start, body.end))


def _draw_fixed(axes: Axes, bodies: list[Body]) -> None:
    """A table's world has traps, for its goals and holes."""
    shapes.draw_holes(axes, [_outline_of(body) for body in bodies if body._row().is_trap])
    shapes.draw_solids(
        axes, [(_outline_of(body), body.kick > 0) for body in bodies if not body._row().is_trap]
    )


def _draw_zones(axes: Axes, world: World) -> None:
    """One that only watches has a dashed edge, and no colour."""
    watching = [zone for zone in world.zones if zone.friction is None and zone.drag is None]
    surfaces = [zone for zone in world.zones if zone not in watching]
    shapes.draw_zones(axes, [(_outline_of_zone(zone), _feel_of(world, zone)) for zone in surfaces])
    shapes.trace(axes, map(_outline_of_zone, watching), style.MUTED, "--")


def _outline_of_zone(zone: Zone) -> Outline:
    return Box(zone.position, zone.size) if zone.size else Circle(zone.position, zone.radius or 0)


def _feel_of(world: World, zone: Zone) -> Feel:
    friction = world.friction if zone.friction is None else zone.friction
    drag = world.drag if zone.drag is None else zone.drag
    return feel_beside(
        Surface(friction=world.friction, drag=world.drag), Surface(friction=friction, drag=drag)
    )
