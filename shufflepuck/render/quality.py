"""How much work goes into a picture, and the automatic choice of that."""

import statistics
from typing import NamedTuple

USUAL_REFRESH_RATE = 60.0  # Hz

_MEASURED_FRAMES = 20
_GPU_SHARE = 0.7  # of the time between two refreshes, that the GPU may take at high quality


class SceneryQuality(NamedTuple):
    samples: float  # per pixel, each way
    shadow_taps: int  # samples that soften each shadow
    shadow_map_side: int = 2048  # texels
    has_reflection: bool = True


class Quality(NamedTuple):
    scenery: SceneryQuality
    figure_samples: float  # per pixel, each way
    reflection_samples: float  # likewise, of the opponent's reflection
    has_true_shadows: bool  # of all that moves, which then also glows and is mirrored
    skips_redraws: bool  # what changes slowly is not drawn anew in every frame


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


class AutoQuality:
    """Starts high, and drops to low if the GPU cannot draw that at the screen's rate."""

    def __init__(self, refresh_rate: float = USUAL_REFRESH_RATE) -> None:
        self.choice = "high"
        self._longest_frame = _GPU_SHARE / refresh_rate  # s
        self._times: list[float] = []

    @property
    def is_settled(self) -> bool:
        return len(self._times) >= _MEASURED_FRAMES

    def record(self, seconds: float) -> None:
        """Count the time that the GPU took over a frame."""
        self._times.append(seconds)
        if self.is_settled and statistics.median(self._times) > self._longest_frame:
            self.choice = "low"
