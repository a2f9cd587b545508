"""The opponent in a picture: its figure and its reflection, which may be kept from an earlier frame."""

import itertools
import math

import moderngl

from shufflepuck.render.figures.modelling import Detail
from shufflepuck.render.gl.gpu import Gpu, Pool
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.meshes import Group
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.picture.face import FacePainter
from shufflepuck.render.picture.layer import Layer
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.scene import Scene

_LOOSEST_GRIP = 0.025  # m by which a paddle may leave the hand that was drawn on it


class Rival:
    def __init__(self, gpu: Gpu, pool: Pool, scene: Scene) -> None:
        quality = QUALITIES[scene.look.quality]
        self._scene = scene
        self._camera = scene.camera
        self._size = scene.look.size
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
    def is_a_stranger(self) -> bool:
        """Whether somebody else was last drawn, or nobody."""
        return self._drawn != self._scene.opponent

    @property
    def has_lost_its_grip(self) -> bool:
        return math.dist(self._knob, self._scene.bodies.far_knob) > _LOOSEST_GRIP

    def redraw_figure(self, uniforms: Uniforms) -> None:
        self._drawn = self._scene.opponent
        self._knob = self._scene.bodies.far_knob
        self.solids = self._scene.opponent_solids(Detail.FINE)
        self._meshes.keep_only(itertools.chain(self.solids, self._mirrored))
        if self.solids:
            self._face = self._face_painter.paint(self.solids, self._camera, self._size)
        self.figure.render([self.solids], self._meshes, self._camera, uniforms | {"face": self._face})

    def redraw_reflection(self, uniforms: Uniforms) -> None:
        self._mirrored = self._scene.opponent_solids(Detail.COARSE)
        self.reflection.render([self._mirrored], self._meshes, self._camera, uniforms)
