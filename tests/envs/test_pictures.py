"""`render_mode="rgb_array"` gives the game's picture."""

import subprocess
import sys

import numpy as np
import pytest

# In a process of its own, since it takes the graphics context away from other tests.
PROGRAM = """
import sys, gymnasium, numpy as np
from gymnasium.utils.env_checker import check_env
from tests.envs.manual import batch, single

assert "moderngl" not in sys.modules
options = {"render_mode": "rgb_array", "overrides": {"colours.puck": "#00ff00"}}
one, many = single(opponent="drone", **options), batch(2, **options)
one.unwrapped.spec = None  # or the checker would set up the graphics once more, for a copy
check_env(one.unwrapped)

film = gymnasium.wrappers.RenderCollection(one)  # which calls `render` as the video wrapper does
film.reset(seed=0)
many.reset(seed=0)
first, second = many.render()
film.step([0, -1])  # while another environment is being drawn too
many.close()
opening, later = film.render()
one.close()

observations, _ = batch(2).reset(seed=0)
np.savez(sys.argv[1], pictures=[first, second, opening, later], puck_ys=observations[:, 1])
"""


def height_of_the_puck(picture):
    """As a share of the picture, from its bottom."""
    red, green, blue = np.moveaxis(picture[:, 240:400].astype(int), 2, 0)
    rows, _ = np.nonzero(green > 2 * np.maximum(red, blue) + 40)
    return 1 - np.median(rows) / len(picture)


@pytest.mark.slow
def test_each_environment_draws_its_own_point(tmp_path, gpu):
    subprocess.run([sys.executable, "-c", PROGRAM, tmp_path / "film.npz"], check=True)
    film = np.load(tmp_path / "film.npz")
    assert film["pictures"].shape == (4, 368, 640, 3) and film["pictures"].dtype == np.uint8

    first_y, second_y = film["puck_ys"]
    first, second, *others_with_the_first_seed = map(height_of_the_puck, film["pictures"])
    assert first_y * second_y < 0  # served at opposite ends
    assert (first - second) * np.sign(first_y) > 0.1
    assert np.allclose(others_with_the_first_seed, first, atol=0.01)
