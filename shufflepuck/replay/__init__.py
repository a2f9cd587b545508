"""Recording a match, reading the recording, and checking it against the engine."""

from shufflepuck.replay.format import SUFFIX, ReplayError
from shufflepuck.replay.reading import Replay, read_replay
from shufflepuck.replay.recording import Recorder
from shufflepuck.replay.reel import Reel
from shufflepuck.replay.verify import first_difference

__all__ = ["SUFFIX", "Recorder", "Reel", "Replay", "ReplayError", "first_difference", "read_replay"]
