"""The static scenery with the patrons in it. They take turns to be redrawn, so a crowd costs little."""

import math
import time

import moderngl
import numpy as np

from shufflepuck.render.figures.modelling import Detail
from shufflepuck.render.figures.patron import PatronFigure
from shufflepuck.render.gl.gpu import Gpu, Pool, drawing_within, texture_of
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.meshes import corners_of
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.transforms import translation
from shufflepuck.render.house_lights import Sweep
from shufflepuck.render.passes.figures import FacePainter
from shufflepuck.render.passes.impostors import Bounds, Impostor
from shufflepuck.render.passes.scenery import SceneryImage
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.scene import Scene

_ARRIVALS_AT_ONCE = 2  # more than take their turn, while any has yet to be drawn at all


class Background:
    def __init__(self, gpu: Gpu, scene: Scene) -> None:
        self._gpu = gpu
        self._pool = Pool(gpu)
        self.target = self._pool.target(scene.view.size)
        self._camera = scene.camera
        self._samples = QUALITIES[scene.view.quality].figure_samples
        self._meshes = self._pool.own(GpuMeshes(gpu))
        self._impostors: dict[PatronFigure, Impostor] = {}  # the one that has waited longest comes first
        self._faces: dict[PatronFigure, FacePainter] = {}
        self._scenery: SceneryImage | None = None
        self._lights = Sweep()  # as they were last drawn
        self._light_uniforms = _light_uniforms(scene)

    def update(
        self,
        scenery: SceneryImage,
        lights: Sweep,
        patrons: list[PatronFigure],
        redraws: int,
        seconds: float,
        uniforms: Uniforms,
    ) -> None:
        """Draw that many patrons anew, or as many as there is time for. Any who attend come first."""
        deadline = time.perf_counter() + seconds
        stale = [self._remove(patron) for patron in list(self._impostors) if patron not in patrons]
        arrivals = [patron for patron in patrons if patron not in self._impostors]
        is_filling = arrivals and self._scenery is not None  # a first frame has enough to do
        waiting = sorted([*arrivals, *self._impostors], key=lambda patron: not patron.is_attending)
        for patron in waiting[: redraws + _ARRIVALS_AT_ONCE if is_filling else redraws]:
            stale.append(self._redraw(patron, uniforms))
            if time.perf_counter() > deadline and not (patron.is_attending or patron in arrivals):
                break
        stale += self._relit(lights)
        if scenery is not self._scenery:
            self._scenery = scenery
            stale = [Bounds(0, 0, *self.target.size)]
        for bounds in stale:
            self._compose(scenery, bounds)

    def draw(self, target: moderngl.Framebuffer) -> None:
        """Fill the target's viewport, and whatever a shift of that leaves bare."""
        shifted = target.viewport
        _, _, width, height = shifted
        self._gpu.context.enable_only(moderngl.NOTHING)
        for viewport in dict.fromkeys([(0, 0, width, height), shifted]):
            target.viewport = viewport
            self._gpu.copy(texture_of(self.target))

    def release(self) -> None:
        for patron in list(self._impostors):
            self._remove(patron)
        self._pool.release()

    def _relit(self, lights: Sweep) -> list[Bounds]:
        """Returns the bands, one to each side, that the change has reached."""
        drawn, self._lights = self._lights, lights
        if lights == drawn:
            return []
        width, height = self.target.size
        middle = width // 2
        inner, outer = lights.changed_since(drawn)
        least, most = math.floor(inner * middle) - 1, math.ceil(outer * middle) + 1
        return [
            Bounds(max(0, middle - most), 0, middle - least, height),
            Bounds(middle + least, 0, min(width, middle + most), height),
        ]

    def _remove(self, patron: PatronFigure) -> Bounds:
        impostor = self._impostors.pop(patron)
        impostor.release()
        self._faces.pop(patron).release()
        return impostor.bounds

    def _redraw(self, patron: PatronFigure, uniforms: Uniforms) -> Bounds:
        """Returns where it was or is."""
        size = self.target.size
        if patron not in self._impostors:
            self._impostors[patron] = Impostor(self._gpu, size, self._samples)
            self._faces[patron] = FacePainter(self._gpu)
        impostor = self._impostors.pop(patron)
        self._impostors[patron] = impostor
        before = impostor.bounds
        solids = patron.figure().solids(Detail.ROUGH)
        bounds = Bounds.around(corners_of(solids), self._camera, size)
        if not bounds.is_empty:
            face = self._faces[patron].paint(solids, self._camera, size)
            uniforms = uniforms | {"face": face, "brightness": patron.brightness}
        impostor.render(solids, bounds, self._meshes, self._camera, uniforms)
        return bounds.joined(before)

    def _compose(self, scenery: SceneryImage, bounds: Bounds) -> None:
        if bounds.is_empty:
            return
        with drawing_within(self.target, bounds.box):
            self._copy_lit(scenery)
            self._gpu.blend()
            for patron in sorted(self._impostors, key=lambda patron: patron.seat.from_wall):
                if self._impostors[patron].bounds.overlaps(bounds):
                    self._impostors[patron].show()

    def _copy_lit(self, scenery: SceneryImage) -> None:
        if self._lights.is_usual:
            self._gpu.context.copy_framebuffer(self.target, scenery.target)
            return
        self._gpu.context.enable_only(moderngl.NOTHING)
        self._gpu.cover(
            self._gpu.shader("screen", "house_lights"),
            scenery=texture_of(scenery.target),
            **self._light_uniforms,
            **self._lights.uniforms,
        )


def _light_uniforms(scene: Scene) -> Uniforms:
    stage = scene.stage
    width, height = scene.view.size
    x, y = scene.camera.to_screen(np.array([0, stage.far_edge, 0, 1])).tolist()
    from_table = translation(0, 0, stage.rail_height) @ scene.camera.matrix
    from_table[2], from_table[:, 2] = 0, (0, 0, 1, 0)  # depth is left out, so that it can be undone
    return {
        "to_table": np.linalg.inv(from_table),
        "table_top": (stage.side_edge, stage.far_edge, stage.border),
        "ray_source": (x, y, width / height),
    }
