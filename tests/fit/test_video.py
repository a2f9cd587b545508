"""Finding the puck in videos, against the places at which an independent renderer drew it."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor
from pytest import approx

from shufflepuck.fit import figure
from shufflepuck.fit.reading.sources import recordings_of
from shufflepuck.fit.samples import RecordingError
from shufflepuck.fit.video import frames
from tests.fit.filming import BLACK, SHOT, WIND_UP, Play, Setting, Studio, filmed, save
from tests.fit.simulator import Truth

STUDIO = Studio(Setting(), reduction=4)
PLAY = Play(Truth(), [[0.1, -0.6, -1.6, 1.9, 0, 0]])
TIMES = np.arange(80) / 60
FRAMES = list(filmed(STUDIO, PLAY, TIMES))


def read(path, rate=None):
    [recording] = recordings_of([path], rate, corners=None, advance=lambda share: None)
    return recording


def assert_follows_the_puck(recording, studio=STUDIO, fewest=45):
    [run] = recording.runs
    run = run[run.times > WIND_UP + 0.05]
    assert len(run) >= fewest
    misses = np.linalg.norm(run.positions - studio.pixels(PLAY.puck(run.times)), axis=1)
    assert np.median(misses) < 0.6
    assert misses.max() < 1


def test_a_black_puck_is_told_from_shadows_and_a_black_mallet(tmp_path):
    studio = Studio(Setting(puck=BLACK, mallet=BLACK, exposure=1 / 80), reduction=4)
    assert_follows_the_puck(read(save(tmp_path / "a.mp4", filmed(studio, PLAY, TIMES))), studio)


@pytest.mark.parametrize("rotation", [-90, 180])
@pytest.mark.slow
def test_a_phones_hevc_is_turned_upright_and_keeps_its_uneven_clock(rotation, tmp_path):
    jitter = np.random.default_rng(1).uniform(0, 0.006, len(TIMES)) * (TIMES > 0)
    times = np.delete(TIMES + jitter, [30, 55, 56])
    path = save(tmp_path / "IMG.MOV", filmed(STUDIO, PLAY, times), "libx265", "yuv420p10le", rotation)
    recording = read(path)
    assert_follows_the_puck(recording)
    assert np.array(recording.still)[40:60] == approx(FRAMES[0][1][40:60], abs=90)


def test_a_large_frame_is_reduced_but_measured_in_its_own_pixels(tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "_WORKING_SIDE", 280)
    assert_follows_the_puck(read(save(tmp_path / "a.mp4", FRAMES)))


@pytest.mark.parametrize(("metadata", "rate"), [({"com.android.capture.fps": "60.0"}, None), ({}, 60)])
def test_slow_motion_is_timed_by_its_rate_of_capture(metadata, rate, tmp_path):
    slowed = [(4 * time, picture) for time, picture in FRAMES]
    recording = read(save(tmp_path / "slow.mp4", slowed, metadata=metadata), rate)
    assert_follows_the_puck(recording)
    assert recording.seconds == approx(len(FRAMES) / 60)


def test_frames_in_which_the_phone_is_jolted_are_left_out(tmp_path):
    jolted = [(time, np.roll(picture, 3 * (time > 1.1), axis=0)) for time, picture in FRAMES]
    assert_follows_the_puck(read(save(tmp_path / "a.mp4", jolted)), fewest=35)


def drifting(path):
    save(path, [(time, np.roll(picture, round(8 * time), axis=1)) for time, picture in FRAMES])


def cut_short(path):
    content = save(path, FRAMES).read_bytes()
    path.write_bytes(content[: len(content) * 2 // 3])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (drifting, "the camera moves"),
        (lambda path: save(path, filmed(STUDIO, PLAY, TIMES, has_puck=False)), "no puck .* nothing round"),
        (lambda path: save(path, [(time, FRAMES[0][1]) for time in TIMES]), "no puck .* nothing moves"),
        (lambda path: save(path, FRAMES[:3]), "only 3 frames"),
        (cut_short, "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_text("ffconcat version 1.0\nfile other.mp4\n"), "damaged"),
    ],
)
def test_a_bad_video_is_refused_with_its_cause(make, cause, tmp_path):
    save(tmp_path / "other.mp4", FRAMES[:20])
    make(tmp_path / "bad.mp4")
    with pytest.raises(RecordingError, match=rf"bad.mp4: .*{cause}"):
        read(tmp_path / "bad.mp4")


@pytest.mark.parametrize(
    ("limit", "cause"), [("MOST_FRAMES", "at most 19 frames"), ("LONGEST_SIDE", "320 by 180")]
)
def test_a_video_past_a_limit_is_refused_before_any_frame_is_decoded(limit, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(frames, limit, 19)
    monkeypatch.delattr(frames.Video, "_planes")
    with pytest.raises(RecordingError, match=cause):
        read(save(tmp_path / "a.mp4", FRAMES[:20]))


@pytest.mark.slow
def test_a_video_becomes_values_a_picture_and_tracks_that_fit_again(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    starts = [[0, -0.8, -2.5, 2.4, 0, 5], [-0.4, 0.2, 0.35, 3.6, 0, 0], [0.3, -0.2, -0.5, -3.3, 0, 0]]
    studio = Studio(Setting(), reduction=2)
    save(Path("IMG.mp4"), filmed(studio, Play(Truth(), starts), np.arange(0, 3 * SHOT, 1 / 60)))
    report = cli("fit", "IMG.mp4", "--plot", "fit.png", "--tracks", "tracks.csv")
    assert report.startswith("Saw 8.1 s at 60 frames a second: 3 shots, with a top speed of 3.")

    with Image.open("fit.png") as picture:
        top = np.array(picture)[: picture.height // 2]
    assert (top == ImageColor.getrgb(figure.RAILS)).all(axis=2).sum() > 500

    found = json.loads(cli("fit", "tracks.csv", "--json"))["values"]
    assert found["rails.restitution"]["value"] == approx(Truth().restitution, abs=0.01)
    assert found["surface.drag"]["value"] == approx(Truth().drag, abs=4 * found["surface.drag"]["error"])
