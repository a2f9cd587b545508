"""The real window, on a virtual display, worked with a real pointer and keys."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab
from pytest import approx

from shufflepuck.desktop.mouse import MOUSE_UNIT
from shufflepuck.replay import first_difference, read_replay
from shufflepuck.runner.human import MOUSE_REACH
from tests.desktop.remote import Remote

pytestmark = pytest.mark.slow

SHOTS = os.environ.get("SHUFFLEPUCK_SHOTS")

# With no losses and no ends, any puck that is struck soon scores.
EASY = """name = "Easy"
surface = { friction = 0, drag = 0 }
goal = { width = 1.2 }
rules = { points = 1, shot_clock = 0 }
"""
CHASER = """from shufflepuck import Command
class Chaser:
    def act(self, view):
        x, y = view.puck.position
        is_resting = y < 0 and view.puck.velocity == (0, 0)
        return Command((x, y) if is_resting else (9, -9))
"""


def move_paddle(game, x, y, density=1):
    pixels = density * MOUSE_UNIT / (MOUSE_REACH * 2.4)
    now_x, now_y = game.state["paddle"][0]
    right = (x - now_x) * pixels
    down = (now_y - y) * pixels
    game.xdotool("mousemove_relative", "--", round(right), round(down))
    return game.frames(6)["paddle"][0]


def test_the_mouse_strikes_the_puck_and_a_goal_is_counted(display, tmp_path, table_file):
    opponent = f"{table_file(CHASER, 'bot.py')}:Chaser"
    arguments = ["play", "--table", table_file(EASY), "--opponent", opponent, "--seed", 1]
    arguments += ["--size", "480x360", "--record", tmp_path / "match.puck"]
    with Remote(display, tmp_path, *arguments, FRAME_SECONDS="0.05") as game:
        assert game.state["captured"]
        state = game.until(lambda state: state["match"]["time"] > 1.6)  # the opponent has left its goal
        x, y = state["puck"][0]
        move_paddle(game, x, y - 0.2)
        move_paddle(game, x, y + 0.1)
        assert game.on("WinningGoal")["match"]["score"] == [1, 0]
        game.key("Return")
        assert "You win!" in game.on("Results")["words"]
        assert game.click("Rematch")["match"]["score"] == [0, 0]
    replay = read_replay(tmp_path / "match.puck")
    kinds = [(event.kind, event.side) for event in replay.playback.events]
    assert kinds.index(("strike", "near")) < kinds.index(("goal", "near"))
    assert first_difference(replay) is None


@pytest.mark.parametrize(("pretend", "density"), [("capture refused", 1), ("2x framebuffer", 2)])
def test_the_mouse_moves_the_paddle_and_clicks_on_an_unusual_desktop(display, tmp_path, pretend, density):
    with Remote(
        display, tmp_path, "play", "--size", "480x360", FRAME_SECONDS="0.05", PRETEND=pretend
    ) as game:
        game.point(240, 180)
        assert game.state["captured"] == (pretend != "capture refused")
        x, y = game.frames(6)["paddle"][0]
        assert move_paddle(game, x - 0.1, y + 0.1, density) == approx([x - 0.1, y + 0.1], abs=0.003)
        game.key("Escape")
        assert game.click("Resume")["screen"] == "Play"


def test_a_mouse_is_read_raw_in_any_window_and_an_absolute_pointer_plays_too(display, tmp_path):
    with Remote(display, tmp_path, "play", "--size", "320x200", FRAME_SECONDS="0.05") as game:
        assert game.state["captured"] and game.state["raw_mouse"]
        game.xdotool("mousemove_relative", 100, 0)
        assert game.frames(6)["paddle"][0][0] == approx(100 / 720 * 1.6, abs=0.002)
        game.resize(480, 360)
        game.xdotool("mousemove_relative", "--", -100, 0)
        start = game.frames(6)["paddle"][0]
        assert start[0] == approx(0, abs=0.002)

        for x in (299, 300, 301):
            game.report_position(x, 250)
        assert game.frames(6)["paddle"][0] == approx(start, abs=0.002)
        game.report_position(251, 220)
        metres_per_pixel = 1.6 / 360  # the window's height stands for 720 counts
        moved = np.subtract(game.frames(6)["paddle"][0], start)
        assert moved == approx(np.array([-50, 30]) * metres_per_pixel, abs=0.002)

        game.key("Escape")
        assert game.click("Resume")["captured"]  # the player may have taken up a mouse


def test_the_game_learns_of_the_keyboard_the_screen_and_a_bad_gamepad_mapping(display, tmp_path):
    subprocess.run(["setxkbmap", "-display", display, "de"], check=True)
    environment = {"PRETEND": "second screen", "SDL_GAMECONTROLLERCONFIG": f"{'a' * 32},Pad,a:b0\nmy pad"}
    with Remote(display, tmp_path, "play", "--size", "320x200", "--lockstep", **environment) as game:
        assert "Line 2 of SDL_GAMECONTROLLERCONFIG" in " ".join(game.state["words"])
        assert [game.state["key_caps"][key] for key in ("MINUS", "SEMICOLON", "Z")] == ["ß", "Ö", "Y"]
        game.until(lambda state: state["refresh_rate"] == 75)
        game.xdotool("windowmove", game.window, 1200, 0)
        game.until(lambda state: state["refresh_rate"] == 144)


def test_keys_stalls_focus_and_sizes(display, tmp_path):
    arguments = ["play", "--table", "cafe", "--size", "400x300", "--set", "rules.points=99", "--seed", 1]
    with Remote(display, tmp_path, *arguments) as game:
        game.xdotool("keydown", "Left")
        game.until(lambda state: state["paddle"][0][0] < -0.2)
        game.xdotool("keyup", "Left", "click", 4)
        game.until(lambda state: state["paddle"][2] == approx(np.radians(12), abs=0.01))
        game.xdotool("click", 3)
        game.until(lambda state: abs(state["paddle"][2]) < 0.01)

        before = game.state
        time.sleep(0.5)  # the game is held in the middle of a frame
        assert round(game.frames(2)["match"]["time"] - before["match"]["time"], 6) <= 2 * 0.1

        game.until(lambda state: abs(state["paddle"][1][0]) < 0.01)
        game.xdotool("windowfocus", game.xdotool("search", "--maxdepth", 0, "--name", "").split()[0])
        paused = game.on("Pause")
        game.point(20, 20)
        assert not paused["captured"]
        assert game.frames()["match"]["time"] == paused["match"]["time"]
        game.xdotool("windowfocus", "--sync", game.window)
        game.click("Resume")
        game.until(lambda state: state["match"]["time"] > paused["match"]["time"])
        assert game.frames(10)["paddle"][0] == approx(paused["paddle"][0], abs=0.03)

        for size in ((1, 1), (900, 500)):
            game.resize(*size)
        assert np.asarray(game.picture())[:, 700:].std() > 5  # the new part of the window is drawn too
        game.xdotool("key", "f")
        game.until(lambda state: state["size"] == [1920, 900])


@pytest.mark.parametrize("size", [(1280, 720), (800, 600), (1920, 810)] if SHOTS else [(640, 480)], ids=str)
def test_a_walk_through_every_screen(display, tmp_path, home, size):
    """Set SHUFFLEPUCK_SHOTS to a folder to keep a picture of each. test_layout.py tries other sizes."""
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "easy.toml").write_text(EASY.replace("shot_clock = 0", "shot_clock = 3"))
    seen = []

    def look(screen):
        state = game.on(screen)
        for name, (x, y, width, height) in state["widgets"].items():
            assert 0 <= x <= size[0] - width and 0 <= y <= size[1] - height, name
        assert np.asarray(game.picture()).std() > 10
        seen.append(screen)
        if SHOTS:
            game.frames(60)  # the picture is refined
            game.picture().save(Path(SHOTS) / f"{size[0]}-{len(seen):02}-{screen}.png")
        return state

    with Remote(display, tmp_path, FRAME_SECONDS="0.1") as game:
        game.resize(*size)
        look("Title")
        game.click("Take the lesson")
        look("Exercise")
        game.xdotool("mousedown", 1)
        game.on("Pause")
        game.xdotool("mouseup", 1)
        game.click("Skip the lesson")
        game.click("Play Pip")
        look("Ready")
        game.click("Options")
        look("MatchOptions")
        game.click("Done")
        game.click("Ready")
        look("Play")
        game.key("Escape")
        look("Pause")
        game.click("Settings")
        game.click("Shake and flashes")
        look("Settings")
        game.click("Controls")
        look("Controls")
        game.key("Escape", "Escape", "Tab")
        look("Tuning")
        game.key("Tab", "Escape")
        game.click("Main menu")
        game.click("Tournament")
        look("Tournament")
        game.click("Back")
        game.click("Trophies")
        look("Trophies")
        game.click("Back")

        game.click("Practice")
        look("Ready")
        game.click("Ready")
        game.key("Tab")
        game.click("Rail bounce")
        game.key(*["Left"] * 8)
        assert {"Before", "classic.toml: 1 unsaved"} <= set(look("Tuning")["words"])
        game.point(size[0] / 2, size[1] * 0.7)
        game.xdotool("mousedown", 1)
        game.frames()
        game.point(size[0] / 2, size[1] * 0.6)
        game.xdotool("mouseup", 1)
        game.until(lambda state: state["puck"][1][1] > 0.3)
        game.click("Save")
        game.click("Done")
        game.key("Escape")
        game.click("Main menu")

        game.click("Single match")
        game.click("opponent moxie")
        look("ChooseMatch")
        game.click("More tables")
        assert "table my-classic" in game.click("table easy")["widgets"]
        game.click("Start")
        game.click("Ready")
        look("WinningGoal")
        look("Results")
        game.click("Main menu")

        game.click("Replays")
        look("ReplayList")
        game.click("replay 0")
        game.key("space")
        look("ReplayViewer")
        game.key("Escape", "Escape")
        game.click("Two players")
        game.click("Start")
        game.click("Ready")
        assert "PLAYER 2" in look("Play")["words"]
        game.key("Escape")
        game.click("Quit", wait=False)
        assert game.exit_code() == 0
        assert game.process.stderr.read() == ""
    assert json.loads((home / "settings.json").read_text())["shake_and_flashes"] is False


def run(*arguments, **environment):
    inherited = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-m", "shufflepuck", *map(str, arguments)]
    return subprocess.run(command, env=inherited | environment, capture_output=True, text=True, timeout=300)


def test_counted_frames_in_lockstep_are_16_cycles_each_with_nowhere_to_save(display, tmp_path, table_file):
    nowhere = str(table_file("a file, so nothing can be made inside it") / "home")
    arguments = ["--demo", "--frames", 50, "--lockstep", "--json", "--size", "320x240"]
    arguments += ["--record", tmp_path / "r.puck"]
    result = run("play", *arguments, DISPLAY=display, SHUFFLEPUCK_HOME=nowhere)
    times = json.loads(result.stdout)["frame_ms"]
    assert 0 < times["median"] <= times["p99"]
    assert read_replay(tmp_path / "r.puck").playback.end == approx(50 * 0.016)


def test_the_first_launch_shows_progress_and_can_be_left(display, tmp_path):
    environment = {**os.environ, "DISPLAY": display, "XDG_CACHE_HOME": str(tmp_path / "empty")}
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]  # or it might be over too soon
    with subprocess.Popen([*one_core, sys.executable, "-m", "shufflepuck", "play"], env=environment) as game:
        try:
            bar_lengths = set()
            while len(bar_lengths - {0}) < 3:
                assert game.poll() is None
                time.sleep(0.1)
                screen = np.asarray(ImageGrab.grab((0, 300, 1920, 600), xdisplay=display))
                is_bar = (screen == (0x2F, 0xD0, 0xFF)).all(axis=2)
                bar_lengths.add(np.count_nonzero(is_bar))
            subprocess.run(
                ["xdotool", "search", "--name", "ShufflePuck", "windowfocus", "--sync"],
                env=environment,
                check=True,
            )
            subprocess.run(["xdotool", "key", "Escape"], env=environment, check=True)
            assert game.wait(60) == 0
            kept = [path.name for path in (tmp_path / "empty").rglob("*")]
            assert not any("Sampler" in name for name in kept)  # it did not wait for the compiler
        finally:
            game.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_explained():
    result = run()
    assert result.returncode == 1
    assert "no display" in result.stderr
    assert "match, shot" in result.stderr
    assert "Traceback" not in result.stderr


def test_old_opengl_is_explained(display, tmp_path):
    for arguments in (["play"], ["render", "--out", tmp_path / "x.png"]):
        result = run(*arguments, DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
        assert result.returncode == 1
        assert "OpenGL 3.3" in result.stderr
        assert "match, shot" in result.stderr
        assert "Traceback" not in result.stderr
