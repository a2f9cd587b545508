"""Practice shots: place the puck, drag to aim, and see its path before and after a change of the table."""

from shufflepuck.app.bout import Bout
from shufflepuck.app.game import Game
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.tuning import panel_box
from shufflepuck.physics import Vector
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box
from shufflepuck.render.scene import Guide
from shufflepuck.table.geometry.floorplan import half_of
from shufflepuck.table.geometry.layout import NEAR

_SPEED_PER_METRE = 6.0  # of dragging
_SETTLED = 0.6  # s without a change, after which the next change is a new comparison


class Flick:
    def __init__(self, bout: Bout) -> None:
        self._bout = bout
        self._origin = Vector(*half_of(bout.match.table, NEAR).serve_spots[0].tolist())
        self.velocity = Vector(-1.6, 2.4)
        self._is_aiming = False
        self._table = bout.match.table
        self._path: list[Vector] = []
        self._earlier: list[Vector] = []
        self._unchanged = _SETTLED

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> list[Guide]:
        match, canvas = self._bout.match, game.canvas
        self._aim(game, inputs)
        self._unchanged = 0 if game.widgets.dragged and not self._unchanged else self._unchanged + elapsed
        if match.table != self._table:
            if self._unchanged >= _SETTLED:
                self._earlier = self._path
            self._table, self._unchanged = match.table, 0
        fits = match.has_room_for_puck(self._origin)
        self._path = match.preview(self._origin, self.velocity) if fits else []

        box = Box(max(18, canvas.width / 2 - 620), canvas.height * 0.47, 190, 190)
        canvas.panel(box, palette.PANEL, 0.85, 16)
        canvas.text(f"{abs(complex(*self.velocity)):.1f} m/s", box.x + 16, box.y + 28, 24, bold=True)
        canvas.text(
            "Drag on the table to place and flick.",
            box.x + 16,
            box.y + 58,
            15,
            palette.MUTED,
            width=160,
            lines=2,
        )
        canvas.text("Now", box.x + 16, box.y + 108, 15, palette.GOLD, bold=True)
        canvas.text("Before" if self._earlier else "", box.x + 66, box.y + 108, 15, "#ff8fd0", bold=True)
        if game.widgets.button("Flick", Box(box.x + 14, box.y + 130, box.width - 28, 46)) and fits:
            match.place_puck(self._origin, self.velocity)
        return [Guide(self._earlier, "#ff8fd0", 0.6), Guide(self._path, palette.GOLD, 0.95)]

    def _aim(self, game: Game, inputs: Inputs) -> None:
        match, scene = self._bout.match, game.display.scene
        point = scene and scene.point_at(inputs.pointer[0], 1 - inputs.pointer[1])
        is_on_table = not panel_box(game.canvas).holds(*game.widgets.pointer)
        if point and inputs.clicked and is_on_table and match.has_room_for_puck(Vector(*point)):
            self._origin, self._is_aiming, self._earlier = Vector(*point), True, []
        if self._is_aiming and match.has_room_for_puck(self._origin):
            if point:
                velocity = (complex(*point) - complex(*self._origin)) * _SPEED_PER_METRE
                velocity *= min(1.0, match.table.puck.max_speed / max(abs(velocity), 1e-9))
                self.velocity = Vector(velocity.real, velocity.imag)
            match.place_puck(self._origin, Vector(0, 0) if inputs.is_down else self.velocity)
        self._is_aiming &= inputs.is_down
