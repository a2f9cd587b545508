"""The picture of a fit: what was seen, some shots as recorded and as predicted, the values and the misses."""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from PIL import Image

from shufflepuck.files import printable
from shufflepuck.fit.cross_validation import Comparison, start_windows_of
from shufflepuck.fit.fitting import Fit
from shufflepuck.fit.placing.camera import RunOnTable, as_positions
from shufflepuck.fit.placing.rail_search import OUTWARD
from shufflepuck.fit.samples import Array
from shufflepuck.plot import style
from shufflepuck.plot.style import INK, MUTED
from shufflepuck.plot.table import draw_table
from shufflepuck.table import Table

RECORDED = INK
AFTER, BEFORE, RAILS, BOUNCES, _, USED = style.SERIES[:6]

_INCHES = (12, 13)
_ROW_HEIGHTS = (5.8, 4.8, 2)
_FADED = 0.5  # the video's opacity, so that the lines stand out on a dark table

_MOST_VIEWS = 4
_MOST_SHOTS = 5
_MOST_BOUNCES = 2  # in a path. After more, the smallest difference has grown too large to show anything.
_LONGEST_PATH = 1.2  # s
_BETWEEN_POINTS = 0.001  # s, along a predicted path
_MOST_DOTS = 30  # along a recorded one
_MM = 1000  # in a metre
_MISS_TICKS = (0.1, 1, 10, 100, 1000)  # mm. A miss beyond either end is drawn there.


@style.applied()
def plot(fit: Fit, table: Table) -> Image.Image:
    """The table has the starting values."""
    figure = style.new_figure(_INCHES, f"Fitted to {fit.basis}")
    rows = figure.add_gridspec(len(_ROW_HEIGHTS), height_ratios=_ROW_HEIGHTS)
    seen, predicted, results = (figure.add_subfigure(rows[row]) for row in range(rows.nrows))
    _draw_views(seen, fit, table)
    _draw_predictions(predicted, fit, table)
    _draw_values(results.add_subplot(1, 2, 1), fit, table)
    _draw_misses(results.add_subplot(1, 2, 2), fit)
    return style.image_of(figure)


def _add_legend(part: SubFigure, keys: list[Line2D]) -> None:
    part.legend(handles=keys, loc="outside lower center", ncols=len(keys))


def _draw_views(part: SubFigure, fit: Fit, table: Table) -> None:
    """One for each camera, in the recording's own frame."""
    part.suptitle(fit.overview, color=MUTED)
    placements = list(dict.fromkeys(trajectory.placement for trajectory in fit.trajectories))[:_MOST_VIEWS]
    columns = math.ceil(math.sqrt(len(placements)))
    for number, placement in enumerate(placements, 1):
        axes = part.add_subplot(math.ceil(len(placements) / columns), columns, number)
        _draw_view(axes, [run for run in fit.runs if run.placement is placement], fit, table)
    keys = [
        Line2D([], [], color=RAILS, label="rails, as found"),
        Line2D([], [], color=RAILS, linestyle=":", label="seldom hit, so guessed"),
        Line2D([], [], color=USED, label="glides that were used"),
        Line2D([], [], color=BOUNCES, marker="o", linestyle="", label="bounces"),
        Line2D([], [], color=RECORDED, marker=".", linestyle="", label="the puck, as tracked"),
    ]
    _add_legend(part, keys)


def _draw_view(axes: Axes, runs: list[RunOnTable], fit: Fit, table: Table) -> None:
    """Runs with origins of their own are all drawn from the first one's."""
    first = runs[0]
    names = dict.fromkeys(run.recording.name for run in runs)
    axes.set_title(
        printable(first.recording.name) + (f" and {len(names) - 1} more" if len(names) > 1 else "")
    )
    axes.set_axis_off()
    axes.set_aspect("equal")
    half_size = np.array([table.surface.width, table.surface.length]) / 2
    for outward, is_known in zip(OUTWARD, first.placement.is_known, strict=True):
        rail = as_positions(outward * (1 + 1j * np.linspace(-1, 1))) * half_size
        axes.plot(*first.to_recording(rail).T, color=RAILS, linestyle="-" if is_known else ":")
    for run in runs:
        places = run.tracked.positions + as_positions(np.array(first.origin - run.origin))
        axes.plot(*places.T, ".", color=RECORDED, markersize=2, scalex=False, scaley=False)
    for trajectory in fit.trajectories:
        if trajectory.placement is first.placement:
            axes.plot(*first.to_recording(trajectory.samples.positions).T, color=USED, linewidth=0.8)
            bounces = np.reshape([leg.bounce.kink.position for leg in trajectory.legs if leg.bounce], (-1, 2))
            axes.plot(*first.to_recording(bounces).T, "o", color=BOUNCES, markersize=5, zorder=3)
    if still := first.recording.still:
        axes.imshow(still, extent=(0, still.width, still.height, 0), alpha=_FADED)
        axes.set(xlim=(0, still.width), ylim=(still.height, 0))


