"""A character's looks, as its `looks.toml` gives them. docs/characters.md describes that file."""

import functools
import tomllib
from dataclasses import dataclass
from importlib import resources
from typing import Any, NamedTuple

from shufflepuck.render.cast.poses import ROOT, Act, Channels
from shufflepuck.render.gl.materials import MeshMaterial, Pattern
from shufflepuck.render.gl.transforms import CENTIMETRE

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
    length: float  # m: they bow when the hand is nearer, and stretch when it is further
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
