"""The editor's pages of properties: the selected piece, the table and its colours, in a player's words."""

import colorsys
import functools
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from shufflepuck.app.sliders import grams, loss_each_second, percent
from shufflepuck.editor import transforms
from shufflepuck.editor.editor import Editor
from shufflepuck.editor.snapping import square_of, tidy
from shufflepuck.physics import Vector
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.table.geometry.layout import Placed, pieces_of
from shufflepuck.table.schema import FULL_TURN, Arc, Block, Colours, Obstacle, Wall, Zone, value_of
from shufflepuck.ui import layout, style
from shufflepuck.ui.dial import captioned, dial
from shufflepuck.ui.widgets import Action, Ui

Row = Callable[[Ui, Rect], None]
Reading = Callable[[float], str]

_IDLE = "#6f6c80"
_SWATCH_INSET = 5
_HUES = 36  # on the strip under their dial
_HUE_STRIP = 3
_OWN_SCHEME = "Yours"
_SCHEMES = {
    "Rink": Colours(),
    "Baize": Colours("#1d5c3f", "#e9f5dc", "#6e3b22", "#fff3c4", "#ffb43d"),
    "Plum": Colours("#43265c", "#f3e2ff", "#a9713f", "#ffe92e", "#3df2d0"),
    "Ember": Colours("#5a1f24", "#ffe3cf", "#3d3440", "#fff27a", "#ff9d2e"),
    "Night": Colours("#141a2e", "#8fe8ff", "#4a5470", "#ffe92e", "#ff3df0"),
    "Sand": Colours("#7a6038", "#fff6e0", "#40291c", "#7dfcff", "#ff5a4d"),
}
_SHAPES = {False: "Round", True: "Box"}  # of a zone, by whether it has a size
_PARTS = {"surface": "Surface", "markings": "Lines", "frame": "Wood", "puck": "Puck", "neon": "Neon"}


def length(metres: float) -> str:
    return f"{metres:.3g} m" if abs(metres) >= 1 else f"{100 * metres:.3g} cm"


def _degrees(angle: float) -> str:
    return f"{angle:.4g}°"


def _unless_zero(unit: str) -> Reading:
    return lambda value: f"{value:.3g} {unit}" if value else "None"


def _number(
    label: str,
    value: float,
    span: tuple[float, float],
    step: float,
    reading: Reading,
    change: Callable[[float], object],
) -> Row:
    def row(ui: Ui, box: Rect) -> None:
        wanted = dial(ui, label, box, value, span, step, reading(value))
        if wanted != value:
            change(tidy(wanted))

    return row


def _choice(label: str, options: Mapping[Any, str], current: object, change: Callable[[Any], object]) -> Row:
    def row(ui: Ui, box: Rect) -> None:
        chosen = ui.choice(label, box, options, current)
        if chosen != current:
            change(chosen)

    return row


def buttons(actions: Mapping[str, Action], idle: Collection[str] = ()) -> Row:
    """The `idle` ones have nothing to do just now."""

    def row(ui: Ui, room: Rect) -> None:
        boxes = layout.columns(room, len(actions), style.gap_on(ui.canvas))
        for (label, action), box in zip(actions.items(), boxes, strict=True):
            if ui.tile(label, box):
                action()
            ui.caption(label, box, _IDLE if label in idle else palette.INK, style.LABEL)

    return row


