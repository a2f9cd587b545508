"""The look that all plots share."""

import contextlib
import enum
import warnings
from collections.abc import Iterator

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import AutoLocator
from PIL import Image

INK = "#25222e"
MUTED = "#6d6a7c"
RULE = "#dcd9d2"
FLOOR = "#f4f2ec"
SOLID = "#4a4655"
BUMPER = "#e0338a"
HOLE = "#000000"
TRACK = "#b9a574"
ICE = "#cbe6f4"
CLOTH = "#cfe3c4"
SIDE_COLOURS = ("#1592c4", "#f07a22")  # near and far
SERIES = ("#0b72b5", "#e2641a", "#12996b", "#8d55c9", "#dba000", "#4db3e6", "#b5304a", "#86654b")


class Layer(enum.IntEnum):
    """From the bottom up. A user's own lines and text lie over all of these."""

    ZONES = -6
    MAPS = enum.auto()  # of some quantity over the floor
    HOLES = enum.auto()
    SOLIDS = enum.auto()
    PATHS = enum.auto()
    BODIES = enum.auto()


_FULL_TITLE = 80  # characters: a longer one is set smaller
_LONGEST_TITLE = 160
_TITLE_LEFT = 0.015  # of the picture
_TITLE_SIZE = 17  # points
_PADDING = 0.08  # inches, round each part of a picture
_SETTINGS = {
    "axes.axisbelow": True,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 12,
    "grid.color": RULE,
    "legend.fontsize": 11,
    "legend.frameon": False,
    "text.color": INK,
    "text.parse_math": False,  # a table's name may have dollar signs
    "xtick.color": MUTED,
    "ytick.color": MUTED,
}


@contextlib.contextmanager
def applied() -> Iterator[None]:
    """For all the drawing of a command's picture, which a user's own matplotlib settings must not change."""
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")  # it draws a box
        yield


def new_figure(inches: tuple[float, float], title: str, is_laid_out: bool = True) -> Figure:
    """Unless it is laid out, which is slow, its axes stay where they are put."""
    layout = ConstrainedLayoutEngine(h_pad=_PADDING, w_pad=_PADDING) if is_laid_out else None
    figure = Figure(inches, layout=layout)
    shortened = title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"
    size = _TITLE_SIZE * _FULL_TITLE / max(len(shortened), _FULL_TITLE)
    figure.suptitle(shortened, x=_TITLE_LEFT, ha="left", size=size, weight="bold")
    return figure


def image_of(figure: Figure) -> Image.Image:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]


def as_floor(axes: Axes) -> None:
    """Make the axes a plan, in which a metre is as long each way."""
    axes.set(aspect="equal", facecolor=FLOOR)
    axes.spines[:].set_visible(False)
    for axis in (axes.xaxis, axes.yaxis):
        if isinstance(ticks := axis.get_major_locator(), AutoLocator):
            ticks.set_params(steps=[1, 2, 5, 10])  # numbers at steps of 0.25 would run together
