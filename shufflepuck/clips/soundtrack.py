"""A clip's sound: the table, the crowd and the café, mixed with no audio device."""

import numpy as np

from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.playback import Voices, Wave
from shufflepuck.audio.soundscape import Soundscape, Volumes
from shufflepuck.audio.synth import RATE, sounds
from shufflepuck.clips.clip import Clip
from shufflepuck.match.highlights import sides_at_match_point

_FADE_OUT = 0.4  # s


class Soundtrack:
    def __init__(self, clip: Clip) -> None:
        self._clip = clip
        self._voices = Voices(sounds())
        self._mixer = Mixer()
        self._mixer.output = self._voices
        self._soundscape = Soundscape(self._mixer)
        self._soundscape.load()
        self._time = clip.start  # up to which it has been mixed

    def until(self, time: float) -> Wave:
        """The next samples, in stereo. Each sound starts on the sample of its event."""
        clip = self._clip
        first = self._sample_at(self._time)
        table = clip.playback.table_at(time)
        is_match_point = bool(sides_at_match_point(clip.playback.frame_at(time), table))
        self._soundscape.set_scene(Volumes(), is_match_point)

        events = clip.events_between(self._time, time)
        parts = []
        for moment in dict.fromkeys(event.time for event in events):
            parts.append(self._mix_until(moment))
            together = [event for event in events if event.time == moment]  # as a goal and an own goal are
            self._mixer.hear(together, table)
            self._soundscape.hear(together, table)
        parts.append(self._mix_until(time))

        samples_left = self._sample_at(clip.end) - np.arange(first, self._sample_at(time))
        fade = np.clip(samples_left / (_FADE_OUT * RATE), 0, 1)
        return np.asarray(np.concatenate(parts) * fade[:, None], np.float32)

    def _mix_until(self, time: float) -> Wave:
        samples = self._sample_at(time) - self._sample_at(self._time)
        self._time = time
        return self._voices.mix(samples)

    def _sample_at(self, time: float) -> int:
        return round((time - self._clip.start) * RATE)
