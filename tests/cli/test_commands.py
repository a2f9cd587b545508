import csv
import functools
import importlib.metadata
import json
import math
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageColor
from pytest import approx

from shufflepuck import load_table
from shufflepuck.bots import BotError
from shufflepuck.cli import bot_games
from shufflepuck.cli.ratings import ratings
from shufflepuck.plot.style import SERIES
from shufflepuck.runner.runner import Result
from tests.maps import ROOM, SHIPPED

SHORT = ["--set", "rules.points=1"]
LOSSLESS = ["--set", "surface.friction=0", "--set", "surface.drag=0"]


def test_help_version_and_list(cli, home):
    assert all(
        name in cli("--help")
        for name in ("play", "list", "match", "shot", "check", "new", "render", "replay")
    )
    assert cli("--version") == f"shufflepuck {importlib.metadata.version('shufflepuck')}\n"
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "[red]mine.toml").write_text('description = "[bold]mine \\u001b[2J"')
    listed = json.loads(cli("list", "--json"))
    assert listed["tables"] == [*SHIPPED, "[red]mine"]
    assert listed["opponents"] == [
        "pip",
        "mallow",
        "bollard",
        "tusk",
        "moxie",
        "echo",
        "juke",
        "carom",
        "vesper",
    ]
    assert "[red]mine" in cli("list") and "[bold]mine \ufffd[2J" in cli("list")


@pytest.mark.slow
def test_check_fills_in_every_default_and_says_what_the_numbers_mean(cli, table_file):
    path = table_file("[surface]\nfriction = 0.1\ndrag = 0\n[[post]]\nposition = [0.3, 0]\nradius = 0.02")
    data = json.loads(cli("check", path, "--json", "--set", "rails.restitution=0.5"))
    assert data["surface"] == {"width": 1.2, "length": 2.4, "friction": 0.1, "drag": 0}
    assert data["post"] == [
        {"position": [0.3, 0], "radius": 0.02, "restitution": 0.5, "friction": 0.17, "kick": 0}
    ]
    assert f"glides {1 / (2 * 0.981):.3g} m" in cli("check", path)
    assert f"{5 * 0.81**3:.3g} m/s left after three rails" in cli("check", "classic", *LOSSLESS)


def test_new_writes_a_table_and_never_overwrites(cli, tmp_path, table_file):
    path = tmp_path / "mine.toml"
    cli("new", path, "--from", "pinball")
    assert load_table(path) == load_table("pinball")
    before = path.read_bytes()
    assert "already exists" in cli("new", path, code=2)
    assert path.read_bytes() == before
    cli("new", tmp_path / "copy.txt", "--from", table_file(ROOM, "room.txt"))
    assert (tmp_path / "copy.txt").read_text() == ROOM


def test_new_writes_a_table_under_a_maps_name_too(cli, tmp_path):
    cli("new", path := tmp_path / "mine.txt", "--from", "saloon")
    assert load_table(path) == load_table("saloon")


def test_a_setting_loses_only_quotes_that_match(cli):
    assert "Write 1.016" in cli("check", "classic", "--set", 'surface.width=40"', code=2)
    assert "Write 1.2192" in cli("check", "classic", "--set", "surface.width=4'", code=2)
    for typed, name in (('"Mine"', "Mine"), ("'Mine'", "Mine"), ("Players'", "Players'"), ('"', '"')):
        assert json.loads(cli("check", "classic", "--json", "--set", f"name={typed}"))["name"] == name


def shot(cli, *arguments):
    return json.loads(cli("shot", *arguments, "--json"))


def test_a_shot_measures_the_numbers_typed(cli):
    bounce = shot(
        cli, "--from", 0, 0, "--velocity", 2, 0, "--seconds", 0.5, "--set", "rails.restitution=0.6", *LOSSLESS
    )
    assert (bounce["outcome"], bounce["velocity"]) == ("moving", approx([-1.2, 0]))
    assert bounce["impacts"] == [{"time": approx(0.28), "point": approx([0.6, 0]), "speed": approx(2)}]
    glide = shot(cli, "--from", 0, -1, "--velocity", 0, 0.5)
    braking = 0.005 * 9.81  # m/s², from friction
    assert (glide["outcome"], glide["seconds"]) == (
        "stopped",
        approx(10 * math.log1p(0.05 / braking), abs=2e-3),
    )
    assert glide["position"][1] + 1 == approx(5 - 100 * braking * math.log1p(0.05 / braking), rel=1e-5)
    goal = shot(cli, "--from", 0, 0, "--velocity", 0, -4, *LOSSLESS)
    assert (goal["outcome"], goal["seconds"]) == ("goal", approx(0.31))
    assert (goal["velocity"], goal["impacts"]) == ([0, -4], [])
    assert shot(cli, "--from", 0.4, -0.2, "--velocity", 0, 2, "--table", "quarry")["outcome"] == "hole"


