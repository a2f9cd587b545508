"""Which effects each event sets off, and the order in which they are drawn."""

import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.render.effects.panes import Panes
from shufflepuck.render.effects.ripples import Ripples
from shufflepuck.render.effects.shake import Shake
from shufflepuck.render.effects.sparks import GOAL_BURST, Sparks, burst_of_hit
from shufflepuck.render.effects.trail import Trail
from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.sprites import Sprites
from shufflepuck.render.palette import SIDE_COLOURS
from shufflepuck.render.room.stage import Stage

_NEITHER_SIDE = "#ffe2a8"
_SPARKING_HIT = 2.5  # m/s
_SHAKING_HIT = 7.5  # m/s
_HIT_SHAKE = 0.25  # as a share of the hardest shake
_GOAL_SHAKE = 1.0
_GOAL_RIPPLE = 0.55  # m
_SMALL_RIPPLE = 4.5  # puck radii


class Effects:
    def __init__(self, stage: Stage, is_calm: bool = False) -> None:
        self.is_calm = is_calm  # no shake and no flashes
        self._stage = stage
        rng = np.random.default_rng(0)  # the same events give the same picture
        self._trail = Trail(stage)
        self._ripples = Ripples()
        self._sparks = Sparks(rng)
        self._panes = Panes(stage, rng)
        self._shake = Shake()

    @property
    def shake(self) -> tuple[float, float]:
        """An offset, as a share of the window's height."""
        return (0.0, 0.0) if self.is_calm else self._shake.offset

    def react(self, event: Event) -> None:
        x, y = self._stage.scaled(event.position)
        colour = SIDE_COLOURS[event.side] if event.side else _NEITHER_SIDE
        match event.kind:
            case "strike" | "rail" | "post" | "blocker":
                self._hit(x, y, event.speed, colour)
            case "goal":
                self._goal(x, end=1 if y > 0 else -1, colour=colour)
            case "serve" | "hole" | "foul" | "dead":
                self._ripples.start(x, y, _SMALL_RIPPLE * self._stage.puck_radius, colour)

    def advance(self, frame: Frame, elapsed: float) -> None:
        self._trail.follow(frame)
        for effect in (self._ripples, self._sparks, self._panes, self._shake):
            effect.advance(elapsed)

    def draw_on_surface(self, sprites: Sprites) -> None:
        self._trail.draw(sprites)
        self._ripples.draw(sprites, with_flashes=not self.is_calm)

    def draw_in_air(self, sprites: Sprites, camera: Camera) -> None:
        self._panes.draw(sprites)
        self._sparks.draw(sprites, camera)
        self._panes.draw_shards(sprites)

    def _hit(self, x: float, y: float, speed: float, colour: str) -> None:
        if speed > _SPARKING_HIT:
            self._sparks.spray((x, y, self._stage.puck_height), burst_of_hit(speed), colour)
        if speed > _SHAKING_HIT:
            self._shake.start(_HIT_SHAKE)

    def _goal(self, x: float, end: int, colour: str) -> None:
        goal_line = end * self._stage.half_length
        self._sparks.spray((x, goal_line, self._stage.rail_height), GOAL_BURST, colour)
        self._ripples.start(x, goal_line, _GOAL_RIPPLE, colour)
        self._shake.start(_GOAL_SHAKE)
        self._panes.shatter(x, end)
