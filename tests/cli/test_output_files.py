"""No command destroys a file."""

import contextlib
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import click
import pytest
from PIL import Image

from shufflepuck.cli import main, options
from shufflepuck.cli.command import CheckedCommand
from shufflepuck.cli.output_files import SHOT_COLUMNS, OutputFile
from shufflepuck.replay import read_replay
from tests.maps import ROOM

OLD_REPLAY = Path("tests/samples/replay-2.puck").resolve()
HEADER = ",".join(SHOT_COLUMNS)
SHOT = ["shot", "--from", "0", "0", "--velocity", "1", "0", "--seconds", "0.01"]
MATCH = ["match", "vesper", "pip", "--set", "rules.points=1"]
WRITERS = {  # each ends with the option that takes the output
    ("shot", "csv_file"): [*SHOT, "--csv"],
    ("shot", "plot"): [*SHOT, "--plot"],
    ("balance", "plot"): ["balance", "classic", "--plot"],
    ("render", "out"): ["render", "--out"],
    ("fit", "out"): ["fit", "tracked.csv", "--out"],
    ("fit", "plot"): ["fit", "tracked.csv", "--plot"],
    ("fit", "tracks"): ["fit", "tracked.csv", "--tracks"],
    ("play", "record"): ["play", "--record"],
    ("match", "record"): [*MATCH, "--record"],
    ("host", "record"): ["host", "--record"],
    ("join", "record"): ["join", "puck-", "--record"],
    ("replay", "clip_file"): ["replay", OLD_REPLAY.as_posix(), "--clip"],
    ("new", "file"): ["new"],
}
every_output = pytest.mark.parametrize("writer", WRITERS.values(), ids=map(" ".join, WRITERS))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and /dev/stdout")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text('name = "Mine"')
    Path("tracked.csv").write_text("t,x,y\n0,0,0\n")


@contextlib.contextmanager
def nothing_changed():
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    before = contents()
    yield
    assert contents() == before


def commands(group=main):
    for command in group.commands.values():
        yield from commands(command) if isinstance(command, click.Group) else [command]


def test_no_command_or_option_can_skip_the_rule():
    """Whatever could hold a path must say that it is an input or an output."""
    no_paths = (click.types.IntParamType, click.types.FloatParamType, click.types.BoolParamType, click.Choice)
    outputs = set()
    for command in commands():
        assert isinstance(command, CheckedCommand), command.name
        for parameter in command.params:
            if isinstance(parameter.type, OutputFile):
                outputs.add((command.name, parameter.name))
            elif parameter.name not in ("overrides", "sweeps", "size", "code", "corners"):
                is_input = parameter.type in (options.INPUT_FILE, options.TABLE, options.BOT)
                is_range = isinstance(parameter.type, click.IntRange | click.FloatRange)
                assert is_input or is_range or isinstance(parameter.type, no_paths), parameter.name
    assert outputs == WRITERS.keys()


@every_output
def test_a_file_of_another_kind_or_a_bad_place_is_refused(writer, cli):
    Path("empty.png").touch()
    Path("notes.csv").write_text(f"notes,{HEADER}\n")
    Path("export.puck").write_text("t,x,y\n0,0,0\n")
    Path("folder").mkdir()
    with nothing_changed():
        for name in ("mine.toml", "empty.png", "notes.csv", "export.puck"):
            assert f"{name} already exists" in cli(*writer, name, code=2)
        assert "is a folder" in cli(*writer, "folder", code=2)
        assert "folder does not exist" in cli(*writer, "nowhere/new", code=2)
        assert "cannot be written" in cli(*writer, "long" * 100, code=2)


@posix_only
@pytest.mark.parametrize(
    "writer", [each for each in WRITERS.values() if each[0] not in ("join", "replay")], ids=" ".join
)
def test_an_input_is_refused_by_any_route(writer, cli):
    """`join` and `replay` read no table."""
    Path("room.txt").write_text(ROOM)
    Path("mapped.toml").write_text('[map]\nfile = "room.txt"')
    Path("soft").symlink_to("mapped.toml")
    Path("hard").hardlink_to("room.txt")
    Path("dangling").symlink_to("missing")
    table = ["--from" if writer == ["new"] else "--table", "MAPPED.toml"]
    if writer[0] == "balance":  # its table is an argument
        writer, table = ["balance", "--plot"], ["MAPPED.toml"]
    with nothing_changed():
        for name in ("mapped.toml", "room.txt", "soft", "hard", Path("room.txt").resolve()):
            assert "which this command reads" in cli(*writer, name, *table, code=2)
        assert "already exists" in cli(*writer, "dangling", *table, code=2)


