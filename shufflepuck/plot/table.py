"""A table from above, as every command's plot shows it."""

import numpy as np
from matplotlib.axes import Axes

from shufflepuck.physics.outlines import Arc
from shufflepuck.physics.records import Rows
from shufflepuck.plot import shapes, style
from shufflepuck.plot.style import Layer
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import END_SIGNS, layout_of
from shufflepuck.table.geometry.pieces import SOLID_ROLES, Role
from shufflepuck.table.geometry.zones import feel_of, outline_of

_GOAL_LINE_WIDTH = 4  # points


def draw_table(axes: Axes, table: Table) -> None:
    """As it stands when a match starts, with a dotted line round what each windmill sweeps."""
    layout = layout_of(table)
    style.as_floor(axes)
    shapes.draw_zones(axes, [(outline_of(zone), feel_of(table, zone)) for zone in layout.zones])
    shapes.draw_holes(axes, [hole.outline for hole in layout.with_role(Role.HOLE)])
    shapes.draw_tracks(axes, [piece.track for piece in layout.moving_blocks if piece.track])
    solids = [piece for piece in layout.with_role(*SOLID_ROLES) if piece.role is not Role.CORNER]
    shapes.draw_solids(axes, [(piece.outline, piece.kicks) for piece in solids])
    shapes.fill(axes, [_behind(corner.curve) for corner in layout.corners], style.SOLID, Layer.SOLIDS)
    shapes.trace(axes, [piece.sweep for piece in layout.moving_blocks if piece.spin], style.SOLID, ":")

    side, end = table.surface.width / 2, table.surface.length / 2
    axes.axhline(0, color=style.MUTED, linewidth=0.6, zorder=Layer.HOLES)
    for mouths, sign, colour in zip(layout.goals, END_SIGNS, style.SIDE_COLOURS, strict=True):
        lefts, rights = zip(*mouths, strict=True)
        axes.hlines(
            [sign * end] * len(mouths), lefts, rights, colour, lw=_GOAL_LINE_WIDTH, zorder=Layer.SOLIDS
        )
    side, end = side + layout.border, end + layout.border
    axes.set(xlim=(-side, side), ylim=(-end, end))


def _behind(curve: Arc) -> Rows:
    """What fills a rounded corner, up to the side rail."""
    points = shapes.vertices_of(curve)
    (x, _), (_, y) = sorted([points[0], points[-1]], key=lambda point: -abs(point[0]))
    return np.vstack([points, (x, y)])
