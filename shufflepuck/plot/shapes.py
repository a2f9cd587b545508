"""Outlines and paths as matplotlib's collections, which stay quick with thousands of members."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from numpy.typing import NDArray

from shufflepuck.physics.outlines import Arc, Box, Outline, Track
from shufflepuck.physics.records import Rows
from shufflepuck.plot import style
from shufflepuck.plot.style import Layer
from shufflepuck.table.geometry.shapes import corners_of, points_round
from shufflepuck.table.geometry.zones import Feel

# These are in points.
_HAIRLINE = 0.7  # round each shape, so that the thinnest wall shows, and no seam between two does
_ARC_WIDTH = 1.8
_TRACK_WIDTH = 2.5

_SIDES_OF_DISC = 64
_SIDES_OF_ARC = 256  # it may fill the picture
_LEAST_TURN = math.radians(0.25)  # of a path, that is worth a point

_ZONE_COLOURS = {Feel.ICE: style.ICE, Feel.CLOTH: style.CLOTH, Feel.PLAIN: style.FLOOR}


def vertices_of(outline: Outline) -> Rows:
    if isinstance(outline, Box):
        return np.array(corners_of(outline))
    sides = _SIDES_OF_ARC if isinstance(outline, Arc) else _SIDES_OF_DISC
    return points_round(outline, math.tau * outline.radius / sides)


def fill(axes: Axes, polygons: Sequence[Rows], colours: str | Sequence[str], layer: Layer) -> PolyCollection:
    shapes = PolyCollection(polygons, color=colours, linewidth=_HAIRLINE, snap=False, zorder=layer)
    axes.add_collection(shapes)
    return shapes


def trace(
    axes: Axes,
    outlines: Iterable[Outline],
    colours: str | Sequence[str],
    dashes: Literal["-", "--", ":"] = "-",
) -> None:
    polygons = [vertices_of(outline) for outline in outlines]
    edges = PolyCollection(polygons, facecolor="none", edgecolor=colours, linewidth=1, zorder=Layer.PATHS)
    if polygons:
        edges.set_linestyle(dashes)
        axes.add_collection(edges)


def draw_solids(axes: Axes, solids: Iterable[tuple[Outline, bool]]) -> None:
    """Each comes with whether it kicks."""
    solids = list(solids)
    for colour, kicking in ((style.SOLID, False), (style.BUMPER, True)):
        outlines = [outline for outline, kicks in solids if kicks == kicking]
        fill(
            axes, [vertices_of(each) for each in outlines if not isinstance(each, Arc)], colour, Layer.SOLIDS
        )
        arcs = [vertices_of(each) for each in outlines if isinstance(each, Arc)]
        axes.add_collection(LineCollection(arcs, color=colour, linewidth=_ARC_WIDTH, zorder=Layer.SOLIDS))


def draw_holes(axes: Axes, holes: Iterable[Outline]) -> None:
    fill(axes, [vertices_of(hole) for hole in holes], style.HOLE, Layer.HOLES)


def draw_zones(axes: Axes, zones: Sequence[tuple[Outline, Feel]]) -> None:
    colours = [_ZONE_COLOURS[feel] for _, feel in zones]
    fill(axes, [vertices_of(outline) for outline, _ in zones], colours, Layer.ZONES)


def draw_tracks(axes: Axes, tracks: Iterable[Track]) -> None:
    lines = [np.array(track) for track in tracks]
    axes.add_collection(
        LineCollection(lines, color=style.TRACK, linewidth=_TRACK_WIDTH, capstyle="round", zorder=Layer.HOLES)
    )


def turns_in(path: Rows) -> NDArray[np.intp]:
    """The indices of its ends, and of the points where it turns. The rest add nothing to its picture."""
    x, y = np.diff(path, axis=0).T
    headings = np.where((x == 0) & (y == 0), np.inf, np.round(np.arctan2(y, x) / _LEAST_TURN))
    matters = np.ones(len(path), bool)
    matters[1:-1] = headings[1:] != headings[:-1]
    return np.flatnonzero(matters)
