"""Mesa forgives much that other drivers refuse, so every shader also goes to Khronos's own validator."""

import itertools
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from shufflepuck import load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render.cameras import CAMERAS, SIDE
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas
from shufflepuck.render.gl.gpu import Gpu, Pool
from shufflepuck.render.portrait import draw_portrait
from shufflepuck.render.shader_warmup import warm_up_shaders
from tests.maps import SHIPPED
from tests.render.drawing import FRAME

needs_validator = pytest.mark.skipif(
    not shutil.which("glslangValidator"), reason="needs glslangValidator: sudo apt-get install glslang-tools"
)


@pytest.fixture(scope="module")
def warmed_up(gpu):
    """A GPU after the game's start, and the sources of each program that it goes on to compile."""
    programs = []
    compile_program = gpu.context.program

    def record(vertex_shader, fragment_shader):
        programs.append((vertex_shader, fragment_shader))
        return compile_program(vertex_shader=vertex_shader, fragment_shader=fragment_shader)

    fresh = Gpu(gpu.context)
    fresh.is_software = False  # so that it prepares both qualities
    pool = Pool(fresh)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gpu.context, "program", record)
        Canvas(fresh, pool)
        warm_up_shaders(fresh, pool.target((330, 190)))
        yield fresh, programs
    pool.release()


@pytest.mark.slow
def test_no_table_opponent_camera_or_quality_needs_a_shader_that_was_not_warmed_up(warmed_up, pool):
    gpu, programs = warmed_up
    before = len(programs)
    display, target = pool.own(Display(gpu)), pool.target((64, 36))
    choices = map(itertools.cycle, (ROSTER, [*CAMERAS, SIDE], ["low", "high", "high"]))
    for table, opponent, camera, quality in zip(SHIPPED, *choices, strict=False):
        request = SceneRequest(load_table(table), opponent, FRAME, 0.016)
        display.draw(target, target.size, request, camera, quality, is_calm=False)
    draw_portrait(gpu, "pip", target)
    assert len(programs) == before > 0


def complaints(vertex, fragment, folder):
    (folder / "shader.vert").write_text(vertex, encoding="utf-8")
    (folder / "shader.frag").write_text(fragment, encoding="utf-8")
    command = ["glslangValidator", "-l", "shader.vert", "shader.frag"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return result.stdout if result.returncode else None


@pytest.mark.slow
@needs_validator
def test_every_variant_that_the_game_compiles_is_valid_glsl(warmed_up, tmp_path):
    _, programs = warmed_up
    for vertex, fragment in programs:
        assert complaints(vertex, fragment, tmp_path) is None

    everything = "".join(itertools.chain(*programs))
    for file in Path("shaders").rglob("*.*"):
        parts = re.split(r"#include .*", file.read_text(encoding="utf-8"))
        assert all(part in everything for part in parts), f"{file} was never compiled: draw what uses it"


@needs_validator
def test_the_validator_refuses_a_later_versions_syntax(tmp_path):
    vertex = "#version 330 core\nvoid main() { gl_Position = vec4(0); }"
    fragment = "#version 330 core\nlayout(binding = 0) uniform sampler2D picture;\nvoid main() {}"
    assert "binding" in complaints(vertex, fragment, tmp_path)


def runs_on_after_a_discard(source):
    """Whether there is a `discard` anywhere but in the very last statement of `main`."""
    code = re.sub(r"//.*|#endif", "", source)
    before, discard, after = code.partition("discard")
    is_in_main = re.findall(r"^\w+ (\w+)\(", before, re.MULTILINE)[-1:] == ["main"]
    return bool(discard) and not (is_in_main and after.split() == [";", "}"])


def test_nothing_follows_a_discard():
    """After one, `fwidth`, `dFdx` and a texture's own choice of level are undefined in the pixels beside."""
    sources = {file.name: file.read_text(encoding="utf-8") for file in Path("shaders").iterdir()}
    assert any("discard;" in source for source in sources.values())
    assert [name for name, source in sources.items() if runs_on_after_a_discard(source)] == []

    assert runs_on_after_a_discard("void main() { if (x) discard; y = fwidth(z); }")
    assert runs_on_after_a_discard("void main() { for (;;) { y = texture(a, b); if (x) discard; } }")
    assert runs_on_after_a_discard("void included() { if (x) discard; }")
