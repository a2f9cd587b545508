"""A scene's picture: a copy of the still room and its patrons, and on top of it whatever moves."""

import itertools
from collections.abc import Iterable

import moderngl
import numpy as np

from shufflepuck.render.cast.modelling import Detail
from shufflepuck.render.cast.patron import Patron
from shufflepuck.render.gl.gpu import Gpu, Pool, Size, texture_of
from shufflepuck.render.gl.meshes import Group
from shufflepuck.render.gl.models import Models
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.sprites import Sprites, ink
from shufflepuck.render.gl.work import work_for
from shufflepuck.render.picture.aura import Aura
from shufflepuck.render.picture.backdrop import Backdrop
from shufflepuck.render.picture.face import FacePainter
from shufflepuck.render.picture.layer import Layer
from shufflepuck.render.picture.still import Still
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.lamps import lamp_uniforms
from shufflepuck.render.scene import Guide, Scene

_GUIDE_HALF_WIDTH = 0.011  # m
_GUIDE_CORE = 0.4  # the share of its width that does not fade
_TURNS_IN_ROOM = 3  # patrons to a frame, since no opponent is drawn there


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
        self._backdrop = pool.own(Backdrop(gpu, pool, size, self.camera, self._quality.solids.figure))
        self._models = pool.own(Models(gpu))
        self._sprites = Sprites(gpu, pool)
        self._reflections = Layer(gpu, pool, size, self._quality.reflections, is_mirrored=True)
        self._figure_reflection = Layer(gpu, pool, size, self._quality.reflections, is_mirrored=True)
        self._face_painter = pool.own(FacePainter(gpu))
        self._face: moderngl.Texture | None = None  # the opponent's
        self._is_turn_of_face = True
        self._upper_layers: list[Aura | Layer] = []
        if self._quality.has_aura:
            self._upper_layers.append(Aura(gpu, pool, size))
        self._upper_layers.append(Layer(gpu, pool, size, self._quality.solids))
        self._lighting = {**lamp_uniforms(scene.lamps), "limelight": 1.0}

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
        plate = self._still.plate
        uniforms = self._lighting | {"still": texture_of(plate.target), "still_depths": plate.depths}
        patrons = list(self.scene.patrons.values())
        self._backdrop.update(plate, patrons, self._turns(patrons), uniforms)
        self._render_layers(uniforms)

        uniforms["camera"] = self.camera.matrix
        self._lay_backdrop(target, size)
        self._gpu.blend()
        self._figure_reflection.show()
        self._reflections.show()
        self._draw_on_surface(guides, uniforms)
        for layer in self._upper_layers:
            layer.show()
        self.scene.effects.draw_in_air(self._sprites, self.camera)
        self._sprites.flush(uniforms, is_on_surface=False)
        target.viewport = 0, 0, *size

    def _turns(self, patrons: list[Patron]) -> int:
        """How many of them are to be drawn anew."""
        if not (self._is_hurried and self._quality.is_thrifty):
            return len(patrons)
        return _TURNS_IN_ROOM if self.scene.is_in_room and not self.is_draft else 1

    def _render_layers(self, uniforms: Uniforms) -> None:
        scene = self.scene
        figure = scene.opponent_solids(Detail.FINE)
        mirrored = scene.opponent_solids(Detail.COARSE)
        bodies = [[solid] for solid in scene.bodies.solids]
        self._models.keep_only(itertools.chain(figure, mirrored, *bodies))
        if figure:
            self._touch_up(figure, mirrored, uniforms)
        self._reflections.render(bodies, self._models, self.camera, uniforms)
        for layer in self._upper_layers:
            groups = [*bodies, figure] if figure else bodies
            layer.render(groups, self._models, self.camera, uniforms | {"face": self._face})

    def _touch_up(self, figure: Group, mirrored: Group, uniforms: Uniforms) -> None:
        """Draw the opponent's face and its reflection. To save time, they may take a frame each in turn."""
        takes_turns = self._is_hurried and self._quality.is_thrifty and self._face is not None
        self._is_turn_of_face = not self._is_turn_of_face
        if self._is_turn_of_face or not takes_turns:
            self._face = self._face_painter.paint(figure, self.camera, self.look.size)
        if not self._is_turn_of_face or not takes_turns:
            self._figure_reflection.render([mirrored], self._models, self.camera, uniforms)

    def _lay_backdrop(self, target: moderngl.Framebuffer, size: Size) -> None:
        """A shake moves the viewport, for all that follows too, and enlarges it so that no edge shows."""
        width, height = size
        shift_x, shift_y = (round(share * height) for share in self.scene.effects.shake)
        margin = max(abs(shift_x), abs(shift_y))
        target.use()
        target.viewport = shift_x - margin, shift_y - margin, width + 2 * margin, height + 2 * margin
        self._gpu.context.enable_only(moderngl.NOTHING)
        if margin > 0 or size != self.look.size:
            self._gpu.copy(self.backdrop)
        else:
            self._gpu.context.copy_framebuffer(target, self._backdrop.target)  # far quicker in software

    def _draw_on_surface(self, guides: Iterable[Guide], uniforms: Uniforms) -> None:
        self.scene.bodies.draw_shadows(self._sprites)
        self.scene.effects.draw_on_surface(self._sprites)
        for guide in guides:
            path = np.array(guide.path) * self.scene.stage.scale
            self._sprites.ribbon(path, _GUIDE_HALF_WIDTH, ink(guide.colour, guide.opacity), _GUIDE_CORE)
        self._sprites.flush(uniforms, is_on_surface=True)
