"""All that is heard apart from the table: the room, the crowd, the music and the patrons' voices."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from shufflepuck.audio import crowd, music
from shufflepuck.audio.dsp import VOWELS
from shufflepuck.audio.event_sounds import crowd_reactions
from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.playback import Wave
from shufflepuck.audio.synth import heartbeat
from shufflepuck.characters.script import script_of, speakers
from shufflepuck.match import Event
from shufflepuck.match.highlights import HighlightFinder
from shufflepuck.table import Table

_HUSH = 0.25  # of the murmur, that is left at match point


class Volumes(NamedTuple):
    """Each is from 0 to 1."""

    room: float = 1.0
    crowd: float = 1.0
    music: float = 1.0
    voices: float = 1.0


@functools.cache
def cafe_sounds() -> dict[str, Wave]:
    """By name. Making them takes too long for the start of the game."""
    loops = {
        "room": crowd.room_tone(),
        "murmur": crowd.murmur(),
        "easy": music.easy(),
        "tight": music.tight(),
    }
    cries = {name: crowd.shout(cry) for name, cry in crowd.CRIES.items()}
    blips = {
        f"{name} {vowel}": crowd.blip(script_of(name).voice, vowel) for name in speakers() for vowel in VOWELS
    }
    return {**loops, **cries, **blips, "applause": crowd.applause(), "heartbeat": heartbeat()}


class Soundscape:
    """It is silent until it has been loaded."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._volumes = Volumes()
        self._is_loaded = False
        self._is_match_point = False
        self._highlights = HighlightFinder()
        self._loop_gains: dict[str, float] = {}  # as the output has them

    def load(self) -> None:
        """Call once the mixer has its final output."""
        for name, wave in cafe_sounds().items():
            self._mixer.output.add_sound(name, wave)
        self._is_loaded = True

    def set_scene(self, volumes: Volumes, is_match_point: bool) -> None:
        """Call once a frame. At match point a heart beats, the music tightens, and the talk dies down."""
        self._volumes = volumes
        if is_match_point and not self._is_match_point:
            self._play("heartbeat", volumes.music)
        self._is_match_point = is_match_point
        gains = {
            "room": _gain(volumes.room),
            "murmur": _gain(volumes.crowd) * (_HUSH if is_match_point else 1.0),
            "easy": 0.0 if is_match_point else _gain(volumes.music),
            "tight": _gain(volumes.music) if is_match_point else 0.0,
        }
        if self._is_loaded and gains != self._loop_gains:
            self._loop_gains = gains
            self._mixer.output.set_loops(gains)

    def hear(self, events: Sequence[Event], table: Table) -> None:
        highlights = [self._highlights.of(event, table) for event in events]
        for name in crowd_reactions(events, any(highlight.is_great_save for highlight in highlights)):
            self._play(name, self._volumes.crowd)

    def blip(self, speaker: str, vowel: str) -> None:
        self._play(f"{speaker} {vowel}", self._volumes.voices)

    def _play(self, name: str, volume: float) -> None:
        if self._is_loaded and volume > 0:
            self._mixer.play(name, _gain(volume))


def _gain(volume: float) -> float:
    """Squared, as the main volume is, so that a slider's steps sound even."""
    return volume**2
