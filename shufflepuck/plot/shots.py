"""The picture of `shot`: paths and impacts on the table, beside the speed over time."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from shufflepuck.physics import Vector
from shufflepuck.physics.outlines import Circle
from shufflepuck.physics.records import Rows
from shufflepuck.plot import shapes, style
from shufflepuck.plot.style import Layer
from shufflepuck.plot.table import draw_table
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.pieces import Role
from shufflepuck.table.shot import Shot

Panel = tuple[Table, Mapping[str, Shot]]  # the shots are by their labels

_INCHES = (12, 7.6)
# Left, bottom, width and height, as shares of a panel. The legend takes some of the chart's height.
_TABLE_BOX = (0.065, 0.085, 0.35, 0.815)
_CHART_BOX = (0.49, 0.085, 0.48, 0.8)
_LEGEND_LINE = 0.031


@style.applied()
def picture(panels: Sequence[Panel]) -> Image.Image:
    """A grid of the panels. Each is a figure by itself, which takes far less memory than one for them all."""
    images = [style.image_of(figure_of(*panel)) for panel in panels]
    columns = math.ceil(math.sqrt(len(images)))
    width, height = images[0].size
    sheet = Image.new("RGB", (columns * width, math.ceil(len(images) / columns) * height), "white")
    for number, image in enumerate(images):
        row, column = divmod(number, columns)
        sheet.paste(image, (column * width, row * height))
    return sheet


def figure_of(table: Table, shots: Mapping[str, Shot]) -> Figure:
    figure = style.new_figure(_INCHES, table.name, is_laid_out=False)
    plan = figure.add_axes(_TABLE_BOX, xlabel="x (m)", ylabel="y (m)")
    left, bottom, width, height = _CHART_BOX
    chart = figure.add_axes((left, bottom, width, height - _LEGEND_LINE * len(shots)))
    draw_table(plan, table)
    for (label, shot), colour in zip(shots.items(), style.SERIES, strict=False):
        moments = np.array(shot.path)
        _draw_shot(plan, table, shot, moments[:, 1:3], colour)
        times, _, _, vx, vy, _, _ = moments.T
        impacts = "1 impact" if len(shot.impacts) == 1 else f"{len(shot.impacts)} impacts"
        summary = f"{label}: {shot.outcome} after {times[-1]:.2f} s and {impacts}"
        chart.plot(times, np.hypot(vx, vy), color=colour, linewidth=2, label=summary)
    chart.margins(x=0)
    chart.set(xlabel="time (s)", ylabel="speed (m/s)", xlim=(0, None), ylim=(0, None))
    chart.grid()
    chart.legend(loc="lower left", bbox_to_anchor=(0, 1.02), borderaxespad=0, borderpad=0, handlelength=1)
    return figure


def _draw_shot(axes: Axes, table: Table, shot: Shot, path: Rows, colour: str) -> None:
    """With a dot at each impact, the puck where it starts and ends, and the blockers where they end."""
    blockers = zip(layout_of(table).with_role(Role.BLOCKER), shot.blockers, strict=True)
    shapes.trace(axes, [blocker.outline._replace(position=end) for blocker, end in blockers], colour)
    axes.plot(*path.T, color=colour, linewidth=1.5, zorder=Layer.PATHS)
    axes.plot(*np.reshape([hit.point for hit in shot.impacts], (-1, 2)).T, "o", color=colour, mec="white")
    first, last = (Circle(Vector(*point), table.puck.radius) for point in path[[0, -1]])
    shapes.trace(axes, [first], style.INK)
    shapes.fill(axes, [shapes.vertices_of(last)], colour, Layer.BODIES)
