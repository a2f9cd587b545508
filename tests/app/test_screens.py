"""The screens, with no window."""

import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest

from shufflepuck.app.game import Game
from shufflepuck.app.replay_buttons import ClipButton
from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.session import Session
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.progress import Progress
from shufflepuck.career.tournament import TournamentRun
from shufflepuck.desktop.bindings import ACTIONS
from shufflepuck.desktop.buttons import KEYS
from shufflepuck.desktop.inputs import DeviceState, Inputs
from shufflepuck.physics import Vector
from shufflepuck.render.gl.gpu import Pool
from shufflepuck.replay import first_difference, read_replay
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.storage.replay_store import KEPT_REPLAYS, stored_replays
from shufflepuck.storage.saved_file import SavedFile
from shufflepuck.storage.settings import Settings
from tests.app.driving import SIZE, click, join_online, press, says, score, wait, win, win_online
from tests.app.pretend_network import INVITATION


def finish_the_lesson(game):
    game.navigator.start_exercise(None)
    game.screen.course.is_over = True
    press(game)


def play_odd(game, *then):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "odd", "vesper"))
    press(game, *then)


def win_on_odd(game, seconds_after):
    play_odd(game)
    score(game)
    wait(game, seconds_after)


WAYS_TO_EVERY_SCREEN = [
    *(
        lambda game, route=route: click(game, *route)
        for route in [
            [],
            ["Single match"],
            ["Tournament"],
            ["Trophies"],
            ["Replays"],
            ["Settings"],
            ["Settings", "Controls", "bind up"],
            ["Practice"],
            ["Practice", "Options"],
            ["Practice", "Saves"],
            ["Play online"],
            ["Play online", "Host a game", "Start"],
            ["Table editor", "Open"],
            ["Table editor", "Name"],
            ["Table editor", "tool Block", "plan"],
        ]
    ),
    lambda game: game.navigator.show_ending(),
    lambda game: game.navigator.watch_file(Path("tests/samples/replay-1.puck")),
    finish_the_lesson,
    play_odd,
    lambda game: play_odd(game, "back"),
    lambda game: play_odd(game, "tune"),
    lambda game: win_on_odd(game, 1.2),
    lambda game: win_on_odd(game, 6),
    lambda game: game.online.join(INVITATION),
    join_online,
    lambda game: (join_online(game), click(game, "Ready")),
    lambda game: (join_online(game), win_online(game), wait(game, 5)),
]


def random_inputs(rng, game):
    meanings = [*ACTIONS, *["confirm", "down"] * 4]
    boxes = list(game.ui.boxes.values())
    is_on_a_widget = boxes and rng.random() < 0.7
    x, y = rng.choice(boxes).centre if is_on_a_widget else (rng.uniform(-50, 1300), rng.uniform(-50, 800))
    pad = DeviceState(frozenset(rng.sample(meanings, 5)), complex(rng.uniform(-1, 1), 0.3))
    return Inputs(
        pressed=rng.sample(meanings, rng.choice([0, 0, 1, 1, 3])),
        first_keys=DeviceState(frozenset(rng.sample(meanings, 2)), None, frozenset(rng.sample(meanings, 1))),
        gamepads=[pad] * rng.randrange(3),
        pointer=(x / game.canvas.width, y / game.canvas.height),
        motion=complex(rng.gauss(0, 0.1), rng.gauss(0, 0.1)),
        buttons=[("keys", rng.choice(KEYS))] * (rng.random() < 0.1),
        wheel=rng.choice([0, 0, -1, 30]),
        clicked=rng.random() < 0.15,
        is_down=rng.random() < 0.5,
        lost_focus=rng.random() < 0.01,
    )


