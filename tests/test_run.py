"""`run.py`, the first thing that a player runs."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import run
from run import Python


@pytest.mark.parametrize(
    ("python", "advice"),
    [
        (Python("macOS", "x86-64", (3, 14)), "python3.13 run.py"),
        (Python("macOS", "ARM", (3, 16)), "python3.15 run.py"),
        (Python("Linux", "x86-64", (3, 14), is_standard=False), "standard Python"),
        (Python("Linux", "ARM", (3, 12)), "C++ compiler"),
        (Python("Windows", "ARM", (3, 13)), "64-bit x86 Python"),
        (Python("Windows", "32-bit", (3, 13)), "py -3.15 run.py"),
    ],
)
def test_a_python_with_no_wheels_is_told_which_to_use_and_the_network_is_not_blamed(python, advice):
    message = run.explain_failed_install(python)
    assert advice in message
    assert "network" not in message


@pytest.mark.parametrize("system", ["Windows", "Linux", "macOS"])
def test_a_python_with_wheels_is_not_told_to_change(system):
    assert "network" in run.explain_failed_install(Python(system, "x86-64", (3, 13)))


@pytest.mark.parametrize(
    ("markers", "library", "last_with_wheels", "first_without"),
    [
        ({"python_version": "3.15"}, "glcontext", "3.1.0", "3.2.0"),
        ({"sys_platform": "darwin", "platform_machine": "x86_64"}, "moderngl", "5.12.0", "5.13.0"),
        ({"sys_platform": "darwin", "platform_machine": "x86_64"}, "numba", "0.62.1", "0.63.0"),
    ],
)
def test_any_installer_is_kept_to_releases_with_wheels(markers, library, last_with_wheels, first_without):
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    limits = [
        requirement.specifier
        for requirement in map(Requirement, project["dependencies"])
        if requirement.name == library and (not requirement.marker or requirement.marker.evaluate(markers))
    ]
    assert all(last_with_wheels in limit for limit in limits)
    assert not all(first_without in limit for limit in limits)


@pytest.mark.parametrize("system", ["Windows", "macOS"])
def test_only_debian_is_told_to_run_apt_get(system, monkeypatch, capsys):
    monkeypatch.setattr(run.shutil, "which", lambda program: program)
    run.provide_test_tools(system)
    assert "apt-get" not in capsys.readouterr().err + run.explain_failed_environment(Path(), system)
    assert "apt-get" in run.explain_failed_environment(Path(), "Linux")


@pytest.fixture
def failing_install(tmp_path, monkeypatch):
    """Try to install into `folder`, with a pip that always fails."""
    folder = tmp_path / "environment"
    monkeypatch.setattr(run, "environment", lambda: folder)
    monkeypatch.setattr(run, "succeeds", lambda command: "install" not in command)

    def install():
        with pytest.raises(SystemExit):
            run.install()
        return folder

    return install


def test_an_environment_that_never_worked_is_made_afresh(failing_install):
    left_over = failing_install() / "tied to the first Python"
    left_over.touch()
    failing_install()
    assert not left_over.exists()


def test_an_environment_of_the_users_own_is_never_cleared(failing_install):
    run.environment().mkdir()
    theirs = run.environment() / "their library"
    theirs.touch()
    failing_install()
    failing_install()
    assert theirs.exists()


@pytest.fixture
def installs_for(tmp_path, monkeypatch):
    """What pip is asked to install, as the launcher is run with each of some commands in turn."""
    monkeypatch.setattr(run, "environment", lambda: tmp_path)
    monkeypatch.setattr(run, "hand_over", lambda command: 0)
    monkeypatch.setattr(run, "provide_test_tools", lambda system: None)
    monkeypatch.setenv("SHUFFLEPUCK_LAUNCHER", "")
    for python in ("bin/python", "Scripts/python.exe"):
        (tmp_path / python).parent.mkdir()
        (tmp_path / python).touch()

    def launch(*commands):
        steps = []
        monkeypatch.setattr(run, "succeeds", lambda step: steps.append(step) or True)
        for command in commands:
            run.main(command.split())
        return [step[-1] for step in steps if "install" in step]

    return launch


@pytest.mark.parametrize(
    ("commands", "requirements"),
    [
        ("play, --install fit, play, --install fit, test, test", [".", ".[fit]", ".[fit,test]"]),
        ("--install video, --install fit, play", [".[video]", ".[fit,video]"]),
        ("test, play", [".[test]"]),
    ],
)
def test_each_extra_is_installed_on_first_use_and_only_then(commands, requirements, installs_for):
    assert installs_for(*commands.split(",")) == requirements


def test_a_changed_project_is_installed_again_with_its_extras(installs_for):
    (run.environment() / "installed.txt").write_text("another-digest . .[fit]")
    assert installs_for("play", "--install fit") == [".[fit]"]


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot replace a process")
def test_the_game_takes_the_launchers_place_so_that_a_signal_reaches_it():
    program = "import run, sys; run.hand_over([sys.executable, '-c', 'import os; print(os.getpid())'])"
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as launcher:
        assert int(launcher.stdout.read()) == launcher.pid


def test_the_game_is_told_where_the_launcher_is(installs_for):
    installs_for("play")
    assert Path(os.environ["SHUFFLEPUCK_LAUNCHER"]).samefile(run.__file__)


@pytest.mark.skipif(os.name != "posix", reason="an environment links to its Python only there")
@pytest.mark.parametrize("is_link_moved", [True, False])
def test_an_environment_is_mended_when_the_system_replaces_its_python(is_link_moved, tmp_path, monkeypatch):
    def set_up(command):
        if "venv" in command:
            venv.create(run.environment(), symlinks=True)
        return steps.append(command) or "import pip" not in command

    steps = []
    monkeypatch.setattr(run, "environment", lambda: tmp_path / "environment")
    monkeypatch.setattr(run, "succeeds", set_up)
    python, systems = Path(run.install("fit")), tmp_path / "python3"
    python.unlink()
    python.symlink_to(systems)
    systems.symlink_to(shutil.copy(sys.executable, tmp_path / "python3.old"))
    run.install()

    systems.unlink()
    if is_link_moved:
        systems.symlink_to(sys.executable)
    steps.clear()
    assert Path(run.install()).samefile(sys.executable) and steps[-1][-1] == ".[fit]"


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C as a signal")
def test_a_launcher_that_must_stay_leaves_ctrl_c_to_the_game():
    game = "import os, signal, time; os.kill(os.getppid(), signal.SIGINT); time.sleep(0.5); print('saved')"
    program = "import os, run, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); "
    program += f"os.name = 'nt'; run.hand_over([sys.executable, '-c', {game!r}])"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "saved\n"
