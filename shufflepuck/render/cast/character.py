"""What describes an opponent's looks, and the parts that the robots share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.render.gl.finishes import Finish, Pattern
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import box, lathe
from shufflepuck.render.gl.transforms import Coordinates

_VISOR_DEPTH = 0.08  # m


class Eyes(NamedTuple):
    """As face.glsl draws them on a visor."""

    half_width: float  # m
    half_height: float  # m
    half_spacing: float  # m: 0 makes one eye
    slant: float  # the slope of the lids: positive is fierce, and negative is worried


@dataclass(frozen=True, kw_only=True)
class Character:
    """It faces the near end. A head's origin is its face, and a body's is at the height of the table."""

    head: Callable[[], list[Mesh]]
    body: Callable[[], list[Mesh]]
    sleeves: Finish
    joints: Finish  # of its shoulders and fists
    shoulder_half_width: float  # m
    shoulder_height: float  # m
    neck_length: float  # m from the shoulders up to the face
    arm_radius: float  # m
    eyes: Eyes
    fidget: float  # how restless it is, where 1 is usual


def plastic(colour: str) -> Finish:
    return Finish(colour, roughness=0.28)


def lit(colour: str) -> Finish:
    return Finish(colour, glow=3)


def visor(light: Finish, *, width: float, height: float, front: float) -> Mesh:
    """The screen that shows the face. `front` is how far it stands before the middle of the head."""
    screen = Finish(light.colour, roughness=0.15, glow=4, pattern=Pattern.FACE)
    return box(screen, size=(width, _VISOR_DEPTH, height), bevel=0.036).at(y=_VISOR_DEPTH / 2 - front)


def torso(finish: Finish, profile: Sequence[Coordinates], *, depth: float = 0.75) -> Mesh:
    """`depth` is a share of its width."""
    return lathe(finish, profile, sides=20).scaled(y=depth)
