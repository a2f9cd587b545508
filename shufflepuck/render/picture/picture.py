"""A scene's picture: a copy of the still room and table, and on top of it whatever moves."""

import itertools
from collections.abc import Iterable

import moderngl
import numpy as np

from shufflepuck.render.gl.gpu import Gpu, Pool, Size
from shufflepuck.render.gl.models import Models
from shufflepuck.render.gl.sprites import Sprites, ink
from shufflepuck.render.picture.aura import Aura
from shufflepuck.render.picture.layer import SOLID_SAMPLES, Layer
from shufflepuck.render.picture.still import Still
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.lamps import lamp_uniforms
from shufflepuck.render.scene import Guide, Scene

_GUIDE_HALF_WIDTH = 0.011  # m
_GUIDE_CORE = 0.4  # the share of its width that does not fade


class Picture:
    """It is slow to make and quick to draw, and is good for as long as the scene keeps its look."""

    def __init__(self, gpu: Gpu, scene: Scene) -> None:
        self.scene = scene
        self.look = scene.look
        self._gpu = gpu
        self._pool = Pool(gpu)
        self._is_new = True

        pool = self._pool
        size = self.look.size
        quality = QUALITIES[self.look.quality]
        self._still = Still(gpu, pool, scene)
        self._models = pool.own(Models(gpu))
        self._sprites = Sprites(gpu, pool)
        self._reflections = Layer(gpu, pool, size, quality.reflection_samples, is_mirrored=True)
        self._upper_layers: list[Aura | Layer] = []
        if quality.has_aura:
            self._upper_layers.append(Aura(gpu, pool, size))
        self._upper_layers.append(Layer(gpu, pool, size, SOLID_SAMPLES))
        self._uniforms = {
            "camera": scene.camera.matrix,
            "still": self._still.texture,
            "still_depths": self._still.depths,
            **lamp_uniforms(scene.lamps),
        }

    def release(self) -> None:
        self._pool.release()

    def draw(self, target: moderngl.Framebuffer, size: Size, guides: Iterable[Guide] = ()) -> None:
        """The scene as it is now. If `size` is not the look's, it is stretched: that bridges a resize."""
        self._render_layers()
        self._lay_still(target, size)
        self._gpu.blend()
        self._reflections.show()
        self._draw_on_surface(guides)
        for layer in self._upper_layers:
            layer.show()
        self._draw_in_air()
        target.viewport = 0, 0, *size

    def _render_layers(self) -> None:
        groups = self.scene.moving_solids()
        self._models.keep_only(itertools.chain(*groups))
        uniforms = self._uniforms | self.scene.figure.face_uniforms()
        for layer in (self._reflections, *self._upper_layers):
            layer.render(groups, self._models, self.scene.camera, uniforms)

    def _lay_still(self, target: moderngl.Framebuffer, size: Size) -> None:
        """A shake moves the viewport, for all that follows too, and enlarges it so that no edge shows."""
        width, height = size
        shift_x, shift_y = (round(share * height) for share in self.scene.effects.shake)
        margin = max(abs(shift_x), abs(shift_y))
        target.use()
        target.viewport = shift_x - margin, shift_y - margin, width + 2 * margin, height + 2 * margin
        self._gpu.context.enable_only(moderngl.NOTHING)

        # A new picture goes the slow way once, so that its first shake does not wait for the driver.
        if margin > 0 or size != self.look.size or self._is_new:
            self._gpu.copy(self._still.texture)
        else:
            self._gpu.context.copy_framebuffer(target, self._still.target)  # far quicker in software
        self._is_new = False

    def _draw_on_surface(self, guides: Iterable[Guide]) -> None:
        self.scene.bodies.draw_shadows(self._sprites)
        self.scene.effects.draw_on_surface(self._sprites)
        for guide in guides:
            path = np.array(guide.path) * self.scene.stage.scale
            self._sprites.ribbon(path, _GUIDE_HALF_WIDTH, ink(guide.colour, guide.opacity), _GUIDE_CORE)
        self._sprites.flush(self._uniforms, is_on_surface=True)

    def _draw_in_air(self) -> None:
        self.scene.effects.draw_in_air(self._sprites, self.scene.camera)
        self._sprites.flush(self._uniforms, is_on_surface=False)
