"""Draws the characters in each of their acts, and the room: `python docs/contact_sheets.py FOLDER`."""

import math
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from shufflepuck import load_table
from shufflepuck.match.internal import InternalMatch
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.figures.figure import Figure
from shufflepuck.render.figures.looks import looks_of
from shufflepuck.render.figures.modelling import Detail
from shufflepuck.render.figures.poses import ROOT
from shufflepuck.render.gl.camera import looking_at
from shufflepuck.render.gl.gpu import Gpu, Pool, offscreen_context
from shufflepuck.render.portrait import draw_alone
from shufflepuck.render.room.seats import SEATS

ACTS = ("rest", "habit", "greeting", "tell", "gloat", "wince", "win", "loss", "gag")

CELL_SIZE = (320, 260)  # about as large as an opponent is at 1280x720
GROUND = "#2c1e28"
EYE = np.array([0, -3.7, 1.2])  # m: where the player's camera is
TARGET = np.array([0, 0, 0.53])
FIELD_OF_VIEW = 17.5  # degrees
MOMENT = 0.1  # s into each act
LAST_GOAL = 7
TELL_SHIFT = 0.17  # m, which keeps a lean inside its cell
ROOM_SIZE = (1280, 720)
GUESSED_ACTS = ("rest", "tell", "gloat", "wince", "win", "loss")
GUESSED_COLUMNS = 6
GUESSED_AT_ONCE = 18


def posed(name: str, act: str) -> Figure:
    """A gag is shown at its end, and a tell for a shot to the right."""
    looks = looks_of(name)
    if act == "gag":
        pose = looks.acts["rest"].at(MOMENT) + looks.acts["weary"].at(MOMENT) + looks.acts["gag"].middle
        return Figure(looks, pose, goals=LAST_GOAL)
    pose = looks.acts[act].at(MOMENT)
    if act == "tell":
        pose += looks.acts["aim"].middle
        pose[looks.channels[ROOT, "x"]] -= TELL_SHIFT
    return Figure(looks, pose)


def cell(gpu: Gpu, name: str, act: str) -> Image.Image:
    width, height = CELL_SIZE
    pool = Pool(gpu)
    target = pool.target(CELL_SIZE)
    camera = looking_at(EYE, TARGET, field_of_view=FIELD_OF_VIEW, aspect=width / height)
    draw_alone(gpu, posed(name, act).solids(Detail.FINE), camera, target)
    bottom_up = Image.frombytes("RGBa", CELL_SIZE, target.read(components=4)).convert("RGBA")
    pool.release()
    return bottom_up.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def sheet(gpu: Gpu, cells: Sequence[tuple[str, str]], columns: int, is_labelled: bool = True) -> Image.Image:
    """Of a name and an act in each cell. With no labels the cells are numbered, for somebody to guess at."""
    width, height = CELL_SIZE
    rows = math.ceil(len(cells) / columns)
    picture = Image.new("RGB", (columns * width, rows * height), GROUND)
    for number, (name, act) in enumerate(cells):
        row, column = divmod(number, columns)
        figure = cell(gpu, name, act)
        picture.paste(figure, (column * width, row * height), figure)
        label = f"{name.title()}: {act}" if is_labelled else str(number + 1)
        ImageDraw.Draw(picture).text((column * width + 6, row * height + 4), label, font_size=14)
    return picture


def cast_sheet(gpu: Gpu) -> Image.Image:
    return sheet(gpu, [(name, act) for act in ACTS for name in SEATS], columns=len(SEATS))


def room(gpu: Gpu) -> Image.Image:
    table = load_table("classic")
    showing = SceneRequest(
        table, "vesper", InternalMatch(table).frame(), 0.8, in_room=True, pointed_at="juke"
    )
    pool = Pool(gpu)
    target = pool.target(ROOM_SIZE)
    pool.own(Display(gpu, is_real_time=False)).draw(
        target, ROOM_SIZE, showing, "player", "high", is_calm=True
    )
    bottom_up = Image.frombytes("RGB", ROOM_SIZE, target.read())
    pool.release()
    return bottom_up.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def save_unlabelled(gpu: Gpu, folder: Path) -> None:
    """Shuffled sheets, and their key, to ask somebody what each figure is and feels."""
    cells = [(name, act) for name in SEATS for act in GUESSED_ACTS]
    random.Random(0).shuffle(cells)
    key = []
    for page, first in enumerate(range(0, len(cells), GUESSED_AT_ONCE), 1):
        shown = cells[first : first + GUESSED_AT_ONCE]
        sheet(gpu, shown, GUESSED_COLUMNS, is_labelled=False).save(folder / f"sheet-{page}.png")
        key += [
            f"sheet {page}, cell {number}: {name}, {act}\n" for number, (name, act) in enumerate(shown, 1)
        ]
    (folder / "key.txt").write_text("".join(key), encoding="utf-8")


if __name__ == "__main__":
    [folder] = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    graphics = Gpu(offscreen_context())
    cast_sheet(graphics).save(folder / "cast.png")
    room(graphics).save(folder / "room.png")
    save_unlabelled(graphics, folder)
