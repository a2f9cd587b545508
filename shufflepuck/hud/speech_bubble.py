"""A speech bubble, and a place for it that is near the speaker and clear of the playing surface."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shufflepuck.render import palette
from shufflepuck.render.display import Point
from shufflepuck.render.draw2d import fonts
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.ui import layout, style

_PAPER = "#fff6e3"
_LINE_HEIGHT = 1.3  # in sizes of the text
_PADDING = 14
_RADIUS = 18
_TEXT_WIDTHS = (290, 440, 210, 140)  # it takes a later shape only to stay near the speaker
_CRAMPED_TEXT_WIDTHS = (440, 130, 100)
_COST_OF_RESHAPING = 12  # as a distance from the speaker, for each shape that is passed over
_COST_OFF_CENTRE = 0.1  # likewise, for each unit from the speaker to the bubble's middle
_MOST_LINES = 12
_EVENING = 1.2  # of the mean length of a line: broken at that, no word is left alone on the last
_GRID = 8  # between the places that are tried

_TAIL_LENGTH = 18
_TAIL_WIDTH = 20
_TAIL_DOTS = 12  # the canvas has no triangles, so the tail is a row of shrinking discs
_CLEARANCE = _TAIL_LENGTH + 2


class Bubble(NamedTuple):
    box: Rect
    lines: tuple[str, ...]
    size: int  # of the text


class _Places(NamedTuple):
    """A grid of places for the middle of one shape of bubble."""

    xs: NDArray[np.float64]  # a row
    ys: NDArray[np.float64]  # a column
    half_width: float
    half_height: float


def placed(
    canvas: Canvas, words: str, head: Rect, surface: Sequence[Point], taken: Sequence[Rect]
) -> Bubble | None:
    """The nearest bubble to `head` that covers neither it, nor the convex `surface`, nor what is `taken`.

    Where the table leaves no such place, it is smaller and may cover what is taken. None if even that fails.
    """
    size = style.LABEL if style.is_tight(canvas) else style.BUTTON
    shapes = [_shaped(canvas, words, width, size) for width in _TEXT_WIDTHS]
    bubble = _best_placed(canvas, shapes, head, surface, taken)
    if bubble:
        return bubble
    shapes = [_shaped(canvas, words, width, style.CAPTION) for width in _CRAMPED_TEXT_WIDTHS]
    return _best_placed(canvas, shapes, head, surface, taken) or _best_placed(
        canvas, shapes, head, surface, []
    )


def _best_placed(
    canvas: Canvas, shapes: Sequence[Bubble], head: Rect, surface: Sequence[Point], taken: Sequence[Rect]
) -> Bubble | None:
    best = None
    least_cost = math.inf
    for reshapings, shape in enumerate(shapes):
        places = _places(canvas, shape.box)
        if not (places.xs.size and places.ys.size):  # the window is smaller than this shape
            continue
        is_blocked = _meet(places, _CLEARANCE, surface) | _meet(places, _CLEARANCE, _corners(head))
        for box in taken:
            is_blocked |= _meet(places, 0, _corners(box))
        costs = np.where(
            is_blocked, math.inf, _distances(places, head.centre) + reshapings * _COST_OF_RESHAPING
        )
        row, column = np.unravel_index(costs.argmin(), costs.shape)
        if costs[row, column] < least_cost:
            least_cost = costs[row, column]
            middle = Rect(
                float(places.xs[0, column]), float(places.ys[row, 0]), shape.box.width, shape.box.height
            )
            best = shape._replace(box=middle.moved(-places.half_width, -places.half_height))
    return best


def draw_bubble(canvas: Canvas, bubble: Bubble, head: Point) -> None:
    box, _, size = bubble
    _tail(canvas, box, head)
    canvas.panel(box, _PAPER, radius=_RADIUS)
    for row, line in enumerate(bubble.lines):
        y = box.y + _PADDING + (row + 0.5) * _LINE_HEIGHT * size
        canvas.text(line, box.middle_x, y, size, palette.PANEL, bold=True, align=style.CENTRED)


def _shaped(canvas: Canvas, words: str, text_width: float, size: int) -> Bubble:
    """At the origin. The lines are broken in the canvas's units, so that a resize leaves them be."""
    text_width = min(text_width, layout.view_of(canvas).width - 2 * (_PADDING + _GRID))
    lines = fonts.wrapped(words, size, True, text_width, _MOST_LINES)
    even_width = _EVENING * fonts.width_of(words, size, True) / len(lines)
    evened = fonts.wrapped(words, size, True, min(even_width, text_width), _MOST_LINES)
    if len(evened) == len(lines):
        lines = evened
    widest = max(canvas.width_of(line, size, bold=True) for line in lines)
    return Bubble(
        Rect(0, 0, widest + 2 * _PADDING, len(lines) * _LINE_HEIGHT * size + 2 * _PADDING), lines, size
    )


