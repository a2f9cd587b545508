"""Each character's meshes, which are modelled once and then kept in the system's cache folder."""

import contextlib
import functools
import hashlib
import pickle
import threading
import zlib
from pathlib import Path
from typing import cast

import numpy as np
import platformdirs

from shufflepuck.files import write_atomically
from shufflepuck.render.figures.looks import GUEST, Looks, looks_of
from shufflepuck.render.figures.modelling import Detail, modelled
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.room.seats import SEATS

Meshes = dict[str, list[Mesh]]  # by part

_RENDER = Path(__file__).parent.parent


@functools.cache
def meshes_of(looks: Looks, detail: Detail) -> Meshes:
    folder = platformdirs.user_cache_path("shufflepuck", appauthor=False) / "figures"
    return cached_at(folder / f"{looks.name}-{detail.name.lower()}.meshes", looks, detail)


@functools.cache
def preload_meshes() -> None:
    """Get everybody's meshes ready on another thread, so that no frame need wait for them."""

    def prepare() -> None:
        for detail in (Detail.ROUGH, Detail.COARSE, Detail.FINE):
            for name in (*SEATS, GUEST):
                meshes_of(looks_of(name), detail)

    threading.Thread(target=prepare).start()


def cached_at(path: Path, looks: Looks, detail: Detail) -> Meshes:
    """A file that is missing, damaged or out of date is made again, if it can be."""
    stamp = hashlib.sha256(_code_digest() + looks.text.encode()).digest()
    with contextlib.suppress(OSError, zlib.error):
        content = zlib.decompress(path.read_bytes())
        if content.startswith(stamp):
            return cast(Meshes, pickle.loads(content[len(stamp) :]))
    meshes = {
        part: [Mesh(mesh.vertices.astype("f4"), mesh.triangles.astype("i4")) for mesh in own]
        for part, own in modelled(looks, detail).items()
    }
    content = zlib.compress(stamp + pickle.dumps(meshes), zlib.Z_NO_COMPRESSION)  # only for its checksum
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content, patience=0)
    return meshes


@functools.cache
def _code_digest() -> bytes:
    """Of every source file of `render`, so that none that shapes a mesh can be left out."""
    sources = b"".join(file.read_bytes() for file in sorted(_RENDER.rglob("*.py")))
    return hashlib.sha256(sources + np.__version__.encode()).digest()
