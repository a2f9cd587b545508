"""From the shapes that a character's looks list to the meshes of its parts."""

import enum
import functools
import math
from collections.abc import Iterator

import numpy as np

from shufflepuck.render.figures.looks import Entry, Looks, Part, face_areas
from shufflepuck.render.gl import shapes
from shufflepuck.render.gl.materials import MeshMaterial, Pattern
from shufflepuck.render.gl.meshes import COLOUR, NORMAL, PATTERN, POSITION, Mesh, merge, paint_of
from shufflepuck.render.gl.metaballs import Blob, Capsules, Ellipsoid, RoundedBox, blended, skin_over
from shufflepuck.render.gl.transforms import CENTIMETRE, Array, rotation

ARM = "arm"

_USUAL_CELL = 1.5  # cm, across each square of a skin
_USUAL_BLEND = 4.0  # cm
_COLOUR_BLEND = 0.25  # cells, over which one blob's colour gives way to another's
_MARK_EDGE = 1.1  # cells, over which a mark fades
_CREASE_REACH = 0.05  # m: a skin is darker where more of it lies this near
_CREASE_SHADE = 0.45  # the share of its colour that remains in the deepest crease
_FACING_FORWARD = 0.15  # the y of a normal, below which a face is painted there
_SIDES_PER_ROOT_CM = 6.8  # of a round thing, for the root of its radius
_ARM_STEPS = 10
_ARM_SIDES = 12
_CUE_SIDES = 8


class Detail(enum.Enum):
    """Each value is the size of its facets."""

    FINE = 1.35
    ROUGH = 2.0  # for the patrons
    COARSE = 3.2  # for reflections


def modelled(looks: Looks, detail: Detail) -> dict[str, list[Mesh]]:
    """The meshes of each part, and of `ARM`."""
    meshes = {ARM: [_arm(looks)]}
    for part in looks.parts:
        if part.twin:
            meshes[part.name] = [mesh.scaled(x=-1) for mesh in meshes[part.twin.name]]
        else:
            meshes[part.name] = _part(looks, part, detail)
    return meshes


def _part(looks: Looks, part: Part, detail: Detail) -> list[Mesh]:
    """What a face is painted on is a mesh of its own, so that only those pixels pay for it."""
    pieces = [_trim(looks.materials[shape["colour"]], shape, detail) for shape in part.entry.get("trim", [])]
    if "flesh" in part.entry:
        pieces.append(_flesh(looks, part, detail))
    if part.name == "body":
        arms = looks.arms
        shoulder = shapes.ball(arms.material, radius=arms.radii[0], sides=_ARM_SIDES)
        pieces.append(shoulder.at(*arms.shoulder).paired())
    whole = merge(pieces)
    return _face_apart(looks, whole) if part.name == "head" else [whole]


def _arm(looks: Looks) -> Mesh:
    """It runs from z = 0 to 1."""
    radii = looks.arms.radii
    heights = np.linspace(0, 1, _ARM_STEPS + 1)
    widths = np.interp(heights, np.linspace(0, 1, len(radii)), radii)
    return shapes.lathe(looks.arms.material, np.column_stack([widths, heights]).tolist(), sides=_ARM_SIDES)


@functools.cache
def cue_mesh() -> Mesh:
    """A grip, and three tubes that slide out of it. It runs from z = 0 to 1."""
    grip = MeshMaterial("#d9641c", roughness=0.4, pattern=Pattern.FIGURE)
    steel = MeshMaterial("#a3abbd", roughness=0.3, pattern=Pattern.FIGURE)
    tubes = [(grip, 0.021, 0.28), (steel, 0.016, 0.54), (steel, 0.0125, 0.78), (steel, 0.009, 1.0)]
    meshes = []
    start = 0.0
    for material, radius, end in tubes:
        profile = [(radius, start), (radius, end), (radius, end), (0, end)]
        meshes.append(shapes.lathe(material, profile, sides=_CUE_SIDES))
        start = end
    return merge(meshes)


def _flesh(looks: Looks, part: Part, detail: Detail) -> Mesh:
    entry = part.entry
    cell = CENTIMETRE * entry.get("cell", _USUAL_CELL) * detail.value
    blend = CENTIMETRE * entry.get("blend", _USUAL_BLEND)
    blobs, paints = zip(*_painted_blobs(looks, entry["flesh"]), strict=True)
    skin = skin_over(blobs, blend, cell)

    distances = np.column_stack([blob.distances(skin.positions) for blob in blobs])
    shares = np.exp((distances.min(axis=1, keepdims=True) - distances) / (_COLOUR_BLEND * cell))
    paint = shares @ np.array(paints) / shares.sum(axis=1, keepdims=True)
    for mark, mark_paint in _painted_blobs(looks, entry.get("marks", [])):
        cover = np.clip(0.5 - mark.distances(skin.positions) / (_MARK_EDGE * cell), 0, 1)
        paint += cover[:, None] * (mark_paint - paint)

    vertices = np.hstack([skin.positions, skin.normals, paint])
    clearance = blended(blobs, blend, skin.positions + _CREASE_REACH * skin.normals) / _CREASE_REACH
    vertices[:, COLOUR] *= np.interp(clearance, (0, 1), (_CREASE_SHADE, 1))[:, None]
    vertices[:, PATTERN] = Pattern.FACE if part.name == "head" else Pattern.FIGURE
    return Mesh(vertices, skin.triangles)


