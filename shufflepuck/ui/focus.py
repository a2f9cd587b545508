"""Where an arrow takes the focus."""

from collections.abc import Mapping

from shufflepuck.render.draw2d.canvas import Rect

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}  # on the canvas, y runs down

_LEAST_STEP = 1  # a box that is no further ahead than this is beside the focus
_COST_OF_STRAYING = 3  # for each unit to the side, against one for each unit ahead


def neighbour(boxes: Mapping[str, Rect], focus: str, arrow: str) -> str:
    """The nearest widget in the arrow's direction or, if there is none, the one that has the focus."""
    way_x, way_y = ARROWS[arrow]
    here = boxes[focus]
    costs = {}
    for name, box in boxes.items():
        gap_x = _gap(here.x, here.width, box.x, box.width)
        gap_y = _gap(here.y, here.height, box.y, box.height)
        ahead = gap_x * way_x + gap_y * way_y
        aside = abs(gap_x * way_y - gap_y * way_x)
        if ahead > _LEAST_STEP:
            costs[name] = ahead + _COST_OF_STRAYING * aside
    return min(costs, key=lambda name: costs[name], default=focus)


def _gap(start: float, size: float, other_start: float, other_size: float) -> float:
    """From one span to another: negative if the other comes first, and zero if they overlap."""
    if other_start > start + size:
        return other_start - start - size
    if other_start + other_size < start:
        return other_start + other_size - start
    return 0.0
