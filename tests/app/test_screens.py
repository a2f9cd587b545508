"""The screens, with no window."""

import json
import random
import shutil

import numpy as np
import pytest

from shufflepuck.app.bout import Bout
from shufflepuck.app.controls.bindings import MEANINGS
from shufflepuck.app.controls.buttons import KEYS
from shufflepuck.app.display import AutoQuality
from shufflepuck.app.fixture import Fixture
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Controls, Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.app.saved import Saved
from shufflepuck.app.screens.ending import Ending
from shufflepuck.app.screens.replays import Watch
from shufflepuck.app.screens.report import lesson_report
from shufflepuck.app.screens.starting import begin, start
from shufflepuck.app.screens.title import Title
from shufflepuck.app.settings import Settings
from shufflepuck.app.shelf import KEPT_REPLAYS, kept_replays
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.climb import Climb
from shufflepuck.career.progress import Progress
from shufflepuck.physics import Vector
from shufflepuck.render.gl.gpu import Pool
from shufflepuck.replay import first_difference, read_replay
from tests.app.driving import SIZE, click, press, says, wait, win


def test_ten_thousand_random_inputs_never_crash(game, gpu, home, monkeypatch):
    monkeypatch.setattr(random, "SystemRandom", lambda: random.Random(1))  # it seeds each match
    (home / "tables").mkdir(parents=True)
    name = "Стол 桌子 طاولة \\u0007 {x} %s " + "W" * 200
    (home / "tables" / "odd.toml").write_text(
        f'name = "{name}"\nrules.points = 1\ngoal.width = 1.2', encoding="utf-8"
    )
    (home / "tables" / "broken.toml").write_text("what")
    (home / "replays").mkdir()
    (home / "replays" / "bad.puck").write_text("what")
    shutil.copy("tests/samples/replay-1.puck", home / "replays")
    rng, pool, visited = random.Random(1), Pool(gpu), set()
    target, meanings = pool.target(SIZE), [*MEANINGS, *["confirm", "down"] * 4]
    game.settings.table = "odd"
    far_corners = [  # which chance seldom reaches
        lambda: game.go(Ending()),
        lambda: game.go(Watch(read_replay(home / "replays" / "replay-1.puck").reel, game.home)),
        lambda: click(game, "Settings", "Controls", "bind up"),
        lambda: click(game, "Practice", "Options"),
        lambda: click(game, "Practice", "Saves"),
        lambda: game.go(lesson_report(game, game.start_bout(Fixture(Mode.EXERCISE, "classic", "")), start)),
    ]
    for step in range(10_000):
        quiet = step % 1000 > 700  # lets a match run to its end now and then
        boxes = list(game.widgets.boxes.values())
        x, y = (
            rng.choice(boxes).centre
            if boxes and rng.random() < 0.7
            else (rng.uniform(-50, 1300), rng.uniform(-50, 800))
        )
        inputs = Inputs(
            pressed=rng.sample(meanings, rng.choice([0, 0, 1, 1, 3]) * (not quiet)),
            first_keys=Controls(frozenset(rng.sample(meanings, 2)), None, frozenset(rng.sample(meanings, 1))),
            gamepads=[Controls(frozenset(rng.sample(meanings, 5)), complex(rng.uniform(-1, 1), 0.3))]
            * rng.randrange(3),
            pointer=(x / game.canvas.width, y / game.canvas.height),
            motion=complex(rng.gauss(0, 0.1), rng.gauss(0, 0.1)),
            buttons=[("keys", rng.choice(KEYS))] * (rng.random() < 0.1),
            wheel=rng.choice([0, 0, -1, 30]),
            clicked=rng.random() < 0.15,
            is_down=rng.random() < 0.5,
            lost_focus=rng.random() < 0.01 and not quiet,
        )
        if step % 1000 == 0 and far_corners:
            game.go_home()
            far_corners.pop()()
        if step % 1000 == 700:
            begin(game, Fixture(Mode.SINGLE, "odd", "vesper", seed=step))
        visited.add(type(game.screen))
        game.update(inputs, rng.choice([0, 0.007, 0.016, 0.1]), SIZE if step % 500 else (16, 900))
        if step % 250 == 1:
            game.draw(target, SIZE)
    assert visited == set(Screen.__subclasses__())
    assert gpu.context.error == "GL_NO_ERROR"
    pool.release()


