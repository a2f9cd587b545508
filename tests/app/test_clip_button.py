"""Saving a goal from the replay viewer or the results, in another process."""

import os
import shutil
import time
from pathlib import Path

import av
import pytest
from pytest import approx

from shufflepuck import extras
from shufflepuck.app import replay_buttons
from shufflepuck.replay import read_replay
from tests.app.driving import click, join_online, press, says, wait, win_online

SAMPLE = Path("tests/samples/replay-1.puck")  # goals at 2.639 s and 6.359 s, and a serve at 3.636 s
PATIENCE = 300  # s


@pytest.fixture
def replay(home):
    (home / "replays").mkdir(parents=True)
    return Path(shutil.copy(SAMPLE, home / "replays" / "café.puck"))


@pytest.fixture
def viewer(game, replay):
    game.navigator.watch_file(replay)
    press(game, "confirm")
    return game.screen


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def last_notice(game):
    wait_until(lambda: not any(job.is_running for job in replay_buttons._jobs.values()))
    return game.ui.notices.waiting[-1]


@pytest.mark.parametrize(("moment", "goal"), [(0.1, 1), (3.2, 1), (4.36, 2), (6.36, 2)])
def test_the_button_is_for_the_nearest_goal_or_run_up(game, viewer, moment, goal):
    viewer.time = moment
    press(game)
    assert says(game, f"Clip goal {goal}")


def test_a_file_from_the_command_line_can_be_clipped_and_needs_no_keeping(game, cli, monkeypatch):
    monkeypatch.setattr("shufflepuck.cli.replay.open_window", lambda opening: opening(game))
    cli("replay", SAMPLE)
    press(game)
    assert "clip" in game.ui.boxes and "keep" not in game.ui.boxes


@pytest.fixture
def guests_results(game):
    join_online(game, "far")
    win_online(game)
    wait(game, 6)


@pytest.mark.slow
def test_a_guest_watches_from_their_own_end(game, guests_results):
    assert click(game, "Watch it") == "ReplayViewer"
    playback = game.screen._playback
    last = playback.frame_at(playback.end)
    assert playback.names[0] == "You" and playback.winner == "near"
    assert last.score == (1, 0) and last.puck.y > 1 and last.near.y < 0


@pytest.mark.slow
def test_the_results_save_the_winning_goal_and_show_the_progress(game, guests_results, home, monkeypatch):
    [replay] = (home / "replays").glob("*.puck")
    mine = home / "clips" / f"{replay.stem} goal 1.mp4"
    mine.parent.mkdir()
    mine.write_text("mine")
    assert click(game, "clip") == "OnlineResults"
    job = replay_buttons._jobs[replay, None]
    wait_until(lambda: job.progress > 0.05 or not job.is_running)
    press(game)
    assert says(game, "Saving") and not says(game, "Saving 0%")
    click(game, "Watch it")

    saved = mine.with_stem(f"{mine.stem}-2")
    assert last_notice(game) == f"Saved the clip as {saved}"
    assert mine.read_text() == "mine"
    with av.open(saved) as video:
        assert video.duration / av.time_base == approx(
            read_replay(replay).playback.goals[0].time + 2, abs=0.06
        )

    opened = []
    monkeypatch.setattr("click.launch", lambda file, locate: opened.append(file))
    click(game, "Back", "clip")
    assert says(game, "Show clip") and opened == [str(saved)]


@pytest.mark.slow
def test_a_folder_that_cannot_be_made_is_explained(game, viewer, home):
    (home / "clips").write_text("mine")
    press(game, "tune")
    assert f"No clip was saved. {home / 'clips'} cannot be written" in last_notice(game)
    press(game)
    assert says(game, "Clip goal 1")


@pytest.mark.parametrize(
    ("launcher", "words"),
    [
        (None, "pip install '.[video]'"),
        ("raise SystemExit(1)", "could not be installed"),
        ("import sys; open(sys.argv[0] + ' '.join(sys.argv[1:]), 'w')", "cannot be written"),
    ],
)
@pytest.mark.slow
def test_a_missing_library_is_installed_if_it_can_be(game, viewer, home, monkeypatch, launcher, words):
    (home / "clips").touch()  # so that a job that gets as far as its work ends there
    monkeypatch.setattr(extras.VIDEO, "installer", None)
    monkeypatch.setattr(
        extras.importlib.util, "find_spec", lambda _: os.path.exists(home / "run.py--install video")
    )
    monkeypatch.delenv("SHUFFLEPUCK_LAUNCHER", raising=False)
    if launcher:
        (home / "run.py").write_text(launcher)
        monkeypatch.setenv("SHUFFLEPUCK_LAUNCHER", str(home / "run.py"))
    click(game, "clip")
    assert words in last_notice(game)