def _places(canvas: Canvas, shape: Rect) -> _Places:
    half_width, half_height = shape.centre
    xs = np.arange(style.GAP + half_width, canvas.width - style.GAP - half_width, _GRID)
    ys = np.arange(style.GAP + half_height, canvas.height - style.GAP - half_height, _GRID)
    return _Places(xs[None, :], ys[:, None], half_width, half_height)


def _distances(places: _Places, head: Point) -> NDArray[np.float64]:
    """The bubble's nearest edge counts most, so that a large one is no further than a small one."""
    head_x, head_y = head
    across = abs(places.xs - head_x)
    down = abs(places.ys - head_y)
    to_edge = np.hypot(np.maximum(across - places.half_width, 0), np.maximum(down - places.half_height, 0))
    return np.asarray(to_edge + _COST_OFF_CENTRE * np.hypot(across, down))


def _corners(box: Rect) -> list[Point]:
    right = box.right
    bottom = box.bottom
    return [(box.x, box.y), (right, box.y), (right, bottom), (box.x, bottom)]


def _meet(places: _Places, margin: float, polygon: Sequence[Point]) -> NDArray[np.bool_]:
    """For each place, whether the bubble with a margin round it would touch a convex polygon.

    Two convex shapes are apart if their shadows are, along the normal of any side of either.
    """
    sides = zip(polygon, [*polygon[1:], polygon[0]], strict=True)
    normals = [(end_y - start_y, start_x - end_x) for (start_x, start_y), (end_x, end_y) in sides]
    slanted = [(normal_x, normal_y) for normal_x, normal_y in normals if normal_x and normal_y]
    meets = np.ones((places.ys.size, places.xs.size), bool)
    for normal_x, normal_y in [(1.0, 0.0), (0.0, 1.0), *slanted]:
        shadow = [x * normal_x + y * normal_y for x, y in polygon]
        middles = places.xs * normal_x + places.ys * normal_y
        reach = (places.half_width + margin) * abs(normal_x) + (places.half_height + margin) * abs(normal_y)
        meets &= (middles >= min(shadow) - reach) & (middles <= max(shadow) + reach)
    return meets


def _tail(canvas: Canvas, box: Rect, head: Point) -> None:
    head_x, head_y = head
    inner = box.inset(_TAIL_WIDTH / 2 + 2)
    root_x = min(max(head_x, inner.x), inner.right)
    root_y = min(max(head_y, inner.y), inner.bottom)
    heading = math.atan2(head_y - root_y, head_x - root_x)
    length = _TAIL_LENGTH + _TAIL_WIDTH / 2
    for dot in range(_TAIL_DOTS):
        share = dot / _TAIL_DOTS
        radius = _TAIL_WIDTH / 2 * (1 - share)
        centre = Rect(
            root_x + share * length * math.cos(heading), root_y + share * length * math.sin(heading), 0, 0
        )
        canvas.panel(centre.inset(-radius), _PAPER, radius=radius)
