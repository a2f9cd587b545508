"""The café around the table: its floor and its wall, and where each thing stands."""

import functools

from shufflepuck.render import palette
from shufflepuck.render.gl.materials import MeshMaterial, Pattern
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shapes import box, panel
from shufflepuck.render.room.furniture import OAK, WALNUT, bar, ornaments, side_table, stool
from shufflepuck.render.room.mugs import Wins, mugs
from shufflepuck.render.room.neon_sign import neon_sign
from shufflepuck.render.room.seats import back_wall, place_of, stool_seats
from shufflepuck.render.room.stage import FLOOR, Stage

SIGN_X = -1.85  # m
WINDOW_X = -3.9  # m
TABLE_X = -3.75  # m

_SIGNS_KEPT = 16
_BREADTH = 60.0  # m: no camera sees the end of the wall or of the floor
_WALL_HEIGHT = 20.0  # m

_BRICKS = MeshMaterial("#6e4a44", roughness=0.8, pattern=Pattern.BRICKS)
_PLANKS = MeshMaterial("#4f3322", roughness=0.33, pattern=Pattern.PLANKS)
_NIGHT = MeshMaterial(palette.BLACK, roughness=0.9, pattern=Pattern.SKYLINE)


def room_meshes(stage: Stage, wins: Wins) -> list[Mesh]:
    floor = panel(_PLANKS, width=_BREADTH, depth=_BREADTH).at(z=FLOOR)
    sign = _sign(stage.table.colours.neon)
    along_the_wall = [mesh.at(y=back_wall(stage)) for mesh in (*_wall(), sign, mugs(wins))]
    stools = [stool(seat.stool_height).at(*place_of(seat, stage), z=FLOOR) for seat in stool_seats()]
    return [floor, *along_the_wall, *stools]


@functools.cache
def _wall() -> tuple[Mesh, Mesh]:
    """The wall, at y = 0, and all that is along it beside any table."""
    bricks = panel(_BRICKS, width=_BREADTH, depth=_WALL_HEIGHT).facing_near().at(z=FLOOR + _WALL_HEIGHT / 2)
    window = [mesh.at(WINDOW_X, y=-0.02, z=0.4) for mesh in _window()]
    table = [mesh.at(TABLE_X, y=-0.75, z=FLOOR) for mesh in side_table()]
    return bricks, merge([*_wainscot(), *window, *bar(), *table, *ornaments()])


@functools.lru_cache(maxsize=_SIGNS_KEPT)
def _sign(neon: str) -> Mesh:
    return neon_sign(neon).at(SIGN_X, y=-0.06, z=0.6)


def _wainscot() -> list[Mesh]:
    height = 0.5
    backing = box(WALNUT, size=(_BREADTH, 0.04, height)).at(z=FLOOR + height / 2)
    ledge = box(OAK, size=(_BREADTH, 0.09, 0.035)).at(z=FLOOR + height)
    board = box(WALNUT, size=(0.42, 0.03, 0.34), bevel=0.012, steps=1)
    board_spacing = 0.5
    boards = [board.at(x=number * board_spacing, y=-0.02, z=FLOOR + 0.27) for number in range(-16, 3)]
    return [backing, ledge, *boards]


def _window() -> list[Mesh]:
    glass = panel(_NIGHT, width=1.5, depth=1.0).facing_near()
    upright = box(WALNUT, size=(0.045, 0.07, 1.04))
    sill = box(WALNUT, size=(1.6, 0.1, 0.045))
    uprights = [upright.at(x=x) for x in (-0.75, -0.25, 0.25, 0.75)]
    return [glass, *uprights, sill.at(z=-0.5), sill.at(z=0.5)]