@pytest.mark.parametrize(
    "way_in",
    [
        [],
        ["Single match"],
        ["Tournament"],
        ["Trophies"],
        ["Settings"],
        ["Settings", "Controls"],
        ["Practice"],
        ["Practice", "Options"],
    ],
    ids=str,
)
def test_the_arrows_alone_reach_every_widget(game, way_in):
    game.progress.win_round("vesper")  # which gives the tournament two buttons side by side
    game.settings.offers_lesson = True
    click(game, *way_in)
    reached, frontier = set(), [game.widgets.focus]
    while frontier:
        reached.add(focus := frontier.pop())
        for way in ("up", "down", "left", "right"):
            game.widgets.focus = focus
            press(game, way)
            frontier += {game.widgets.focus} - reached
    assert reached == set(game.widgets.boxes)


def test_a_tournament_is_saved_round_by_round_up_to_the_title(game, gpu):
    assert press(game, "down", "down", "confirm", "confirm") == "Ready"
    for won, opponent in enumerate(ROSTER, start=1):
        win(game)
        saved = Saved(Progress, []).value
        assert saved.climb.beaten == set(list(ROSTER)[:won])
        assert saved.titles == (1 if opponent == "vesper" else 0)
        assert ("You are the champion!" in game.canvas.words) == (opponent == "vesper")
        if opponent != "vesper":
            assert press(game, "confirm") == "Tournament"
            assert says(game, f"Round {won + 1} of 9")
            press(game, "confirm")
    assert game.widgets.focus == "Go to the bar"
    click(game, "Rematch")
    win(game)  # a rematch counts for nothing
    assert Saved(Progress, []).value.titles == 1


def test_saving_the_file_applies_mid_rally_and_the_replay_still_verifies(game, table_file, tmp_path):
    path = table_file("[rails]\nrestitution = 0.9\n")
    begin(game, Fixture(Mode.DEMO, str(path), "echo", seed=1, record=tmp_path / "r.puck"))
    wait(game, 2)
    table_file("[rails]\nrestitution = 0.4\n")
    wait(game, 0.5)
    assert game.bout.match.table.rails.restitution == 0.4
    table_file("[rails]\nrestitution = 0,3\n")
    wait(game, 0.5)
    assert game.bout.match.table.rails.restitution == 0.4
    assert any("table.toml:2:" in words for words in game.canvas.words)
    game.end_bout()
    replay = read_replay(tmp_path / "r.puck")
    assert len(replay.reel.tables) == 2 and first_difference(replay) is None


def test_only_the_last_few_matches_are_kept_and_never_a_renamed_one(home):
    (home / "replays").mkdir(parents=True)
    (home / "replays" / "0 my best.puck").touch()
    for scores in [True] * (KEPT_REPLAYS + 3) + [False]:
        bout = Bout(Fixture(Mode.SINGLE, "classic", "pip"))
        bout.match.place_puck(Vector(0.12, 1.19), Vector(0, 5 * scores))
        bout.advance(Inputs(), 1, 0.05)
        bout.close()
    *automatic, renamed = kept_replays()
    assert [read_replay(path).score for path in automatic] == [(1, 0)] * KEPT_REPLAYS
    assert renamed.stem == "0 my best"


def test_settings_persist_but_not_those_from_the_command_line(gpu, game):
    press(game, "camera", "mute")
    assert (game.settings.quality, game.mixer.volume) == ("low", 0)
    assert Saved(Settings, []).value == Settings(camera="high", mute=True)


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
    saved = Saved(Settings, notices := [])
    assert saved.value == Settings()
    saved.value.volume = 0.1
    saved.save()
    assert (home / "settings.unreadable.json").read_text() == content and "set aside" in notices[0]
    assert json.loads((home / "settings.json").read_text())["volume"] == 0.1


def test_with_nowhere_to_save_the_game_goes_on(gpu, home):
    home.write_text("a file, so nothing can be made inside it")
    game = Game(gpu, Title())
    assert press(game, "camera", "back", "confirm", "confirm") == "Play"
    assert "without saving" in game.notices[0]
    game.close()


def test_the_first_formats_still_open(home):
    home.mkdir()
    for name in ("settings", "progress"):
        shutil.copy(f"tests/samples/{name}-1.json", home / f"{name}.json")
    assert Saved(Settings, []).value == Settings(
        1.5, "high", "low", 0.5, True, True, False, "cafe", "echo", offers_lesson=False
    )
    assert Saved(Progress, []).value == Progress(Climb(frozenset({"pip", "bollard", "moxie"}), "echo"), 1)


@pytest.mark.parametrize(
    ("low", "high", "expected"), [(0.02, 0.06, "low"), (0.001, 0.003, "high"), (0.002, 0.03, "low")]
)
def test_auto_quality_follows_the_measured_frame_time(low, high, expected):
    auto = AutoQuality()
    while not auto.is_settled:
        auto.record(high if auto.choice == "high" else low)
    assert auto.choice == expected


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
