"""A picture of a table's balance: from where shots score, where pucks end, and what becomes of each end's."""

import io
import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from PIL import Image

from shufflepuck.balance.measuring import Balance, End, Fate
from shufflepuck.balance.wording import verdict
from shufflepuck.physics.outlines import Arc
from shufflepuck.physics.records import Rows
from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import floorplan_of, half_of
from shufflepuck.table.geometry.layout import END_SIGNS, FAR, NEAR, layout_of
from shufflepuck.table.geometry.pieces import SOLID_ROLES, Piece, Role
from shufflepuck.table.geometry.shapes import points_round
from shufflepuck.table.geometry.zones import outline_of

_INCHES = (12, 7.6)
_BLUR = 0.03  # of the table's longer side: how far round a place its shots are averaged
_OUTLINE_GAP = 0.004  # likewise: between the points of a drawn outline
_LINE_LENGTH = 48  # characters

_FLOOR = "#f1efe9"
_SOLID = "#4a4655"
_BUMPER = "#e0338a"
_SIDE_COLOURS = ("#1592c4", "#f07a22")
_FATES = {
    Fate.SCORES: ("score", "#2f9e5b"),
    Fate.RETURNS: ("come back", "#c3c0cc"),
    Fate.STOPS: ("stop in reach", "#7fa3d1"),
    Fate.DROPS: ("fall into a hole", "#e8a400"),
    Fate.DIES: ("die", "#d62828"),
}


def picture(balance: Balance) -> Image.Image:
    figure = Figure(figsize=_INCHES, layout="constrained")
    panels = figure.subplot_mosaic("abc;abd", height_ratios=[1, 1.6])
    words = verdict(balance)
    name = textwrap.shorten(balance.table.name, _LINE_LENGTH, placeholder="...")
    figure.suptitle(f"{name}. {words.headline}", size=17, weight="bold", parse_math=False)
    _draw_scoring(panels["a"], balance)
    _draw_last_places(panels["b"], balance)
    _draw_fates(panels["c"], balance)
    paragraphs = (textwrap.fill(text, _LINE_LENGTH) for text in (words.ends, words.goals, words.dead_pucks))
    panels["d"].set_axis_off()
    panels["d"].text(-0.1, 0.92, "\n\n".join(paragraphs), size=11, va="top", linespacing=1.5, in_layout=False)
    content = io.BytesIO()
    figure.savefig(content, format="png")
    return Image.open(content).convert("RGB")


def _draw_scoring(axes: Axes, balance: Balance) -> None:
    plan = floorplan_of(balance.table)
    shares = np.full(plan.x.shape, np.nan)
    for side, end in ((NEAR, balance.near), (FAR, balance.far)):
        area = half_of(balance.table, side).paddle_area
        shares[area] = _share_round_each_point(balance.table, end)[area]
    extent = plan.xs[0], plan.xs[-1], plan.ys[0], plan.ys[-1]
    most = max(float(np.nanmax(shares)), 0.01)
    image = axes.imshow(shares, "viridis", vmin=0, vmax=most, origin="lower", extent=extent)
    axes.figure.colorbar(
        image, ax=axes, location="bottom", format=PercentFormatter(1, 0), shrink=0.8, pad=0.01, panchor=False
    )
    _draw_table(axes, balance.table, "The share of shots from here that score")


def _share_round_each_point(table: Table, end: End) -> Rows:
    """Of the floor plan. Each shot counts for less, the further off it started."""
    plan = floorplan_of(table)
    blur = _BLUR * max(table.surface.width, table.surface.length)
    across = np.exp(-(((plan.xs[:, None] - end.starts[:, 0]) / blur) ** 2) / 2)
    along = np.exp(-(((plan.ys[:, None] - end.starts[:, 1]) / blur) ** 2) / 2)
    goals, shots = (along * (end.fates == Fate.SCORES)) @ across.T, along @ across.T
    return np.asarray(goals / np.maximum(shots, np.finfo(float).tiny))


def _draw_last_places(axes: Axes, balance: Balance) -> None:
    for fate, size in ((Fate.STOPS, 4), (Fate.DROPS, 5), (Fate.DIES, 12)):
        _, colour = _FATES[fate]
        xs, ys = balance.places_of(fate).T
        axes.scatter(xs, ys, s=size, color=colour, linewidths=0, zorder=4)
    _draw_table(axes, balance.table, "Where pucks stop, fall or die")


def _draw_fates(axes: Axes, balance: Balance) -> None:
    so_far = np.zeros(2)
    for fate, (label, colour) in _FATES.items():
        shares = np.array([balance.near.share(fate), balance.far.share(fate)])
        bars = axes.barh(["near", "far"], shares, left=so_far, color=colour, label=label)
        axes.bar_label(
            bars, [f"{share:.0%}" if share > 0.07 else "" for share in shares], label_type="center"
        )
        so_far += shares
    axes.set(title="What the shots from each end do", xlim=(0, 1), xticks=[], frame_on=False)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, frameon=False, columnspacing=1)


def _draw_table(axes: Axes, table: Table, title: str) -> None:
    layout = layout_of(table)
    side, end = table.surface.width / 2, table.surface.length / 2
    gap = 2 * _OUTLINE_GAP * max(side, end)
    pieces = layout.with_role(Role.HOLE, *SOLID_ROLES)
    curves = [piece for piece in pieces if isinstance(piece.outline, Arc)]
    filled = [piece for piece in pieces if not isinstance(piece.outline, Arc)]
    shapes = [points_round(piece.outline, gap) for piece in filled]
    axes.add_collection(PolyCollection(shapes, color=[_colour(piece) for piece in filled], lw=0.3, zorder=2))
    lines = [points_round(piece.outline, gap) for piece in curves]
    axes.add_collection(LineCollection(lines, color=[_colour(piece) for piece in curves], lw=2.5, zorder=2))
    areas = [*map(outline_of, layout.zones), *(piece.sweep for piece in layout.moving_blocks)]
    edges = [points_round(area, gap) for area in areas]
    axes.add_collection(PolyCollection(edges, facecolor="none", edgecolor=_SOLID, linestyle=":"))
    for mouths, sign, colour in zip(layout.goals, END_SIGNS, _SIDE_COLOURS, strict=True):
        for mouth in mouths:
            axes.plot(mouth, (sign * end, sign * end), color=colour, lw=4, solid_capstyle="butt")
    axes.axhline(0, color=_SOLID, lw=0.6)
    side, end = side + layout.border / 2, end + layout.border / 2
    axes.set(title=title, aspect="equal", facecolor=_FLOOR, xlim=(-side, side), ylim=(-end, end))
    axes.set(xlabel="near end (m)", anchor="N")


def _colour(piece: Piece) -> str:
    if piece.role is Role.HOLE:
        return "black"
    return _BUMPER if piece.kicks else _SOLID
