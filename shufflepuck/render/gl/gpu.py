"""GL objects, and who releases them."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from typing import Any, Protocol, TypeVar

import moderngl
import numpy as np

from shufflepuck.files import shipped_folder
from shufflepuck.render.gl.meshes import Mesh, Pattern

Size = tuple[int, int]
Region = tuple[float, float, float, float]  # left, bottom, right and top, from 0 to 1
EVERYTHING: Region = (0, 0, 1, 1)

_VERTEX = [("in_position", 3), ("in_normal", 3), ("in_colour", 3), ("in_finish", 4)]


class GraphicsError(RuntimeError):
    """There is no display, or no OpenGL 3.3."""


class Releasable(Protocol):
    def release(self) -> None: ...


Owned = TypeVar("Owned", bound=Releasable)


def offscreen_context() -> moderngl.Context:
    causes = []
    for backend in ({"backend": "egl"}, {}):
        try:
            return moderngl.create_context(require=330, standalone=True, **backend)  # type: ignore[arg-type]
        except Exception as error:  # glcontext raises plain Exception
            causes.append(str(error))
    raise GraphicsError(
        f"OpenGL 3.3 is not available ({causes[0]}). On Debian or Ubuntu, install libgl1, libegl1 and "
        "libgl1-mesa-dri; elsewhere, update the graphics driver."
    )


class Shader:
    """A program whose uniforms and textures are set by name. Any that the driver has dropped are ignored."""

    def __init__(self, program: moderngl.Program) -> None:
        self.program = program
        self._uniforms: dict[str, Any] = {name: program[name] for name in program}
        self._units: dict[str, int] = {}

    def set(self, **values: Any) -> None:
        for name, value in values.items():
            if (uniform := self._uniforms.get(name)) is None:
                continue
            if isinstance(value, moderngl.Texture):
                uniform.value = unit = self._units.setdefault(name, len(self._units))
                value.use(unit)
            elif isinstance(value, np.ndarray):
                uniform.write(
                    value[: uniform.array_length if value.shape != (4, 4) else None].astype("f4").tobytes()
                )
            else:
                uniform.value = value


class Gpu:
    """A context with its compiled shaders."""

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self._shaders: dict[object, Shader] = {}
        self._covers: dict[Shader, moderngl.VertexArray] = {}

    def shader(self, vertex: str, fragment: str, **constants: int) -> Shader:
        key = vertex, fragment, *constants.items()
        if key not in self._shaders:
            constants = {pattern.name: pattern.value for pattern in Pattern} | constants
            sources = _source(f"{vertex}.vert", constants), _source(f"{fragment}.frag", constants)
            self._shaders[key] = Shader(self.context.program(*sources))
        return self._shaders[key]

    def cover(self, shader: Shader, region: Region = EVERYTHING, **values: Any) -> None:
        """Run a fragment shader over a region of the current target."""
        if shader not in self._covers:
            self._covers[shader] = self.context.vertex_array(shader.program, [])
        shader.set(region=region, **values)
        self._covers[shader].render(moderngl.TRIANGLE_STRIP, vertices=4)

    def blend(self) -> None:
        """From now on, draw with premultiplied alpha and no depth test."""
        self.context.enable_only(moderngl.BLEND)
        self.context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA

    @contextlib.contextmanager
    def keeping(self, extreme: int) -> Iterator[None]:
        """Meanwhile, each pixel keeps the `moderngl.MIN` or `moderngl.MAX` of all that is drawn on it."""
        self.context.enable_only(moderngl.BLEND)
        self.context.blend_equation = extreme, extreme
        yield
        self.context.blend_equation = moderngl.FUNC_ADD, moderngl.FUNC_ADD
        self.context.enable_only(moderngl.NOTHING)

    def blur(
        self, source: moderngl.Texture, target: moderngl.Framebuffer, threshold: float = 0, gain: float = 1
    ) -> None:
        target.use()
        width, height = min(source.size, target.size)
        spread = 0.9 / width, 0.9 / height
        self.cover(
            self.shader("screen", "blur"), source=source, spread=spread, threshold=threshold, gain=gain
        )


def _source(name: str, constants: Mapping[str, int]) -> str:
    def read(file: str) -> str:
        return (shipped_folder("shaders") / file).read_text(encoding="utf-8")

    defines = "".join(f"#define {constant} {int(value)}\n" for constant, value in constants.items())
    return (
        "#version 330 core\n" + defines + re.sub(r'#include "(.+)"', lambda found: read(found[1]), read(name))
    )


class Pool:
    """Makes GL objects, and releases them all together."""

    def __init__(self, gpu: Gpu) -> None:
        self.context = gpu.context
        self._owned: list[Releasable] = []

    def own(self, thing: Owned) -> Owned:
        self._owned.append(thing)
        return thing

    def release(self) -> None:
        while self._owned:
            self._owned.pop().release()

    def texture(
        self, size: Size, components: int = 4, dtype: str = "f1", data: bytes | None = None
    ) -> moderngl.Texture:
        texture = self.own(self.context.texture(size, components, data, dtype=dtype))
        texture.repeat_x = texture.repeat_y = False
        return texture

    def depth_texture(self, size: Size) -> moderngl.Texture:
        texture = self.own(self.context.depth_texture(size))
        texture.repeat_x = texture.repeat_y = False
        texture.compare_func, texture.filter = "", (moderngl.NEAREST, moderngl.NEAREST)
        return texture

    def target(
        self, size: Size, dtype: str = "f1", depths: moderngl.Texture | None = None
    ) -> moderngl.Framebuffer:
        return self.own(self.context.framebuffer(self.texture(size, dtype=dtype), depths))

    def model(self, mesh: Mesh) -> "Model":
        return Model(self, mesh)


def scaled(size: Size, factor: float) -> Size:
    return max(1, round(size[0] * factor)), max(1, round(size[1] * factor))


def picture_of(target: moderngl.Framebuffer) -> moderngl.Texture:
    texture: Any = target.color_attachments[0]
    return texture  # type: ignore[no-any-return]


class Model:
    """A mesh on the GPU."""

    def __init__(self, pool: Pool, mesh: Mesh) -> None:
        self._pool = pool
        self._vertices = pool.own(pool.context.buffer(mesh.vertices.astype("f4").tobytes()))
        self._triangles = pool.own(pool.context.buffer(mesh.triangles.astype("i4").tobytes()))
        self._arrays: dict[Shader, moderngl.VertexArray] = {}
        self.has_face = Pattern.FACE in mesh.vertices[:, -1]
        low, high = mesh.vertices[:, :3].min(axis=0), mesh.vertices[:, :3].max(axis=0)
        self.corners = np.array(
            [(x, y, z, 1) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
        )

    def draw(self, shader: Shader) -> None:
        if shader not in self._arrays:
            used = set(shader.program)
            layout = " ".join(f"{count}f" if name in used else f"{count}x4" for name, count in _VERTEX)
            content = [(self._vertices, layout, *(name for name, _ in _VERTEX if name in used))]
            self._arrays[shader] = self._pool.own(
                self._pool.context.vertex_array(shader.program, content, self._triangles)
            )
        self._arrays[shader].render()
