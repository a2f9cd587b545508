"""Shader programs, assembled from the files in shaders/."""

import functools
import re
from collections.abc import Mapping
from typing import Any

import moderngl
import numpy as np

from shufflepuck.files import shipped_folder
from shufflepuck.render.gl.materials import Pattern

Uniforms = dict[str, Any]

_INCLUDE = re.compile(r'#include "(.+)"')
_MATRIX_SHAPE = (4, 4)


class Shader:
    """A program whose uniforms and textures are set by name. Any that the driver has dropped are ignored."""

    def __init__(
        self, context: moderngl.Context, vertex: str, fragment: str, constants: Mapping[str, int]
    ) -> None:
        self.program = context.program(
            vertex_shader=_source(f"{vertex}.vert", constants),
            fragment_shader=_source(f"{fragment}.frag", constants),
        )
        self._uniforms: dict[str, Any] = {name: self.program[name] for name in self.program}
        self._texture_units: dict[str, int] = {}
        self._sent: dict[str, Any] = {}

    def set(self, **values: Any) -> None:
        """An array that has been given must not be changed afterwards, since it is sent only once."""
        for name, value in values.items():
            uniform = self._uniforms.get(name)
            if uniform is None:
                continue
            if isinstance(value, moderngl.Texture):
                self._bind(name, value)
            elif value is not self._sent.get(name):
                self._sent[name] = value
                _send(uniform, value)

    def _bind(self, name: str, texture: moderngl.Texture) -> None:
        if name not in self._texture_units:
            self._texture_units[name] = len(self._texture_units)
            self._uniforms[name].value = self._texture_units[name]
        texture.use(self._texture_units[name])


def _send(uniform: Any, value: Any) -> None:
    if isinstance(value, np.ndarray):
        if value.shape != _MATRIX_SHAPE:
            value = value[: uniform.array_length]  # a shader may take only the first few lamps
        uniform.write(value.astype("f4").tobytes())
    else:
        uniform.value = value


def _source(file: str, constants: Mapping[str, int]) -> str:
    """With the constants and the names of the patterns defined, and each included file pasted in."""
    defined = {pattern.name: pattern.value for pattern in Pattern} | dict(constants)
    defines = "".join(f"#define {name} {int(value)}\n" for name, value in defined.items())
    body = _INCLUDE.sub(lambda included: _read(included[1]), _read(file))
    return f"#version 330 core\n{defines}{body}"


@functools.cache
def _read(file: str) -> str:
    return (shipped_folder("shaders") / file).read_text(encoding="utf-8")
