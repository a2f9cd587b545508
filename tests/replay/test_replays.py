import contextlib
import json
import os
import random
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from shufflepuck import Command, load_bot, load_table
from shufflepuck.match import rules, serving
from shufflepuck.match.entry_points import compiled_rules
from shufflepuck.match.internal import InternalMatch
from shufflepuck.replay import Recorder, ReplayError, first_difference, format, read_replay
from shufflepuck.replay.rows import column_count
from shufflepuck.table.files.load import table_from_data
from shufflepuck.table.schema import as_data
from tests.chaser import chase

SAMPLE = Path("tests/samples/replay-1.puck")


def record(path, ticks, near=None, changes=()):
    match, frames = InternalMatch(load_table("cafe", {"rules.points": 999}), seed=5), []
    near, far = near or load_bot("moxie"), near or load_bot("echo")
    with contextlib.closing(Recorder(path, match, 5, ("Ann", "名前"))) as recorder:
        for tick in range(ticks):
            if tick in changes:
                match.retune(load_table("cafe", changes[tick]))
                recorder.retuned()
            commands = near.act(match.view("near")), far.act(match.view("far"))
            recorder.on_tick(*commands, match.tick(*commands))
            frames.append(match.frame())
    return frames, recorder


@pytest.mark.slow
def test_a_replay_holds_the_motion_and_the_tuning_and_verifies(tmp_path):
    changes = {0: {"surface.drag": 0.3}, 700: {"rails.restitution": 0.5}, 1800: {"surface.length": 2}}
    frames, _ = record(tmp_path / "a.puck", 4000, changes=changes)
    replay = read_replay(tmp_path / "a.puck")
    assert first_difference(replay) is None
    assert (replay.score, replay.playback.names, replay.is_cut_short) == (
        frames[-1].score,
        ("Ann", "名前"),
        False,
    )
    assert (
        sum(replay.score) == [event.kind for event in replay.playback.events_between(0, 99)].count("goal") > 0
    )
    for frame in frames[::7]:
        shown = replay.playback.frame_at(frame.time)
        assert (*shown.near, *shown.far) == approx((*frame.near, *frame.far), abs=0.51 / 4096)
        assert replay.playback.frame(round(frame.time * 250) - 1).puck == approx(frame.puck, abs=0.51 / 4096)
    assert [replay.playback.table_at(time).rails.restitution for time in (2.8, 2.804)] == [0.92, 0.5]


@pytest.mark.slow
def test_verifying_names_the_first_tick_that_differs(tmp_path, monkeypatch, cli):
    record(tmp_path / "a.puck", 400, changes={0: {"rules.shot_clock": 0.1}})  # a foul brings an early serve
    replay = read_replay(tmp_path / "a.puck")
    second_serve = [event.time for event in replay.playback.events if event.kind == "serve"][1]
    monkeypatch.setattr(serving, "PAUSE", serving.PAUSE + 1)
    monkeypatch.setitem(vars(compiled_rules()), "tick", rules.tick)  # compiled, its constants are built in
    assert first_difference(replay) == round(second_serve * 250)
    assert json.loads(cli("replay", tmp_path / "a.puck", "--verify", "--json", code=1))["verified"] is False
    replay.table_spans[-1].rows[100, 0] += 1  # a command changed by 15 micrometres
    assert first_difference(replay) == 101


@pytest.mark.slow
def test_five_minutes_of_even_random_commands_take_under_two_megabytes(tmp_path):
    class Noise:
        def act(self, _, rng=random.Random(1)):  # noqa: B008
            return Command((rng.uniform(-0.5, 0.5), rng.uniform(-1.2, 0)), rng.uniform(-1.5, 1.5))

    record(tmp_path / "a.puck", 75_000, Noise())
    assert (tmp_path / "a.puck").stat().st_size < 2_000_000


