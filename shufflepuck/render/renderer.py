"""Draws a frame: a copy of the static scenery with its patrons, and on top of it whatever moves."""

from collections.abc import Iterable
from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.render.cameras import ROOM
from shufflepuck.render.gl.gpu import Gpu, Pool, Size, texture_of
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.sprites import Sprites, ink
from shufflepuck.render.passes.background import Background
from shufflepuck.render.passes.figures import OpponentLayers
from shufflepuck.render.passes.impostors import SOLID_SAMPLES, Layer
from shufflepuck.render.passes.scenery import StaticScenery
from shufflepuck.render.passes.shadows_and_glow import ShadowsAndGlow
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.lights import lamp_uniforms
from shufflepuck.render.scene import Guide, Scene

_REDRAWS_IN_ROOM = 2  # patrons to a frame, since no opponent is drawn there
_PATRONS_BETWEEN_POINTS = 2  # frames, for each of the opponent's


class Redraws(NamedTuple):
    patrons: int  # how many
    opponent: bool = False
    reflection: bool = False  # the opponent's


class RedrawSchedule:
    """Who is redrawn in each frame of a match at low quality. The opponent and the patrons alternate."""

    def __init__(self) -> None:
        self._since_opponent = _PATRONS_BETWEEN_POINTS  # frames
        self._was_reflected = False

    def next_frame(self, *, is_hand_behind: bool, is_between_points: bool) -> Redraws:
        """A hand that must keep up takes the patrons' frames too. Between points, they get more of them."""
        patrons_frames = _PATRONS_BETWEEN_POINTS if is_between_points else 0 if is_hand_behind else 1
        if self._since_opponent >= patrons_frames:
            self._since_opponent = 0
            self._was_reflected = not self._was_reflected  # here, since a patron's frame is the longer
            return Redraws(patrons=0, opponent=True, reflection=self._was_reflected)
        self._since_opponent += 1
        return Redraws(patrons=1)


_GUIDE_HALF_WIDTH = 0.011  # m
_GUIDE_CORE = 0.4  # the share of its width that does not fade