def test_a_sweep_gives_one_table_one_file_and_one_plot(cli, tmp_path):
    arguments = ["--from", 0, 0, "--velocity", 2, 0, "--seconds", 0.5, *LOSSLESS]
    arguments += ["--sweep", "rails.restitution=0.5,0.9"]
    printed = cli("shot", *arguments, "--csv", tmp_path / "s.csv", "--plot", tmp_path / "s.png")
    assert "rails.restitution=0.5" in printed and "1.800" in printed
    assert [one["velocity"][0] for one in shot(cli, *arguments)["sweep"]] == approx([-1, -1.8])
    with (tmp_path / "s.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 1002
    assert rows[-1]["rails.restitution"] == "0.9"
    assert float(rows[-1]["speed"]) == approx(1.8)
    chart = np.asarray(Image.open(tmp_path / "s.png"))[200:, 600:]
    assert all((chart == ImageColor.getrgb(colour)).all(axis=2).any() for colour in SERIES[:2])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check clasic", "Did you mean 'classic'"),
        ("check classic --set rails.restitution", "KEY=VALUE"),
        ("check classic --set rails.restitution=81", "0.81"),
        ("shot --from 0.59 0 --velocity 1 0", "in a wall"),
        ("shot --from 0 0 --velocity nan 0", "not a number"),
        ("shot --from 0 0 --velocity 1 0 --seconds 0.1 --csv no/such/folder.csv", "cannot be written"),
        ("match pip", "at least two"),
        ("match pip vespa", "Did you mean 'vesper'"),
        ("match pip bot.py", "bot.py:MyBot"),
        ("match pip pip --record no/such/folder.puck", "cannot be written"),
        ("play --size big", "1280x720"),
        ("play --opponent nobody", "no opponent"),
        ("play --table missing.toml", "no such file"),
        ("replay README.md", "not a ShufflePuck replay"),
    ],
)
def test_bad_input_exits_2_with_a_message(arguments, words, cli):
    assert words in cli(*arguments.split(), code=2)


RANDOM_BOT = """import random
from shufflepuck import Command
class Bot:
    def act(self, view):
        if view.time == 0:
            print("thinking")
        return Command((random.uniform(-0.5, 0.5), -1))
"""


@pytest.mark.slow
def test_the_same_seed_gives_the_same_games_at_any_jobs(cli, table_file, tmp_path):
    arguments = ["match", "carom", f"{table_file(RANDOM_BOT, 'bot.py')}:Bot", "--games", 4, "--json", *SHORT]
    alone = json.loads(cli(*arguments, "--seed", 3, "--jobs", 1, "--record", tmp_path / "m.puck"))
    assert json.loads(cli(*arguments, "--seed", 3, "--jobs", 2)) == alone
    assert alone["wins"] == [
        sum(game["winner"] == side for game in alone["games"]) for side in ("near", "far")
    ]
    assert set(alone["games"][0]) == {"score", "winner", "seconds", "fouls", "own_goals"}
    verified = json.loads(cli("replay", tmp_path / "m.puck", "--verify", "--json"))
    assert (verified["score"], verified["verified"]) == (alone["games"][0]["score"], True)


def test_another_seed_gives_other_games(cli):
    arguments = ["match", "vesper", "pip", "--json", *SHORT]
    assert cli(*arguments, "--seed", 3) != cli(*arguments)


@pytest.mark.slow
def test_a_game_undecided_after_20_minutes_has_no_winner(cli, table_file):
    idle = table_file(
        "from shufflepuck import Command\nclass Idle:\n  def act(self, view): return Command((0, -1))",
        "idle.py",
    )
    [game] = json.loads(cli("match", f"{idle}:Idle", f"{idle}:Idle", "--json"))["games"]
    assert (game["winner"], game["seconds"], game["fouls"]) == (None, 1200, [75, 75])


@pytest.mark.slow
def test_a_round_robin_is_rated(cli, monkeypatch):
    monkeypatch.setattr(
        bot_games, "play_scheduled_game", functools.cache(bot_games.play_scheduled_game)
    )  # for the second report
    arguments = ["match", "pip", "vesper", "echo", "--games", 3, "--jobs", 1, "--set", "rules.points=2"]
    standings = json.loads(cli(*arguments, "--json"))["ratings"]
    assert [one["bot"] for one in standings] == ["vesper", "echo", "pip"]
    assert f"{standings[0]['rating']} ± {standings[0]['uncertainty']}" in cli(*arguments)