class _Paths(NamedTuple):
    """Each has a row of x and y for each time, and they all end at the same time."""

    recorded: Array
    before: Array
    after: Array
    seconds: float
    bounces: int

    def miss_of(self, predicted: Array) -> float:
        return _MM * math.dist(predicted[-1], self.recorded[-1])


def _draw_predictions(part: SubFigure, fit: Fit, table: Table) -> None:
    left_out = " by a fit that left it out" if fit.misses else ""
    part.suptitle(f"Shots from best to worst, each predicted from its start{left_out}", color=MUTED)
    shown = _spread_of([_paths_of(comparison) for comparison in fit.comparisons])
    for number, paths in enumerate(shown, 1):
        axes = part.add_subplot(1, len(shown), number, xticks=[], yticks=[])
        draw_table(axes, table)
        for predicted, colour in ((paths.before, BEFORE), (paths.after, AFTER)):
            axes.plot(*predicted.T, color=colour)
            axes.add_patch(Circle(tuple(predicted[-1]), table.puck.radius, color=colour))
        dots = paths.recorded[:: -math.ceil(len(paths.recorded) / _MOST_DOTS)]
        axes.plot(*dots.T, ".", color=RECORDED, markersize=4)
        before, after = paths.miss_of(paths.before), paths.miss_of(paths.after)
        axes.set_xlabel(f"Miss after {paths.seconds:.1f} s\n{before:.0f} mm → {after:.0f} mm")
    keys = [
        Line2D([], [], color=RECORDED, marker=".", linestyle="", label="recorded"),
        Line2D([], [], color=BEFORE, label="before the fit"),
        Line2D([], [], color=AFTER, label="after it"),
    ]
    _add_legend(part, keys)


def _paths_of(comparison: Comparison) -> _Paths:
    trajectory = comparison.trajectory
    window = next(start_windows_of(trajectory))
    start = window.motion.time
    end = min([start + _LONGEST_PATH, *trajectory.bounce_times[_MOST_BOUNCES:]])
    samples = trajectory.samples
    samples = samples[(start <= samples.times) & (samples.times <= end)]
    times = np.append(np.arange(start, samples.end, _BETWEEN_POINTS), samples.end)
    return _Paths(
        recorded=samples.positions,
        before=comparison.before.positions(window, times),
        after=comparison.after.positions(window, times),
        seconds=samples.end - start,
        bounces=sum(time < samples.end for time in trajectory.bounce_times),
    )


def _spread_of(everything: list[_Paths]) -> list[_Paths]:
    """A fair sample of the paths with the most bounces: the middle one of each fifth, from best to worst."""
    richest = sorted(everything, key=lambda paths: -paths.bounces)
    fewest_bounces = richest[:_MOST_SHOTS][-1].bounces
    ranked = sorted(
        (paths for paths in richest if paths.bounces >= fewest_bounces),
        key=lambda paths: paths.miss_of(paths.after),
    )
    parts = np.array_split(np.arange(len(ranked)), min(_MOST_SHOTS, len(ranked)))
    return [ranked[part[len(part) // 2]] for part in parts]


def _draw_values(axes: Axes, fit: Fit, table: Table) -> None:
    rows = [["", "Before", "After", "Standard error"], *fit.report_rows(table)]
    axes.set_axis_off()
    grid = axes.table(rows, cellLoc="left", loc="center", colWidths=[0.43, 0.14, 0.16, 0.27], edges="open")
    grid.auto_set_font_size(False)
    grid.scale(1, 1.6)
    for (row, column), cell in grid.get_celld().items():
        cell.set_text_props(color=(INK, BEFORE, AFTER, AFTER)[column] if row else MUTED)


def _draw_misses(axes: Axes, fit: Fit) -> None:
    """Each is a dot, in one row before the fit and in another after it."""
    if not fit.misses:
        axes.set_title("Too little was left out to measure the miss")
        axes.set_axis_off()
        return
    axes.set(
        title=f"Every miss {fit.what_was_predicted}",
        xscale="log",
        yticks=[],
        ylim=(1.4, -0.7),
        frame_on=False,
    )
    axes.set_xticks(_MISS_TICKS, [f"{tick:g} mm" for tick in _MISS_TICKS], color=MUTED)
    axes.tick_params(which="both", length=0)
    axes.grid(color=style.RULE)
    scatter = np.random.default_rng(0).uniform(-0.2, 0.2, len(fit.misses))
    rows = {BEFORE: [miss.before for miss in fit.misses], AFTER: [miss.after for miss in fit.misses]}
    for row, (colour, sizes) in enumerate(rows.items()):
        median = float(np.median(sizes))
        *dots, middle = np.clip([*sizes, median], _MISS_TICKS[0], _MISS_TICKS[-1])
        axes.plot(dots, row + scatter, ".", color=colour, markersize=3)
        axes.vlines(middle, row - 0.25, row + 0.25, color=INK, linewidth=2.5, zorder=3)
        axes.text(middle, row - 0.33, f"median {median:.1f} mm", color=colour, ha="center", fontweight="bold")
