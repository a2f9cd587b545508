import threading

import miniaudio
import numpy as np

from shufflepuck import Event
from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.speaker import Speaker
from shufflepuck.audio.synth import RATE, sounds
from shufflepuck.physics import Vector


def heard(events, table, volume=1.0):
    mixer = Mixer()
    mixer.volume = volume
    mixer.hear(events, table)
    return np.concatenate([mixer.mix(1000) for _ in range(40)])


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


def test_each_event_has_its_own_sound_and_none_ends_in_a_click(classic):
    kinds = ["strike", "rail", "post", "goal", "hole", "foul", "serve", "over"]
    assert len(
        {heard([hit(kind)], classic).tobytes() for kind in kinds} - {heard([], classic).tobytes()}
    ) == len(kinds)
    assert all(abs(wave[-20:]).max() < 0.01 for wave in sounds().values())


def test_a_rattle_does_not_clip_and_mute_is_silent(classic):
    rattle = [hit("post", 12, time=index * 0.031) for index in range(500)]  # all heard in one frame
    assert 0.5 < abs(heard(rattle, classic)).max() < 1
    assert not heard(rattle, classic, volume=0).any()


def test_a_device_is_fed():
    mixer, fed = Mixer(), threading.Event()
    mix = mixer.mix
    mixer.mix = lambda frames: (fed.set(), mix(frames))[1]
    speaker = Speaker(mixer, [miniaudio.Backend.NULL])
    assert speaker.is_open and fed.wait(30)
    speaker.close()


def test_with_no_device_there_is_silence_and_no_error(capfd):
    speaker = Speaker(Mixer(), [miniaudio.Backend.WEBAUDIO])
    assert not speaker.is_open and capfd.readouterr().err == ""
    speaker.close()
