"""Every screen is legible and whole, in any window from 640x360 up and at any size of text."""

import itertools
from typing import NamedTuple

import pytest

from shufflepuck.app.screens.screen import Screen
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.render.draw2d import atlas, fonts
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.storage.settings import TEXT_SIZES
from shufflepuck.ui import style
from tests.app.tour import tour

LEAST_TEXT = 12  # pixels
WINDOWS = [
    ((640, 360), 1.0),
    ((360, 640), 1.0),
    ((640, 480), 1.0),
    ((640, 641), 1.5),
    ((1280, 720), 1.0),
    ((1280, 720), 1.25),
    ((1920, 810), 1.5),
    ((720, 1280), 1.0),
]
CAP_HEIGHT = 0.75  # of a line's size: the part of it that must be clear of other lines


class Line(NamedTuple):
    words: str
    size: int  # pixels
    box: Rect


def overlap(one, other):
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return across > 2 and down > 0.01


def record_lines(game, monkeypatch):
    """Returns a list that gathers each line as it is handed to OpenGL, until a panel hides it."""
    lines = []
    measured = []

    def measure(words, size, bold):
        measured.append((words, size))
        return atlas.Slot(0, 0, int(fonts.width_of(words, size, bold)) + 3, int(size * 1.4) + 1)

    def add(fill, texture, pixels, source, colour, opacity, radius=0, stroke=0, angle=0):
        if fill.name == "TEXT":
            words, size = measured.pop()
            middle = pixels.y + pixels.height / 2
            box = Rect(pixels.x, middle - CAP_HEIGHT * size / 2, pixels.width, CAP_HEIGHT * size)
            lines.extend([Line(words, size, box)] if words else [])
        elif opacity >= 0.9 and not stroke:
            lines[:] = [line for line in lines if not pixels.holds(*line.box.centre)]

    monkeypatch.setattr(game.canvas._atlas, "slot_of", measure)
    monkeypatch.setattr(game.canvas, "_add", add)
    monkeypatch.setattr(game.thumbnails, "show", lambda *_: None)
    return lines


def faults_of(game, lines, size):
    window = Rect(0, 0, *size).inset(-1)
    widgets = {name: Rect(*(game.canvas.scale * n for n in box)) for name, box in game.ui.boxes.items()}
    places = [*((line.words, line.box) for line in lines), *widgets.items()]
    for name, (x, y, width, height) in places:
        if not (window.holds(x, y) and window.holds(x + width, y + height)):
            yield f"{name!r} is outside"
    for line in lines:
        if line.size < LEAST_TEXT:
            yield f"{line.words!r} is {line.size} pixels high"
        if line.words.endswith("…"):
            yield f"{line.words!r} is cut short"
    for one, other in itertools.combinations(lines, 2):
        if overlap(one.box, other.box):
            yield f"{one.words!r} is over {other.words!r}"
    for one, other in itertools.combinations(widgets, 2):
        if overlap(widgets[one], widgets[other]):
            yield f"the widget {one!r} is over {other!r}"


@pytest.mark.slow
def test_no_text_is_small_cut_or_out_of_place_on_any_screen(game, home, monkeypatch):
    lines = record_lines(game, monkeypatch)
    faults = []
    visited = set()
    for stop in tour(game, home):
        visited.add(type(game.screen))
        for size, text_size in WINDOWS:
            game.settings.text_size = text_size
            lines.clear()
            game.update(Inputs(), 0.0, size)
            assert len(lines) > 3
            faults += [f"{stop}, {size} at {text_size}: {fault}" for fault in faults_of(game, lines, size)]
        game.settings.text_size = 1.0
    assert not faults, "\n".join(faults)
    assert visited == set(Screen.__subclasses__())


def test_the_smallest_text_is_legible_at_every_size_and_grows_with_the_setting(game, monkeypatch):
    lines = record_lines(game, monkeypatch)

    def smallest(size, text_size):
        game.canvas.begin(size, text_size)
        game.canvas.text("x", 0, 0, style.CAPTION)
        return lines.pop().size

    for long_side, short_side in itertools.product(range(640, 4000, 97), range(360, 2200, 53)):
        for size in ((long_side, short_side), (short_side, long_side)):
            sizes = [smallest(size, text_size) for text_size in TEXT_SIZES]
            assert sizes[0] >= LEAST_TEXT and sizes == sorted(sizes), size
    assert [smallest((1280, 720), text_size) for text_size in TEXT_SIZES] == [15, 19, 22]
