"""Run by test_drivers.py: saves what a GPU's path and software's path each put in a real window."""

import sys

import moderngl
import numpy as np

from shufflepuck import Event, Vector, load_table
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.gl.gpu import Gpu, Pool
from tests.render.drawing import FRAME

SIZE = (400, 300)
GOAL = Event("goal", 5.0, "near", Vector(0, 1.2))


def pictures(gpu, target, pool):
    """A steady one, and one that a goal shakes."""
    display = pool.own(Display(gpu, is_real_time=False))
    for events in ([], [GOAL]):
        target.use()
        target.clear(1, 0, 1)
        _ = gpu.context.error  # which clears the one that moderngl leaves on reading a window
        request = SceneRequest(load_table("classic"), "pip", FRAME, 0.016, events)
        display.draw(target, SIZE, request, "player", "low", is_calm=False)
        assert gpu.context.error == "GL_NO_ERROR"
        yield np.frombuffer(target.read(), np.uint8).astype(int)
    assert any(round(share * SIZE[1]) for share in display.scene.effects.shake)


if __name__ == "__main__":
    import glfw

    glfw.init()
    glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
    glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    glfw.make_context_current(glfw.create_window(*SIZE, "test", None, None))
    gpu = Gpu(moderngl.create_context())
    seen = {}
    for name, gpu.is_software in (("software", True), ("hardware", False)):
        seen[name] = list(pictures(gpu, gpu.context.screen, Pool(gpu)))
    np.savez(sys.argv[1], **seen)
