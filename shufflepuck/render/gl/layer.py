"""The moving solids. Each layer is drawn and blended only in the few regions that they cover."""

import math
from typing import Any

import moderngl
import numpy as np

from shufflepuck.render.cast.figure import Placed
from shufflepuck.render.gl.gpu import Gpu, Pool, Region, Size, picture_of, scaled
from shufflepuck.render.gl.meshes import Array
from shufflepuck.render.room.camera import Camera
from shufflepuck.render.room.still import IDENTITY, MIRROR

Groups = list[list[Placed]]  # each group is a few solids that are close together
Uniforms = dict[str, Any]

_MOST_SAMPLES = 5200  # across a layer


class Layer:
    """The solids or their reflections, at `samples` per pixel each way."""

    def __init__(self, gpu: Gpu, pool: Pool, size: Size, samples: float, is_mirrored: bool = False) -> None:
        self._gpu, self._is_mirrored = gpu, is_mirrored
        self._size = size
        fine = scaled(size, samples if max(size) * samples <= _MOST_SAMPLES else 1)
        self._target = pool.target(fine, depths=pool.depth_texture(fine))
        self._target.clear()
        self._regions: list[Region] = []

    def render(self, groups: Groups, camera: Camera, uniforms: Uniforms) -> None:
        context, target = self._gpu.context, self._target
        projector = MIRROR if self._is_mirrored else IDENTITY
        boxes = _merged([self._bounds(group, camera, projector) for group in groups])
        width, height = self._size
        self._regions = [
            (left / width, bottom / height, right / width, top / height) for left, bottom, right, top in boxes
        ]
        target.use()
        for left, bottom, right, top in self._regions:  # with a margin, since blending reads between samples
            x, y = max(0, int(left * target.width) - 2), max(0, int(bottom * target.height) - 2)
            target.clear(
                viewport=(
                    x,
                    y,
                    math.ceil(right * target.width) + 2 - x,
                    math.ceil(top * target.height) + 2 - y,
                )
            )

        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        context.front_face = "cw" if self._is_mirrored else "ccw"
        eye = tuple(camera.eye * projector.diagonal()[:3])
        for has_face in (True, False):
            lamps = 2 if self._is_mirrored else 3
            shader = self._gpu.shader(
                "solid", "moving", LAMPS=lamps, MIRRORED=self._is_mirrored, HAS_FACE=has_face
            )
            shader.set(camera=camera.matrix, projector=projector, eye=eye, **uniforms)
            for model, matrix in (
                solid for group in groups for solid in group if solid[0].has_face == has_face
            ):
                shader.set(model=matrix)
                model.draw(shader)

    def show(self) -> None:
        """Blend it over the current target."""
        for region in self._regions:
            self._gpu.cover(self._gpu.shader("screen", "copy"), region, source=picture_of(self._target))

    def _bounds(self, group: list[Placed], camera: Camera, projector: Array) -> list[int]:
        corners = np.concatenate([model.corners @ matrix for model, matrix in group])
        corners[:, 2] = np.maximum(corners[:, 2], -0.1)  # the table hides whatever is lower
        seen = camera.to_screen(corners @ projector) * self._size
        return list(
            np.clip([seen.min(axis=0) - 2, seen.max(axis=0) + 3], 0, self._size).astype(int).ravel().tolist()
        )


class Aura:
    """The solids' true shadows and their glow, both blurred. It covers the window, so it is for a GPU."""

    def __init__(self, gpu: Gpu, pool: Pool, size: Size) -> None:
        self._gpu = gpu
        self._targets = [pool.target(scaled(size, 360 / max(size[1], 360))) for _ in range(2)]

    def render(self, groups: Groups, camera: Camera, uniforms: Uniforms) -> None:
        gpu, (first, second) = self._gpu, self._targets
        x, y, z = uniforms["lamp_places"][0]
        flatten = np.array([(z, 0, 0, 0), (0, z, 0, 0), (-x, -y, 0, -1), (0, 0, 0, z)])
        shader = gpu.shader("solid", "aura")
        first.use()
        first.clear()
        with gpu.keeping(moderngl.MAX):
            for projector in (flatten, IDENTITY):
                shader.set(
                    camera=camera.matrix, projector=projector, is_shadow=projector is flatten, **uniforms
                )
                for model, matrix in (solid for group in groups for solid in group):
                    shader.set(model=matrix)
                    model.draw(shader)
        for source, target in ((first, second), (second, first)) * 2:
            gpu.blur(picture_of(source), target)

    def show(self) -> None:
        self._gpu.cover(self._gpu.shader("screen", "copy"), source=picture_of(self._targets[0]))


def _merged(boxes: list[list[int]]) -> list[list[int]]:
    """Boxes that cover the same and do not overlap, so that nothing is blended twice."""
    done: list[list[int]] = []
    boxes = [box for box in boxes if box[0] < box[2] and box[1] < box[3]]
    while boxes:
        a = boxes.pop()
        b = next((b for b in done if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]), None)
        if b is None:
            done.append(a)
        else:
            done.remove(b)
            boxes.append([min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])])
    return done
