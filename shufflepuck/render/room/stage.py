"""A table's measures in the scene. Any table is scaled to the size of the room's own."""

from dataclasses import dataclass, replace
from typing import Any

from shufflepuck.render.gl.transforms import clamp
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import Layout, layout_of
from shufflepuck.table.geometry.transforms import geometry_of
from shufflepuck.table.geometry.zones import Feel, feel_of
from shufflepuck.table.schema import Surface

FLOOR = -0.78  # m: the room's floor, below the playing surface

_LONGER_SIDE = 2.4  # m, of any playing surface
_LOWEST_RAIL = 0.015  # m: between these, the rails are one puck's radius high
_HIGHEST_RAIL = 0.06  # m
_PUCK_HEIGHT = 0.4  # as a share of the rails'

# Values that give a zone each feel, on the default surface.
_TYPICAL_ZONES: dict[Feel, dict[str, Any]] = {
    Feel.ICE: {"friction": 0.0, "drag": 0.0},
    Feel.CLOTH: {"friction": 1.0, "drag": 1.0},
    Feel.PLAIN: {"friction": Surface.friction, "drag": Surface.drag},
}


def appearance(table: Table) -> Table:
    """The table less all that cannot be seen, so that tuning it does not redraw the room."""
    zones = tuple(replace(zone, **_TYPICAL_ZONES[feel_of(table, zone)]) for zone in table.zone)
    return replace(geometry_of(table), goal=table.goal, colours=table.colours, zone=zones)


@dataclass(frozen=True)
class Stage:
    """The table and its layout are in the table's own lengths, and the measures in the room's."""

    table: Table
    layout: Layout
    scale: float  # from the one to the other
    half_width: float
    half_length: float
    border: float  # the thickness of the outer walls
    puck_radius: float

    @classmethod
    def of(cls, table: Table) -> "Stage":
        layout = layout_of(table)
        surface = table.surface
        scale = _LONGER_SIDE / surface.longer_side
        return cls(
            table,
            layout,
            scale,
            half_width=surface.width * scale / 2,
            half_length=surface.length * scale / 2,
            border=layout.border * scale,
            puck_radius=table.puck.radius * scale,
        )

    @property
    def side_edge(self) -> float:
        """The x of the outside of the right wall."""
        return self.half_width + self.border

    @property
    def far_edge(self) -> float:
        """The y of the outside of the far wall."""
        return self.half_length + self.border

    @property
    def rail_height(self) -> float:
        return clamp(self.puck_radius, _LOWEST_RAIL, _HIGHEST_RAIL)

    @property
    def puck_height(self) -> float:
        return _PUCK_HEIGHT * self.rail_height

    def scaled(self, lengths: tuple[float, float]) -> tuple[float, float]:
        """A position or a size on the table, in the room's lengths."""
        x, y = lengths
        return x * self.scale, y * self.scale
