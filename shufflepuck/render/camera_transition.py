"""The camera's move from the room to the table.

Drawing the room anew for each step would be too slow, so its last picture is bent by its depths.
"""

import moderngl
import numpy as np

from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import Gpu, Size, texture_of
from shufflepuck.render.gl.transforms import clamp, smoothstep
from shufflepuck.render.renderer import Renderer

TRANSITION_TIME = 0.7  # s
_DISSOLVE = 0.3  # the share of that, at the end, in which the table's own picture shows through
_SQUARES = 96  # each way, in the net that carries the picture


class CameraTransition:
    def __init__(self, gpu: Gpu, room: Renderer) -> None:
        self._gpu = gpu
        self._room = room
        self._progress = 0.0

    @property
    def is_over(self) -> bool:
        return self._progress >= 1

    @property
    def opacity(self) -> float:
        return smoothstep(clamp((1 - self._progress) / _DISSOLVE))

    def advance(self, elapsed: float) -> None:
        self._progress = min(1.0, self._progress + elapsed / TRANSITION_TIME)

    def draw(self, target: moderngl.Framebuffer, size: Size, destination: Camera) -> None:
        start = self._room.camera.matrix
        target.use()
        target.viewport = 0, 0, *size
        self._gpu.blend()
        if self.opacity == 1:
            self._gpu.context.enable_only(moderngl.NOTHING)
        shader = self._gpu.shader("camera_transition", "camera_transition", SQUARES=_SQUARES)
        shader.set(
            source=texture_of(self._room.background.target),
            depths=self._room.scenery.image.depths,
            from_screen=np.linalg.inv(start),
            camera=start + (destination.matrix - start) * smoothstep(self._progress),
            opacity=self.opacity,
        )
        self._gpu.draw_strips(shader, vertices=2 * (_SQUARES + 1), strips=_SQUARES)
