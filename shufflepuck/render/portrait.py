"""A character's portrait, on a clear background."""

import moderngl
import numpy as np

from shufflepuck.render.figures.figure import Figure
from shufflepuck.render.figures.looks import looks_of
from shufflepuck.render.figures.modelling import Detail
from shufflepuck.render.gl.camera import Camera, looking_at
from shufflepuck.render.gl.gpu import Gpu, Pool, scaled
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.materials import Pattern
from shufflepuck.render.gl.meshes import Group
from shufflepuck.render.passes.figures import FacePainter
from shufflepuck.render.passes.impostors import SOLID_SAMPLES, Bounds, Impostor

_CAMERA_FROM_FACE = np.array([0.4, -2.1, 0.2])  # m
_AIM_FROM_FACE = np.array([0, 0, 0.03])  # m
_FIELD_OF_VIEW = 19.0  # degrees
_FURTHEST_DEPTH = b"\xff\xff\xff\xff"  # one texel of it: there is no room to hide behind


def draw_portrait(gpu: Gpu, name: str, target: moderngl.Framebuffer) -> None:
    """From the chest up."""
    looks = looks_of(name)
    figure = Figure(looks, looks.acts["rest"].middle)
    face = figure.position_of("head")
    aspect = target.width / target.height
    camera = looking_at(
        face + _CAMERA_FROM_FACE, face + _AIM_FROM_FACE, field_of_view=_FIELD_OF_VIEW, aspect=aspect
    )
    draw_alone(gpu, figure.solids(Detail.FINE), camera, target)


def draw_alone(gpu: Gpu, solids: Group, camera: Camera, target: moderngl.Framebuffer) -> None:
    pool = Pool(gpu)
    uniforms: dict[str, object] = {
        "scenery_depths": pool.texture((1, 1), data=_FURTHEST_DEPTH),
        "brightness": 1.0,
    }
    if any(solid.mesh.pattern is Pattern.FACE for solid in solids):
        uniforms["face"] = pool.own(FacePainter(gpu)).paint(
            solids, camera, scaled(target.size, SOLID_SAMPLES)
        )
    impostor = pool.own(Impostor(gpu, target.size))
    impostor.render(solids, Bounds(0, 0, *target.size), pool.own(GpuMeshes(gpu)), camera, uniforms)
    target.use()
    target.clear()
    gpu.blend()
    impostor.show()
    pool.release()
