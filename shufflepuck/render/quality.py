"""How much work goes into a picture."""

from typing import NamedTuple


class Quality(NamedTuple):
    still_samples: float  # per pixel, each way
    reflection_samples: float  # likewise, for the reflections of moving things
    shadow_taps: int  # samples that soften each shadow
    has_aura: bool  # moving things cast true shadows, and glow


QUALITIES = {
    "low": Quality(still_samples=1.5, reflection_samples=0.75, shadow_taps=8, has_aura=False),
    "high": Quality(still_samples=2, reflection_samples=2, shadow_taps=32, has_aura=True),
}
