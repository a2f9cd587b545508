"""Draw the manual's learning curve from the log of examples/train.py: `python docs/learning_curve.py`."""

import csv
from pathlib import Path

from PIL import Image

from shufflepuck.plot import style

LOG = Path(__file__).parent.parent / "examples" / "trained" / "progress.csv"
PICTURE = Path(__file__).parent / "pictures" / "learning.png"

FIRST_FAIR_STEP = 200_000  # until then, only the short points have ended
MILLION = 1_000_000


def logged_rewards() -> dict[int, float]:
    """By the number of steps taken."""
    with LOG.open(newline="") as file:
        rows = list(csv.DictReader(file))
    rewards = {int(row["time/total_timesteps"]): float(row["rollout/ep_rew_mean"]) for row in rows}
    return {steps: reward for steps, reward in rewards.items() if steps >= FIRST_FAIR_STEP}


@style.applied()
def draw(rewards: dict[int, float]) -> Image.Image:
    figure = style.new_figure((9, 4.4), "Mean reward against the drone, over the last 2000 points")
    axes = figure.add_subplot(xlabel="millions of steps", xlim=(0, max(rewards) / MILLION))
    axes.axhline(0, color=style.MUTED, linewidth=0.8)
    axes.plot(
        [steps / MILLION for steps in rewards], list(rewards.values()), color=style.SERIES[0], linewidth=2
    )
    axes.grid()
    return style.image_of(figure)


if __name__ == "__main__":
    draw(logged_rewards()).save(PICTURE)
