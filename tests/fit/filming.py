"""Videos of the simulator's shots, drawn with none of the game's code, as a phone on a stand would film them.

Each pixel's ray meets the table, its raised rails and a puck that has a thickness. There are markings, glare,
shadows, a hand with a mallet, motion blur, a wandering exposure, sensor noise and compression.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import av
import cv2
import numpy as np
from numpy.typing import NDArray

from tests.fit.simulator import RADIUS, REACH, Array, Truth, View, any_start, path

Picture = NDArray[Any]
Colour = tuple[int, int, int]

SIZE = (1280, 720)  # that of a `View`
HALF_TABLE = np.array(REACH) + RADIUS
RAIL_HEIGHT, RAIL_WIDTH, PUCK_HEIGHT, HAND_HEIGHT = 0.018, 0.06, 0.007, 0.06  # m
WIND_UP, GLIDE, CARRY = 0.3, 2.0, 0.4  # s in each shot
SHOT = WIND_UP + GLIDE + CARRY
INSTANTS = 6  # in one exposure
TICKS = 6000  # in a second of a file's clock
CORNERS = HALF_TABLE * np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])

RED, BLACK, YELLOW, GREEN = (205, 35, 40), (28, 28, 30), (235, 205, 40), (50, 190, 80)
WHITE, PALE_BLUE, NAVY, SKIN = (228, 230, 232), (170, 200, 228), (35, 60, 125), (205, 150, 120)
TABLES_AND_PUCKS = [
    (WHITE, RED),
    (WHITE, BLACK),
    (PALE_BLUE, RED),
    (NAVY, YELLOW),
    (WHITE, GREEN),
    (NAVY, RED),
]


class Setting(NamedTuple):
    view: View = View(slant=20, bearing=30, focal_length=800)
    table: Colour = WHITE
    puck: Colour = RED
    mallet: Colour = RED
    exposure: float = 1 / 120  # s
    shadow: tuple[float, float] = (0.8, 0.5)  # how far one falls for each metre of height
    glare: tuple[float, float] = (0.2, -0.4)  # m


def any_setting(rng: np.random.Generator, most_slant: float) -> Setting:
    slant, bearing, roll, distance, barrel = rng.uniform(
        [0, 0, 78, 1.9, 0], [most_slant, 360, 102, 2.8, 0.04]
    )
    view = View(slant, bearing, roll, distance, 1.0, barrel)
    reach = abs(view.pixels(CORNERS) - np.divide(SIZE, 2)).max(axis=0)
    view = view._replace(focal_length=rng.uniform(0.8, 0.95) * (np.divide(SIZE, 2) / reach).min())
    table, puck = TABLES_AND_PUCKS[rng.integers(len(TABLES_AND_PUCKS))]
    mallet = (puck, RED, BLACK)[rng.integers(3)]
    shadow, glare = rng.uniform(-1, 1, 2), rng.uniform(-0.8, 0.8, 2) * HALF_TABLE
    return Setting(view, table, puck, mallet, 1 / rng.uniform(80, 250), tuple(shadow), tuple(glare))


class Play:
    """A hand strikes the puck, waits by the rail, and then carries the puck to the start of the next shot."""

    def __init__(self, truth: Truth, starts: list[list[float]]) -> None:
        self.seconds = SHOT * len(starts)
        glide = np.arange(0, GLIDE, 0.0005)
        times, pucks, hand_times, hands = [], [], [], []
        for number, start in enumerate(starts):
            struck = number * SHOT + WIND_UP
            places = path(start, glide, truth)[:, :2]
            times += [struck - WIND_UP, *(struck + glide), struck + GLIDE + 0.1]
            pucks += [places[0], *places, places[-1]]
            heading = np.array(start[2:4]) / math.hypot(*start[2:4])
            contact, aside = places[0] - 0.09 * heading, np.array([0.62, places[0, 1] / 2])
            hand_times += [
                struck + offset for offset in (-WIND_UP, -0.1, 0, 0.06, 0.5, 1.1, 1.7, GLIDE, GLIDE + 0.1)
            ]
            hands += [places[0], contact - 0.12 * heading, contact, contact + 0.05 * heading]
            hands += [aside, aside + np.array([-0.1, 0.2]), aside, places[-1], places[-1]]
        self._puck, self._hand = (
            (np.array(times), np.array(pucks).T),
            (np.array(hand_times), np.array(hands).T),
        )

    def puck(self, times: Array) -> Array:
        return np.column_stack([np.interp(times, self._puck[0], axis) for axis in self._puck[1]])

    def hand(self, time: float) -> Array:
        nearby = time + np.linspace(-0.04, 0.04, 9)  # an arm has inertia
        return np.array([np.interp(nearby, self._hand[0], axis).mean() for axis in self._hand[1]])


def any_play(truth: Truth, rng: np.random.Generator, shots: int) -> Play:
    return Play(truth, [any_start(rng) for _ in range(shots)])


class Studio:
    def __init__(self, setting: Setting, reduction: int = 1) -> None:
        """The pictures are smaller than `SIZE` by the `reduction`."""
        self._setting, self._reduction = setting, reduction
        view = setting.view
        columns, rows = np.meshgrid(
            *((np.arange(side // reduction) + 0.5) * reduction - side / 2 for side in SIZE)
        )
        drawn = (columns - 1j * rows) / view.focal_length
        tangents = drawn
        for _ in range(6):
            tangents = drawn / (1 - view.barrel * abs(tangents) ** 2)
        rays = np.dstack([tangents.real, tangents.imag, -np.ones(rows.shape)]) @ view.axes.T
        self._per_height = ((rays[..., 0] + 1j * rays[..., 1]) / rays[..., 2]).astype(np.complex64)
        self._ground = complex(*view.position[:2]) - float(view.position[2]) * self._per_height
        self._pixel = abs(np.gradient(self._ground, axis=1))  # m
        self._is_open = self._within(self._outside(self._ground + RAIL_HEIGHT * self._per_height))
        self._scene = self._empty_table()

    def picture(self, play: Play, time: float, has_puck: bool = True) -> Picture:
        picture = self._scene.copy()
        if has_puck:
            self._draw_puck(
                picture,
                play.puck(time + self._setting.exposure * ((np.arange(INSTANTS) + 0.5) / INSTANTS - 0.5)),
            )
        self._draw_arm(picture, play.hand(time))
        return picture

    def pixels(self, places: Array, height: float = PUCK_HEIGHT / 2) -> Array:
        return self._setting.view.pixels(places, height) / self._reduction

    def _within(self, distance: Picture, part: Any = ...) -> Picture:
        """How much of each pixel lies where this signed distance is negative."""
        share: Picture = np.clip(0.5 - distance / self._pixel[part], 0, 1)
        return share

    def _outside(self, places: Picture) -> Picture:
        return np.maximum(abs(places.real) - HALF_TABLE[0], abs(places.imag) - HALF_TABLE[1])

    def _empty_table(self) -> Picture:
        ground, setting = self._ground, self._setting
        top = ground + RAIL_HEIGHT * self._per_height
        scene = np.full((*ground.shape, 3), setting.table, np.float32)
        _paint(scene, RED, self._within(abs(ground.imag) - 0.005))
        for centre in (0, 1.2j, -1.2j):
            _paint(scene, (40, 90, 190), self._within(abs(abs(ground - centre) - 0.25) - 0.004))
        _paint(scene, (255, 255, 255), 0.7 * np.exp(-((abs(ground - complex(*setting.glare)) / 0.18) ** 2)))
        _paint(scene, (95, 98, 104), 1 - self._within(self._outside(ground)))
        _paint(scene, (150, 153, 160), 1 - self._is_open)
        planks = 0.8 + 0.2 * np.sin(np.floor(ground.real * 6) * 7 + np.floor(ground.imag) * 3)
        _paint(scene, planks[..., None] * [125, 92, 62], 1 - self._within(self._outside(top) - RAIL_WIDTH))
        scene *= (1 - 0.05 * np.minimum(abs(ground - 0.3), 3) ** 2)[..., None]  # the lamp's light falls off
        return scene.astype(np.uint8)

    def _draw_puck(self, picture: Picture, places: Array) -> None:
        around = self.pixels((places[[0, -1], None] + 1.6 * RADIUS * np.sign(CORNERS)).reshape(-1, 2))
        (left, top), (right, bottom) = np.maximum([around.min(axis=0), around.max(axis=0)], 0).astype(int)
        part = np.s_[top:bottom, left:right]
        offsets = self._ground[part] - (places @ [1, 1j]).astype(np.complex64)[:, None, None]
        shaded = np.clip(
            0.5 - (abs(offsets - PUCK_HEIGHT * complex(*self._setting.shadow)) - RADIUS) / 0.008, 0, 1
        )
        face = self._within(abs(offsets + PUCK_HEIGHT * self._per_height[part]) - RADIUS, part)
        body = np.maximum(face, self._within(abs(offsets) - RADIUS, part))
        shade, side, face = (
            (layer.mean(axis=0) * self._is_open[part])[..., None]
            for layer in (shaded * (1 - body), body - face, face)
        )
        behind = picture[part] * (1 - 0.35 * shade - side - face)
        picture[part] = behind + (face + 0.7 * side) * np.array(self._setting.puck)

    def _draw_arm(self, picture: Picture, hand: Array) -> None:
        joints = np.array([hand, hand + np.array([0.07, 0.0]), [1.05, 0.6 * hand[1]]])
        per_metre = self._setting.view.focal_length / self._setting.view.distance / self._reduction
        fallen = self.pixels(joints + HAND_HEIGHT * np.array(self._setting.shadow), 0.0)
        width = round(0.09 * per_metre)
        (left, top), (right, bottom) = np.maximum(
            [fallen.min(axis=0) - width, fallen.max(axis=0) + width], 0
        ).astype(int)
        under = picture[top:bottom, left:right]
        if under.size:
            light = np.full_like(under, 255)
            cv2.polylines(light, [(fallen - [left, top]).astype(np.int32)], False, (180, 180, 180), width)
            under[:] = cv2.multiply(under, cv2.blur(light, (7, 7)), scale=1 / 255)
        mallet, wrist, shoulder = self.pixels(joints, HAND_HEIGHT).round().astype(int).tolist()
        cv2.circle(picture, mallet, round(0.05 * per_metre), self._setting.mallet, -1, cv2.LINE_AA)
        cv2.line(picture, wrist, shoulder, (70, 80, 95), round(0.08 * per_metre), cv2.LINE_AA)
        cv2.line(picture, mallet, wrist, SKIN, round(0.065 * per_metre), cv2.LINE_AA)


def _paint(scene: Picture, colour: Any, share: Picture) -> None:
    scene += (np.asarray(colour, np.float32) - scene) * share[..., None]


def filmed(
    studio: Studio, play: Play, times: Array, has_puck: bool = True
) -> Iterator[tuple[float, Picture]]:
    for time in times.tolist():
        yield time, studio.picture(play, time, has_puck)


def save(
    file: Path,
    frames: Iterable[tuple[float, Picture]],
    codec: str = "libx264",
    pixel_format: str = "yuv420p",
    rotation: int = 0,
    metadata: dict[str, str] | None = None,
) -> Path:
    """The frames are stored lying on their side if the file is to be turned as it plays."""
    with av.open(str(file), "w", options={"movflags": "use_metadata_tags+faststart"}) as container:
        container.metadata.update(metadata or {})
        options = {"preset": "superfast", "crf": "23", "g": "60", "x265-params": "log-level=none:pools=none"}
        stream: Any = container.add_stream(codec, 60, options)
        stream.pix_fmt, stream.thread_count = pixel_format, 1
        stream.time_base = stream.codec_context.time_base = Fraction(1, TICKS)
        if rotation:
            stream.set_display_rotation(rotation)
        noises = None
        for time, upright in frames:
            picture = np.ascontiguousarray(np.rot90(upright, -rotation // 90))
            planes = cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420)
            luma = planes[: len(picture)]
            if noises is None:
                stream.height, stream.width = luma.shape
                noises = itertools.cycle(
                    np.random.default_rng(0).normal(8, 2, (7, *luma.shape)).clip(0).astype(np.uint8)
                )
            luma[:] = cv2.addWeighted(luma, 1 + 0.03 * math.sin(time), next(noises), 1, -8)
            frame = av.VideoFrame.from_ndarray(np.asarray(planes, np.uint8), "yuv420p")
            frame.pts, frame.time_base = round(time * TICKS), Fraction(1, TICKS)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return file
