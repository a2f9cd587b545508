import gc
import os
import shutil
import subprocess

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from shufflepuck import load_table
from shufflepuck.cli import main
from shufflepuck.net.network import Network

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would search every imported module


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real settings, tables or replays."""
    monkeypatch.setenv("SHUFFLEPUCK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_sockets(monkeypatch):
    """Only a process inside a namespace may use the real network: see tests/net/namespace.py."""
    for method in ("host", "join", "announce", "browse"):
        monkeypatch.setattr(Network, method, lambda *_, **__: pytest.fail("this would open a socket"))


@pytest.fixture
def table_file(tmp_path):
    def write(content, name="table.toml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture
def classic():
    return load_table("classic")


@pytest.fixture
def cli():
    def run(*arguments, code=0):
        result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.stderr if code == 2 else result.stdout

    return run


@pytest.fixture(scope="session")
def gpu():
    from shufflepuck.render.gl.gpu import Gpu, GraphicsError, offscreen_context

    try:
        return Gpu(offscreen_context())
    except GraphicsError as error:
        pytest.skip(str(error))


@pytest.fixture(autouse=True)
def no_graphics_errors(request):
    """OpenGL keeps an error until it is read, so each test that draws answers for its own."""
    gpu = request.getfixturevalue("gpu") if "gpu" in request.fixturenames else None
    yield
    if gpu:
        assert gpu.context.error == "GL_NO_ERROR"


@pytest.fixture
def display():
    """The name of a fresh virtual display."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool: sudo apt-get install xvfb xdotool libgl1 libgl1-mesa-dri")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def game(gpu, monkeypatch):
    from shufflepuck.app.game import Game
    from tests.app.pretend_network import PretendNetwork

    # The editor's balance takes a second for each change. Its own test, and the real window's, wait for it.
    monkeypatch.setattr("shufflepuck.editor.analysis.measure", lambda *_: None)
    game = Game(gpu, {"quality": "low", "offers_lesson": False})
    PretendNetwork(game)
    yield game
    game.close()
