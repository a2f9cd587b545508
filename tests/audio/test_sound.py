import os
import shutil
import subprocess
import threading

import miniaudio
import numpy as np
import pytest

from benchmarks.sound import RECORD, TONE_STEP, audio_server, broken_tenths
from shufflepuck import Event
from shufflepuck.audio import playback
from shufflepuck.audio.device import AudioDevice
from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.synth import RATE, sounds
from shufflepuck.physics import Vector
from shufflepuck.table.shot import strike_gain


def heard(events, table, volume=1.0):
    mixer = Mixer()
    mixer.volume = volume
    mixer.hear(events, table)
    return np.concatenate([mixer.output.mix(1000) for _ in range(40)])


def hit(kind="strike", speed=3.0, x=0.0, y=0.0, time=0.0):
    return Event(kind, time, "near", Vector(x, y), speed)


def loudness(wave):
    return np.sqrt((wave**2).mean(axis=0))


def brightness(wave):
    spectrum = abs(np.fft.rfft(wave[:, 0])) ** 2
    return spectrum @ np.fft.rfftfreq(len(wave), 1 / RATE) / spectrum.sum()


def test_a_hit_follows_its_speed_and_place(classic):
    soft, hard = (heard([hit(speed=speed)], classic) for speed in (0.5, 8))
    assert loudness(hard)[0] > 2 * loudness(soft)[0] > 0
    assert brightness(hard) > 1.2 * brightness(soft)
    left, right = loudness(heard([hit(x=-0.55)], classic))
    assert left > 2 * right > 0
    assert loudness(heard([hit(y=-1)], classic))[0] > loudness(heard([hit(y=1)], classic))[0]


def test_a_shot_at_12_metres_a_second_is_10_db_louder_than_one_at_4_and_outdoes_a_block(classic):
    soft, hard = (heard([hit(speed=shot / strike_gain(classic))], classic) for shot in (4, 12))
    assert loudness(hard)[0] > 10**0.5 * loudness(soft)[0]
    blocked = heard([hit("serve", y=0.7), hit(speed=7, time=0.1)], classic) - heard(
        [hit("serve", y=0.7)], classic
    )
    assert loudness(hard)[0] > 2 * loudness(blocked)[0]


def test_each_event_has_its_own_sound_and_none_ends_in_a_click(classic):
    kinds = ["strike", "rail", "post", "bumper", "goal", "hole", "foul", "serve", "over"]
    kinds += ["curve", "blocker", "stop", "ice", "cloth"]
    silence = heard([], classic).tobytes()
    distinct = {heard([hit(kind)], classic).tobytes() for kind in kinds} - {silence}
    assert len(distinct) == len(kinds)
    assert all(abs(wave[-20:]).max() < 0.01 for wave in sounds().values())


def test_a_rattle_does_not_clip_and_mute_is_silent(classic):
    rattle = [hit("post", 12, time=index * 0.031) for index in range(500)]  # all heard in one frame
    assert 0.5 < abs(heard(rattle, classic)).max() < 1
    assert not heard(rattle, classic, volume=0).any()


def test_a_device_opens_and_the_game_outlives_its_loss(classic):
    mixer = Mixer()
    speaker = AudioDevice(mixer, ["NULL"])
    assert speaker.is_open()
    speaker._process.kill()
    speaker._process.wait()
    mixer.hear([hit()], classic)
    assert not speaker.is_open()
    speaker.close()


def test_sound_goes_on_after_the_system_stops_and_restarts_the_device():
    asked = threading.Event()

    def stream():
        while True:
            yield b""
            asked.set()

    samples = stream()
    next(samples)
    with playback._open_device(RATE, ["NULL"]) as device:
        device.start(samples)
        assert miniaudio.lib.ma_device_stop(device._device) == miniaudio.lib.MA_SUCCESS
        asked.clear()
        assert miniaudio.lib.ma_device_start(device._device) == miniaudio.lib.MA_SUCCESS
        assert asked.wait(20)  # seconds, only so that a failure ends


def test_with_no_device_there_is_silence_and_no_error(capfd, classic):
    mixer = Mixer()
    speaker = AudioDevice(mixer, ["WEBAUDIO"])
    assert not speaker.is_open()
    mixer.hear([hit()], classic)
    speaker.close()
    assert capfd.readouterr().err == ""


@pytest.mark.skipif(not shutil.which("parec"), reason="needs PulseAudio: sudo apt-get install pulseaudio")
def test_a_hit_comes_out_of_a_real_audio_server_as_it_was_mixed(classic, monkeypatch):
    expected = heard([hit("post", x=-0.3)], classic, volume=0.5)
    with (
        audio_server() as environment,
        subprocess.Popen(RECORD, env=environment, stdout=subprocess.PIPE) as recorder,
    ):
        monkeypatch.setattr(os, "environ", environment)
        mixer = Mixer()
        speaker = AudioDevice(mixer, ["PULSEAUDIO"])
        mixer.volume = 0.5
        try:
            assert speaker.is_open()
            sound = recorder.stdout.read(8)  # the recorder is listening
            mixer.hear([hit("post", x=-0.3)], classic)
            for _ in range(600):  # a minute, only so that a failure ends
                sound += recorder.stdout.read(8 * RATE // 10)
                recorded = np.frombuffer(sound, np.float32).reshape(-1, 2)
                if np.count_nonzero(recorded) >= np.count_nonzero(expected):
                    break
        finally:
            speaker.close()
            recorder.terminate()
    # A busy machine may put silences in, so they are taken out of both.
    assert recorded[recorded != 0] == pytest.approx(expected[expected != 0], abs=1e-6)


def test_the_benchmark_finds_a_dropout_of_a_millisecond():
    tone = (0.01 * np.sin(TONE_STEP * np.arange(RATE))).astype(np.float32)
    assert broken_tenths(tone) == 0
    assert broken_tenths(np.insert(tone, 10_000, np.zeros(44))) == 1