class Renderer:
    """It is slow to make and quick to draw, and is good until the scene's size, camera or quality changes."""

    def __init__(
        self, gpu: Gpu, scene: Scene, scenery: StaticScenery, background: Background, is_real_time: bool
    ) -> None:
        """It owns the scenery and the background. In real time, the figures may take turns to move."""
        self.scene = scene
        self.view = scene.view
        self.camera = scene.camera
        self._gpu = gpu
        self._pool = pool = Pool(gpu)
        self.scenery = pool.own(scenery)
        self.background = pool.own(background)
        size = self.view.size
        quality = QUALITIES[self.view.quality]
        self._skips_redraws = is_real_time and quality.skips_redraws
        self._meshes = pool.own(GpuMeshes(gpu))
        self._sprites = Sprites(gpu, pool)
        self._opponent = OpponentLayers(gpu, pool, scene)
        self._schedule = RedrawSchedule()
        self._reflections = Layer(gpu, pool, size, SOLID_SAMPLES, is_mirrored=True)
        self._bodies = Layer(gpu, pool, size, SOLID_SAMPLES, is_outlined=not scene.is_in_room)
        self._shadows_and_glow = ShadowsAndGlow(gpu, pool, size) if quality.has_true_shadows else None
        self._lighting = {**lamp_uniforms(scene.stage), "brightness": 1.0}

    def release(self) -> None:
        self._pool.release()

    def draw_background(self, target: moderngl.Framebuffer, size: Size, patron_time: float) -> None:
        """The first and slower half of a frame: the room and the figures. The patrons get that many seconds.

        If `size` is not the one that it was made for, the picture is stretched, which bridges a resize.
        """
        self._render_figures(self._uniforms(), patron_time)
        self._aim_at(target, size)
        self.background.draw(target)
        self._gpu.blend()
        self._opponent.reflection.show(self._opponent.peephole)

    def draw_foreground(self, target: moderngl.Framebuffer, size: Size, guides: Iterable[Guide]) -> None:
        """The second half: the bodies, wherever they are by now, and all that lies over them."""
        self._render_bodies(self._uniforms())
        uniforms = self._uniforms() | {"camera": self.camera.matrix}
        self._aim_at(target, size)
        self._gpu.blend()
        self._reflections.show()
        self._draw_on_surface(guides, uniforms)
        if self._shadows_and_glow:
            self._shadows_and_glow.show()
        self._opponent.figure.show(self._opponent.peephole)
        self.scene.effects.draw_in_air(self._sprites, self.camera)
        self._sprites.flush(uniforms, is_on_surface=False)
        self._bodies.show()  # last, so that no arm, spark or confetti ever hides them
        target.viewport = 0, 0, *size

    def _uniforms(self) -> Uniforms:
        scenery = self.scenery.image
        return self._lighting | {"scenery": texture_of(scenery.target), "scenery_depths": scenery.depths}

    def _render_figures(self, uniforms: Uniforms, patron_time: float) -> None:
        redraws = self._redraws()
        self.background.update(
            self.scenery.image,
            self.scene.effects.house_lights,
            list(self.scene.patrons.values()),
            redraws.patrons,
            patron_time,
            uniforms,
        )
        if redraws.opponent:
            self._opponent.redraw_figure(uniforms)
        if redraws.reflection:
            self._opponent.redraw_reflection(uniforms)

    def _redraws(self) -> Redraws:
        scene = self.scene
        if not self._skips_redraws:
            return Redraws(len(scene.patrons), opponent=True, reflection=True)
        if scene.is_in_room:
            return Redraws(patrons=1 if self.scenery.is_blurred else _REDRAWS_IN_ROOM)
        if self._opponent.is_new:
            return Redraws(patrons=0, opponent=True, reflection=True)
        return self._schedule.next_frame(
            is_hand_behind=self._opponent.is_hand_behind, is_between_points=not scene.bodies.is_in_play
        )

    def _render_bodies(self, uniforms: Uniforms) -> None:
        solids = self.scene.bodies.solids
        self._meshes.keep_only([*solids, *self._opponent.solids])
        groups = [[solid] for solid in solids]
        self._bodies.render(groups, self._meshes, self.camera, uniforms)
        if self._shadows_and_glow:
            self._reflections.render(groups, self._meshes, self.camera, uniforms)
            self._shadows_and_glow.render(
                [*solids, *self._opponent.solids], self._meshes, self.camera, uniforms
            )

    def _aim_at(self, target: moderngl.Framebuffer, size: Size) -> None:
        """A shake moves the viewport."""
        _, height = size
        across, up = (round(share * height) for share in self.scene.effects.shake)
        target.use()
        target.viewport = across, up, *size

    def _draw_on_surface(self, guides: Iterable[Guide], uniforms: Uniforms) -> None:
        self.scene.bodies.draw_shadows(self._sprites)
        self.scene.effects.draw_on_surface(self._sprites)
        for guide in guides:
            path = np.array(guide.path) * self.scene.stage.scale
            self._sprites.ribbon(path, _GUIDE_HALF_WIDTH, ink(guide.colour, guide.opacity), _GUIDE_CORE)
        self._sprites.flush(uniforms, is_on_surface=True)


class RendererCache:
    """Keeps a renderer of the room, one of the table and one of a close-up, so that going back is quick."""

    def __init__(self, gpu: Gpu, is_real_time: bool) -> None:
        self._gpu = gpu
        self._is_real_time = is_real_time
        self._renderers: dict[str, Renderer] = {}  # by the kind of view

    @property
    def room(self) -> Renderer | None:
        return self._renderers.get(ROOM)

    def for_scene(self, scene: Scene, is_covered: bool) -> Renderer:
        """Call once a frame. `is_covered` says that the camera's transition hides this frame."""
        kind = ROOM if scene.is_in_room else "close-up" if scene.view.close_up else "table"
        renderer = self._renderers.get(kind)
        if renderer is None or renderer.scene is not scene or renderer.view != scene.view:
            if renderer:
                self._renderers.pop(kind).release()
            renderer = self._renderers[kind] = self._new_renderer(scene)
        return renderer

    def release(self) -> None:
        while self._renderers:
            self._renderers.popitem()[1].release()

    def _new_renderer(self, scene: Scene) -> Renderer:
        gpu = self._gpu
        return Renderer(gpu, scene, StaticScenery(gpu, scene), Background(gpu, scene), self._is_real_time)
