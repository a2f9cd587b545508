"""The meshes of all that stands still on a table, and of the cabinet under it."""

from collections.abc import Iterator

from shufflepuck.render import palette
from shufflepuck.render.gl.materials import RUBBER, MeshMaterial, Pattern
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import arc, box, lathe, panel, sharp_boxes
from shufflepuck.render.room.obstacles import rail_material, still_obstacles
from shufflepuck.render.room.stage import FLOOR, Stage
from shufflepuck.table.geometry.layout import END_SIGNS, Mouth
from shufflepuck.table.geometry.pieces import Role

_LINTEL = 0.3  # its thickness over a goal, as a share of the rails' height
_CORNER_RADIUS = 0.9  # of the cabinet, as a share of the border; table.glsl trims the rails to it
_CABINET_SIDES = 40


def table_meshes(stage: Stage) -> list[Mesh]:
    return [_surface(stage), _rails(stage), *_cabinet(stage), *still_obstacles(stage), *_goal_lights(stage)]


def _surface(stage: Stage) -> Mesh:
    """It runs on into the goals."""
    material = MeshMaterial(stage.table.colours.surface, roughness=0.62, pattern=Pattern.SURFACE)
    return panel(material, width=2 * stage.half_width, depth=2 * stage.far_edge - stage.border / 2)


def _mouths(stage: Stage) -> Iterator[tuple[Mouth, int, str]]:
    """Each goal, with the sign of its y and the colour of the side that guards it."""
    for mouths, end, colour in zip(stage.layout.goals, END_SIGNS, (palette.NEAR, palette.FAR), strict=True):
        for mouth in mouths:
            yield mouth, end, colour


def _rails(stage: Stage) -> Mesh:
    """The walls, and a lintel over each goal. The shader makes them look like one."""
    height = stage.rail_height
    centres = []
    sizes = []
    for wall in stage.layout.with_role(Role.WALL):
        half_width, half_depth = stage.scaled(wall.outline.half_size)
        centres.append((*stage.scaled(wall.outline.position), height / 2))
        sizes.append((2 * half_width, 2 * half_depth, height))
    for mouth, end, _ in _mouths(stage):
        y = end * (stage.half_length + stage.border / 2)
        centres.append((mouth.centre * stage.scale, y, (1 - _LINTEL / 2) * height))
        sizes.append((mouth.width * stage.scale, stage.border, _LINTEL * height))
    return sharp_boxes(rail_material(stage), centres=centres, sizes=sizes)


def _goal_lights(stage: Stage) -> list[Mesh]:
    behind_goal_line = stage.half_length + 0.011
    lights = []
    for mouth, end, colour in _mouths(stage):
        size = (mouth.width * stage.scale, 0.02, 0.012)
        light = box(MeshMaterial(colour, glow=3.5), size=size, bevel=0.005, steps=2)
        lights.append(light.at(mouth.centre * stage.scale, end * behind_goal_line, stage.rail_height))
    return lights


def _cabinet(stage: Stage) -> list[Mesh]:
    """Profiles are turned round the four corners, whose centres are at `spread`."""
    corner = _CORNER_RADIUS * stage.border
    spread_x = stage.side_edge - corner
    spread_y = stage.far_edge - corner
    top = stage.rail_height
    face = corner + 0.004

    moulding = [
        (corner - 0.02, -0.06),
        *arc((corner, -0.035), radius=0.025, degrees=(-90, 0)),
        *arc((corner, top - 0.0245), radius=0.025, degrees=(0, 90), steps=5),
        (corner - 0.004, top + 0.0005),
    ]
    skirt = [(corner - 0.01, -0.26), (face, -0.25), (face, -0.245), (face, -0.05)]
    strip_light = arc((face, -0.075), radius=0.005, degrees=(-90, 90))
    bands = [
        (MeshMaterial(stage.table.colours.frame, roughness=0.3, pattern=Pattern.WOOD), moulding),
        (MeshMaterial("#17151c", roughness=0.35), skirt),
        (MeshMaterial(palette.NEAR, glow=1.6), strip_light),
    ]
    sides = [
        lathe(material, profile, sides=_CABINET_SIDES, spread=(spread_x, spread_y))
        for material, profile in bands
    ]
    underside = panel(RUBBER, width=2 * spread_x + corner, depth=2 * spread_y + corner).at(z=-0.05)
    return [*sides, underside, *_legs(x=spread_x - 0.05, y=spread_y - 0.12)]


def _legs(x: float, y: float) -> list[Mesh]:
    radius = 0.07
    foot = [(0, 0), (radius, 0), (radius, 0.02), (0.04, 0.04)]
    shank = [(0.04, 0.05), (0.065, -FLOOR - 0.1)]
    leg = lathe(RUBBER._replace(roughness=0.35), [*foot, *shank])
    far_pair = leg.at(max(x, radius), max(y, radius), FLOOR).paired()
    return [far_pair, far_pair.scaled(y=-1)]