def test_a_recording_that_is_cut_short_plays_up_to_the_cut(tmp_path):
    record(path := tmp_path / "a.puck", 1000)
    whole = path.read_bytes()
    replays = {}  # by their length
    for cut in range(len(whole) - 1, len(whole) // 2, -97):
        path.write_bytes(whole[:cut])
        replay = read_replay(path)
        rows = replays.setdefault(replay.playback.ticks, replay).table_spans[0].rows
        assert (replay.table_spans[0].rows == rows).all()
    assert next(iter(replays)) == 750 and replays.keys() <= {250, 500, 750}
    assert all(first_difference(replay) is None for replay in replays.values())


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_stops_the_recording_and_not_the_match():
    frames, recorder = record(Path("/dev/full"), 600)
    assert len(frames) == 600 and "No space left" in recorder.error


def test_no_file_appears_and_no_old_replay_moves_before_there_is_play(tmp_path):
    old = Path(shutil.copy(SAMPLE, tmp_path / "old.puck"))
    for path in (old, tmp_path / "new.puck"):
        record(path, 0)
    assert list(tmp_path.iterdir()) == [old] and old.read_bytes() == SAMPLE.read_bytes()


def test_a_recorder_moves_an_old_replay_aside_and_refuses_any_other_file(tmp_path, table_file):
    record(Path(shutil.copy(SAMPLE, tmp_path / "a.puck")), 10)
    assert (tmp_path / "a-2.puck").read_bytes() == SAMPLE.read_bytes()
    assert read_replay(tmp_path / "a.puck").playback.ticks == 10
    with pytest.raises(FileExistsError, match="not a replay"):
        record(table_file("mine"), 10)
    assert (tmp_path / "table.toml").read_text() == "mine"


WAITING_TO_BE_KILLED = """
from shufflepuck import Command, load_table
from shufflepuck.storage.replay_store import new_path
from shufflepuck.match.internal import InternalMatch
from shufflepuck.replay import Recorder
recorders = []
for ticks in (0, 100, 300):
    match = InternalMatch(load_table("classic"))
    recorders.append(recorder := Recorder(new_path(), match, 0, ("a", "b")))
    recorder.retuned()
    for _ in range(ticks):
        commands = Command((0, -1)), Command((0, -1))
        recorder.on_tick(*commands, match.tick(*commands))
print(flush=True)
input()
"""


@pytest.mark.slow
def test_a_game_that_is_killed_leaves_only_replays_that_open(home):
    command = [sys.executable, "-c", WAITING_TO_BE_KILLED]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        game.kill()
    assert [read_replay(path).playback.ticks for path in (home / "replays").iterdir()] == [250]


def forged(*chunks, version=format.FORMAT):
    return format.MAGIC + b"%d\n" % version + b"".join(format.chunk(*chunk) for chunk in chunks)


def header(**table):
    data = {"engine": "", "seed": 1, "names": ["a", "b"], "table": as_data(load_table("classic")) | table}
    return format.HEADER, json.dumps(data).encode()


WINDMILL = {"position": [0, 0], "size": [0.2, 0.02], "spin": 1}
SECOND = format.PLAY, format.pack_play([[0] * column_count(3)] * 250, [], bodies=3)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"", "not a ShufflePuck replay"),
        (lambda: forged(header(), SECOND, version=format.FORMAT + 1), "Update ShufflePuck"),
        (lambda: forged(header()), "before the match begins"),
        (lambda: forged(header(), (format.PLAY, bytes(50_000_000))), "past the limit"),
        (lambda: forged(header(), *[SECOND] * 3601), "one hour"),
        (lambda: forged(header(map={"file": "tests/samples/map-1.txt"}), SECOND), "rows or file"),
        (lambda: forged(header(puck={"radius": -1}), SECOND), "puck.radius"),
        (lambda: forged(header(block=[WINDMILL]), SECOND), "damaged"),  # its rows lack the windmill
        (lambda: forged((format.HEADER, b"[]"), SECOND), "damaged"),
    ],
    ids=range(9),
)
@pytest.mark.slow
def test_a_bad_replay_is_refused_by_name(content, words, table_file):
    with pytest.raises(ReplayError, match=rf"bad\.puck.*{words}"):
        read_replay(table_file(content(), "bad.puck"))


@settings(max_examples=150)
@given(place=st.integers(0, 10**6), patch=st.binary(min_size=1, max_size=4), inner=st.booleans())
@pytest.mark.slow
def test_any_damage_gives_a_replay_or_a_replay_error(place, patch, inner, table_file):
    def damage(content):
        return content[: place % len(content)] + patch + content[place % len(content) + len(patch) :]

    content = SAMPLE.read_bytes()
    if inner:
        start = content.index(b"\n") + 1 + format.CHUNK.size
        content = forged((format.HEADER, damage(zlib.decompressobj().decompress(content[start:]))), SECOND)
    path = table_file(content if inner else damage(content), "damaged.puck")
    try:
        playback = read_replay(path).playback
    except ReplayError as error:
        assert "damaged.puck" in str(error)
    else:
        assert playback.frame_at(1e9).time == approx(playback.ticks * 0.004)


