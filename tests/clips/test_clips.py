"""`replay --clip`, judged by decoding what it writes."""

import dataclasses
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from unittest import mock

import av
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from pytest import approx

from shufflepuck.audio.synth import RATE, sounds
from shufflepuck.cli import main
from shufflepuck.clips import rendering
from shufflepuck.clips.clip import ClipError, one_goal
from shufflepuck.replay import read_replay
from shufflepuck.storage.saved_file import SavedFile
from shufflepuck.storage.settings import Settings

# The near player scores at 2.639 s and, after a serve at 3.636 s, at 6.359 s, which ends the match.
SAMPLE = Path("tests/samples/replay-1.puck").resolve()
LONG_RALLY = Path("tests/samples/replay-1-windmill.puck").resolve()  # one goal, at 13.156 s
FIRST_TICK = 0.004  # s


@pytest.fixture(autouse=True)
def folder(gpu, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    gpu.context.__enter__()  # each clip has had a context of its own


def paint_with(monkeypatch, paint):
    """In place of the drawing, which takes most of the time."""

    class View:
        def __init__(self, gpu, size, quality, is_calm):
            self.size = size

        def picture(self, showing, names):
            return paint(self.size, showing)

    monkeypatch.setattr(rendering, "OffscreenView", View)


@pytest.fixture
def red(monkeypatch):
    paint_with(monkeypatch, lambda size, _: Image.new("RGB", size, (200, 30, 30)))


def frames_of(path):
    with av.open(path) as video:
        return [(frame.time, frame.to_ndarray(format="rgb24").astype(int)) for frame in video.decode(video=0)]


def times_heard(path, name, count=1):
    """When that sound starts: the best matches of the decoded track with it."""
    with av.open(path) as video:
        frames = list(video.decode(audio=0))
    track = np.concatenate([frame.to_ndarray().sum(axis=0) for frame in frames])
    length = 2 ** (2 * len(track)).bit_length()
    match = np.fft.irfft(np.fft.rfft(track, length) * np.fft.rfft(sounds()[name], length).conj())
    times = []
    for _ in range(count):
        best = match.argmax()
        match[max(0, best - RATE) : best + RATE] = 0
        times.append(frames[0].time + best / RATE)
    return sorted(times)


def test_a_goal_is_heard_in_the_frame_in_which_it_is_seen(cli, monkeypatch):
    def paint(size, showing):
        has_goal = any(event.kind == "goal" for event in showing.events)
        return Image.new("RGB", size, (100 * sum(showing.frame.score), 200 * has_goal, 0))

    paint_with(monkeypatch, paint)
    monkeypatch.setattr(rendering, "ON_A_GPU", rendering.IN_SOFTWARE)
    cli("replay", SAMPLE, "--clip", "goal.mp4", "--goal", 2, "--size", "32x32")
    colours = {time: picture[0, 0] for time, picture in frames_of("goal.mp4")}
    assert np.diff(list(colours)) == approx(1 / 30)
    [heard] = times_heard("goal.mp4", "scored")
    assert heard == approx(6.359 - 3.636, abs=0.002)
    [celebrated] = [time for time, (_, green, _) in colours.items() if green > 100]
    counted = min(time for time, (red, _, _) in colours.items() if red > 150)
    assert celebrated == counted and 0 <= counted - heard < 1 / 30


@pytest.mark.parametrize("settings", [rendering.IN_SOFTWARE, rendering.ON_A_GPU], ids=["software", "gpu"])
@pytest.mark.slow
def test_a_whole_match_is_a_file_for_browsers_and_stays_in_sync(cli, red, monkeypatch, settings):
    for name in ("IN_SOFTWARE", "ON_A_GPU"):
        monkeypatch.setattr(rendering, name, settings._replace(size=(64, 36)))
    assert "Wrote all.mp4 (8.4 s)" in cli("replay", SAMPLE, "--clip", "all.mp4")
    with av.open("all.mp4") as file:
        video, audio = file.streams
        assert (video.name, video.pix_fmt, video.width, video.height) == ("h264", "yuv420p", 64, 36)
        assert (audio.name, audio.profile, audio.channels) == ("aac", "LC", 2)
        assert video.average_rate == settings.frame_rate
        for stream in file.streams:
            assert stream.duration * stream.time_base == approx(6.36 + 2, abs=0.04)
    content = Path("all.mp4").read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")
    goals = [2.639 - FIRST_TICK, 6.359 - FIRST_TICK]
    assert times_heard("all.mp4", "scored", 2) == approx(goals, abs=0.002)
    _, picture = frames_of("all.mp4")[0]
    assert picture[10, 10] == approx([200, 30, 30], abs=4)


def test_a_goal_has_a_short_run_up_and_nothing_of_the_next_rally():
    assert one_goal(read_replay(LONG_RALLY).playback, 1).start == approx(13.156 - 6, abs=0.001)
    clip = one_goal(read_replay(SAMPLE).playback, 1)
    kinds = [event.kind for event in clip.events_between(clip.start, clip.end)]
    assert "goal" in kinds and "serve" not in kinds
    assert not clip.playback.frame_at(clip.play_ends).in_play


@pytest.mark.slow
def test_even_pure_noise_keeps_the_longest_goal_under_8_mb(cli, monkeypatch):
    rng = np.random.default_rng(1)
    paint_with(monkeypatch, lambda size, _: Image.frombytes("RGB", size, rng.bytes(3 * size[0] * size[1])))
    cli("replay", LONG_RALLY, "--clip", "goal.mp4", "--goal", 1, "--size", "320x240")
    assert 3_000_000 < Path("goal.mp4").stat().st_size < 8_000_000


@pytest.mark.parametrize("is_on", [True, False])
@pytest.mark.slow
def test_a_clip_follows_the_setting_for_shake_and_flashes(cli, red, monkeypatch, is_on):
    saved = SavedFile(Settings, [])
    saved.value.shake_and_flashes = is_on
    saved.close()
    view = mock.Mock(wraps=rendering.OffscreenView)
    monkeypatch.setattr(rendering, "OffscreenView", view)
    cli("replay", SAMPLE, "--clip", "goal.mp4", "--goal", 1, "--size", "16x16")
    *_, is_calm = view.call_args.args
    assert is_calm != is_on


def test_odd_sides_are_made_even_and_json_stands_alone(cli, red):
    printed = cli("replay", SAMPLE, "--clip", "goal.mp4", "--goal", 1, "--size", "33x17", "--json")
    assert json.loads(printed)["score"] == [2, 0]
    assert frames_of("goal.mp4")[0][1].shape == (18, 34, 3)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--clip a.mp4 --goal 3", "no goal 3: the last is goal 2"),
        ("--clip a.mp4 --goal 0", "Goals count from 1"),
        ("--clip a.mp4 --goal -1", "Goals count from 1"),
        ("--goal 1", "Add --clip"),
        ("--size 640x360 --verify", "Add --clip"),
        ("--clip a.mp4 --size big", "WIDTHxHEIGHT"),
        ("--clip a.mp4 --size 5000x300", "too large"),
        ("--clip a.gif", "End its name in .mp4"),
    ],
)
def test_what_cannot_be_done_is_refused_before_the_work(cli, arguments, words):
    assert words in cli("replay", SAMPLE, *arguments.split(), code=2)
    assert not os.listdir()


