"""What other drivers do, as far as Mesa can be made to do it."""

import os
import subprocess
import sys

import moderngl
import numpy as np
import pytest
from PIL import Image

from shufflepuck.render.gl.gpu import GraphicsError, offscreen_context


@pytest.mark.slow
def test_a_strict_opengl_3_3_draws_the_same_picture(gpu, tmp_path):
    render = ["render", "--size", "160x90", "--quality", "low", "--out"]
    strict = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_EXTENSION_OVERRIDE": "-GL_ARB_ES2_compatibility"}
    for name, overrides in (("usual.png", {}), ("strict.png", strict)):
        command = [sys.executable, "-m", "shufflepuck", *render, tmp_path / name]
        subprocess.run(command, env=os.environ | overrides, check=True)
    usual, seen = (np.asarray(Image.open(tmp_path / name), int) for name in ("usual.png", "strict.png"))
    assert usual.std() > 20 and abs(seen - usual).max() <= 1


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
def test_a_window_gets_the_same_picture_by_a_gpus_copy_and_by_softwares(display, tmp_path):
    command = [sys.executable, "-m", "tests.render.in_a_window", tmp_path / "seen.npz"]
    subprocess.run(command, env=os.environ | {"DISPLAY": display, "XDG_SESSION_TYPE": "x11"}, check=True)
    with np.load(tmp_path / "seen.npz") as seen:
        assert seen["offscreen"].std() > 20
        for path in ("hardware", "software"):
            assert abs(seen[path] - seen["offscreen"]).max() <= 1, path
