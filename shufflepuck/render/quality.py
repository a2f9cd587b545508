"""How much work goes into a picture."""

from typing import NamedTuple


class Care(NamedTuple):
    """Over the still picture."""

    samples: float  # per pixel, each way
    shadow_taps: int  # samples that soften each shadow
    shadow_map_side: int = 2048  # texels
    has_reflection: bool = True
    tile: int | None = 24_000  # about this many pixels are shaded at a step, or else all of them


class Quality(NamedTuple):
    care: Care
    reflection_samples: float  # per pixel, each way, for the reflections of moving things
    has_aura: bool  # moving things cast true shadows, and glow
    patrons_at_once: int  # this many are drawn anew in a frame of play, and the rest stay as they were


DRAFT = Care(samples=1, shadow_taps=8, shadow_map_side=512, has_reflection=False, tile=None)

QUALITIES = {
    "low": Quality(
        Care(samples=1.5, shadow_taps=8), reflection_samples=0.75, has_aura=False, patrons_at_once=1
    ),
    "high": Quality(Care(samples=2, shadow_taps=32), reflection_samples=2, has_aura=True, patrons_at_once=9),
}
