"""Settings and progress survive a second game, and a file that is out of reach for a while."""

import errno
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from shufflepuck import files
from shufflepuck.app.game import Game
from shufflepuck.career.progress import Progress
from shufflepuck.career.tournament import TournamentRun
from shufflepuck.desktop.bindings import FIRST_KEYS, Bindings, BindingSlot
from shufflepuck.runner.match_options import MatchOptions
from shufflepuck.storage.saved_file import SavedFile
from shufflepuck.storage.settings import Settings
from tests.app.driving import click, holding, pad, press, says, wait, win

FIRST_SIX = ("pip", "bollard", "moxie", "echo", "carom", "vesper")
WINNING_TITLES = """
from shufflepuck.career.progress import Progress
from shufflepuck.storage.saved_file import SavedFile
saved = SavedFile(Progress, [])
print(flush=True)
input()
for _ in range(100):
    saved.value.titles += 1
    saved.save()
saved.close()
"""


@pytest.fixture
def other_game(game, gpu):
    other = Game(gpu, {"quality": "low"})
    yield other
    other.close()


def store(home, name, **values):
    home.mkdir(exist_ok=True)
    (home / f"{name}.json").write_text(json.dumps({"format": 1, **values}))


def stored(kind):
    return SavedFile(kind, []).value


def standing():
    progress = stored(Progress)
    return progress.tournament, progress.titles


def test_two_games_each_keep_their_change_of_the_settings(game, other_game):
    press(game, "mute")
    press(other_game, "camera")
    press(game, "fullscreen")
    assert stored(Settings) == Settings(mute=True, camera="high", fullscreen=True)
    assert not other_game.settings.mute  # a game does not change under its player


@pytest.mark.slow
def test_two_titles_won_in_two_games_are_two_titles(home, game, other_game):
    store(home, "progress", beaten=5, titles=1)
    for each in (game, other_game):
        click(each, "Tournament", "Play Vesper")
    for each in (game, other_game):
        win(each)
    assert standing() == (TournamentRun(frozenset(FIRST_SIX), "vesper"), 3)
    assert stored(Progress).records["vesper"].wins == 2
    click(game, "Main menu", "Tournament")
    assert says(game, "Titles won: 3")
    click(game, "Start again")
    assert standing() == (TournamentRun(), 3)


def test_an_early_round_won_late_neither_undoes_nor_skips_a_round(home, game):
    click(game, "Tournament", "Play Pip")
    store(home, "progress", beaten=4, titles=0)
    win(game)
    assert standing() == (TournamentRun(frozenset(FIRST_SIX[:4]), "carom"), 0)


@pytest.mark.slow
def test_processes_that_save_at_the_same_moment_lose_nothing():
    command = [sys.executable, "-c", WINNING_TITLES]
    games = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(2)]
    for process in games:
        process.stdout.readline()
    for process in games:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in games:
        process.communicate(timeout=60)
    assert stored(Progress).titles == 200


@pytest.fixture
def in_use(monkeypatch):
    """As on Windows: `in_use[method, name] = n` makes the next n such calls on that file fail."""
    refusals = {}

    def guard(method):
        allowed = getattr(Path, method)

        def call(path, *arguments, **options):
            name = arguments[0].name if method == "replace" else path.name
            if refusals.get((method, name)):
                refusals[method, name] -= 1
                raise PermissionError(errno.EACCES, "The file is being used by another process")
            return allowed(path, *arguments, **options)

        monkeypatch.setattr(Path, method, call)

    for method in ("open", "replace", "read_bytes"):
        guard(method)
    return refusals


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_save_that_fails_is_tried_again_once_a_second(home, game, in_use, method):
    store(home, "settings", volume=0.3)
    in_use[method, "settings.json"] = 3
    press(game, "camera")
    wait(game, 1.5)
    assert in_use[method, "settings.json"] == 1
    assert sum("without saving" in notice for notice in game.ui.notices.waiting) == 1
    wait(game, 2)
    assert stored(Settings) == Settings(camera="high", volume=0.3, offers_lesson=False)
    assert not list(home.glob("*.tmp")) and not list(home.glob("*unreadable*"))