def test_the_first_format_still_opens():
    replay = read_replay(SAMPLE)
    assert (replay.playback.names, replay.playback.table_at(0).name, replay.is_cut_short) == (
        ("Vesper", "Pip"),
        "Quarry",
        False,
    )
    goals = [event for event in replay.playback.events if event.kind == "goal"]
    assert replay.score == (2, 0) and len(goals) == 2
    assert replay.playback.frame_at(goals[-1].time + 0.004).puck[1] == approx(1.14, abs=1e-3)


def test_the_first_format_gets_its_windmills_from_the_time():
    replay = read_replay(Path("tests/samples/replay-1-windmill.puck"))
    [blade] = replay.playback.frame_at(1.0).blocks
    assert blade == approx((0, 0, 2.2))


def test_verifying_says_when_a_replay_has_other_arithmetic(cli):
    said = cli("replay", SAMPLE, "--verify", code=1)
    assert "other arithmetic" in said and "shufflepuck 1.0.0" in said and "still be watched" in said
    document = json.loads(cli("replay", SAMPLE, "--verify", "--json", code=1))
    assert (document["verified"], document["same_arithmetic"], document["score"]) == (False, False, [2, 0])


def test_every_moving_body_is_stored_as_tables_come_and_go(tmp_path):
    match, frames = InternalMatch(load_table("windmill")), []
    with contextlib.closing(Recorder(tmp_path / "a.puck", match, 0, ("a", "b"))) as recorder:
        for name in ("classic", "windmill", "windmill"):
            for _ in range(400):
                commands = chase(match)
                recorder.on_tick(*commands, match.tick(*commands))
                frames.append(match.frame())
            match.retune(load_table(name))
            recorder.retuned()
    replay = read_replay(tmp_path / "a.puck")
    assert first_difference(replay) is None
    for index, frame in enumerate(frames):
        assert len(frame.blocks) == (0 if 400 <= index < 800 else 1)
        assert sum(replay.playback.frame(index).poses, ()) == approx(sum(frame.poses, ()), abs=0.51 / 4096)
        assert replay.playback.frame_at(frame.time + 0.002).time == approx(min(frame.time + 0.002, 4.8))


def test_the_second_format_still_opens():
    replay = read_replay(Path("tests/samples/replay-2.puck"))
    assert (replay.names, replay.score, replay.is_cut_short) == (("Vesper", "Pip"), (2, 0), False)
    assert replay.playback.frame_at(1.0).blocks == (approx((0, 0, 2.2), abs=1 / 4096),)
    assert [event.side for event in replay.events if event.kind == "goal"] == ["near", "near"]


def test_the_third_format_still_opens():
    replay = read_replay(Path("tests/samples/replay-3.puck"))
    assert (replay.names, max(replay.score), replay.is_cut_short) == (("Vesper", "Pip"), 2, False)
    assert replay.table_spans[0].table == load_table("tests/samples/table-3.toml", {"rules.points": 2})
    assert "bumper" in {event.kind for event in replay.events}


@pytest.mark.slow
def test_a_match_among_the_most_windmills_that_a_table_can_have_is_read_back(tmp_path):
    places = [[0.2 * column - 1.9, 0.2 * row + 0.2] for column in range(20) for row in range(10)]
    windmills = [{"position": place, "size": [0.04, 0.01], "spin": 1} for place in places]
    data = {"mirror": "flip", "surface": {"width": 4.4, "length": 9}, "block": windmills}
    match, still = InternalMatch(table_from_data(data, "table")), Command((0, -4))
    with contextlib.closing(Recorder(tmp_path / "a.puck", match, 0, ("A", "B"))) as recorder:
        for _ in range(250):
            recorder.on_tick(still, still, match.tick(still, still))
    playback = read_replay(tmp_path / "a.puck").playback
    assert (playback.ticks, len(playback.frame(249).blocks)) == (250, 400)
