"""The café around the table: its floor and its wall, and where each thing stands."""

from shufflepuck.render import palette
from shufflepuck.render.gl.finishes import Finish, Pattern
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import box, panel
from shufflepuck.render.room.bar import bar
from shufflepuck.render.room.furniture import OAK, WALNUT, side_table, stool
from shufflepuck.render.room.seats import back_wall, place_of, stool_seats
from shufflepuck.render.room.sign import neon_sign
from shufflepuck.render.room.stage import FLOOR, Stage

SIGN_X = -1.65  # m
WINDOW_X = -3.9  # m

_ROOM_BESIDE = 0.85  # m from the playing surface to the middle of a side table
_NEAREST_SIDE_TABLE = 1.75  # m from the middle of the room
_BREADTH = 60.0  # m: no camera sees the end of the wall or of the floor
_WALL_HEIGHT = 20.0  # m

_BRICKS = Finish("#6e4a44", roughness=0.8, pattern=Pattern.BRICKS)
_PLANKS = Finish("#4f3322", roughness=0.33, pattern=Pattern.PLANKS)
_NIGHT = Finish(palette.BLACK, roughness=0.9, pattern=Pattern.SKYLINE)


def side_tables(stage: Stage) -> float:
    """How far to the side the seating begins."""
    return max(_NEAREST_SIDE_TABLE, stage.half_width + _ROOM_BESIDE)


def room_meshes(stage: Stage) -> list[Mesh]:
    floor = panel(_PLANKS, width=_BREADTH, depth=_BREADTH).at(z=FLOOR)
    along_the_wall = [mesh.at(y=back_wall(stage)) for mesh in _wall(stage.table.colours.neon)]
    return [floor, *along_the_wall, *_seating(stage)]


def _wall(neon: str) -> list[Mesh]:
    """The wall, at y = 0, and all that is fixed to it."""
    bricks = panel(_BRICKS, width=_BREADTH, depth=_WALL_HEIGHT).facing_near().at(z=FLOOR + _WALL_HEIGHT / 2)
    sign = [mesh.at(SIGN_X, y=-0.06, z=0.36) for mesh in neon_sign(neon)]
    window = [mesh.at(WINDOW_X, y=-0.02, z=0.4) for mesh in _window()]
    return [bricks, *_wainscot(), *sign, *window, *bar()]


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


def _seating(stage: Stage) -> list[Mesh]:
    wall = back_wall(stage)
    left = -side_tables(stage)
    stools = [stool(seat.stool_height).at(*place_of(seat, stage), z=FLOOR) for seat in stool_seats()]
    laid_table = side_table()
    inner_table = [mesh.at(x=left, y=wall - 1.15, z=FLOOR) for mesh in laid_table]
    outer_table = [mesh.at(x=left - 1.7, y=wall - 0.9, z=FLOOR) for mesh in laid_table]
    return [*stools, *inner_table, *outer_table]
