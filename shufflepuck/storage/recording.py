"""Recording a match for a player: to the file that was asked for, or else into the store of replays."""

from pathlib import Path

from shufflepuck.match import Command, Event
from shufflepuck.match.internal import InternalMatch
from shufflepuck.replay import Playback, Recorder
from shufflepuck.runner.modes import YOU
from shufflepuck.storage import replay_store
from shufflepuck.storage.replay_store import Ending


class MatchRecording:
    """A listener. Raises `OSError` if a `path` cannot be used. Any other trouble is only a notice."""

    def __init__(self, match: InternalMatch, seed: int, names: tuple[str, str], path: Path | None) -> None:
        self._match = match
        self._is_for_the_store = path is None
        self._notice: str | None = None
        self._recorder: Recorder | None = None
        try:
            self._recorder = Recorder(path or replay_store.new_path(), match, seed, names)
        except OSError as error:
            if path:
                raise
            self._notice = f"Playing without saving a replay ({error.strerror})."

    def on_tick(self, near: Command, far: Command, events: list[Event]) -> None:
        if self._recorder:
            self._recorder.on_tick(near, far, events)

    def retuned(self) -> None:
        """Call after each change of the match's table."""
        if self._recorder:
            self._recorder.retuned()

    def take_notice(self) -> str | None:
        """What has gone wrong, once."""
        notice = self._notice
        self._notice = None
        if self._recorder and self._recorder.error:
            notice = self._recorder.error
            self.close()
        return notice

    def close(self, is_kept_for_good: bool = False) -> Path | None:
        """Returns the replay's file. None if nothing was played, or if it was closed before."""
        recorder = self._recorder
        if recorder is None:
            return None
        self._recorder = None
        recorder.close()
        if self._is_for_the_store and not is_kept_for_good:
            replay_store.add_and_prune(recorder.path, self._ending())
        return recorder.path if recorder.path.exists() else None

    def _ending(self) -> Ending:
        if self._match.over:
            return "finished"
        return "unfinished" if any(self._match.score) else "goalless"


def as_played(playback: Playback) -> Playback:
    """From the player's own end. An online guest records the table as the host has it."""
    near, far = playback.names
    return playback.from_far_end() if far == YOU.name != near else playback
