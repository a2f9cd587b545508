"""Where the editor's panels stand, and how large their parts are, in the canvas's units."""

from typing import NamedTuple

from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.ui import layout, style

_STAGE_WIDTH = 1264
_STAGE_HEIGHT = 860
_TALL_PANEL_HEIGHT = 290  # of the side panel, which in a tall window is under the plan
_ROOMY_LONG_SIDE = 1000
LEAST_ROW = 30


class Sizes(NamedTuple):
    toolbox_width: float
    side_width: float
    padding: float
    row: float
    tools_height: float
    verdict_height: float


_ROOMY = Sizes(272, 320, 14, 38, 290, 140)
_TIGHT = Sizes(228, 256, 8, LEAST_ROW, 205, 108)


def sizes_on(canvas: Canvas) -> Sizes:
    is_short = max(canvas.width, canvas.height) < _ROOMY_LONG_SIDE
    return _TIGHT if is_short or style.is_tight(canvas) else _ROOMY


def places_on(canvas: Canvas) -> tuple[Rect, Rect, Rect]:
    """Of the toolbox, the plan and the side panel."""
    view, sizes = layout.view_of(canvas), sizes_on(canvas)
    if canvas.is_portrait:
        side, top = layout.cut_bottom(view, _TALL_PANEL_HEIGHT)
        toolbox, plan = layout.cut_left(top, sizes.toolbox_width)
        return toolbox, plan, side
    toolbox, rest = layout.cut_left(layout.centred(view, _STAGE_WIDTH, _STAGE_HEIGHT), sizes.toolbox_width)
    side, plan = layout.cut_right(rest, sizes.side_width)
    return toolbox, plan, side
