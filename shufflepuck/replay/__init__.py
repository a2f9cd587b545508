"""Recording a match, reading the recording, and checking it against the engine."""

from shufflepuck.replay.format import SUFFIX, ReplayError
from shufflepuck.replay.playback import Playback
from shufflepuck.replay.reading import Replay, read_replay
from shufflepuck.replay.recorder import Recorder
from shufflepuck.replay.verify import first_difference

__all__ = ["SUFFIX", "Playback", "Recorder", "Replay", "ReplayError", "first_difference", "read_replay"]
