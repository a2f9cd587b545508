"""Shader warm-up: each kind of view is drawn once, unseen, so that the driver compiles before play."""

import hashlib
import itertools
from collections.abc import Callable
from pathlib import Path

import moderngl
import platformdirs

from shufflepuck.files import shipped_folder
from shufflepuck.match import Event
from shufflepuck.match.frame import still_frame
from shufflepuck.physics import Vector
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.gl.gpu import Gpu
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.seats import SEATS
from shufflepuck.table import load_table

_SIZE = (330, 190)  # pixels
_FRAME_LENGTH = 0.1  # s


def warm_up_shaders(
    gpu: Gpu, target: moderngl.Framebuffer, show_progress: Callable[[float], None] = lambda share: None
) -> None:
    """Give the window's own target, since a driver may compile anew for each layout of pixels."""
    table = load_table("classic")
    goal = Event("goal", 0.0, "near", Vector(0.0, 1.0))  # for its shake and its lights
    at_table = SceneRequest(table, next(iter(SEATS)), still_frame(table), _FRAME_LENGTH, [goal])
    display = Display(gpu)
    qualities = ["low"] if gpu.is_software else QUALITIES  # those that "auto" may choose
    views = list(itertools.product(qualities, (at_table._replace(in_room=True), at_table)))
    for number, (quality, request) in enumerate(views):
        while True:
            show_progress(number / len(views))
            display.draw(target, _SIZE, request, "player", quality, is_calm=False)
            if display.is_settled:
                break
            display.finish_draft()
    display.release()


def warm_up_marker(gpu: Gpu) -> Path:
    """A file to leave beside the driver's cache, which cannot be asked whether it has these shaders."""
    driver = gpu.context.info["GL_RENDERER"] + gpu.context.info["GL_VERSION"]
    sources = b"".join(file.read_bytes() for file in sorted(shipped_folder("shaders").iterdir()))
    digest = hashlib.sha256(driver.encode() + sources).hexdigest()
    return platformdirs.user_cache_path("shufflepuck", appauthor=False) / f"shaders-{digest[:16]}"
