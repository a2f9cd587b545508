"""An opponent from the chest up, on a clear ground."""

import moderngl
import numpy as np

from shufflepuck.render.cast.characters import character_named
from shufflepuck.render.cast.figure import Figure
from shufflepuck.render.gl.camera import looking_at
from shufflepuck.render.gl.gpu import Gpu, Pool
from shufflepuck.render.gl.models import Models
from shufflepuck.render.picture.layer import SOLID_SAMPLES, Layer
from shufflepuck.render.room.lamps import Lamp, lamp_uniforms

# The figure stands at the origin, holds a paddle that is out of the picture, and looks past the camera.
_KNOB = np.array([-0.1, -0.35, -0.1])
_WATCHED = np.array([0.2, -2.0, 0.0])
_SETTLING_TIME = 2.0  # s

_CAMERA_FROM_FACE = np.array([0.3, -1.6, 0.15])  # m
_AIM_FROM_FACE = np.array([0, 0, -0.045])  # m
_FIELD_OF_VIEW = 21.0  # degrees

_TOP_LAMP = Lamp(place=(0, -1, 2.4), colour=(3, 2.8, 2.5))
_FRONT_LAMP = Lamp(place=(-0.6, -1.3, 0.9), colour=(1.7, 1.6, 1.5))
_BACK_LAMP = Lamp(place=(0.8, 0.3, 0.7), colour=(1.8, 0.7, 0.5))
_FURTHEST_DEPTH = b"\xff\xff\xff\xff"  # one texel of it: there is no room to hide behind


def draw_portrait(gpu: Gpu, name: str, target: moderngl.Framebuffer) -> None:
    figure = Figure(character_named(name), y=0.0)
    figure.advance(_SETTLING_TIME, _KNOB, _WATCHED)
    face = figure.face_position()
    camera = looking_at(
        face + _CAMERA_FROM_FACE,
        face + _AIM_FROM_FACE,
        field_of_view=_FIELD_OF_VIEW,
        aspect=target.width / target.height,
    )

    pool = Pool(gpu)
    uniforms = {
        "camera": camera.matrix,
        "still_depths": pool.texture((1, 1), data=_FURTHEST_DEPTH),
        **lamp_uniforms([_TOP_LAMP, _FRONT_LAMP, _BACK_LAMP]),
        **figure.face_uniforms(),
    }
    layer = Layer(gpu, pool, target.size, SOLID_SAMPLES)
    layer.render([figure.solids()], pool.own(Models(gpu)), camera, uniforms)
    target.use()
    target.clear()
    gpu.blend()
    layer.show()
    pool.release()
