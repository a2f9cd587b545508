import random

import pytest

from shufflepuck.career.dialogue import LinePicker
from shufflepuck.characters.script import script_of, speakers
from tests.career.telling import point, points, told, whole_match

SCRIPT = script_of("moxie")


@pytest.mark.parametrize(
    ("events", "occasion"),
    [
        (point("near", own=True), "my_own_goal"),
        (point("far", own=True, rails=["left"]), "your_own_goal"),
        (point("near", rails=["left"]), "your_bank_shot"),
        (point("far", rails=["right"]), "my_bank_shot"),
        (point("far", turns=10), "long_rally"),
        (points("fffnnn"), "your_comeback"),
        (points("nnnfnfff"), "my_comeback"),
        (points("n" * 6), "your_match_point"),
        (points("f" * 6), "my_match_point"),
    ],
)
def test_a_remarkable_goal_gets_its_own_line(events, occasion):
    assert LinePicker(SCRIPT, random.Random(1)).on_goal(told(events)) in SCRIPT.lines[occasion]


@pytest.mark.parametrize(
    ("outline", "occasion"), [("ffnn", "you_score"), ("fffnnnfn", "you_score"), ("f", "i_score")]
)
def test_an_ordinary_goal_gets_small_talk_or_silence(outline, occasion):
    heard = {LinePicker(SCRIPT, random.Random(seed)).on_goal(told(points(outline))) for seed in range(60)}
    assert heard == {None, *SCRIPT.lines[occasion]}


@pytest.mark.parametrize(
    ("outline", "losses_in_a_row", "occasion"),
    [
        ("f" + "n" * 7, 0, "you_win"),
        ("n" * 7, 0, "your_shutout"),
        ("n" + "f" * 7, 2, "i_win"),
        ("f" * 7, 2, "my_shutout"),
        ("f" * 7, 3, "your_third_loss"),
    ],
)
def test_the_last_word_fits_the_result(outline, losses_in_a_row, occasion):
    talker = LinePicker(SCRIPT, random.Random(1))
    assert talker.closing(told(whole_match(outline)), losses_in_a_row) in SCRIPT.lines[occasion]


@pytest.mark.parametrize("name", speakers())
def test_no_line_comes_twice_however_long_the_match(name):
    dice = random.Random(name)
    talker = LinePicker(script_of(name), dice)
    match = told([])
    heard = [talker.opening()]
    for _ in range(60):
        rails = dice.choice([[], [], ["left"]])
        match.follow(
            point(
                dice.choice(["near", "far"]),
                turns=dice.randrange(1, 12),
                rails=rails,
                own=dice.random() < 0.1,
            )
        )
        heard.append(talker.on_goal(match))
    lines = [line for line in heard if line]
    assert len(set(lines)) == len(lines) > 12
