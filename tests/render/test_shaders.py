"""Mesa forgives much that other drivers refuse, so every shader also goes to Khronos's own validator."""

import itertools
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from shufflepuck.bots.roster import ROSTER
from tests.maps import SHIPPED

# The real command, which also writes down each program that it compiles.
RECORDER = """
import json, sys, moderngl
from shufflepuck import load_table
from shufflepuck.app.display import Display, Showing
from shufflepuck.cli import main
from shufflepuck.match.hosted import HostedMatch
from shufflepuck.render.gl.gpu import Gpu, Pool, offscreen_context

compile_program = moderngl.Context.program
programs = set()

def record(context, vertex_shader, fragment_shader, **options):
    programs.add((vertex_shader, fragment_shader))
    return compile_program(context, vertex_shader, fragment_shader, **options)

moderngl.Context.program = record
for arguments in json.loads(sys.argv[1]):
    main(arguments, standalone_mode=False)

# Only a window moves from the room to the table.
gpu = Gpu(offscreen_context())
display, target, table = Display(gpu), Pool(gpu).target((64, 36)), load_table("classic")
for in_room in (True, False):
    showing = Showing(table, "pip", HostedMatch(table).frame(), 0.0, in_room=in_room)
    display.draw(target, target.size, showing, "player", "low", False)
print(json.dumps(sorted(programs)), file=sys.stderr)
"""

needs_validator = pytest.mark.skipif(
    not shutil.which("glslangValidator"), reason="needs glslangValidator: sudo apt-get install glslang-tools"
)


def compiled_programs(folder):
    """For every table and every opponent, at both qualities."""
    render = ["render", "--out", str(folder / "picture.png"), "--size", "64x36"]
    commands = [
        [*render, "--table", table, "--opponent", opponent, "--quality", quality]
        for table, opponent in zip(SHIPPED, itertools.cycle(ROSTER))
        for quality in ("low", "high")
    ]
    result = subprocess.run([sys.executable, "-c", RECORDER, json.dumps(commands)], capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
    return json.loads(result.stderr.splitlines()[-1])


def complaints(vertex, fragment, folder):
    (folder / "shader.vert").write_text(vertex, encoding="utf-8")
    (folder / "shader.frag").write_text(fragment, encoding="utf-8")
    command = ["glslangValidator", "-l", "shader.vert", "shader.frag"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return result.stdout if result.returncode else None


@needs_validator
def test_every_variant_that_the_game_compiles_is_valid_glsl(gpu, tmp_path):
    programs = compiled_programs(tmp_path)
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
