"""Each character's meshes, which are modelled once and then kept in the system's cache folder."""

import contextlib
import functools
import hashlib
import io
import threading
import zipfile
from pathlib import Path

import numpy as np
import platformdirs

from shufflepuck.files import write_atomically
from shufflepuck.render.figures.looks import GUEST, Looks, looks_of
from shufflepuck.render.figures.modelling import Detail, modelled
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.room.seats import SEATS

Meshes = dict[str, list[Mesh]]  # by part

_RENDER = Path(__file__).parent.parent
_DAMAGE = (OSError, EOFError, KeyError, ValueError, NotImplementedError, RuntimeError, zipfile.BadZipFile)


@functools.cache
def meshes_of(looks: Looks, detail: Detail) -> Meshes:
    folder = platformdirs.user_cache_path("shufflepuck", appauthor=False) / "figures"
    return cached_at(folder / f"{looks.name}-{detail.name.lower()}.npz", looks, detail)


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
    stamp = hashlib.sha256(_code_digest() + looks.text.encode()).hexdigest()
    with contextlib.suppress(*_DAMAGE):
        return _unpacked(path.read_bytes(), stamp)
    content = _packed(modelled(looks, detail), stamp)
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content, patience=0)
    return _unpacked(content, stamp)


@functools.cache
def _code_digest() -> bytes:
    """Of every source file of `render`, so that none that shapes a mesh can be left out."""
    sources = b"".join(file.read_bytes() for file in sorted(_RENDER.rglob("*.py")))
    return hashlib.sha256(sources + np.__version__.encode()).digest()


def _packed(meshes: Meshes, stamp: str) -> bytes:
    listed = [(part, mesh) for part, own in meshes.items() for mesh in own]
    file = io.BytesIO()
    np.savez(
        file,
        stamp=stamp,
        parts=[part for part, _ in listed],
        counts=[(len(mesh.vertices), len(mesh.triangles)) for _, mesh in listed],
        vertices=np.concatenate([mesh.vertices for _, mesh in listed], dtype="f4"),
        triangles=np.concatenate([mesh.triangles for _, mesh in listed], dtype="i4"),
    )
    return file.getvalue()


def _unpacked(content: bytes, stamp: str) -> Meshes:
    arrays = np.lib.npyio.NpzFile(io.BytesIO(content))
    if arrays["stamp"] != stamp:
        raise ValueError("it was made from other looks, or by other code")
    vertex_ends, triangle_ends = arrays["counts"].cumsum(axis=0)[:-1].T
    vertices = np.split(arrays["vertices"], vertex_ends)
    triangles = np.split(arrays["triangles"], triangle_ends)
    meshes: Meshes = {}
    for part, mesh in zip(arrays["parts"].tolist(), map(Mesh, vertices, triangles), strict=True):
        meshes.setdefault(part, []).append(mesh)
    return meshes
