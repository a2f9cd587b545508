"""The visual effects that events set off: on the table, in the air over it, and in the room's lights."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.match.highlights import Highlight, sides_at_match_point
from shufflepuck.render import palette
from shufflepuck.render.bumper_flashes import BumperFlashes
from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.sprites import LIFT, Fade, Sprites, ink, light
from shufflepuck.render.house_lights import HouseLights, Sweep
from shufflepuck.render.particles import GOAL_BURST, SAVE_BURST, Confetti, GlassPanes, Sparks, burst_of_hit
from shufflepuck.render.room.stage import Stage
from shufflepuck.render.trail import Trail
from shufflepuck.table import Table

_NEITHER_SIDE = "#ffe2a8"
_SPARKING_HIT = 2.5  # m/s
_RINGING_HIT = 0.2  # its least power
_SHAKING_HIT = 0.5  # likewise
_EMBERS = 0.5  # likewise, of a puck that sheds them

# As shares of the hardest shake.
_STRIKE_SHAKE = 0.55  # at full power
_BOUNCE_SHAKE = 0.3  # likewise
_SAVE_SHAKE = 0.5
_GOAL_SHAKE = 1.0


class Ring(NamedTuple):
    radius: float  # m, at the last
    lasts: float  # s
    flash: float = 0.8  # its strength


_GOAL_RINGS = Ring(0.36, lasts=0.45, flash=1.2), Ring(0.9, lasts=0.7, flash=0.0)
_SAVE_RINGS = Ring(0.26, lasts=0.6, flash=1.2), Ring(0.42, lasts=0.6, flash=0.0)
_HARDEST_HIT_RING = Ring(0.3, lasts=0.26, flash=1.5)
_SERVE_RING = Ring(4.5, lasts=0.7)  # in puck radii


class Effects:
    def __init__(self, stage: Stage, is_calm: bool = False) -> None:
        self.is_calm = is_calm  # no shake, flashes, flames, confetti or changes of light
        self._stage = stage
        rng = np.random.default_rng(0)  # the same events give the same picture
        self._trail = Trail(stage)
        self._ripples = Ripples()
        self._bumpers = BumperFlashes(stage)
        self._sparks = Sparks(rng)
        self._panes = GlassPanes(stage, rng)
        self._confetti = Confetti(stage, rng)
        self._rail_lights = RailLights(stage)
        self._house_lights = HouseLights()
        self._shake = ScreenShake()

    @property
    def shake(self) -> tuple[float, float]:
        """An offset, as a share of the window's height."""
        return (0.0, 0.0) if self.is_calm else self._shake.offset

    @property
    def house_lights(self) -> Sweep:
        return Sweep() if self.is_calm else self._house_lights.sweep

    def react(self, event: Event, highlight: Highlight) -> None:
        x, y = self._stage.scaled(event.position)
        colour = palette.SIDE_COLOURS[event.side] if event.side else _NEITHER_SIDE
        self._house_lights.react(event)
        match event.kind:
            case "strike" if highlight.is_great_save:
                self._great_save(x, y, colour)
            case "strike" | "rail" | "post" | "blocker":
                self._hit(x, y, event, highlight.power, colour)
            case "bumper":
                self._bumpers.start(event.position)
                self._hit(
                    x,
                    y,
                    event._replace(speed=event.speed + _SPARKING_HIT),
                    highlight.power,
                    self._stage.table.colours.neon,
                )
            case "goal":
                self._goal(x, end=1 if y > 0 else -1, colour=colour)
            case "over":
                self._confetti.shower(colour)
            case "serve" | "hole" | "foul" | "dead":
                ring = _SERVE_RING._replace(radius=_SERVE_RING.radius * self._stage.puck_radius)
                self._ripples.start(x, y, ring, colour)

    def advance(self, frame: Frame, elapsed: float, events: Sequence[Event], table: Table) -> None:
        """`table` is the one that is played, which has the rules and the speeds."""
        self._trail.follow(frame, events, table)
        marks = self._trail.marks
        if len(marks) > 1 and marks[-1].power > _EMBERS and not self.is_calm:
            self._sparks.shed(marks[-2][1:3], marks[-1][1:3], elapsed)
        self._house_lights.advance(elapsed, is_match_point=bool(sides_at_match_point(frame, table)))
        for effect in (
            self._ripples,
            self._bumpers,
            self._sparks,
            self._panes,
            self._confetti,
            self._rail_lights,
            self._shake,
        ):
            effect.advance(elapsed)

    def draw_on_surface(self, sprites: Sprites) -> None:
        self._ripples.draw(sprites, with_flashes=not self.is_calm)
        self._bumpers.draw_on_surface(sprites, self.is_calm)
        self._trail.draw(sprites, with_flames=not self.is_calm)

    def draw_in_air(self, sprites: Sprites, camera: Camera) -> None:
        self._bumpers.draw_in_air(sprites, self.is_calm)
        self._panes.draw(sprites)
        self._sparks.draw(sprites, camera)
        self._panes.draw_shards(sprites)
        if not self.is_calm:
            self._rail_lights.draw(sprites)
            self._confetti.draw(sprites)

    def _hit(self, x: float, y: float, event: Event, power: float, colour: str) -> None:
        if event.speed > _SPARKING_HIT:
            self._sparks.spray((x, y, self._stage.puck_height), burst_of_hit(power), colour)
        if power > _RINGING_HIT:
            ring = _HARDEST_HIT_RING._replace(radius=_HARDEST_HIT_RING.radius * power)
            self._ripples.start(x, y, ring, colour)
        if power > _SHAKING_HIT:
            self._shake.start(power * (_STRIKE_SHAKE if event.kind == "strike" else _BOUNCE_SHAKE))

    def _great_save(self, x: float, y: float, colour: str) -> None:
        self._sparks.spray((x, y, self._stage.puck_height), SAVE_BURST, palette.INK)
        for ring, paint in zip(_SAVE_RINGS, (palette.INK, colour), strict=True):
            self._ripples.start(x, y, ring, paint)
        self._rail_lights.start(1 if y > 0 else -1, palette.INK, laps=1)
        self._shake.start(_SAVE_SHAKE)

    def _goal(self, x: float, end: int, colour: str) -> None:
        goal_line = end * self._stage.half_length
        for paint in (colour, _NEITHER_SIDE):
            self._sparks.spray((x, goal_line, self._stage.rail_height), GOAL_BURST, paint)
        for ring in _GOAL_RINGS:
            self._ripples.start(x, goal_line, ring, colour)
        self._rail_lights.start(end, colour, laps=2)
        self._confetti.fire(colour)
        self._shake.start(_GOAL_SHAKE)
        self._panes.shatter(x, end)