def piece_rows(editor: Editor, obstacle: Obstacle) -> list[Row]:
    """A row for each key that it has."""
    square = square_of(editor.table)
    fine = square / 10
    values: dict[str, Any] = vars(obstacle)
    rows = [_title(editor, obstacle)]

    def change(**changes: Any) -> None:
        editor.change(replace(obstacle, **changes))

    def key(name: str, label: str, span: tuple[float, float], step: float, reading: Reading) -> None:
        if values.get(name) is not None:
            rows.append(
                _number(label, values[name], span, step, reading, lambda value: change(**{name: value}))
            )

    if isinstance(obstacle, Zone):
        rows.append(_choice("Shape", _SHAPES, bool(obstacle.size), lambda _: _reshape(editor, obstacle)))
    key("radius", "Radius", (fine, (16 if isinstance(obstacle, Arc | Zone) else 5) * square), fine, length)
    if size := values.get("size"):
        span, step = (2 * fine, 24 * square), 2 * fine
        rows.append(_number("Width", size.x, span, step, length, lambda x: change(size=Vector(x, size.y))))
        rows.append(_number("Depth", size.y, span, step, length, lambda y: change(size=Vector(size.x, y))))
    key("thickness", "Thickness", (fine, 3 * square), fine, length)
    rows += _turning_rows(editor, obstacle)
    if values.get("track"):
        key("mass", "Weight", (0.01, 0.5), 0.01, grams)
    else:
        key("spin", "Spin", (-8, 8), 0.25, _unless_zero("rad/s"))
        key("kick", "Kick", (0, 5), 0.25, _unless_zero("m/s"))
    key("restitution", "Bounce", (0, 1), 0.01, percent)
    most_grip, grip_step = (0.3, 0.005) if isinstance(obstacle, Zone) else (1, 0.01)
    key("friction", "Grip", (0, most_grip), grip_step, "{:.3g}".format)
    key("drag", "Drag", (0, 5), 0.1, loss_each_second)
    return rows


def _title(editor: Editor, obstacle: Obstacle) -> Row:
    """What it is, as a fault would name it, and where."""
    assert editor.selected is not None
    kind = Placed(str(editor.selected), False, obstacle, pieces_of(editor.table, obstacle)).kind
    label = f"{kind.capitalize()} {editor.selected.number}"
    x, y = editor.across(transforms.centre_of(obstacle))
    return lambda ui, box: captioned(ui, label, box, f"{x:z.2f}, {y:z.2f} m", palette.MUTED)


def _turning_rows(editor: Editor, obstacle: Obstacle) -> list[Row]:
    def angle(value: float, span: tuple[float, float]) -> Row:
        return _number(
            "Angle",
            value,
            span,
            5,
            _degrees,
            lambda to: editor.change(transforms.turned(obstacle, to - value)),
        )

    match obstacle:
        case Block():
            return [angle(obstacle.angle_degrees, (-180, 180))]
        case Wall(points=points) if points[0] != points[-1]:
            return [angle(round(transforms.bearing(points[-1] - points[0])), (-175, 180))]
        case Arc() as arc:
            sweep = _number(
                "Sweep",
                arc.span_degrees,
                (5, FULL_TURN),
                5,
                _degrees,
                lambda span: editor.change(transforms.with_ends(arc, arc.start_degrees, span)),
            )
            return [angle(arc.start_degrees, (0, FULL_TURN - 5)), sweep]
    return []


def _reshape(editor: Editor, zone: Zone) -> None:
    if zone.size:
        editor.change(replace(zone, size=None, radius=tidy(max(zone.size) / 2)))
    elif zone.radius:
        editor.change(replace(zone, size=Vector(2 * zone.radius, 2 * zone.radius), radius=None))


