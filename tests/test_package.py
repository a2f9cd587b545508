import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import shufflepuck


def test_the_public_names_are_these():
    """Each is a promise: it may be added to, but nothing may leave."""
    names = (
        "Body Bot BotError Command Event Impact Match Motion Table TableError Vector View World "
        "load_bot load_table table_world"
    )
    assert sorted(shufflepuck.__all__) == names.split()


@pytest.mark.slow
def test_importing_and_the_windowless_commands_load_no_graphics_or_sound(tmp_path):
    program = (
        "import sys, shufflepuck.cli\n"
        "shufflepuck.cli.main(sys.argv[1:], standalone_mode=False)\n"
        "assert not {'moderngl', 'moderngl_window', 'glfw', 'miniaudio', 'pyrr'} & set(sys.modules)\n"
        "assert 'scipy.optimize' not in sys.modules"
    )
    arguments = ["shot", "--from", "0", "0", "--velocity", "1", "1", "--plot", tmp_path / "plot.png"]
    subprocess.run([sys.executable, "-c", program, *arguments], check=True)


@pytest.mark.slow
def test_a_wheel_runs_from_anywhere_with_its_tables_shaders_and_font(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    package = tmp_path / "site" / "shufflepuck"
    assert sorted(os.listdir(package / "shaders")) == sorted(os.listdir("shaders"))
    assert (package / "py.typed").is_file()
    assert len(os.listdir(package / "render" / "fonts")) == 3
    program = "from shufflepuck.table.files.library import find_table; print(find_table('cafe'))"
    environment = {**os.environ, "PYTHONPATH": str(package.parent)}
    found = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True)
    assert Path(found.strip()) == package / "tables" / "cafe.toml"
