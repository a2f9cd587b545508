"""The window among others: its size and place under a real window manager."""

import os
import random
import shutil
import subprocess
import time

import pytest
from pytest import approx

from shufflepuck.desktop.placement import Border, DesktopRect, fitted, most_covered
from tests.desktop.remote import Remote

TITLE_BAR = Border(1, 30, 1, 1)


def test_720p_at_150_percent_fits_a_1080p_screen_with_its_taskbar():
    assert fitted(DesktopRect(50, 50, 1920, 1080), TITLE_BAR, DesktopRect(0, 0, 1920, 1021)) == (
        80,
        30,
        1760,
        990,
    )


def test_a_window_is_left_alone_or_made_as_large_as_fits():
    chance = random.Random(1)
    for _ in range(500):
        window = DesktopRect(5, 5, chance.randint(300, 3000), chance.randint(300, 3000))
        screen = DesktopRect(
            chance.randint(-2000, 2000), 40, chance.randint(600, 3000), chance.randint(600, 3000)
        )
        area = fitted(window, TITLE_BAR, screen)
        if window.width + 2 <= screen.width and window.height + 31 <= screen.height:
            assert area == window
            continue
        assert screen.left + 1 <= area.left <= screen.left + screen.width - area.width - 1
        assert screen.top + 30 <= area.top <= screen.top + screen.height - area.height - 1
        assert area.width + 2 == screen.width or area.height + 31 == screen.height
        assert area.width / area.height == approx(window.width / window.height, rel=0.02)


def test_the_windows_screen_is_the_one_that_holds_most_of_it():
    screens = [DesktopRect(0, 0, 1920, 1080), DesktopRect(1920, 0, 2560, 1440)]
    assert most_covered(screens, DesktopRect(1200, 0, 1280, 720)) == 0
    assert most_covered(screens, DesktopRect(1300, 0, 1280, 720)) == 1
    assert most_covered(screens, DesktopRect(-5000, -5000, 1280, 720)) == 0


@pytest.fixture
def managed_display(display, tmp_path):
    """A display of 1920 x 900 with a window manager, which keeps 200 pixels at the bottom for a taskbar."""
    if not shutil.which("openbox"):
        pytest.skip("needs Openbox: sudo apt-get install openbox")
    settings = tmp_path / "openbox.xml"
    settings.write_text(
        '<openbox_config xmlns="http://openbox.org/3.4/rc">'
        "<margins><bottom>200</bottom></margins></openbox_config>"
    )
    started = tmp_path / "started"
    command = ["openbox", "--sm-disable", "--config-file", settings, "--startup", f"touch '{started}'"]
    environment = {**os.environ, "DISPLAY": display, "XDG_CACHE_HOME": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as manager:
        while not started.exists():
            assert manager.poll() is None
            time.sleep(0.02)
        yield display
        manager.terminate()


class UnmovedRemote(Remote):
    def take_window(self):
        self.window = self.xdotool("search", "--name", "ShufflePuck").split()[0]
        self.xdotool("windowactivate", "--sync", self.window)


@pytest.mark.slow
def test_a_large_window_fits_the_work_area_and_returns_from_fullscreen_as_it_was(managed_display, tmp_path):
    with UnmovedRemote(managed_display, tmp_path, "play", "--demo", "--size", "1600x800") as game:
        left, top = game.state["place"]
        width, height = game.state["size"]
        assert left > 0 and top > 10  # the title bar shows
        assert 690 < top + height <= 700
        assert width == approx(2 * height, abs=1)

        game.resize(500, 300)
        game.xdotool("windowmove", "--sync", game.window, 300, 200)
        before = game.frames()
        game.xdotool("key", "F11")
        game.until(lambda state: state["size"] == [1920, 900])
        game.xdotool("key", "F11")
        game.until(lambda state: state["size"] == [500, 300] and state["place"] == before["place"])