def test_a_match_with_no_goal_says_so():
    with pytest.raises(ClipError, match="Nobody scored"):
        one_goal(dataclasses.replace(read_replay(SAMPLE).playback, events=[]), 1)


@pytest.mark.slow
def test_only_a_clip_gives_way(cli, red):
    with av.open("song.mp4", "w") as song:
        stream = song.add_stream("aac", RATE, layout="mono")
        silence = av.AudioFrame.from_ndarray(np.zeros((1, RATE), np.float32), format="flt", layout="mono")
        silence.sample_rate = RATE
        song.mux([*stream.encode(silence), *stream.encode(None)])
    shutil.copy(SAMPLE, "match.mp4")
    assert "is not a clip from this game" in cli("replay", SAMPLE, "--clip", "song.mp4", code=2)
    assert "which this command reads" in cli("replay", "match.mp4", "--clip", "match.mp4", code=2)
    for side in (16, 32):
        cli("replay", SAMPLE, "--clip", "goal.mp4", "--goal", 1, "--size", f"{side}x{side}")
        assert frames_of("goal.mp4")[0][1].shape == (side, side, 3)


def test_a_video_from_a_camera_never_gives_way(cli, red):
    with av.open("shots.mp4", "w") as file:
        stream = file.add_stream("libx264", 30, width=32, height=32)
        for _ in range(3):
            file.mux(stream.encode(av.VideoFrame.from_image(Image.new("RGB", (32, 32)))))
        file.mux(stream.encode(None))
    filmed = Path("shots.mp4").read_bytes()
    assert "left as it is" in cli("replay", SAMPLE, "--clip", "shots.mp4", "--size", "32x32", code=2)
    assert Path("shots.mp4").read_bytes() == filmed


def test_a_missing_library_is_explained(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
    result = CliRunner().invoke(main, ["replay", str(SAMPLE), "--clip", "a.mp4"])
    assert result.exit_code == 1 and "pip install '.[video]'" in result.stderr


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_progress_is_shown_and_ctrl_c_leaves_nothing_behind(tmp_path):
    command = [sys.executable, "-m", "shufflepuck", "replay", SAMPLE, "--clip", "a.mp4", "--size", "64x36"]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        assert "10%" in process.stderr.readline()
        assert os.listdir()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 1 and not os.listdir()