def test_a_save_that_fails_on_the_way_out_is_tried_again(gpu, in_use):
    game = Game(gpu)
    in_use["replace", "settings.json"] = 3
    press(game, "mute")
    game.close()
    assert stored(Settings).mute


def test_a_good_file_that_cannot_be_read_at_first_is_not_set_aside(home, gpu, in_use):
    store(home, "settings", volume=0.3)
    store(home, "progress", beaten=4, titles=2)
    in_use["open", "settings.json"] = in_use["open", "progress.json"] = 2
    game = Game(gpu, {"quality": "low"})
    press(game, "mute")
    wait(game, 2.5)
    assert game.settings == Settings(volume=0.3, mute=True, quality="low", offers_lesson=False)
    assert game.progress == stored(Progress) == Progress(TournamentRun(frozenset(FIRST_SIX[:4]), "carom"), 2)
    assert stored(Settings) == Settings(volume=0.3, mute=True, offers_lesson=False)
    assert not list(home.glob("*unreadable*"))
    game.close()


def test_any_file_is_written_once_another_program_lets_go_of_it(tmp_path, in_use):
    in_use["replace", "mine.toml"] = 2
    files.write_atomically(tmp_path / "mine.toml", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("mine.toml", b"new")]


def test_a_replay_that_could_not_be_read_is_read_again_when_it_is_chosen(home, game, in_use):
    (home / "replays").mkdir(parents=True)
    shutil.copy("tests/samples/replay-1.puck", home / "replays")
    in_use["read_bytes", "replay-1.puck"] = 1
    click(game, "Replays")
    assert "Cannot be read" in game.canvas.words
    assert click(game, "replay 0") == "ReplayViewer"


def test_settings_of_format_2_still_open(home):
    home.mkdir()
    shutil.copy("tests/samples/settings-2.json", home / "settings.json")
    as_in_format_1 = (1.5, "high", "low", 0.5, True, True, False, "cafe")
    assert stored(Settings) == Settings(
        *as_in_format_1, "sparring", False, 0.1, 0.2, 0.3, 0.4, offers_lesson=False
    )


def test_settings_of_format_3_still_open(home):
    home.mkdir()
    shutil.copy("tests/samples/settings-3.json", home / "settings.json")
    settings = stored(Settings)
    assert (settings.camera, settings.two_player_camera) == ("high", "overhead")
    assert (settings.text_size, settings.game_speed, settings.offers_lesson) == (1.25, 0.7, True)
    assert settings.match_options == MatchOptions(11, 0, "large", True, False, 40)
    inputs = holding(fresh=["I", "W"], mouse=["RIGHT"], pads=[pad(0j, "A")], bindings=settings.controls)
    assert inputs.pressed == ["up", "pause", "back"]


@pytest.mark.parametrize(
    ("key", "value"), [("volumme", 0.5), ("sensitivity", 9), ("camera", None), ("text_size", 1.1)]
)
def test_the_notice_of_damaged_settings_names_the_key(home, key, value):
    store(home, "settings", **{key: value})
    SavedFile(Settings, notices := [])
    assert f"{key}`" in notices[0] and "set aside" in notices[0]


def test_two_games_each_keep_their_own_option_and_their_own_key(game, other_game):
    up = BindingSlot(FIRST_KEYS, "up")
    down = BindingSlot(FIRST_KEYS, "down")
    game.settings.match_options = MatchOptions(points=3)
    game.settings.controls = Bindings().rebound(up, "I")
    other_game.settings.match_options = MatchOptions(blocker=True)
    other_game.settings.controls = Bindings().rebound(down, "K")
    press(game)
    press(other_game)
    assert stored(Settings).match_options == MatchOptions(points=3, blocker=True)
    assert stored(Settings).controls == Bindings().rebound(up, "I").rebound(down, "K")
