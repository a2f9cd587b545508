"""What the screens make of a goal, a save, match point and the winning goal."""

import pytest

from shufflepuck import Event, Vector
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.hud.banner import Banner
from shufflepuck.hud.scoreboard import hud_for
from shufflepuck.render.display import SceneRequest
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from tests.app.driving import SIZE, count_out, join_online, press, says, score, screen_of, wait, win_online
from tests.render.drawing import FRAME


def shouts_goal(game):
    return set("GOAL!") <= set(game.canvas.words)


def begin(game, points):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", {"rules.points": points}, seed=1))


def test_a_goal_is_shouted_but_never_over_a_puck_in_play_and_match_point_stays(game):
    begin(game, points=3)
    score(game)
    wait(game, 0.3)
    assert shouts_goal(game) and not says(game, "Match point")
    game.session.match.place_puck((0, 0), (0, 0))
    wait(game, 0.05)
    assert not shouts_goal(game)
    score(game)
    assert says(game, "MATCH POINT")
    wait(game, 2)
    assert game.canvas.words.count("Match point") == 1


def test_a_great_save_is_acclaimed_for_a_while(game, classic):
    def words_after(elapsed, *events):
        game.canvas.begin(SIZE)
        showing = SceneRequest(classic, "pip", FRAME, elapsed, events)
        banner.update(game.canvas, hud_for(game.canvas, "player"), showing, is_calm=False)
        return game.canvas.words

    banner = Banner()
    assert words_after(0.02, Event("strike", 1.0, "far", Vector(0, 0.5), 6.0)) == []
    assert words_after(0.15, Event("strike", 1.15, "near", Vector(0, -1.0), 10.0)) == ["GREAT", "SAVE"]
    assert words_after(2.0) == []


@pytest.mark.slow
def test_the_hints_fade_in_play_and_come_back_after_a_pause_or_for_an_idle_player(game):
    def play(seconds):
        for frame in range(10 * seconds):
            game.update(Inputs(motion=0.05 * (-1) ** (frame // 2)), 0.1, SIZE)
        return says(game, "pause")

    begin(game, points=21)
    assert play(3) and not play(6)
    wait(game, 6)
    assert says(game, "pause") and not play(2)
    assert press(game, "pause", "back") == "Play"
    count_out(game)
    assert says(game, "pause")


@pytest.mark.parametrize("is_calm", [False, True])
def test_the_winning_goal_is_replayed_from_a_camera_of_its_own_unless_it_is_to_be_calm(game, is_calm):
    game.settings.shake_and_flashes = not is_calm
    begin(game, points=1)
    game.session.match.place_puck((0.13, 0.6), (0, 6))  # past the far paddle
    wait(game, 1.4)
    assert screen_of(game) == "WinningGoal"
    close_up = game.screen.update(game.ui, 0.0).close_up
    if is_calm:
        assert close_up is None
    else:
        assert any(0.6 < y < 0.8 for _, y in close_up.path)
        assert close_up.path[-1] == pytest.approx((0.13, 1.24), abs=0.01)


@pytest.mark.parametrize("side", ["near", "far"])
@pytest.mark.slow
def test_online_a_goal_is_shouted_and_sounded_once_and_only_when_it_is_confirmed(game, side):
    join_online(game, side)
    confirmed = game.online.session.match.confirmed
    update, sounds, shouts = game.update, [], []
    game.mixer.play = lambda name, *_: sounds.append(name)

    def watched(*arguments):
        update(*arguments)
        shouts.append("G" in game.canvas.words)
        assert confirmed.over or not (shouts[-1] or "boom" in sounds)

    game.update = watched
    assert win_online(game) == "WinningGoal"
    assert any(shouts) and sounds.count("boom") == 1