_MOST_RIPPLES = 6
_FIRST_RADIUS = 0.25  # as a share of the last
_RING_HALF_WIDTH = 0.12  # as a share of its radius
_WIDEST_RING = 0.04  # m of that
_FLASH_RADIUS = 0.8  # as a share of the ring's last
_FLASH_FADING = 3  # the power of the ring's strength, so that the flash is over sooner
_FAINTEST_FLASH = 0.08


class _Ripple(NamedTuple):
    started: float  # s
    x: float
    y: float
    ring: Ring
    colour: str


class Ripples:
    """Rings of light that spread over the surface, each with a flash."""

    def __init__(self) -> None:
        self._clock = 0.0  # s
        self._ripples: deque[_Ripple] = deque(maxlen=_MOST_RIPPLES)

    def start(self, x: float, y: float, ring: Ring, colour: str) -> None:
        self._ripples.append(_Ripple(self._clock, x, y, ring, colour))

    def advance(self, elapsed: float) -> None:
        self._clock += elapsed

    def draw(self, sprites: Sprites, with_flashes: bool) -> None:
        for started, x, y, ring, colour in self._ripples:
            progress = (self._clock - started) / ring.lasts
            if progress >= 1:
                continue
            strength = 1 - progress
            radius = ring.radius * (_FIRST_RADIUS + (1 - _FIRST_RADIUS) * math.sqrt(progress))
            half_width = min(_RING_HALF_WIDTH * radius, _WIDEST_RING)
            sprites.ring(x, y, radius, half_width, light(colour, strength))
            flash = ring.flash * strength**_FLASH_FADING
            if with_flashes and flash > _FAINTEST_FLASH:
                sprites.disc(x, y, ring.radius * _FLASH_RADIUS, light(colour, flash))


_BULBS = 18  # on each side rail
_LAP_TIME = 0.38  # s for the light to run the length of the table
_AFTERGLOW = 0.55  # laps, for which a bulb glows once it has passed
_BULB_FADE = Fade(start=0.35, width=0.65)
_BULB_RADIUS = 0.62  # of a rail's thickness


class RailLights:
    """Bulbs along the side rails, through which light runs from one end."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._along = np.tile(np.linspace(0, 1, _BULBS), 2)
        self._places = np.zeros((2 * _BULBS, 3))
        self._places[:, 0] = np.repeat((-1, 1), _BULBS) * (stage.half_width + stage.border / 2)
        self._places[:, 2] = stage.rail_height + 2 * LIFT
        self._paint = ink(palette.INK, 0)
        self._laps = 0
        self._run = math.inf  # laps so far

    def start(self, end: int, colour: str, laps: int) -> None:
        self._places[:, 1] = end * self._stage.half_length * (1 - 2 * self._along)
        self._paint = ink(colour, 1) + light(palette.INK, 0.35)
        self._laps = laps
        self._run = 0.0

    def advance(self, elapsed: float) -> None:
        self._run += elapsed / _LAP_TIME

    def draw(self, sprites: Sprites) -> None:
        if self._run > self._laps + _AFTERGLOW:
            return
        since_first = self._run - self._along
        since_latest = since_first - np.clip(np.floor(since_first), 0, self._laps - 1)
        is_lit = (since_latest >= 0) & (since_latest < _AFTERGLOW)
        strengths = np.sqrt(1 - since_latest[is_lit] / _AFTERGLOW)
        across, along, _ = np.eye(3) * _BULB_RADIUS * self._stage.border
        sprites.ellipses(self._places[is_lit], across, along, self._paint * strengths[:, None], _BULB_FADE)


_HARDEST_SHAKE = 0.012  # as a share of the window's height
_SHAKE_DECAY = 12.0  # 1/s
_SHAKE_RATE_ACROSS = 95.0  # rad/s
_SHAKE_RATE_UP = 71.0  # rad/s


class ScreenShake:
    def __init__(self) -> None:
        self._clock = 0.0  # s
        self._strength = 0.0  # from 0 to 1

    @property
    def offset(self) -> tuple[float, float]:
        reach = _HARDEST_SHAKE * self._strength
        across = math.sin(self._clock * _SHAKE_RATE_ACROSS)
        up = math.cos(self._clock * _SHAKE_RATE_UP)
        return reach * across, reach * up

    def start(self, strength: float) -> None:
        self._strength = max(self._strength, strength)

    def advance(self, elapsed: float) -> None:
        self._clock += elapsed
        self._strength *= math.exp(-_SHAKE_DECAY * elapsed)
