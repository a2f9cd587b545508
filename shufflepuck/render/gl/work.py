"""Drawing that is too slow for one frame, as short steps that can be spread over many."""

import math
import time
from collections.abc import Callable, Iterator

import moderngl

from shufflepuck.render.gl.gpu import drawing_within

Work = Iterator[
    None
]  # it pauses after each step; whatever runs meanwhile may change any state of the context

_TILE_SIDE = 64  # pixels: a software renderer shares out squares of this size among its threads


def in_tiles(target: moderngl.Framebuffer, draw: Callable[[], None], pixels: int | None) -> Work:
    """Call `draw` for each tile of about that many pixels, or once for the whole target."""
    width, height = target.size
    if pixels is None:
        tile_width, tile_height = width, height
    else:
        tile_height = _TILE_SIDE * math.ceil(math.sqrt(pixels) / _TILE_SIDE)
        tile_width = _TILE_SIDE * math.ceil(pixels / tile_height / _TILE_SIDE)
    for bottom in range(0, height, tile_height):
        for left in range(0, width, tile_width):
            with drawing_within(target, (left, bottom, tile_width, tile_height)):
                draw()
            yield


def work_for(seconds: float, work: Work, context: moderngl.Context) -> bool:
    """Take at least one step. Returns whether the work is done."""
    context.finish()
    deadline = time.perf_counter() + seconds
    for _ in work:
        context.finish()  # or else the driver would only queue it
        if time.perf_counter() > deadline:
            return False
    return True


def finish(work: Work) -> None:
    for _ in work:
        pass
