"""The lamps of the café."""

from typing import NamedTuple

import numpy as np

from shufflepuck.render import palette
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.room.cafe import SIGN_X, TABLE_X, WINDOW_X
from shufflepuck.render.room.seats import back_wall
from shufflepuck.render.room.stage import Stage


class Lamp(NamedTuple):
    place: tuple[float, float, float]
    colour: palette.Colour  # as light, so that it holds the lamp's strength too


OVERHEAD = Lamp((0.25, -0.1, 2.2), palette.linear("#fff1de", gain=3.5))  # it alone casts shadows


def lamps(stage: Stage) -> list[Lamp]:
    """The overhead one comes first. Moving things are lit by the first few only."""
    wall = back_wall(stage)
    on_the_opponent = Lamp((-0.4, stage.far_edge - 0.9, 1.05), palette.linear("#ffe3cf", gain=0.7))
    by_the_sign = Lamp((SIGN_X, wall - 0.35, 0.6), palette.linear(stage.table.colours.neon, gain=0.95))
    over_the_bar = Lamp((1.9, wall - 0.45, 0.72), palette.linear("#ffa24d", gain=0.75))
    behind_the_opponent = Lamp((0.0, wall - 0.5, 1.0), palette.linear("#6f7dff", gain=0.5))
    candle = Lamp((TABLE_X, wall - 0.75, 0.02), palette.linear("#ffa959", gain=0.16))
    under_the_table = Lamp((0.0, -stage.far_edge - 0.25, -0.35), palette.linear(palette.NEAR, gain=0.16))
    by_the_window = Lamp((WINDOW_X, wall - 0.6, 0.5), palette.linear("#7f95ff", gain=0.35))
    along_the_bar = Lamp((3.7, wall - 0.5, 0.72), palette.linear("#ffa24d", gain=0.55))
    over_the_stools = Lamp((1.9, wall - 2.6, 0.9), palette.linear("#ffb070", gain=0.7))
    return [
        OVERHEAD,
        on_the_opponent,
        by_the_sign,
        over_the_bar,
        behind_the_opponent,
        candle,
        under_the_table,
        by_the_window,
        along_the_bar,
        over_the_stools,
    ]


def lamp_uniforms(lit: list[Lamp]) -> Uniforms:
    """As lighting.glsl takes them."""
    return {
        "lamp_places": np.array([lamp.place for lamp in lit]),
        "lamp_colours": np.array([lamp.colour for lamp in lit]),
    }
