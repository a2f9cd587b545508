"""Linking blobs from frame to frame into tracks, and finding which tracks are the puck's.

The puck is whatever travels furthest in straight lines at a steady speed. Hands and mallets do not.
"""

import array
import math
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.samples import Array, Mask
from shufflepuck.fit.video.blobs import Blob

_LONGEST_UNSEEN = 0.12  # s
_FASTEST = 400  # radii a second
_SAME_COLOUR = 40  # levels
_SAME_RADIUS = 1.3  # as a ratio, from one frame to the next,
_SAME_RADIUS_ANYWHERE = 1.7  # and from one end of a slanted table to the other
_SHORTEST_TRACK = 8  # frames

_STRIDE = 0.05  # s to each side of a sample, over which its path is tried
_STRAIGHT = 0.05  # of the distance in that time
_LEAST_MOVE = 0.5  # radii in that time
_LEAST_GLIDING = 10  # radii in all
_MOST_OVERLAP = 0.2  # of a track's frames, with those of a likelier one

_PARTLY_HIDDEN = 3.0  # standard deviations of the area,
_LEAST_AREA_DOUBT = 0.008  # which are at least this share of it
_MEDIAN_SIZE = 0.6745  # of a normal deviate
_ROUNDS = 4

_TIME, _PLACE, _AREA, _COLOUR = 0, slice(1, 3), 3, slice(4, 7)  # among a track's columns


class _OpenTrack:
    def __init__(self, time: float, blob: Blob) -> None:
        self.numbers = array.array("d", [time, blob.x, blob.y, blob.area, *blob.colour])
        self.time, self.blob, self.velocity = time, blob, 0j

    def miss(self, time: float, blob: Blob) -> float:
        """How far a blob is from where this is heading, or infinity if it is something else."""
        last, elapsed = self.blob, time - self.time
        step = complex(blob.x - last.x, blob.y - last.y)
        is_same_size = 1 / _SAME_RADIUS < blob.radius / last.radius < _SAME_RADIUS
        is_alike = is_same_size and math.dist(blob.colour, last.colour) < _SAME_COLOUR
        if not is_alike or elapsed <= 0 or abs(step) > last.radius * (1 + _FASTEST * elapsed):
            return math.inf
        return abs(step - self.velocity * elapsed)

    def add(self, time: float, blob: Blob) -> None:
        self.numbers.extend([time, blob.x, blob.y, blob.area, *blob.colour])
        self.velocity = complex(blob.x - self.blob.x, blob.y - self.blob.y) / (time - self.time)
        self.time, self.blob = time, blob


class _Track(NamedTuple):
    rows: Array
    gliding: float  # radii
    radius: float
    colour: Array


class Tracker:
    def __init__(self, rate: float) -> None:
        self._stride = max(round(_STRIDE * rate), 1)  # frames
        self._open: list[_OpenTrack] = []
        self._closed: list[_Track] = []  # only those that glide

    def see(self, time: float, blobs: list[Blob]) -> None:
        """The frames come in order."""
        self._close([track for track in self._open if time - track.time > _LONGEST_UNSEEN])
        pairs = [(track.miss(time, blob), track, blob) for track in self._open for blob in blobs]
        unclaimed = set(blobs)
        for miss, track, blob in sorted(pairs, key=lambda pair: pair[0]):
            if miss < math.inf and track.time < time and blob in unclaimed:
                track.add(time, blob)
                unclaimed.remove(blob)
        self._open += [_OpenTrack(time, blob) for blob in blobs if blob in unclaimed]

    def puck(self) -> Array | None:
        """Rows of the time, x and y, wherever the whole puck was seen. None if nothing glides."""
        self._close(list(self._open))
        tracks = sorted(self._closed, key=lambda track: -track.gliding)
        if not tracks:
            return None
        radii, gliding = np.array([(track.radius, track.gliding) for track in tracks]).T
        colours = np.array([track.colour for track in tracks])

        def are_like(track: _Track) -> Mask:
            is_same_size = abs(np.log(radii / track.radius)) < math.log(_SAME_RADIUS_ANYWHERE)
            are: Mask = is_same_size & (np.linalg.norm(colours - track.colour, axis=1) < _SAME_COLOUR)
            return are

        is_puck = max(map(are_like, tracks), key=lambda are_alike: gliding[are_alike].sum())
        if gliding[is_puck].sum() < _LEAST_GLIDING:
            return None
        rows = np.zeros((0, _COLOUR.stop))
        for number in np.flatnonzero(is_puck):
            is_taken = np.isin(tracks[number].rows[:, _TIME], rows[:, _TIME])
            if is_taken.mean() <= _MOST_OVERLAP:  # or else it is a mallet of the puck's colour
                rows = np.vstack([rows, tracks[number].rows[~is_taken]])
        rows = rows[np.argsort(rows[:, _TIME])]
        return rows[_is_whole(rows), : _PLACE.stop]

    def _close(self, tracks: list[_OpenTrack]) -> None:
        for track in tracks:
            self._open.remove(track)
            rows = np.array(track.numbers).reshape(-1, _COLOUR.stop)
            if len(rows) >= max(_SHORTEST_TRACK, 2 * self._stride + 1):
                radius = math.sqrt(np.median(rows[:, _AREA]) / math.pi)
                if gliding := _gliding(rows, radius, self._stride):
                    self._closed.append(_Track(rows, gliding, radius, np.median(rows[:, _COLOUR], axis=0)))


def _gliding(rows: Array, radius: float, stride: int) -> float:
    """How far a track goes straight and steadily, in radii."""
    before, here, after = rows[: -2 * stride], rows[stride:-stride], rows[2 * stride :]
    share = (here - before)[:, [_TIME]] / (after - before)[:, [_TIME]]
    distances = np.linalg.norm((after - before)[:, _PLACE], axis=1)
    misses = np.linalg.norm((before + share * (after - before) - here)[:, _PLACE], axis=1)
    is_gliding = (misses < _STRAIGHT * distances) & (distances > _LEAST_MOVE * radius)
    return float(distances[is_gliding].sum()) / (2 * stride * radius)


def _is_whole(rows: Array) -> Mask:
    """A puck that is partly behind a rail or a hand, or touches a mallet, has a false centre and area.

    The right area changes smoothly with the place, by perspective, and with the speed, by blur.
    """
    x, y = rows[:, _PLACE].T
    steps = np.hypot(np.diff(x), np.diff(y)) / np.diff(rows[:, _TIME])
    speeds = np.minimum(np.append(steps, steps[-1]), np.append(steps[0], steps))
    terms = np.column_stack([np.ones(len(x)), x, y, x * x, x * y, y * y, speeds, speeds**2])
    terms /= abs(terms).max(axis=0)
    sizes = np.log(rows[:, _AREA])
    is_whole: Mask = np.ones(len(rows), bool)
    for _ in range(_ROUNDS):
        misses = abs(sizes - terms @ np.linalg.lstsq(terms[is_whole], sizes[is_whole])[0])
        is_whole = misses < _PARTLY_HIDDEN * max(np.median(misses) / _MEDIAN_SIZE, _LEAST_AREA_DOUBT)
    return is_whole
