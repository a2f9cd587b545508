"""A shot that is given twice must count once, or the errors would shrink with no more evidence."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from shufflepuck.fit.samples import Array, Recording
from shufflepuck.fit.segmenting.spins import RecordedBounce

_WINDOW = 8  # samples: no two shots have this many alike in a row
_WORTH_A_NOTE = 0.2  # of a file's samples. A puck at rest repeats itself too.
_SAME_BOUNCE = np.array([0.01, 0.01, 0.03, 0.03])  # m in x and y, and m/s before and after
_NEARLY_ALL = 0.8
_FEWEST_BOUNCES = 2


def without_copies(recordings: list[Recording]) -> tuple[list[Recording], list[str]]:
    """Leaves out rows that repeat those of an earlier run or file, or of an earlier shot, and gives notes."""
    seen: set[bytes] = set()
    kept, notes = [], []
    for recording in recordings:
        runs, copied = [], 0
        for run in recording.runs:
            is_copy = np.zeros(len(run), bool)
            if len(run) >= _WINDOW:
                windows = sliding_window_view(run.positions.astype(np.float32), _WINDOW, axis=0)
                is_moving = abs(np.diff(windows, axis=2)).max(axis=1).min(axis=1) > 0
                for first in np.flatnonzero(is_moving).tolist():
                    key = windows[first].tobytes()
                    is_copy[first : first + _WINDOW] |= key in seen
                    seen.add(key)
            copied += int(is_copy.sum())
            runs += [run[~is_copy]] if np.count_nonzero(~is_copy) > (_WINDOW if is_copy.any() else 0) else []
        if copied > _WORTH_A_NOTE * sum(map(len, recording.runs)):
            notes.append(note_on_copy(recording))
        kept += [recording._replace(runs=runs)] if runs else []
    return kept, notes


def are_tracked_again(bounces: list[RecordedBounce], earlier: list[RecordedBounce]) -> bool:
    """Whether a file shows the same shots as others in other numbers, as a video and its tracks do."""
    if len(bounces) < _FEWEST_BOUNCES or not earlier:
        return False
    others = np.array([_fingerprint(bounce) for bounce in earlier])
    matches = sum((abs(others - _fingerprint(bounce)) < _SAME_BOUNCE).all(axis=1).any() for bounce in bounces)
    return bool(matches >= _NEARLY_ALL * len(bounces))


def note_on_copy(recording: Recording) -> str:
    return f"{recording.name}: it repeats shots that were already given, and each counts once."


def _fingerprint(bounce: RecordedBounce) -> Array:
    """The same from either end of the table."""
    kink = bounce.kink
    return np.array([*abs(kink.position), math.hypot(*kink.before), math.hypot(*kink.after)])
