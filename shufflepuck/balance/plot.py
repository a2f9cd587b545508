"""A picture of a table's balance: from where shots score, where pucks end, and what becomes of each end's."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from PIL import Image

from shufflepuck.balance.measuring import Balance, End, Fate
from shufflepuck.balance.wording import verdict
from shufflepuck.physics.records import Rows
from shufflepuck.plot import style
from shufflepuck.plot.table import draw_table
from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import floorplan_of, half_of
from shufflepuck.table.geometry.layout import FAR, NEAR

_INCHES = (12, 7.6)
_BLUR = 0.03  # of the table's longer side: how far round a place its shots are averaged
_LINE_LENGTH = 48  # characters
_LONGEST_NAME = 36  # characters

_FATES = {
    Fate.SCORES: ("score", "#2f9e5b"),
    Fate.RETURNS: ("come back", "#c3c0cc"),
    Fate.STOPS: ("stop in reach", "#7fa3d1"),
    Fate.DROPS: ("fall into a hole", "#e8a400"),
    Fate.DIES: ("die", "#d62828"),
}


@style.applied()
def picture(balance: Balance) -> Image.Image:
    words = verdict(balance)
    name = textwrap.shorten(balance.table.name, _LONGEST_NAME, placeholder="...")
    figure = style.new_figure(_INCHES, f"{name}. {words.headline}")
    panels = figure.subplot_mosaic("abc;abd", height_ratios=[1, 1.6])
    _draw_scoring(panels["a"], balance)
    _draw_last_places(panels["b"], balance)
    _draw_fates(panels["c"], balance)
    paragraphs = (textwrap.fill(text, _LINE_LENGTH) for text in (words.ends, words.goals, words.dead_pucks))
    panels["d"].set_axis_off()
    panels["d"].text(-0.1, 0.92, "\n\n".join(paragraphs), size=11, va="top", linespacing=1.5, in_layout=False)
    return style.image_of(figure)


def _draw_scoring(axes: Axes, balance: Balance) -> None:
    plan = floorplan_of(balance.table)
    shares = np.full(plan.x.shape, np.nan)
    for side, end in ((NEAR, balance.near), (FAR, balance.far)):
        area = half_of(balance.table, side).paddle_area
        shares[area] = _share_round_each_point(balance.table, end)[area]
    extent = plan.xs[0], plan.xs[-1], plan.ys[0], plan.ys[-1]
    most = max(float(np.nanmax(shares)), 0.01)
    image = axes.imshow(
        shares, "viridis", vmin=0, vmax=most, origin="lower", extent=extent, zorder=style.Layer.MAPS
    )
    axes.figure.colorbar(
        image, ax=axes, location="bottom", format=PercentFormatter(1, 0), shrink=0.8, pad=0.03, panchor=False
    )
    _draw_table(axes, balance.table, "The share of shots from here that score")


def _share_round_each_point(table: Table, end: End) -> Rows:
    """Of the floor plan. Each shot counts for less, the further off it started."""
    plan = floorplan_of(table)
    blur = _BLUR * table.surface.longer_side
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
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, fontsize=10, columnspacing=1)


def _draw_table(axes: Axes, table: Table, title: str) -> None:
    draw_table(axes, table)
    axes.set(title=title, xlabel="near end (m)", anchor="N")
