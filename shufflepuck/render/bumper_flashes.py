"""A bumper lights up as it kicks."""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.physics import Vector
from shufflepuck.physics.outlines import Circle
from shufflepuck.render.gl.sprites import LIFT, Fade, Sprites, light
from shufflepuck.render.gl.transforms import Array
from shufflepuck.render.room.obstacles import BUMPER_HEIGHT, SLINGSHOT_HEIGHT
from shufflepuck.render.room.stage import Stage
from shufflepuck.table.geometry.layout import obstacles
from shufflepuck.table.geometry.pieces import Piece, Role
from shufflepuck.table.geometry.shapes import points_round

_FLASH_TIME = 0.4  # s
_FADING = 1.6  # the power of the time that is left, which gives its strength
_CALM_STRENGTH = 0.3
_WHITE_HEAT = 0.6  # the white that a lamp adds to its own colour
_LAMP_GAP = 0.02  # m between the lamps along a bumper that is not round
_MOST_LAMPS = 120  # on one bumper
_LAMP_RADIUS = 0.022  # m, of each of those
_LAMP_SHARE = 0.4  # of a round bumper's brightness, since they overlap
_GLARE = 1.35  # a lamp's glare, in its own radii
_POOL = 4.5  # and its pool of light on the surface
_CORE = Fade(start=0.45, width=0.55)


class _Lamps(NamedTuple):
    """Those of one bumper, in the room's lengths."""

    centres: Array  # rows of x and y
    radius: float
    brightness: float = 1.0
    height: float = BUMPER_HEIGHT  # as a share of the rails'


class BumperFlashes:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._bumpers = [placed.pieces for placed in obstacles(stage.table) if placed.pieces[0].kicks]
        self._lit: dict[int, tuple[_Lamps, float]] = {}  # by bumper, with the seconds that are left

    def start(self, point: Vector) -> None:
        """Light the bumper that is nearest to a point on the table."""
        gaps = [min(piece.sweep.distance(*point) for piece in pieces) for pieces in self._bumpers]
        if gaps:  # the table may have been changed since the kick
            nearest = int(np.argmin(gaps))
            self._lit[nearest] = self._lamps(self._bumpers[nearest], point), _FLASH_TIME

    def advance(self, elapsed: float) -> None:
        lit = self._lit.items()
        self._lit = {bumper: (lamps, left - elapsed) for bumper, (lamps, left) in lit if left > elapsed}

    def draw_on_surface(self, sprites: Sprites, is_calm: bool) -> None:
        for lamps, left in self._lit.values():
            paint = light(self._stage.table.colours.neon, _strength(lamps, left, is_calm))
            _discs(sprites, lamps, LIFT, _POOL, paint * lamps.brightness, Fade(start=0, width=1))

    def draw_in_air(self, sprites: Sprites, is_calm: bool) -> None:
        for lamps, left in self._lit.values():
            strength = _strength(lamps, left, is_calm)
            paint = light(self._stage.table.colours.neon, strength) + light("#ffffff", _WHITE_HEAT * strength)
            _discs(sprites, lamps, lamps.height * self._stage.rail_height + LIFT, _GLARE, paint, _CORE)

    def _lamps(self, pieces: list[Piece], point: Vector) -> _Lamps:
        scale = self._stage.scale
        first = pieces[0]
        if first.role is Role.POST:
            return _Lamps(np.array([first.outline.position]) * scale, first.outline.radius * scale)
        if first.moves:  # a blade has moved on, so only the place of the kick lights up
            return _Lamps(np.array([point]) * scale, 2 * _LAMP_RADIUS)
        outlines = [piece.outline for piece in pieces if not isinstance(piece.outline, Circle)]
        centres = np.concatenate([points_round(outline, _LAMP_GAP / scale) for outline in outlines])
        nearest_first = np.linalg.norm(centres - point, axis=1).argsort()
        return _Lamps(
            centres[nearest_first[:_MOST_LAMPS]] * scale, _LAMP_RADIUS, _LAMP_SHARE, SLINGSHOT_HEIGHT
        )


def _strength(lamps: _Lamps, left: float, is_calm: bool) -> float:
    return lamps.brightness * math.pow(left / _FLASH_TIME, _FADING) * (_CALM_STRENGTH if is_calm else 1.0)


def _discs(sprites: Sprites, lamps: _Lamps, height: float, radii: float, paint: Array, fade: Fade) -> None:
    centres = np.column_stack([lamps.centres, np.full(len(lamps.centres), height)])
    across, along, _ = radii * lamps.radius * np.eye(3)
    sprites.ellipses(centres, across, along, paint, fade)
