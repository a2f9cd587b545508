"""Online play, as a player works it."""

import subprocess
import sys
from unittest import mock

import pytest
from pytest import approx

from shufflepuck import load_table
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.net import codes
from shufflepuck.net.network import Network
from shufflepuck.net.peer import COUNTDOWN
from shufflepuck.net.protocol import Cause
from shufflepuck.replay import first_difference, read_replay
from shufflepuck.storage.replay_store import is_kept_for_good, stored_replays
from tests.app.driving import SIZE, click, holding, join_online, press, says, screen_of, wait, win_online
from tests.app.pretend_network import INVITATION

BROWSE = Network.browse  # before the tests take it away


def playing(game, side="far"):
    network = join_online(game, side)
    network.friend.is_ready = True
    click(game, "Ready")
    wait(game, COUNTDOWN + 0.5)
    return network


def test_a_host_copies_a_code_and_the_guest_gets_the_table_with_its_options(game):
    network = game.online.network
    click(game, "Play online")
    assert says(game, "iroh's public relays") and network.link is None
    assert click(game, "Host a game", "table cafe", "Start", "Copy the code") == "Hosting"
    assert codes.invitation_in(network.copied) == INVITATION and network.announced[0].table == "Café"
    click(game, "Options", "Points to win", "Done")
    network.connect("near")
    assert press(game) == "OnlineReady" and not network.announced
    assert network.friend.terms.table == load_table("cafe", {"rules.points": 1})
    assert says(game, "You v Otter 47, on Café") and says(game, "First to 1") and says(game, "Ping")


def test_a_listed_game_asks_its_host(game):
    network = game.online.network
    click(game, "Play online", "Host on this network only", "Start")
    network.link.caller = "Otter 47"
    click(game, "Let them in")  # it was meant for the button that stood there before
    wait(game, 0.5)
    click(game, "Decline", "Let them in")
    assert says(game, "Otter 47 asks to play") and network.link.answers == [False, True]


def test_a_guest_pastes_a_code_or_picks_from_the_list_and_is_told_why_not(game):
    network = game.online.network
    network.list_games(4)
    assert click(game, "Play online", "Paste a code") == "OnlineMenu" and says(game, "not the code of a game")
    click(game, "More", "game 0")
    assert says(game, "Asking the host") and network.link.invitation.secret == ""
    network.link.error = Cause.DECLINED.value
    assert press(game) == "Message" and says(game, "did not let you in")
    click(game, "Back")
    network.copied = codes.code_of(INVITATION)
    game.update(holding("V", fresh=["V"]), 0.016, SIZE)
    assert screen_of(game) == "OnlineMenu"  # a stray key calls nobody
    game.update(Inputs(shortcuts=["V"]), 0.016, SIZE)
    assert network.link.invitation == INVITATION


def test_a_network_with_no_multicast_is_tried_once_and_lists_nothing(game, monkeypatch):
    refusing = mock.Mock(side_effect=OSError)
    monkeypatch.setattr("zeroconf.Zeroconf", refusing)
    game.online.network.browse = lambda: BROWSE(Network())
    click(game, "Play online")
    wait(game, 0.2)
    assert says(game, "None yet") and refusing.call_count == 1


@pytest.mark.parametrize("side", ["near", "far"])
def test_each_sees_their_own_end_as_the_near_one(game, side):
    table = load_table("thaw")
    network = join_online(game, side, table)
    network.friend.is_ready = True
    click(game, "Ready")
    wait(game, COUNTDOWN + 0.2)
    for inputs in [Inputs(motion=0.1 + 0.05j)] + [Inputs()] * 10:
        game.update(inputs, 0.016, SIZE)
    seen = network.friend.match.confirmed.view(side)
    showing = game._showing
    assert showing.table == seen.table and (showing.table == table) == (side == "near")
    assert showing.frame.near[:2] == approx(seen.me.position, abs=1e-3)
    assert showing.frame.near.x == approx(0.16, abs=1e-3) and showing.frame.near.y < 0
    assert showing.frame.far[:2] == approx(seen.opponent.position, abs=1e-3)
    assert showing.frame.puck[:2] == approx(seen.puck.position)


