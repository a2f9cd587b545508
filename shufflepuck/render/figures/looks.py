"""A character's body, face and acts, as its `looks.toml` gives them. docs/characters.md describes that."""

import functools
import tomllib
from dataclasses import dataclass
from importlib import resources
from typing import Any, NamedTuple

import numpy as np

from shufflepuck.render.figures.poses import ROOT, Act, Channels
from shufflepuck.render.gl.materials import MeshMaterial, Pattern
from shufflepuck.render.gl.transforms import CENTIMETRE, Array
from shufflepuck.render.palette import srgb

GUEST = "guest"  # stands in for a user's bot or a second player

Entry = dict[str, Any]  # a table of the file, as it is written

_FILE = "looks.toml"
_FURRY = 0.75  # the roughness of a colour that names none


@dataclass(frozen=True, eq=False)
class Part:
    """It moves as one."""

    name: str
    parent: str
    pivot: tuple[float, float, float]  # m from its parent's
    entry: Entry
    twin: "Part | None" = None  # on the right, if this is its mirror image

    def rest_size(self, goals: int) -> float:
        """Before any act, once the character's gag has counted that many goals."""
        is_absent = self.entry.get("hidden", False) or goals < self.entry.get("from_goal", 0)
        return 0.0 if is_absent else 1.0


class Arms(NamedTuple):
    shoulder: tuple[float, float, float]  # m: the right one, on the body
    radii: tuple[float, ...]  # m, from the shoulder to the wrist
    length: float  # m: they bow when the hand is nearer, and never stretch
    material: MeshMaterial


@dataclass(frozen=True, eq=False)
class Looks:
    name: str
    text: str  # of its file
    materials: dict[str, MeshMaterial]
    parts: list[Part]  # each comes after its parent
    arms: Arms
    face: Entry
    sole: float  # m: the z of its feet
    rump: float  # m: the z of what it sits on
    gag_counts: str  # the goals that it has "won", "lost" or "played"
    channels: Channels
    acts: dict[str, Act]

    @functools.cached_property
    def pivots(self) -> Array:
        """A row for `ROOT`, and then one for each part."""
        return np.array([(0, 0, 0), *(part.pivot for part in self.parts)])


def looks_of(name: str) -> Looks:
    """A name that is no character's gets the guest's."""
    name = name.lower()
    return _read(name if name in _characters() else GUEST)


@functools.cache
def _characters() -> set[str]:
    folders = resources.files("shufflepuck.characters").iterdir()
    return {folder.name for folder in folders if (folder / _FILE).is_file()}


@functools.cache
def _read(name: str) -> Looks:
    file = resources.files("shufflepuck.characters") / name / _FILE
    text = file.read_text(encoding="utf-8")
    entry = tomllib.loads(text)
    materials = {key: _material(colour) for key, colour in entry["colours"].items()}
    parts = [part for key, table in entry["parts"].items() for part in _parts(key, table)]
    channels = Channels([part.name for part in parts])
    arms = entry["arms"]
    return Looks(
        name,
        text,
        materials,
        parts,
        Arms(
            _in_metres(arms["shoulder"]),
            tuple(CENTIMETRE * radius for radius in arms["radii"]),
            CENTIMETRE * arms["length"],
            materials[arms["colour"]],
        ),
        entry["face"],
        sole=CENTIMETRE * entry["sole"],
        rump=CENTIMETRE * entry["rump"],
        gag_counts=entry["gag_counts"],
        channels=channels,
        acts={key: channels.act(table) for key, table in entry["acts"].items()},
    )


def _material(colour: str | Entry) -> MeshMaterial:
    plain = MeshMaterial("", roughness=_FURRY, pattern=Pattern.FIGURE)
    return plain._replace(colour=colour) if isinstance(colour, str) else plain._replace(**colour)


def _parts(name: str, entry: Entry) -> list[Part]:
    parent = entry.get("on", ROOT)
    x, y, z = _in_metres(entry.get("at", (0, 0, 0)))
    if not entry.get("pair"):
        return [Part(name, parent, (x, y, z), entry)]
    right = Part(f"right_{name}", parent, (x, y, z), entry)
    return [right, Part(f"left_{name}", parent, (-x, y, z), entry, twin=right)]


def _in_metres(place: list[float]) -> tuple[float, float, float]:
    x, y, z = place
    return CENTIMETRE * x, CENTIMETRE * y, CENTIMETRE * z


# How far the features can reach.
_BESIDE_EYE = 1.7  # in its radii, like the next two
_OVER_EYE = 2.4
_UNDER_EYE = 3.0
_ROUND_MOUTH = 1.5  # in its half widths

_FACE_COLOURS = ("white", "iris", "lid", "brow", "line")


def face_areas(looks: Looks) -> list[tuple[float, float, float]]:
    """The half width, the bottom and the top of each rectangle that features can be painted in."""
    eye_x, eye_z, eye_width, eye_height = _face_lengths(looks, "eyes")
    mouth_z, mouth_width = _face_lengths(looks, "mouth")
    mouth_reach = _ROUND_MOUTH * mouth_width
    return [
        (eye_x + _BESIDE_EYE * eye_width, eye_z - _UNDER_EYE * eye_height, eye_z + _OVER_EYE * eye_height),
        (mouth_reach, mouth_z - mouth_reach, mouth_z + mouth_reach),
    ]


def face_uniforms(looks: Looks, expression: Array) -> dict[str, Any]:
    return {**_features(looks), "expression": expression.reshape(-1, 4)}


@functools.cache
def _features(looks: Looks) -> dict[str, Any]:
    face = looks.face
    half_widths, bottoms, tops = zip(*face_areas(looks), strict=True)
    return {
        "face_area": (-max(half_widths), min(bottoms), 2 * max(half_widths), max(tops) - min(bottoms)),
        "eyes": _face_lengths(looks, "eyes"),
        "mouth": _face_lengths(looks, "mouth"),
        "iris_size": face["iris_size"],
        "brow_thickness": CENTIMETRE * face["brow_thickness"],
        "face_colours": np.array([srgb(face[name]) for name in _FACE_COLOURS]),
    }


def _face_lengths(looks: Looks, key: str) -> tuple[float, ...]:
    return tuple(CENTIMETRE * length for length in looks.face[key])
