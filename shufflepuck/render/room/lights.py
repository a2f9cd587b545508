"""The lamps of the café."""

from typing import NamedTuple

import numpy as np

from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.palette import NEAR, Colour, linear
from shufflepuck.render.room.cafe import SIGN_X, TABLE_X, WINDOW_X
from shufflepuck.render.room.seats import back_wall
from shufflepuck.render.room.stage import Stage


class Lamp(NamedTuple):
    place: tuple[float, float, float]
    colour: Colour  # as light, so that it holds the lamp's strength too


OVERHEAD = Lamp((0.25, -0.1, 2.2), linear("#fff1de", gain=3.5))  # it alone casts shadows


def lamp_uniforms(stage: Stage) -> Uniforms:
    """As lighting.glsl takes them. The overhead one comes first, and only the first few light what moves."""
    wall = back_wall(stage)
    lamps = [
        OVERHEAD,
        Lamp((-0.4, stage.far_edge - 0.9, 1.05), linear("#ffe3cf", gain=0.7)),  # on the opponent
        Lamp((SIGN_X, wall - 0.35, 0.6), linear(stage.table.colours.neon, gain=0.95)),  # by the sign
        Lamp((1.9, wall - 0.45, 0.72), linear("#ffa24d", gain=0.75)),  # over the bar
        Lamp((0.0, wall - 0.5, 1.0), linear("#6f7dff", gain=0.5)),  # behind the opponent
        Lamp((TABLE_X, wall - 0.75, 0.02), linear("#ffa959", gain=0.16)),  # the candle
        Lamp((0.0, -stage.far_edge - 0.25, -0.35), linear(NEAR, gain=0.16)),  # under the table
        Lamp((WINDOW_X, wall - 0.6, 0.5), linear("#7f95ff", gain=0.35)),  # by the window
        Lamp((3.7, wall - 0.5, 0.72), linear("#ffa24d", gain=0.55)),  # along the bar
        Lamp((1.9, wall - 2.6, 0.9), linear("#ffb070", gain=0.7)),  # over the stools
    ]
    return {
        "lamp_places": np.array([lamp.place for lamp in lamps]),
        "lamp_colours": np.array([lamp.colour for lamp in lamps]),
    }
