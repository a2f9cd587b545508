"""How much work goes into a picture."""

from typing import NamedTuple


class Care(NamedTuple):
    """Over the still picture."""

    samples: float  # per pixel, each way
    shadow_taps: int  # samples that soften each shadow
    shadow_map_side: int = 2048  # texels
    has_reflection: bool = True
    tile: int | None = 16_000  # about this many pixels are shaded at a step, or else all of them


class Samples(NamedTuple):
    """Of moving things, per pixel each way."""

    bodies: float
    figure: float  # and any bodies that overlap it


class Quality(NamedTuple):
    care: Care
    solids: Samples
    reflections: Samples
    has_aura: bool  # moving things cast true shadows, and glow
    is_thrifty: bool  # what changes slowly is not drawn anew in every frame


SKETCH = Care(samples=1, shadow_taps=8, shadow_map_side=256, has_reflection=False, tile=None)
DRAFT = Care(samples=1, shadow_taps=8, shadow_map_side=1024, has_reflection=False)

QUALITIES = {
    "low": Quality(
        Care(samples=1.5, shadow_taps=8),
        solids=Samples(bodies=2, figure=1.5),
        reflections=Samples(bodies=0.75, figure=0.75),
        has_aura=False,
        is_thrifty=True,
    ),
    "high": Quality(
        Care(samples=2, shadow_taps=32),
        solids=Samples(bodies=2, figure=2),
        reflections=Samples(bodies=2, figure=1),
        has_aura=True,
        is_thrifty=False,
    ),
}
