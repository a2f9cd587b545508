"""The table editor in the real window, worked by xdotool."""

import os
import signal
from pathlib import Path

import pytest

from shufflepuck import load_table
from shufflepuck.editor.document import Document
from shufflepuck.table.geometry.layout import obstacle_counts
from tests.desktop.remote import Remote

SHOTS = os.environ.get("SHUFFLEPUCK_SHOTS")  # a folder for the manual's pictures
SIZE, PLAN_MARGIN = ("1280x720", 14) if SHOTS else ("640x360", 11)  # pixels round the table, of 2.6 m


class Builder:
    """It counts gestures: each is a click, a drag, a key or a typed letter."""

    def __init__(self, game):
        self.game = game
        self.gestures = 0

    def choose(self, *widgets, across=0.5):
        for widget in widgets:
            self.game.click(widget, across)
            self.gestures += 1

    def point(self, x, y):
        left, top, width, height = self.game.state["widgets"]["plan"]
        scale = (height - 2 * PLAN_MARGIN) / 2.6
        self.game.point(left + width / 2 + x * scale, top + height / 2 - y * scale)

    def click(self, *points):
        for point in points:
            self.drag(point)

    def drag(self, start, end=None):
        self.point(*start)
        self.game.xdotool("mousedown", 1)
        if end:
            self.point(*end)
        self.game.xdotool("mouseup", 1)
        self.game.frames()
        self.gestures += 1

    def keys(self, *names):
        self.game.key(*names)
        self.gestures += len(names)

    def type(self, text):
        self.game.xdotool("type", text)
        self.game.frames()
        self.gestures += len(text)

    def shoot(self, name, frames=2):
        if SHOTS:
            self.game.frames(frames)
            self.game.picture().save(Path(SHOTS) / f"{name}.png")


@pytest.mark.slow
def test_an_hourglass_with_four_bumpers_is_built_played_and_outlives_a_kill(display, tmp_path):
    path = tmp_path / "egg-timer.toml"
    with Remote(display, tmp_path, "edit", path, "--size", SIZE, FRAME_SECONDS="0.1") as game:
        builder = Builder(game)
        builder.choose("Name")
        builder.type("Egg timer")
        builder.keys("Return")
        builder.choose("Mirror", "tool Wall", across=0.8)
        builder.click((-0.6, 0.45), (-0.3, 0), (-0.6, -0.45))
        builder.choose("tool Bumper")
        builder.click((-0.3, 0.6), (0, 0.6))
        game.until(lambda state: "Not playable yet" in state["words"])
        builder.shoot("editor-fault")
        builder.drag((0, 0.6), (0.3, 0.6))
        builder.point(0.26, 0.36)
        builder.keys("ctrl+z")
        game.until(lambda state: "Not playable yet" in state["words"])
        builder.keys("ctrl+shift+z", "r")
        game.until(lambda state: "The ends are even." in state["words"])
        builder.choose("Against", across=0.6)  # back from the first opponent to the last
        builder.click((-0.45, 0.22))
        builder.shoot("editor")
        builder.keys("p")
        state = game.until(lambda state: state["match"] and state["match"]["time"] > 0.2)
        assert "VESPER" in state["words"]
        builder.shoot("editor-play", frames=45)
        (puck_x, puck_y), (x, y) = state["puck"][0], state["paddle"][0]
        game.xdotool("mousemove_relative", "--", round(300 * (puck_x - x) / (puck_y - y)), -300)
        assert game.until(lambda state: state["puck"][0][1] > puck_y + 0.2)["match"]["time"] < 7  # no foul
        builder.keys("Escape")
        game.on("Editor")
        assert builder.gestures < 40
        print(builder.gestures, "gestures")
    assert game.process.returncode == -signal.SIGKILL and not path.exists()

    table = load_table(Document.resumed(path).save())
    assert (table.name, obstacle_counts(table)) == ("Egg timer", {"wall": 2, "bumper": 4})
    assert table.wall[0].points == ((-0.6, 0.45), (-0.3, 0), (-0.6, -0.45))
    assert [post.position for post in table.post] == [(-0.3, 0.6), (0.3, 0.6)]
