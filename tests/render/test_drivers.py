"""What other drivers do, as far as Mesa can be made to do it."""

import os
import subprocess
import sys

import moderngl
import numpy as np
import pytest

from shufflepuck.render.gl.gpu import GraphicsError, offscreen_context
from tests.render.in_a_window import SIZE, pictures


@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_with_no_opengl_the_message_gives_this_systems_own_cause(platform, monkeypatch):
    def refuse(backend=None, **options):
        raise Exception("libEGL is missing" if backend == "egl" else "the driver is too old")

    with monkeypatch.context() as patch, pytest.raises(GraphicsError) as refusal:
        patch.setattr(moderngl, "create_context", refuse)
        patch.setattr(sys, "platform", platform)
        offscreen_context()
    message = str(refusal.value)
    assert "the driver is too old" in message
    assert ("libEGL" in message) == ("Debian" in message) == (platform == "linux")


@pytest.mark.slow
def test_a_window_on_a_strict_opengl_3_3_gets_the_usual_picture_by_either_copy(gpu, pool, display, tmp_path):
    strict = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_EXTENSION_OVERRIDE": "-GL_ARB_ES2_compatibility"}
    environment = os.environ | strict | {"DISPLAY": display, "XDG_SESSION_TYPE": "x11"}
    command = [sys.executable, "-m", "tests.render.in_a_window", tmp_path / "seen.npz"]
    subprocess.run(command, env=environment, check=True)
    usual = np.array(list(pictures(gpu, pool.target(SIZE), pool)))
    assert usual.std() > 20
    with np.load(tmp_path / "seen.npz") as seen:
        for path in ("hardware", "software"):
            assert abs(seen[path] - usual).max() <= 1, path