def test_an_input_is_refused_even_if_it_is_of_the_kind_being_written(cli):
    Image.new("RGB", (2, 2)).save("frame.png")
    shutil.copy(OLD_REPLAY, "bot.py")
    with nothing_changed():
        assert "this command reads" in cli("fit", "frame.png", "--plot", "frame.png", code=2)
        assert "this command reads" in cli("match", "pip", "bot.py:Bot", "--record", "bot.py", code=2)
        assert "this command reads" in cli("play", "--opponent", "bot.py:Bot", "--record", "bot.py", code=2)


@pytest.mark.parametrize("second", ["both", "./both", "BOTH"])
def test_two_outputs_cannot_share_a_file(second, cli):
    with nothing_changed():
        assert "--csv and --plot both name" in cli(*SHOT, "--csv", "both", "--plot", second, code=2)


def test_a_shots_own_files_are_replaced_unless_they_are_read_only(cli):
    cli(*SHOT, "--sweep", "surface.drag=0,1", "--sweep", "name=a", "--csv", "shot.csv")
    Image.new("RGB", (2, 2)).save("shot.jpg")
    with nothing_changed():
        assert "is not a picture" in cli(*SHOT, "--plot", "shot.csv", code=2)
        assert "is not a CSV file" in cli(*SHOT, "--csv", "shot.jpg", code=2)
        assert ".png, .jpg or .webp" in cli(*SHOT, "--plot", "shot.svg", code=2)
    cli(*SHOT, "--csv", "shot.csv", "--plot", "shot.jpg")
    assert Path("shot.csv").read_text().startswith(HEADER)
    with Image.open("shot.jpg") as picture:
        assert (picture.format, picture.size) == ("JPEG", (1200, 760))
    Path("shot.csv").chmod(0o444)
    assert "read-only" in cli(*SHOT, "--csv", "shot.csv", code=2)


def test_the_old_file_stays_if_the_new_one_cannot_be_finished(cli, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    cli(*SHOT, "--csv", "shot.csv")
    monkeypatch.setattr(os, "fsync", fail)
    with nothing_changed():
        assert "No space left" in cli(*SHOT, "--spin", 5, "--csv", "shot.csv", code=2)


def test_a_file_that_appears_during_the_work_is_left_alone(cli, monkeypatch):
    monkeypatch.setattr("shufflepuck.cli.console.load_engine", lambda: Path("late.csv").write_text("mine"))
    assert "already exists" in cli(*SHOT, "--csv", "late.csv", code=2)
    assert Path("late.csv").read_text() == "mine"


@posix_only
def test_a_pipe_or_a_device_is_written_into(cli):
    os.mkfifo("pipe")
    received = []
    reader = threading.Thread(target=lambda: received.append(Path("pipe").read_text()), daemon=True)
    reader.start()
    cli(*SHOT, "--csv", "pipe")
    reader.join()
    assert received[0].startswith(HEADER) and Path("pipe").is_fifo()
    cli(*SHOT, "--csv", os.devnull, "--plot", os.devnull, "--json")
    assert "both go to standard output" in cli(*SHOT, "--csv", "/dev/stdout", "--json", code=2)


@posix_only
@pytest.mark.slow
def test_standard_output_gets_only_the_file_and_keeps_what_it_held():
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        command = [sys.executable, "-m", "shufflepuck", *SHOT, "--csv", "/dev/stdout"]
        report = subprocess.run(command, stdout=log, stderr=subprocess.PIPE, text=True, check=True).stderr
    earlier, header, *rows = Path("log").read_text().splitlines()
    assert (earlier, header, len(rows)) == ("earlier", HEADER, 11)
    assert "Outcome" in report


def test_recording_again_keeps_every_replay(cli):
    recorded = []
    for seed in (1, 2, 3):
        cli(*MATCH, "--seed", seed, "--record", "final.puck")
        recorded.append(Path("final.puck").read_bytes())
    assert len(set(recorded)) == 3
    assert [Path(f"final{number}.puck").read_bytes() for number in ("-2", "-3", "")] == recorded


@pytest.mark.slow
@pytest.mark.parametrize(("fails_at", "old_name"), [(0, "final.puck"), (0.5, "final-2.puck")])
def test_a_bot_that_raises_costs_no_replay(fails_at, old_name, cli):
    shutil.copy(OLD_REPLAY, "final.puck")
    Path("bot.py").write_text(
        "from shufflepuck import Command\n"
        "class Bot:\n"
        "    def act(self, view):\n"
        f"        assert view.time < {fails_at}\n"
        "        return Command((0, -1))\n"
    )
    message = cli("match", "bot.py:Bot", "pip", "--record", "final.puck", code=2)
    assert "bot.py:4:" in message and "AssertionError" in message
    assert Path(old_name).read_bytes() == OLD_REPLAY.read_bytes()
    assert {path.name for path in Path().glob("*.puck")} == {"final.puck", old_name}
    if fails_at:
        assert read_replay(Path("final.puck")).playback.end == pytest.approx(fails_at)
