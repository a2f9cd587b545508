"""An OpenGL context, the pools that own its objects, and a timer of its work."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol, TypeVar, cast

import moderngl

from shufflepuck.render.gl.shader import Shader

Size = tuple[int, int]  # in pixels

BYTES = "f1"  # a texture of display values, from 0 to 1
FLOATS = "f2"  # a texture of light or of distances, which have no such limits

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render Driver")
_BLUR_REACH = 0.9  # pixels of the coarser picture


class GraphicsError(RuntimeError):
    """There is no display, or no OpenGL 3.3."""


class Region(NamedTuple):
    """A part of a target, from 0 to 1 each way."""

    left: float
    bottom: float
    right: float
    top: float


EVERYTHING = Region(0, 0, 1, 1)


def offscreen_context() -> moderngl.Context:
    """On Linux, EGL needs no display, so it is tried before X11. The other systems have one way each."""
    backends: dict[str, dict[str, Any]] = {"The driver": {}}
    advice = "Update the graphics driver."
    if sys.platform not in ("win32", "darwin"):
        backends = {"EGL": {"backend": "egl"}, "X11": {}}
        advice = "On Debian or Ubuntu, install libgl1, libegl1 and libgl1-mesa-dri, or update the driver."
    causes = []
    for name, options in backends.items():
        try:
            return moderngl.create_context(require=330, standalone=True, **options)
        except Exception as error:  # glcontext raises plain Exception
            causes.append(f"{name} said: {error}")
    raise GraphicsError(f"OpenGL 3.3 is not available ({'; '.join(causes)}). {advice}")


class Gpu:
    """A context with its compiled shaders."""

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self.is_software = any(name in context.info["GL_RENDERER"] for name in _SOFTWARE_RENDERERS)
        self.spare_target = context.simple_framebuffer((1, 1))  # it lasts as long as the context
        self._shaders: dict[object, Shader] = {}
        self._covers: dict[Shader, moderngl.VertexArray] = {}

    def shader(self, vertex: str, fragment: str, **constants: int) -> Shader:
        key = vertex, fragment, *constants.items()
        if key not in self._shaders:
            self._shaders[key] = Shader(self.context, vertex, fragment, constants)
        return self._shaders[key]

    def cover(self, shader: Shader, region: Region = EVERYTHING, **values: Any) -> None:
        """Run a fragment shader over a region of the current target."""
        shader.set(region=region, **values)
        self.draw_strips(shader, vertices=4)

    def draw_strips(self, shader: Shader, vertices: int, strips: int = 1) -> None:
        """Of triangles, with a shader that works out each vertex from its number."""
        if shader not in self._covers:
            self._covers[shader] = self.context.vertex_array(shader.program, [])
        self._covers[shader].render(moderngl.TRIANGLE_STRIP, vertices=vertices, instances=strips)

    def copy(self, source: moderngl.Texture) -> None:
        """Draw a texture over the current target."""
        self.cover(self.shader("screen", "copy"), source=source)

    def blur(
        self, source: moderngl.Texture, target: moderngl.Framebuffer, threshold: float = 0, gain: float = 1
    ) -> None:
        """Only what is brighter than the threshold is kept."""
        target.use()
        width, height = min(source.size, target.size)
        spread = _BLUR_REACH / width, _BLUR_REACH / height
        shader = self.shader("screen", "blur")
        self.cover(shader, source=source, spread=spread, threshold=threshold, gain=gain)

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


class Pass(NamedTuple):
    """Some drawing that covers a whole target."""

    target: moderngl.Framebuffer
    draw: Callable[[], None]
    flags: int = moderngl.NOTHING  # what is enabled meanwhile; `BLEND` adds to what is there
    is_depth_only: bool = False

    def run(self) -> None:
        self.target.use()
        self.target.ctx.enable_only(self.flags)
        self.target.ctx.blend_func = moderngl.ONE, moderngl.ONE
        self.draw()


class GpuTimer:
    """Sums the time that the GPU itself spends on what is drawn within `timing`."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._running: list[moderngl.Query] = []
        self._spare: list[moderngl.Query] = []  # moderngl cannot release one

    @contextlib.contextmanager
    def timing(self) -> Iterator[None]:
        query = self._spare.pop() if self._spare else self._context.query(time=True)
        self._running.append(query)
        with query:
            yield

    def take(self) -> float:
        """The seconds since this was last called. It waits until the GPU has done that work."""
        nanoseconds = sum(query.elapsed for query in self._running)
        self._spare += self._running
        self._running = []
        return nanoseconds / 1e9


class Releasable(Protocol):
    def release(self) -> None: ...


Owned = TypeVar("Owned", bound=Releasable)


class Pool:
    """Makes GL objects, and releases them all together."""

    def __init__(self, gpu: Gpu) -> None:
        self.context = gpu.context
        self._spare_target = gpu.spare_target
        self._owned: list[Releasable] = []

    def own(self, thing: Owned) -> Owned:
        self._owned.append(thing)
        return thing

    def release(self) -> None:
        # moderngl binds the target in use again after it makes, clears or reads another, so that must live.
        if any(thing is self.context.fbo for thing in self._owned):
            self._spare_target.use()
        while self._owned:
            self._owned.pop().release()

    def texture(
        self, size: Size, components: int = 4, dtype: str = BYTES, data: bytes | None = None
    ) -> moderngl.Texture:
        texture = self.own(self.context.texture(size, components, data, dtype=dtype))
        texture.repeat_x = texture.repeat_y = False
        return texture

    def depth_texture(self, size: Size) -> moderngl.Texture:
        texture = self.own(self.context.depth_texture(size))
        texture.repeat_x = texture.repeat_y = False
        texture.compare_func = ""  # it is read as plain depths
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture

    def target(
        self, size: Size, dtype: str = BYTES, depths: moderngl.Texture | None = None
    ) -> moderngl.Framebuffer:
        return self.own(self.context.framebuffer(self.texture(size, dtype=dtype), depths))


@contextlib.contextmanager
def drawing_within(target: moderngl.Framebuffer, box: tuple[int, int, int, int]) -> Iterator[None]:
    """Meanwhile, draw on the target, but only in a box of left, bottom, width and height."""
    target.scissor = box
    target.use()
    yield
    target.scissor = None  # type: ignore[assignment]


def scaled(size: Size, factor: float) -> Size:
    width, height = size
    return max(1, round(width * factor)), max(1, round(height * factor))


def odd(size: Size) -> Size:
    """For a texture whose size varies. Mesa compiles a shader anew for a side that is a power of two."""
    width, height = size
    return width | 1, height | 1


def texture_of(target: moderngl.Framebuffer) -> moderngl.Texture:
    """What has been drawn on a target that a pool made."""
    return cast(moderngl.Texture, target.color_attachments[0])