def table_rows(editor: Editor, on_type: Callable[[str], None]) -> list[Row]:
    """`on_type` is given the key whose text is to be typed."""
    table = editor.table
    square = square_of(editor.design.source.table)  # which stays the same while the table is resized
    step = square / 5

    def set_key(dotted: str, value: object) -> None:
        editor.set({dotted: value})

    def key(
        dotted: str, label: str, span: tuple[float, float], step: float, reading: Reading = length
    ) -> Row:
        return _number(
            label, value_of(table, dotted), span, step, reading, functools.partial(set_key, dotted)
        )

    def choice(dotted: str, label: str, options: Mapping[Any, str]) -> Row:
        return _choice(label, options, value_of(table, dotted), functools.partial(set_key, dotted))

    def text(dotted: str, shown: str) -> Row:
        def row(ui: Ui, box: Rect) -> None:
            if ui.tile(dotted.capitalize(), box):
                on_type(dotted)
            captioned(ui, dotted.capitalize(), box, shown)

        return row

    if table.map:
        tile = value_of(editor.design.source.table, "map.tile")
        sizes = [key("map.tile", "Tile size", (tile / 2, 2 * tile), tile / 20)]
    else:
        sizes = [
            key("surface.width", "Width", (12 * square, 48 * square), square),
            key("surface.length", "Length", (24 * square, 80 * square), 2 * square),
            key(
                "goal.width", "Goals", (min(2 * step, table.surface.width / 2), table.surface.width), 2 * step
            ),
        ]
    roundest = min(table.surface.width, table.surface.length) / 2
    return [
        text("name", table.name),
        *sizes,
        key("rails.corner_radius", "Corners", (0, roundest), step, lambda r: length(r) if r else "Square"),
        choice("goal.pane", "Glass in goals", {False: "Off", True: "On"}),
        choice("paddle.shape", "Paddles", {"round": "Round", "block": "Flat"}),
        key("rules.points", "First to", (1, 21), 1, "{:.0f}".format),
        text("description", "Change" if table.description else "None"),
    ]


class ColourPage:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._part = "surface"
        self._hsv = [0.0, 0.0, 0.0]  # kept, since a grey forgets its hue
        self._own: Colours | None = None  # the player's, to come back to from a scheme

    def rows(self) -> list[Row]:
        colours = self._editor.table.colours
        if colours not in _SCHEMES.values():
            self._own = colours
        schemes = {**_SCHEMES, _OWN_SCHEME: self._own} if self._own else _SCHEMES
        colour = getattr(colours, self._part)
        if palette.code_of(colorsys.hsv_to_rgb(*self._hsv)) != colour:
            self._hsv = list(colorsys.rgb_to_hsv(*palette.srgb(colour)))
        _, strength, light = self._hsv
        return [
            _choice("Scheme", {scheme: name for name, scheme in schemes.items()}, colours, self._set_all),
            self._swatches,
            self._hue,
            _number("Strength", strength, (0, 1), 0.02, percent, functools.partial(self._mix, 1)),
            _number("Light", light, (0, 1), 0.02, percent, functools.partial(self._mix, 2)),
        ]

    def _set_all(self, colours: Colours) -> None:
        self._editor.set({f"colours.{part}": colour for part, colour in vars(colours).items()})

    def _mix(self, index: int, value: float) -> None:
        self._hsv[index] = value
        self._editor.set({f"colours.{self._part}": palette.code_of(colorsys.hsv_to_rgb(*self._hsv))})

    def _hue(self, ui: Ui, box: Rect) -> None:
        colour = getattr(self._editor.table.colours, self._part)
        label, change = f"{_PARTS[self._part]} hue", functools.partial(self._mix, 0)
        _number(label, self._hsv[0], (0, 1), 1 / (2 * _HUES), lambda _: colour, change)(ui, box)
        strip = layout.at_foot(box.inset(_HUE_STRIP), box.width - 2 * style.GAP, _HUE_STRIP)
        for number, part in enumerate(layout.columns(strip, _HUES, gap=-1)):
            ui.canvas.panel(
                part, palette.code_of(colorsys.hsv_to_rgb((number + 0.5) / _HUES, 0.8, 1)), radius=0
            )

    def _swatches(self, ui: Ui, room: Rect) -> None:
        for part, box in zip(_PARTS, layout.columns(room, len(_PARTS), style.gap_on(ui.canvas)), strict=True):
            if ui.tile(f"colour {part}", box, is_selected=part == self._part):
                self._part = part
            ui.canvas.panel(box.inset(_SWATCH_INSET), getattr(self._editor.table.colours, part), radius=8)
