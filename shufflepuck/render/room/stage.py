"""A table's measures in the scene. Any table is scaled to the size of the room's own."""

from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import Layout, layout_of

FLOOR = -0.78  # the room's floor, below the playing surface


class Quality(NamedTuple):
    still_samples: float  # per pixel, each way
    reflection_samples: float
    shadow_taps: int
    has_aura: bool  # moving things cast true shadows, and glow


QUALITIES = {"low": Quality(1.5, 0.75, 8, False), "high": Quality(2, 2, 32, True)}


@dataclass(frozen=True)
class Stage:
    table: Table
    layout: Layout
    scale: float
    half_width: float
    half_length: float
    border: float
    puck_radius: float
    rail_height: float

    @classmethod
    def of(cls, table: Table) -> "Stage":
        layout, surface = layout_of(table), table.surface
        scale = 2.4 / max(surface.length, surface.width)
        puck_radius = table.puck.radius * scale
        halves = surface.width * scale / 2, surface.length * scale / 2
        return cls(
            table,
            layout,
            scale,
            *halves,
            layout.border * scale,
            puck_radius,
            min(max(puck_radius, 0.015), 0.06),
        )

    @property
    def far_edge(self) -> float:
        return self.half_length + self.border

    @property
    def puck_height(self) -> float:
        return 0.4 * self.rail_height
