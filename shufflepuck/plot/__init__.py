"""Plots, with matplotlib, which comes with the extra `plot`. Only the names in `__all__` are public."""

from shufflepuck.extras import PLOT

PLOT.require()

from shufflepuck.plot.animation import animate  # noqa: E402
from shufflepuck.plot.world import draw  # noqa: E402

__all__ = ["animate", "draw"]