def _painted_blobs(looks: Looks, entries: list[Entry]) -> Iterator[tuple[Blob, Array]]:
    for shape in entries:
        paint = np.array(paint_of(looks.materials[shape["colour"]]))
        yield _blob(shape, side=1), paint
        if shape.get("pair"):
            yield _blob(shape, side=-1), paint


def _blob(shape: Entry, side: int) -> Blob:
    if "limb" in shape:
        return Capsules((CENTIMETRE * _rounded(shape["limb"], rounds=1) * (side, 1, 1, 1)).astype("f4"))
    mirror = np.array([side, 1, 1], "f4")
    axes = _turning(shape)[:3, :3].astype("f4") * mirror
    size = CENTIMETRE * _size(shape).astype("f4")
    if "ball" in shape:
        return Ellipsoid(CENTIMETRE * mirror * np.array(shape["ball"], "f4"), size, axes)
    return RoundedBox(
        CENTIMETRE * mirror * np.array(shape["box"], "f4"), size, axes, CENTIMETRE * shape["round"]
    )


def _trim(material: MeshMaterial, shape: Entry, detail: Detail) -> Mesh:
    if shape.get("has_face"):
        material = material._replace(pattern=Pattern.FACE)
    mesh, place = _crisp_shape(material, shape, detail)
    mesh = mesh.transformed(_turning(shape)).at(*place).scaled(CENTIMETRE, CENTIMETRE, CENTIMETRE)
    return mesh.paired() if shape.get("pair") else mesh


def _crisp_shape(material: MeshMaterial, shape: Entry, detail: Detail) -> tuple[Mesh, list[float]]:
    """In centimetres, with the place that it goes to."""
    match shape:
        case {"ball": place}:
            size = _size(shape)
            return shapes.ball(material, radius=1, sides=_sides(size.max(), detail)).scaled(*size), place
        case {"box": place, "round": bevel}:
            steps = min(3, math.ceil(bevel / detail.value**2))
            return shapes.box(material, size=(2 * _size(shape)).tolist(), bevel=bevel, steps=steps), place
        case {"ring": place, "size": [radius, thickness]}:
            sides = _sides(2 * radius, detail)
            return shapes.ring(material, radius=radius, thickness=thickness, sides=sides), place
        case {"lathe": place, "profile": profile}:
            widest = max(radius for radius, _ in profile)
            return shapes.lathe(material, profile, sides=_sides(widest, detail)), place
        case {"limb": path}:
            path = _rounded(path, rounds=2 if detail is Detail.FINE else 1)
            return shapes.limb(material, path, sides=_sides(path[:, 3].max(), detail)), [0, 0, 0]
        case {"line": path}:
            path = np.array(path, float)
            strokes = [
                shapes.limb(material, path[start : start + 2], sides=4) for start in range(len(path) - 1)
            ]
            return merge(strokes), [0, 0, 0]
    raise ValueError(f"not a shape: {shape}")


def _size(shape: Entry) -> Array:
    return np.broadcast_to(shape["size"], 3).astype(float)


def _turning(shape: Entry) -> Array:
    pitch, roll, yaw = map(math.radians, shape.get("turn", (0, 0, 0)))
    return np.asarray(rotation("x", pitch) @ rotation("y", roll) @ rotation("z", yaw))


def _sides(radius: float, detail: Detail) -> int:
    """Enough for a circle of that many centimetres to look round."""
    quarter = _SIDES_PER_ROOT_CM * math.sqrt(radius / detail.value) / 4
    return 4 * max(1 if detail is Detail.COARSE else 2, round(quarter))


def _rounded(points: list[list[float]], rounds: int) -> Array:
    """A path with its corners cut off, again and again."""
    path = np.array(points, float)
    for _ in range(rounds):
        steps = np.diff(path, axis=0)
        quarters = np.stack([path[:-1] + steps / 4, path[1:] - steps / 4], axis=1).reshape(-1, path.shape[1])
        path = np.vstack([path[0], quarters[1:-1], path[-1]])
    return path


def _face_apart(looks: Looks, head: Mesh) -> list[Mesh]:
    corners = head.vertices[head.triangles]
    lowest = corners[..., POSITION].min(axis=1)
    highest = corners[..., POSITION].max(axis=1)
    is_in_face = np.zeros(len(corners), bool)
    for half_width, bottom, top in face_areas(looks):
        is_across = (lowest[:, 0] < half_width) & (highest[:, 0] > -half_width)
        is_in_face |= is_across & (lowest[:, 2] < top) & (highest[:, 2] > bottom)
    is_in_face &= corners[:, 0, PATTERN] == Pattern.FACE
    is_in_face &= corners[..., NORMAL][..., 1].mean(axis=1) < _FACING_FORWARD
    return [head.only(is_in_face, Pattern.FACE), head.only(~is_in_face, Pattern.FIGURE)]
