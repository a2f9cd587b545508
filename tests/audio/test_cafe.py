"""The room, the crowd, the music and the voices, judged from recordings of the mixer's output."""

import numpy as np
import pytest

from shufflepuck import Event, Vector, load_table
from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.music import BEAT
from shufflepuck.audio.soundscape import Soundscape, Volumes, cafe_sounds
from shufflepuck.audio.synth import RATE
from shufflepuck.characters.script import script_of, speakers

LOOPS = ["room", "murmur", "easy", "tight"]
SILENT = Volumes(0, 0, 0, 0)
FULL = Volumes()
TABLE = load_table("classic")
MOMENT = 0.03  # s, over which loudness is measured
SERVE_PAUSE = 1.0  # s


def cafe(volumes=FULL, is_match_point=False):
    mixer = Mixer()
    soundscape = Soundscape(mixer)
    soundscape.load()
    soundscape.set_scene(volumes, is_match_point)
    return mixer, soundscape


def record(mixer, seconds):
    """The left ear."""
    return np.concatenate([mixer.output.mix(RATE // 20) for _ in range(round(20 * seconds))])[:, 0]


def loudest_moment(wave):
    """In dB of full scale."""
    count = round(MOMENT * RATE)
    energy = np.cumsum(np.concatenate([[0.0], wave]) ** 2)
    return 10 * np.log10((energy[count:] - energy[:-count]).max() / count)


def event(kind, side="near", speed=0.0, y=0.0, time=0.0):
    return Event(kind, time, side, Vector(0, y), speed)


@pytest.mark.parametrize("is_match_point", [False, True])
def test_a_gentle_hit_at_the_far_end_is_10_db_above_the_loudest_moment_of_the_rest(classic, is_match_point):
    """With every volume at its most, from the serve that follows a cheer to the end of the tune."""
    mixer, soundscape = cafe(FULL, is_match_point)
    soundscape.hear([event("goal")], TABLE)
    record(mixer, SERVE_PAUSE)
    rest = loudest_moment(record(mixer, 41))
    assert rest > -50
    for kind in ("strike", "rail", "post"):
        table_alone = Mixer()
        table_alone.hear([event(kind, speed=2.0, y=1.0)], classic)
        assert loudest_moment(record(table_alone, 0.2)) >= rest + 10, kind


def test_everything_at_once_does_not_clip(classic):
    mixer, soundscape = cafe()
    record(mixer, 1)
    events = [event("strike", speed=12), event("goal"), event("over")]
    mixer.hear(events, classic)
    soundscape.hear(events, TABLE)
    soundscape.blip("tusk", "a")
    assert 0.3 < abs(record(mixer, 3.5)).max() < 0.9  # the mixer's ceiling is 0.95


def clicks(wave, at):
    """The sharpest kink at a sample, against the usual one in the tenth of a second round it."""
    kinks = abs(np.diff(wave[at - RATE // 20 : at + RATE // 20].astype(float), 2))
    middle = len(kinks) // 2
    return kinks[middle - 3 : middle + 4].max() / np.percentile(kinks, 99)


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_has_no_click_where_it_comes_round(name):
    mixer, _ = cafe(SILENT)
    mixer.output.set_loops({name: 1.0})
    length = len(cafe_sounds()[name])
    recording = record(mixer, length / RATE + 0.2)
    assert clicks(recording, length) < 1.5
    recording[length:] += abs(recording).max()
    assert clicks(recording, length) > 1.5  # so a jump would have been found


def test_no_other_sound_starts_or_ends_with_a_click():
    for name, wave in cafe_sounds().items():
        if name not in LOOPS:
            assert max(abs(wave[0]), abs(wave[-1])) < 0.001, name


def onsets_per_beat(wave):
    """The strongest rhythm of the treble, from the spectrum of its loudness."""
    spectrum = abs(np.fft.rfft(abs(np.diff(wave))))
    per_beat = np.fft.rfftfreq(len(wave) - 1, 1 / RATE) * BEAT
    is_rhythm = (per_beat > 0.2) & (per_beat < 8)
    return per_beat[is_rhythm][spectrum[is_rhythm].argmax()]


def test_the_music_tightens_at_match_point_by_a_fade():
    music = SILENT._replace(music=1)
    mixer, soundscape = cafe(music)
    easy = record(mixer, 10.3)
    soundscape.set_scene(music, is_match_point=True)
    tight = record(mixer, 10.3)
    assert onsets_per_beat(easy) <= 1.05
    assert onsets_per_beat(tight) >= 1.95
    assert clicks(np.concatenate([easy, tight]), len(easy)) < 1.5


@pytest.mark.parametrize("name", ["easy", "tight"])
def test_the_music_keeps_to_c_major(name):
    wave = cafe_sounds()[name][::8]
    power = abs(np.fft.rfft(wave))[1:] ** 2
    semitones_from_c = np.round(12 * np.log2(np.fft.rfftfreq(len(wave), 8 / RATE)[1:] / 261.63)) % 12
    assert power[np.isin(semitones_from_c, [0, 2, 4, 5, 7, 9, 11])].sum() > 0.95 * power.sum()


def heard_with(volumes):
    mixer, soundscape = cafe(volumes)
    soundscape.hear([event("goal")], TABLE)
    soundscape.blip("pip", "e")
    return record(mixer, 1)


def test_each_volume_governs_a_part_of_its_own():
    parts = [heard_with(SILENT._replace(**{name: 1})) for name in Volumes._fields]
    assert all(abs(part).max() > 0.005 for part in parts)
    assert sum(parts) == pytest.approx(heard_with(FULL), abs=0.002)
    assert not heard_with(SILENT).any()


def test_the_crowd_tells_goals_own_goals_the_end_and_a_great_save_apart():
    recordings = set()
    for events in (
        [],
        [event("goal")],
        [event("goal", "far")],
        [event("goal"), event("own_goal", "far")],
        [event("over")],
        [event("strike", "far", 6, y=0.5), event("strike", "near", 10, y=-1, time=0.15)],
    ):
        mixer, soundscape = cafe()
        soundscape.hear(events, TABLE)
        recordings.add(record(mixer, 0.5).tobytes())
    assert len(recordings) == 6


@pytest.mark.parametrize("name", speakers())
def test_a_voice_is_heard_at_its_own_pitch(name):
    mixer, soundscape = cafe(SILENT._replace(voices=1))
    soundscape.blip(name, "a")
    voice = script_of(name).voice
    spectrum = abs(np.fft.rfft(record(mixer, 1)))  # a line for each Hz
    semitones_off = 12 * np.log2(spectrum.argmax() / voice.pitch)
    assert semitones_off == pytest.approx(voice.slide / 2, abs=1.2)
