"""A scene's picture: a copy of the still room and its patrons, and on top of it whatever moves."""

import math
from collections.abc import Iterable

import moderngl
import numpy as np

from shufflepuck.render.gl.gpu import Gpu, Pool, Size, texture_of
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.sprites import Sprites, ink
from shufflepuck.render.gl.work import work_for
from shufflepuck.render.picture.aura import Aura
from shufflepuck.render.picture.backdrop import Backdrop
from shufflepuck.render.picture.cutout import SOLID_SAMPLES
from shufflepuck.render.picture.layer import Layer
from shufflepuck.render.picture.rival import Rival
from shufflepuck.render.picture.rota import Rota, Turns
from shufflepuck.render.picture.still import Still
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.lights import lamp_uniforms
from shufflepuck.render.scene import Guide, Scene

_GUIDE_HALF_WIDTH = 0.011  # m
_GUIDE_CORE = 0.4  # the share of its width that does not fade


class Picture:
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
        self._still = pool.own(Still(gpu, scene, is_drafted=is_draft))
        self._backdrop = pool.own(Backdrop(gpu, pool, size, self.camera, self._quality.figure_samples))
        self._meshes = pool.own(GpuMeshes(gpu))
        self._sprites = Sprites(gpu, pool)
        self._rival = Rival(gpu, pool, scene)
        self._rota = Rota()
        self._reflections = Layer(gpu, pool, size, SOLID_SAMPLES, is_mirrored=True)
        self._bodies = Layer(gpu, pool, size, SOLID_SAMPLES, is_outlined=not scene.is_in_room)
        self._aura = Aura(gpu, pool, size) if self._quality.is_lavish else None
        self._lighting = {**lamp_uniforms(scene.lamps), "brightness": 1.0}

    @property
    def backdrop(self) -> moderngl.Texture:
        """All that is not on the table or playing at it, as it was last drawn."""
        return texture_of(self._backdrop.target)

    @property
    def depths(self) -> moderngl.Texture:
        return self._still.plate.depths

    def release(self) -> None:
        self._pool.release()

    def refine(self, seconds: float) -> None:
        """Work on a draft for about that long."""
        if self.is_draft:
            self.is_draft = not work_for(seconds, self._still.work, self._gpu.context)

    def draw(self, target: moderngl.Framebuffer, size: Size, guides: Iterable[Guide] = ()) -> None:
        """The scene as it is now. If `size` is not the look's, it is stretched: that bridges a resize."""
        self.draw_setting(target, size)
        self.draw_play(target, size, guides)

    def draw_setting(self, target: moderngl.Framebuffer, size: Size, patron_time: float = math.inf) -> None:
        """The first and slower half of `draw`: the room and the cast. The patrons get that many seconds."""
        self._render_cast(self._uniforms(), patron_time)
        self._aim_at(target, size)
        self._backdrop.lay_on(target)
        self._gpu.blend()
        self._rival.reflection.show()

    def draw_play(self, target: moderngl.Framebuffer, size: Size, guides: Iterable[Guide] = ()) -> None:
        """The second half: the bodies, wherever they are by now, and all that lies over them."""
        self._render_bodies(self._uniforms())
        uniforms = self._uniforms() | {"camera": self.camera.matrix}
        self._aim_at(target, size)
        self._gpu.blend()
        self._reflections.show()
        self._draw_on_surface(guides, uniforms)
        if self._aura:
            self._aura.show()
        self._rival.figure.show()
        self._bodies.show()  # over the figure, so that no arm or glove ever hides them
        self.scene.effects.draw_in_air(self._sprites, self.camera)
        self._sprites.flush(uniforms, is_on_surface=False)
        target.viewport = 0, 0, *size

    def _uniforms(self) -> Uniforms:
        plate = self._still.plate
        return self._lighting | {"scenery": texture_of(plate.target), "scenery_depths": plate.depths}

    def _render_cast(self, uniforms: Uniforms, patron_time: float) -> None:
        turns = self._turns()
        self._backdrop.update(
            self._still.plate, list(self.scene.patrons.values()), turns.patrons, patron_time, uniforms
        )
        if turns.opponent:
            self._rival.redraw_figure(uniforms)
        if turns.reflection:
            self._rival.redraw_reflection(uniforms)

    def _turns(self) -> Turns:
        scene = self.scene
        if not (self._is_hurried and self._quality.is_thrifty):
            return Turns(len(scene.patrons), opponent=True, reflection=True)
        if scene.is_in_room:
            return self._rota.in_room(is_draft=self.is_draft)
        if self._rival.is_a_stranger:
            return Turns(patrons=0, opponent=True, reflection=True)
        return self._rota.at_table(
            is_hand_behind=self._rival.has_lost_its_grip, is_between_points=not scene.bodies.is_in_play
        )

    def _render_bodies(self, uniforms: Uniforms) -> None:
        solids = self.scene.bodies.solids
        self._meshes.keep_only([*solids, *self._rival.solids])
        groups = [[solid] for solid in solids]
        self._bodies.render(groups, self._meshes, self.camera, uniforms)
        if self._aura:
            self._reflections.render(groups, self._meshes, self.camera, uniforms)
            self._aura.render([*solids, *self._rival.solids], self._meshes, self.camera, uniforms)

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
