"""Draws the opponent, and paints any figure's face."""

import itertools
import math

import moderngl
import numpy as np

from shufflepuck.render.figures.modelling import Detail
from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import Gpu, Pool, Size, texture_of
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.materials import Pattern
from shufflepuck.render.gl.meshes import Group
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.transforms import origin_of
from shufflepuck.render.passes.impostors import NO_PEEPHOLE, Layer, Peephole
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.scene import Scene

_LOOSEST_GRIP = 0.025  # m by which a paddle may leave the hand that was drawn on it
_FACETS_SHOW = 300  # pixels to a metre, from which a rough figure looks it
_PEEPHOLE_RADIUS = 3.2  # puck radii
_PEEPHOLE_FLATTENING = 0.75  # its height over its width, since the puck is seen from the side


class OpponentLayers:
    """Its figure and its reflection, which may be kept from an earlier frame."""

    def __init__(self, gpu: Gpu, pool: Pool, scene: Scene) -> None:
        quality = QUALITIES[scene.view.quality]
        self._scene = scene
        self._camera = scene.camera
        self._size = scene.view.size
        self._detail = Detail.ROUGH if quality.skips_redraws and _is_small(scene) else Detail.FINE
        self.figure = Layer(gpu, pool, self._size, quality.figure_samples)
        self.reflection = Layer(gpu, pool, self._size, quality.reflection_samples, is_mirrored=True)
        self.solids: Group = []  # as they were last drawn
        self._mirrored: Group = []
        self._meshes = pool.own(GpuMeshes(gpu))
        self._face_painter = pool.own(FacePainter(gpu))
        self._face: moderngl.Texture | None = None
        self._drawn: str | None = None  # the opponent's name
        self._knob = scene.bodies.far_knob

    @property
    def is_new(self) -> bool:
        """Whether somebody else was last drawn, or nobody."""
        return self._drawn != self._scene.opponent

    @property
    def is_hand_behind(self) -> bool:
        return math.dist(self._knob, self._scene.bodies.far_knob) > _LOOSEST_GRIP

    @property
    def peephole(self) -> Peephole:
        """The table shows through them round the puck, so that no colour of theirs is ever behind it."""
        scene = self._scene
        if not scene.bodies.is_in_play:
            return NO_PEEPHOLE
        puck = scene.bodies.puck.position
        x, y = self._camera.to_screen(np.append(puck, 1)).tolist()
        reach = _PEEPHOLE_RADIUS * scene.stage.puck_radius / math.dist(self._camera.eye, puck)
        across, up = self._camera.lens
        return Peephole(x, y, reach * across, reach * up * _PEEPHOLE_FLATTENING)

    def redraw_figure(self, uniforms: Uniforms) -> None:
        self._drawn = self._scene.opponent
        self._knob = self._scene.bodies.far_knob
        self.solids = self._scene.opponent_solids(self._detail)
        self._meshes.keep_only(itertools.chain(self.solids, self._mirrored))
        if self.solids:
            self._face = self._face_painter.paint(self.solids, self._camera, self._size)
        self.figure.render([self.solids], self._meshes, self._camera, uniforms | {"face": self._face})

    def redraw_reflection(self, uniforms: Uniforms) -> None:
        self._mirrored = self._scene.opponent_solids(Detail.COARSE)
        self.reflection.render([self._mirrored], self._meshes, self._camera, uniforms)


def _is_small(scene: Scene) -> bool:
    _, height = scene.view.size
    _, share_up = scene.camera.lens
    return height * share_up / math.dist(scene.camera.eye, (0, scene.stage.far_edge, 0)) < _FACETS_SHOW


_TEXELS_PER_PIXEL = 1.25
_FACE_GROWTH = 8  # texels: its size changes in steps of this, so that it seldom does
_MOST_TEXELS = 1024  # each way


class FacePainter:
    """Paints a figure's features flat, which costs far less than across the facets of its head."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._pool = Pool(gpu)
        self._target: moderngl.Framebuffer | None = None

    def paint(self, figure: Group, camera: Camera, size: Size) -> moderngl.Texture:
        """As finely as that camera sees it, in a picture of that size."""
        [head] = [solid for solid in figure if solid.mesh.pattern is Pattern.FACE]
        _, _, width, height = head.uniforms["face_area"]
        picture_width, _ = size
        share_across, _ = camera.lens
        scale = math.hypot(*head.transform[0, :3]) / math.dist(camera.eye, origin_of(head.transform))
        density = _TEXELS_PER_PIXEL * picture_width * share_across * scale
        target = self._target_for((_texels(density * width), _texels(density * height)))
        target.use()
        self._gpu.context.enable_only(moderngl.NOTHING)
        self._gpu.cover(self._gpu.shader("screen", "face"), **head.uniforms)
        return texture_of(target)

    def release(self) -> None:
        self._pool.release()
        self._target = None

    def _target_for(self, size: Size) -> moderngl.Framebuffer:
        if self._target is None or self._target.size != size:
            self._pool.release()
            self._target = self._pool.target(size)
        return self._target


def _texels(wanted: float) -> int:
    return min(_MOST_TEXELS, _FACE_GROWTH * math.ceil(wanted / _FACE_GROWTH))