@pytest.fixture
def stopped_after(monkeypatch):
    """Stands in for the games: these indexes and winners come in, and then the command is stopped."""

    def arrange(winners, stop, between=lambda: None):
        def play_all(*_):
            for index, winner in winners:
                yield index, Result((7, 2) if winner == "near" else (2, 7), winner, 60.0, [0, 0], [0, 1])
                between()
            raise stop

        monkeypatch.setattr("shufflepuck.cli.match.play_all", play_all)

    return arrange


@pytest.mark.parametrize(("stop", "code"), [(KeyboardInterrupt, 1), (SystemExit(143), 143)])
def test_a_stopped_match_reports_its_finished_games_and_their_share(cli, stopped_after, stop, code):
    stopped_after([(1, "far"), (0, "near"), (2, "near"), (3, "near"), (5, None)], stop)
    report = json.loads(cli("match", "echo", "pip", "--games", 9, "--json", code=code))
    assert (report["wins"], len(report["games"]), report["unplayed"]) == ([3, 1], 5, 4)
    assert [game["winner"] for game in report["games"][:2]] == ["near", "far"]
    # The error is the standard deviation of a Beta(4.5, 2.5) distribution.
    assert (report["share"], report["share_error"]) == approx((0.7, math.sqrt(4.5 * 2.5 / (7**2 * 8))))
    words = cli("match", "echo", "pip", "--games", 9, code=code)
    assert "echo won 70 ± 17% of the games" in words
    assert "4 of the games unplayed" in words

    robin = json.loads(cli("match", "echo", "pip", "tusk", "--games", 4, "--json", code=code))
    assert [len(pair["games"]) for pair in robin["pairs"]] == [4, 1, 0]


def test_each_game_is_reported_before_the_next_has_ended(cli, stopped_after):
    so_far = []
    stopped_after(
        enumerate(["near", "far"]), KeyboardInterrupt, lambda: so_far.append(sys.stdout.buffer.getvalue())
    )
    cli("match", "echo", "pip", "--games", 3, code=1)
    assert [text.count(b"\n") for text in so_far] == [1, 2]
    assert so_far[0].startswith(b"Game 1 of 3: echo 7-2 pip, in 60 s")


def test_ratings_match_the_closed_form_for_two_players():
    (strong, error), (weak, _) = ratings(np.array([[0, 750], [250, 0]]))
    assert strong - weak == approx(400 * math.log10(3), rel=1e-3)
    assert 2 * error == approx(400 / math.log(10) / math.sqrt(1000 * 0.75 * 0.25), rel=1e-3)


@pytest.mark.parametrize(
    ("body", "place", "words"),
    [
        (
            "def act(self, view):\n        return 1 / (view.time < 1) and Command((0, -1))",
            ":4:",
            "ZeroDivisionError",
        ),
        ("def act(self, view):\n        return Command((float('nan'), 0))", ":3:", "nan"),
        ("def act(self, view):\n        return 'left'", ":3:", "'left'"),
        ("def act(self, view):\n        raise SystemExit", ":4:", "SystemExit"),
        ("def act(self, view)\n        pass", ":3:", "SyntaxError"),
        ("def __init__(self, level): ...\n    def act(self, view): ...", ":", "no arguments"),
        ("pass", ":", "no method act"),
    ],
)
def test_a_failing_bot_gives_a_message_that_points_into_its_file(body, place, words, classic, table_file):
    path = table_file(f"from shufflepuck import Command\nclass Bot:\n    {body}\n", "my bot.py")
    with pytest.raises(BotError) as error:
        bot_games.play_scheduled_game(bot_games.ScheduledGame(f"{path}:Bot", "pip", classic, seed=0))
    assert f"{path}{place}" in str(error.value) and words in str(error.value)


@pytest.mark.slow
def test_render_needs_no_display(gpu, tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    command = ["render", "--out", tmp_path / "a.png", "--table", "cafe"]
    command += ["--size", "480x270", "--quality", "high"]
    subprocess.run([sys.executable, "-m", "shufflepuck", *command], check=True)
    picture = Image.open(tmp_path / "a.png")
    red, green, blue = np.asarray(picture)[170:200, 215:265].mean(axis=(0, 1))
    assert picture.size == (480, 270) and green > max(red, blue)  # the café's baize
