"""Shader warm-up: each kind of view is drawn once, unseen, so that the driver compiles before play."""

import itertools

import moderngl

from shufflepuck.match.internal import InternalMatch
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.gl.gpu import Gpu
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.seats import SEATS
from shufflepuck.table import load_table

_SIZE = (330, 190)  # pixels
_FRAME_LENGTH = 0.1  # s


def warm_up_shaders(gpu: Gpu, target: moderngl.Framebuffer) -> None:
    """Give the window's own target, since a driver may compile anew for each layout of pixels."""
    table = load_table("classic")
    at_table = SceneRequest(table, next(iter(SEATS)), InternalMatch(table).frame(), _FRAME_LENGTH)
    display = Display(gpu)
    qualities = ["low"] if gpu.is_software else QUALITIES  # those that "auto" may choose
    for quality, request in itertools.product(qualities, (at_table._replace(in_room=True), at_table)):
        display.draw(target, _SIZE, request, "player", quality, is_calm=False)
        while not display.is_settled:
            display.draw(target, _SIZE, request, "player", quality, is_calm=False)
    display.release()
