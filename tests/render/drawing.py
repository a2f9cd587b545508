"""Draws scenes for the tests, and finds places in the pictures."""

import math

import numpy as np

from shufflepuck.match.frame import Frame, Pose
from shufflepuck.render.renderer import RendererCache
from shufflepuck.render.software import SoftwareRendererCache

FRAME = Frame(5.0, (Pose(0.2, -0.6, 0), Pose(-0.2, -1, 0), Pose(0, 1, 0)), (0, 0), True, None)


def photographer(gpu, pool, scene):
    """A function that moves the scene on to a frame, and returns its pixels from the bottom left."""
    renderers = (SoftwareRendererCache if gpu.is_software else RendererCache)(gpu, is_real_time=False)
    renderer = pool.own(renderers).for_scene(scene, is_covered=False)
    target = pool.target(scene.view.size)

    def photograph(frame, elapsed=0.0, events=()):
        scene.advance(frame, elapsed, events)
        renderer.draw_background(target, target.size, patron_time=math.inf)
        renderer.draw_foreground(target, target.size, guides=())
        return np.frombuffer(target.read(), np.uint8).reshape(target.height, target.width, 3).astype(np.int16)

    return photograph


def posed(frame, **poses):
    bodies = [Pose(*poses.get(name, getattr(frame, name))) for name in ("puck", "near", "far")]
    return frame._replace(poses=(*bodies, *frame.blocks))


def pixel_of(scene, x, y, z=0.0):
    point = np.array([x * scene.stage.scale, y * scene.stage.scale, z, 1])
    column, row = (scene.camera.to_screen(point) * scene.view.size).astype(int)
    return row, column
