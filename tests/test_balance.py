"""`balance` tells a fair table from an unfair one, and finds where pucks die."""

import json
import math

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from shufflepuck import load_table
from shufflepuck.balance import Fate, measure, shots, verdict
from shufflepuck.balance.wording import CLASSIC_SCORES
from shufflepuck.physics import Vector
from shufflepuck.table.files.load import table_from_data
from shufflepuck.table.geometry.layout import FAR, NEAR
from shufflepuck.table.shot import Moment, is_free, shoot

SAMPLE = "tests/samples/table-3.toml"
LOPSIDED = 'name = "Cost $5 or $6"\n[[post]]\nposition = [0, 1]\nradius = 0.045\n'


@pytest.fixture
def fewer_shots(monkeypatch):
    monkeypatch.setattr(shots, "SHOTS_PER_END", 400)


def measured(**data):
    return measure(table_from_data(data, "table"))


def test_a_9_cm_post_before_one_goal_is_not_fair(cli, table_file):
    result = json.loads(cli("balance", table_file(LOPSIDED), "--json"))
    near, far = result["near"], result["far"]
    assert result["fair"] is False and near["scores"] < 0.7 * far["scores"]
    assert near["error"] == approx(math.sqrt(near["scores"] * (1 - near["scores"]) / 3000))


def test_check_and_the_report_say_whom_it_favours(cli, table_file, fewer_shots):
    path = table_file(LOPSIDED)
    assert "favours the far player" in cli("check", path).splitlines()[0]
    assert "The near goal is the easier" in cli("balance", path)
    assert "favours the near player" in cli("balance", path, "--set", "post.1.position=0,-1")
    assert "The ends are even." in cli("balance", path, "--set", "mirror=turn")
    assert "favours" not in cli("check", path, "--set", "mirror=flip")


@pytest.mark.parametrize("mirror", ["turn", "flip"])
def test_a_mirrored_table_is_fair_almost_shot_for_shot(mirror, fewer_shots):
    balance = measure(load_table(SAMPLE, {"mirror": mirror}))
    assert balance.fair and balance.near.scores > 0.1
    assert balance.near.scores == approx(balance.far.scores, abs=balance.near.error / 2)


def test_a_narrower_goal_is_the_harder(fewer_shots):
    rows = ["1111100111111", *["1000000000001"] * 20, "1111000001111"]
    balance = measured(map={"rows": "\n".join(rows)})
    assert not balance.fair and balance.near.scores < balance.far.scores


def test_classic_is_what_other_goals_are_compared_with(classic, fewer_shots):
    balance = measure(classic)
    assert balance.near.scores == approx(CLASSIC_SCORES, abs=2 * balance.near.error)
    assert verdict(balance).goals.startswith("The goals are open.")


def test_with_nothing_in_the_way_every_shot_scores(fewer_shots):
    """A puck that never slows and loses nothing at a rail goes on up the table."""
    smooth = {"surface": {"friction": 0, "drag": 0}, "rails": {"friction": 0, "restitution": 1}}
    balance = measured(goal={"width": 1.2}, **smooth)
    assert min(balance.near.scores, balance.far.scores) > 0.98  # a few take too long, or hit a goal's post
    assert "wide open" in verdict(balance).goals


def test_on_glue_no_shot_scores(fewer_shots):
    balance = measured(surface={"friction": 2, "drag": 20})
    assert balance.fair and verdict(balance).headline == "No shot scores from either end."


def test_each_fate_is_that_of_the_same_shot_played_alone(fewer_shots):
    table = load_table("quarry")
    balance = measure(table)
    for side, end in (NEAR, balance.near), (FAR, balance.far):
        volley = shots.shots_from(table, side)
        for position, velocity, fate in list(zip(*volley[:2], end.fates, strict=True))[::10]:
            assert is_free(table, Vector(*position))
            shot = shoot(table, Moment(0, *position, *velocity, 0, 0), 7, stride=10)
            sign = -np.sign(position[1])
            has_come_back = any(sign * now.vy < 0 and sign * now.y < -0.61 for now in shot.path)
            if fate != Fate.RETURNS and not has_come_back:
                assert shot.outcome in OUTCOMES[fate]
            assert fate != Fate.RETURNS or has_come_back


OUTCOMES = {
    Fate.SCORES: ["goal"],
    Fate.DROPS: ["hole"],
    Fate.STOPS: ["stopped", "moving"],
    Fate.DIES: ["stopped", "moving"],
}


def test_it_finds_a_sticky_pocket_that_no_paddle_fits(fewer_shots):
    """The pocket opens toward the near end, and is wide enough for the puck alone."""
    pocket = {"points": [[-0.07, 0.05], [-0.07, 0.4], [0.07, 0.4], [0.07, 0.05]]}
    glue = {"position": [0, 0.3], "size": [0.12, 0.2], "friction": 2, "drag": 20}
    balance = measured(wall=[pocket], zone=[glue], paddle={"radius": 0.08}, puck={"radius": 0.02})
    x, y = np.median(balance.near.dead_spots, axis=0)
    assert abs(x) < 0.04 and 0.2 < y < 0.37
    assert "most thickly near (0.0" in verdict(balance).dead_pucks.replace("-", "")


def test_a_puck_that_bumpers_keep_going_within_reach_dies(fewer_shots):
    """Kicks off the side rails soon outweigh a shot's own speed up the table, which their friction takes."""
    sides = [{"points": [[x, -1.2], [x, 1.2]], "kick": 3, "friction": 1} for x in (-0.6, 0.6)]
    balance = measured(wall=sides, surface={"drag": 1.5})
    assert verdict(balance).headline == "The ends are even, but pucks often die."


def test_it_can_be_cancelled(classic):
    answers = iter([False, False, True])
    assert measure(classic, lambda: next(answers)) is None


def test_the_plot_is_darker_where_fewer_shots_score(cli, table_file, tmp_path, fewer_shots):
    cli("balance", table_file(LOPSIDED), "--set", "post.1.radius=0.12", "--plot", tmp_path / "plot.png")
    with Image.open(tmp_path / "plot.png") as plot:
        green = np.asarray(plot)[..., 1]
    assert green[200:300, 150:280].mean() > green[420:520, 150:280].mean() + 50
