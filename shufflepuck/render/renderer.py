"""Draws a frame: a copy of the static scenery with its patrons, and on top of it whatever moves."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.render.gl.gpu import Gpu, Pool, Size, texture_of
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.sprites import Sprites, ink
from shufflepuck.render.gl.work import work_for
from shufflepuck.render.passes.background import Background
from shufflepuck.render.passes.figures import OpponentLayers
from shufflepuck.render.passes.impostors import SOLID_SAMPLES, Layer
from shufflepuck.render.passes.scenery import StaticScenery
from shufflepuck.render.passes.shadows_and_glow import ShadowsAndGlow
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.lights import lamp_uniforms
from shufflepuck.render.scene import Guide, Scene

_REDRAWS_IN_ROOM = 2  # patrons to a frame, since no opponent is drawn there


class Redraws(NamedTuple):
    patrons: int  # how many
    opponent: bool = False
    reflection: bool = False  # the opponent's


class RedrawSchedule:
    """Who is drawn anew in each frame at low quality. At the table, the opponent and the patrons alternate."""

    def __init__(self) -> None:
        self._was_opponents_frame = False
        self._was_reflected = False

    def in_room(self, *, is_draft: bool) -> Redraws:
        return Redraws(1 if is_draft else _REDRAWS_IN_ROOM)

    def at_table(self, *, is_hand_behind: bool, is_between_points: bool) -> Redraws:
        """A hand that must keep up takes the patrons' frames too. Between points, they cheer in every one."""
        self._was_opponents_frame = is_hand_behind or not self._was_opponents_frame
        if self._was_opponents_frame:
            return Redraws(patrons=1 if is_between_points else 0, opponent=True)
        self._was_reflected = not self._was_reflected
        return Redraws(patrons=1, reflection=self._was_reflected)


_GUIDE_HALF_WIDTH = 0.011  # m
_GUIDE_CORE = 0.4  # the share of its width that does not fade


class Renderer:
    """It is slow to make and quick to draw, and is good for as long as the scene keeps its look."""

    def __init__(self, gpu: Gpu, scene: Scene, is_hurried: bool = False, is_draft: bool = False) -> None:
        """In a hurried picture, things may take turns to move. A draft is quick, and is refined later."""
        self.scene = scene
        self.look = scene.look
        self.camera = scene.camera
        self.is_draft = is_draft
        self._is_hurried = is_hurried
        self._gpu = gpu
        self._pool = Pool(gpu)
        self._quality = QUALITIES[self.look.quality]

        pool = self._pool
        size = self.look.size
        self._scenery = pool.own(StaticScenery(gpu, scene, is_drafted=is_draft))
        self._background = pool.own(Background(gpu, pool, size, self.camera, self._quality.figure_samples))
        self._meshes = pool.own(GpuMeshes(gpu))
        self._sprites = Sprites(gpu, pool)
        self._opponent = OpponentLayers(gpu, pool, scene)
        self._schedule = RedrawSchedule()
        self._reflections = Layer(gpu, pool, size, SOLID_SAMPLES, is_mirrored=True)
        self._bodies = Layer(gpu, pool, size, SOLID_SAMPLES, is_outlined=not scene.is_in_room)
        self._shadows_and_glow = ShadowsAndGlow(gpu, pool, size) if self._quality.has_true_shadows else None
        self._lighting = {**lamp_uniforms(scene.lamps), "brightness": 1.0}

    @property
    def background(self) -> moderngl.Texture:
        """All that is not on the table or playing at it, as it was last drawn."""
        return texture_of(self._background.target)

    @property
    def depths(self) -> moderngl.Texture:
        return self._scenery.image.depths

    def release(self) -> None:
        self._pool.release()

    def refine(self, seconds: float) -> None:
        """Work on a draft for about that long."""
        if self.is_draft:
            self.is_draft = not work_for(seconds, self._scenery.work, self._gpu.context)

    def draw(self, target: moderngl.Framebuffer, size: Size, guides: Iterable[Guide] = ()) -> None:
        """The scene as it is now. If `size` is not the look's, it is stretched: that bridges a resize."""
        self.draw_background(target, size)
        self.draw_foreground(target, size, guides)

    def draw_background(
        self, target: moderngl.Framebuffer, size: Size, patron_time: float = math.inf
    ) -> None:
        """The first and slower half of `draw`: the room and the cast. The patrons get that many seconds."""
        self._render_figures(self._uniforms(), patron_time)
        self._aim_at(target, size)
        self._background.draw(target)
        self._gpu.blend()
        self._opponent.reflection.show()

    def draw_foreground(self, target: moderngl.Framebuffer, size: Size, guides: Iterable[Guide] = ()) -> None:
        """The second half: the bodies, wherever they are by now, and all that lies over them."""
        self._render_bodies(self._uniforms())
        uniforms = self._uniforms() | {"camera": self.camera.matrix}
        self._aim_at(target, size)
        self._gpu.blend()
        self._reflections.show()
        self._draw_on_surface(guides, uniforms)
        if self._shadows_and_glow:
            self._shadows_and_glow.show()
        self._opponent.figure.show()
        self._bodies.show()  # over the figure, so that no arm or glove ever hides them
        self.scene.effects.draw_in_air(self._sprites, self.camera)
        self._sprites.flush(uniforms, is_on_surface=False)
        target.viewport = 0, 0, *size

    def _uniforms(self) -> Uniforms:
        scenery = self._scenery.image
        return self._lighting | {"scenery": texture_of(scenery.target), "scenery_depths": scenery.depths}

    def _render_figures(self, uniforms: Uniforms, patron_time: float) -> None:
        redraws = self._redraws()
        self._background.update(
            self._scenery.image, list(self.scene.patrons.values()), redraws.patrons, patron_time, uniforms
        )
        if redraws.opponent:
            self._opponent.redraw_figure(uniforms)
        if redraws.reflection:
            self._opponent.redraw_reflection(uniforms)

    def _redraws(self) -> Redraws:
        scene = self.scene
        if not (self._is_hurried and self._quality.skips_redraws):
            return Redraws(len(scene.patrons), opponent=True, reflection=True)
        if scene.is_in_room:
            return self._schedule.in_room(is_draft=self.is_draft)
        if self._opponent.is_new:
            return Redraws(patrons=0, opponent=True, reflection=True)
        return self._schedule.at_table(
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
