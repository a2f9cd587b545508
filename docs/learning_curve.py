"""Draw the manual's learning curve from the log of examples/train.py: `python docs/learning_curve.py`."""

import csv
import math
from pathlib import Path

from PIL import Image, ImageDraw

from shufflepuck.render import palette
from shufflepuck.render.draw2d.chart import Area, Pixel
from shufflepuck.render.draw2d.fonts import font

LOG = Path(__file__).parent.parent / "examples" / "trained" / "progress.csv"
PICTURE = Path(__file__).parent / "pictures" / "learning.png"

FIRST_FAIR_STEP = 200_000  # until then, only the short points have ended
MILLION = 1_000_000
REWARDS = [-0.6, -0.4, -0.2, 0, 0.2, 0.4, 0.6]

# In pixels of an image that is drawn too large, and reduced to smooth it.
SMOOTHING = 3
SIZE = (900 * SMOOTHING, 440 * SMOOTHING)
CHART = Area(left=210, top=200, right=2600, bottom=1110)
TITLE_SIZE = 60
TEXT_SIZE = 46
GAP = 30
GRID_WIDTH = 3
CURVE_WIDTH = 9


def logged_rewards() -> dict[int, float]:
    """By the number of steps taken."""
    with LOG.open(newline="") as file:
        rows = list(csv.DictReader(file))
    rewards = {int(row["time/total_timesteps"]): float(row["rollout/ep_rew_mean"]) for row in rows}
    return {steps: reward for steps, reward in rewards.items() if steps >= FIRST_FAIR_STEP}


def draw(rewards: dict[int, float]) -> Image.Image:
    last_step = max(rewards)

    def pixel(steps: float, reward: float) -> Pixel:
        height = (reward - REWARDS[0]) / (REWARDS[-1] - REWARDS[0])
        x = CHART.left + (CHART.right - CHART.left) * steps / last_step
        return x, CHART.bottom + (CHART.top - CHART.bottom) * height

    image = Image.new("RGB", SIZE, palette.PANEL)
    pen = ImageDraw.Draw(image)
    text = font(TEXT_SIZE)
    title = "Mean reward against the drone, over the last 2000 points"
    pen.text((CHART.left, CHART.top / 2), title, palette.INK, font(TITLE_SIZE, bold=True), anchor="lm")
    for millions in range(math.floor(last_step / MILLION) + 1):
        x, _ = pixel(millions * MILLION, 0)
        pen.line([(x, CHART.top), (x, CHART.bottom)], palette.BUTTON, GRID_WIDTH)
        pen.text((x, CHART.bottom + GAP), str(millions), palette.MUTED, text, anchor="ma")
    for reward in REWARDS:
        _, y = pixel(0, reward)
        colour = palette.MUTED if reward == 0 else palette.BUTTON
        pen.line([(CHART.left, y), (CHART.right, y)], colour, GRID_WIDTH)
        pen.text((CHART.left - GAP, y), f"{reward:g}", palette.MUTED, text, anchor="rm")
    middle = (CHART.left + CHART.right) / 2
    pen.text((middle, SIZE[1] - GAP), "millions of steps", palette.INK, text, anchor="md")
    pen.line([pixel(*point) for point in rewards.items()], palette.NEAR, CURVE_WIDTH, joint="curve")
    return image.reduce(SMOOTHING)


if __name__ == "__main__":
    draw(logged_rewards()).save(PICTURE)