@pytest.mark.parametrize("side", ["near", "far"])
@pytest.mark.slow
def test_a_win_is_told_heard_once_and_recorded_and_a_rematch_needs_both(game, side, monkeypatch):
    sounds = []
    monkeypatch.setattr(game.mixer, "play", lambda name, *_, **__: sounds.append(name))
    network = join_online(game, side)
    assert win_online(game) == "WinningGoal"
    assert (sounds.count("scored"), sounds.count("won"), sounds.count("conceded")) == (1, 1, 0)
    wait(game, 5)
    assert says(game, "You win!") and game._showing.frame.score == (1, 0)
    [replay] = map(read_replay, stored_replays())
    assert replay.playback.winner == side and replay.playback.names[side == "far"] == "You"
    assert click(game, "Rematch") == "OnlineResults" and says(game, "Waiting for Otter 47")
    network.friend.wants_rematch = True
    wait(game, COUNTDOWN + 0.5)
    assert (
        screen_of(game) == "OnlinePlay" and game._showing.frame.score == (0, 0) and network.friend.clock > 0
    )


@pytest.mark.slow
def test_either_pauses_both_and_leaving_the_window_does_not(game):
    network = playing(game)
    game.update(Inputs(lost_focus=True), 0.016, SIZE)
    assert press(game, "back") == "Pause"
    click(game, "Settings")
    stopped_at = network.friend.clock
    wait(game, 25)
    assert (network.friend.clock, network.friend.ended_for) == (stopped_at, None)
    click(game, "Back", "Resume")
    assert "3" in game.canvas.words
    network.friend.is_ready = False
    press(game, "up")
    assert says(game, "Otter 47 has paused")
    press(game, "back")
    assert (
        click(game, "Leave the match", "Yes, give it up") == "OnlineMenu"
        and network.friend.ended_for is Cause.LEFT
    )


@pytest.mark.slow
def test_a_long_drop_ends_the_match_with_its_replay_kept(game):
    network = playing(game)
    network.is_down = True
    wait(game, 5.5)
    assert says(game, "Reconnecting: 10")
    wait(game, 13)
    [path] = stored_replays()
    assert says(game, "The connection was lost") and says(game, str(path))
    assert is_kept_for_good(path) and first_difference(read_replay(path)) is None


def test_a_desync_keeps_a_replay_that_shows_where_it_began(game):
    playing(game)
    match = game.online.session.match
    last_good = match.confirmed_ticks
    match.confirmed.place_puck((0.3, 0.3))
    wait(game, 1)
    [path] = stored_replays()
    assert says(game, "desync") and is_kept_for_good(path)
    assert first_difference(read_replay(path)) == last_good + 1


def test_a_friend_who_leaves_after_the_last_goal_takes_no_results_away(game):
    network = join_online(game)
    win_online(game)
    network.friend.close()
    wait(game, 5)
    assert says(game, "You win!") and says(game, "Otter 47 has left") and "Rematch" not in game.ui.boxes


@pytest.mark.parametrize(
    ("has_wheel", "launcher", "words"),
    [
        (False, "run.py", "not made for this kind"),
        (True, None, "pip install"),
        (True, "run.py", "installed now"),
    ],
)
def test_the_menu_says_what_is_missing(game, monkeypatch, has_wheel, launcher, words):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    monkeypatch.setattr("shufflepuck.net.network.has_wheel", lambda: has_wheel)
    monkeypatch.delenv("SHUFFLEPUCK_LAUNCHER", raising=False)
    if launcher:
        monkeypatch.setenv("SHUFFLEPUCK_LAUNCHER", launcher)
    game.online.network = Network()
    click(game, "Play online")
    assert says(game, words) and ("Install" in game.ui.boxes) == (words == "installed now")


def test_a_library_that_does_not_load_is_explained(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: name)
    monkeypatch.setitem(sys.modules, "iroh", None)
    assert "does not load on this system" in Network().why_unavailable()


@pytest.mark.slow
def test_the_game_loads_no_network_library_until_the_player_chooses_to():
    program = (
        "import sys, shufflepuck.cli, shufflepuck.app.game\n"
        "assert not {'iroh', 'zeroconf'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_bad_code_is_refused_before_anybody_is_called(cli):
    assert "cut short or mistyped" in cli("join", codes.code_of(INVITATION)[:-5], "--bot", "pip", code=2)
