"""How much work goes into a picture."""

from typing import NamedTuple


class SceneryQuality(NamedTuple):
    """Over the still picture."""

    samples: float  # per pixel, each way
    shadow_taps: int  # samples that soften each shadow
    shadow_map_side: int = 2048  # texels
    has_reflection: bool = True
    tile: int | None = 16_000  # about this many pixels are shaded at a step, or else all of them


class Quality(NamedTuple):
    care: SceneryQuality
    figure_samples: float  # per pixel, each way
    reflection_samples: float  # likewise, of the opponent's reflection
    has_true_shadows: (
        bool  # the puck and the paddles are mirrored, and all that moves casts a true shadow and glows
    )
    skips_redraws: bool  # what changes slowly is not drawn anew in every frame


SKETCH = SceneryQuality(samples=1, shadow_taps=8, shadow_map_side=256, has_reflection=False, tile=None)
DRAFT = SceneryQuality(samples=1, shadow_taps=8, shadow_map_side=1024, has_reflection=False)

QUALITIES = {
    "low": Quality(
        SceneryQuality(samples=1.5, shadow_taps=8),
        figure_samples=1.5,
        reflection_samples=0.75,
        has_true_shadows=False,
        skips_redraws=True,
    ),
    "high": Quality(
        SceneryQuality(samples=2, shadow_taps=32),
        figure_samples=2,
        reflection_samples=1,
        has_true_shadows=True,
        skips_redraws=False,
    ),
}