@pytest.mark.slow
def test_random_inputs_from_every_screen_never_crash(game, gpu, home, monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr(random, "SystemRandom", lambda: rng)  # it seeds each match
    monkeypatch.setattr(ClipButton, "press", lambda *_: None)  # its process would outlive the test
    (home / "tables").mkdir(parents=True)
    name = "Стол 桌子 طاولة \\u0007 {x} %s " + "W" * 200
    (home / "tables" / "odd.toml").write_text(
        f'name = "{name}"\nrules.points = 1\ngoal.width = 1.2', encoding="utf-8"
    )
    (home / "tables" / "broken.toml").write_text("what")
    (home / "replays").mkdir()
    (home / "replays" / "bad.puck").write_text("what")
    shutil.copy("tests/samples/replay-1.puck", home / "replays")
    pool, started_from = Pool(gpu), set()
    target = pool.target(SIZE)
    for way in WAYS_TO_EVERY_SCREEN:
        game.online.hang_up()
        game.editing.close()
        game.navigator.go_home()
        game.profile.settings = Settings(quality="low", table="odd", offers_lesson=False)
        way(game)
        started_from.add(type(game.screen))
        game.update(Inputs(), 0.016, (16, 900))
        for _ in range(300):
            game.update(random_inputs(rng, game), rng.choice([0, 0.007, 0.016, 0.1]), SIZE)
        game.draw(target, SIZE)
    assert started_from == set(Screen.__subclasses__())
    pool.release()


@pytest.mark.parametrize(
    "way_in",
    [
        [],
        ["Play alone"],
        ["Single match"],
        ["Tournament"],
        ["Trophies"],
        ["Settings"],
        ["Settings", "Controls"],
        ["Practice"],
        ["Practice", "Options"],
        ["Play online"],
        ["Play online", "Host a game", "Start"],
    ],
    ids=str,
)
@pytest.mark.slow
def test_the_arrows_alone_reach_every_widget(game, way_in):
    game.progress.win_round("vesper")  # which gives the tournament two buttons side by side
    game.settings.offers_lesson = True
    click(game, *way_in)
    reached, frontier = set(), [game.ui.focus]
    while frontier:
        reached.add(focus := frontier.pop())
        for way in ("up", "down", "left", "right"):
            game.ui.focus = focus
            press(game, way)
            frontier += {game.ui.focus} - reached
    assert reached == set(game.ui.boxes)


@pytest.mark.slow
def test_a_tournament_is_saved_round_by_round_up_to_the_title(game, gpu):
    assert press(game, "down", "confirm", "confirm", "confirm") == "Ready"
    for won, opponent in enumerate(ROSTER, start=1):
        win(game)
        saved = SavedFile(Progress, []).value
        assert saved.tournament.beaten == set(list(ROSTER)[:won])
        assert saved.titles == (1 if opponent == "vesper" else 0)
        assert ("You are the champion!" in game.canvas.words) == (opponent == "vesper")
        if opponent != "vesper":
            assert press(game, "confirm") == "Tournament"
            assert says(game, f"Round {won + 1} of 9")
            press(game, "confirm")
    assert game.ui.focus == "Go to the bar"
    click(game, "Rematch")
    win(game)  # a rematch counts for nothing
    assert SavedFile(Progress, []).value.titles == 1


def test_saving_the_file_applies_mid_rally_and_the_replay_still_verifies(game, table_file, tmp_path):
    path = table_file("[rails]\nrestitution = 0.9\n")
    game.navigator.begin(MatchSetup(Mode.DEMO, str(path), "echo", seed=1, record=tmp_path / "r.puck"))
    wait(game, 2)
    table_file("[rails]\nrestitution = 0.4\n")
    wait(game, 0.5)
    assert game.session.match.table.rails.restitution == 0.4
    table_file("[rails]\nrestitution = 0,3\n")
    wait(game, 0.5)
    assert game.session.match.table.rails.restitution == 0.4
    assert any("table.toml:2:" in words for words in game.canvas.words)
    game.navigator.end_match()
    replay = read_replay(tmp_path / "r.puck")
    assert len(replay.playback.tables) == 2 and first_difference(replay) is None


def test_only_the_last_few_matches_are_kept_and_never_a_renamed_one(home):
    (home / "replays").mkdir(parents=True)
    (home / "replays" / "0 my best.puck").touch()
    for scores in [True] * (KEPT_REPLAYS + 3) + [False]:
        session = Session(MatchSetup(Mode.SINGLE, "classic", "pip"))
        session.match.place_puck(Vector(0.12, 1.19), Vector(0, 5 * scores))
        session.advance(Inputs(), 1, 0.05)
        session.close()
    *automatic, renamed = stored_replays()
    assert [read_replay(path).score for path in automatic] == [(1, 0)] * KEPT_REPLAYS
    assert renamed.stem == "0 my best"


def test_settings_persist_but_not_those_from_the_command_line(gpu, game):
    press(game, "camera", "mute")
    assert (game.settings.quality, game.mixer.volume) == ("low", 0)
    assert SavedFile(Settings, []).value == Settings(camera="high", mute=True)


@pytest.mark.parametrize(
    "content",
    [
        "",
        "{",
        "[]",
        '{"format": 4}',
        '{"format": 3, "game_speed": 0}',
        '{"format": 3, "text_size": true}',
        '{"format": 3, "match_options": {"points": true}}',
        '{"format": 3, "match_options": {"gravity": null}}',
        '{"format": 3, "controls": {"gamepad": {"back": null}}}',
        '{"format": 2, "music_volume": 2}',
        '{"format": 1, "volume": NaN}',
        '{"format": 1, "mute": 3}',
        '{"format": 1, "camera": "x"}',
    ],
)
def test_damaged_settings_are_set_aside_not_overwritten(content, home):
    home.mkdir()
    (home / "settings.json").write_text(content)
    saved = SavedFile(Settings, notices := [])
    assert saved.value == Settings()
    saved.value.volume = 0.1
    saved.save()
    assert (home / "settings.unreadable.json").read_text() == content and "set aside" in notices[0]
    assert json.loads((home / "settings.json").read_text())["volume"] == 0.1


def test_with_nowhere_to_save_the_game_goes_on(gpu, home):
    home.write_text("a file, so nothing can be made inside it")
    game = Game(gpu)
    assert press(game, "camera", "back", "confirm", "confirm") == "Play"
    assert "without saving" in game.ui.notices.waiting[0]
    game.close()


def test_the_first_formats_still_open(home):
    home.mkdir()
    for name in ("settings", "progress"):
        shutil.copy(f"tests/samples/{name}-1.json", home / f"{name}.json")
    assert SavedFile(Settings, []).value == Settings(
        1.5, "high", "low", 0.5, True, True, False, "cafe", "echo", offers_lesson=False
    )
    assert SavedFile(Progress, []).value == Progress(
        TournamentRun(frozenset({"pip", "bollard", "moxie"}), "echo"), 1
    )


def test_a_long_name_in_any_script_stays_in_its_box(game, gpu):
    pool = Pool(gpu)
    target = pool.target((1040, 720))
    for text in ("W" * 500, "桌子" * 200, "Стол и шайба " * 50, "x\u0301\U0001f3d2" * 99):
        target.use()
        target.clear()
        game.canvas.begin(target.size)
        game.canvas.text(text, 100, 100, 20, width=200, lines=2)
        game.canvas.draw()
        rows, columns = np.frombuffer(target.read(components=1), np.uint8).reshape(720, 1040)[::-1].nonzero()
        assert 99 <= columns.min() < columns.max() <= 304 and 80 < rows.min() < rows.max() < 145
    pool.release()
