"""The real transport, the real commands and real windows, in a network with no way out."""

import json
import subprocess
import sys

import pytest

from shufflepuck.replay import first_difference, read_replay
from tests.desktop.remote import Remote
from tests.net.namespace import fresh_namespace

pytestmark = pytest.mark.slow

# The puck is served in front of a goal that is as wide as the table.
QUICK = 'name = "Quick"\nrules.points = 1\ngoal.width = 1.2\nsurface.length = 1.2\n'


@pytest.fixture
def namespace():
    with fresh_namespace() as namespace:
        yield namespace


@pytest.mark.parametrize("scene", ["codes", "releases", "listing", "drop 15"])
def test_a_scene(namespace, scene):
    namespace.run(sys.executable, "-m", "tests.net.over_iroh", *scene.split())


def test_two_bots_play_a_match_with_a_tenth_of_datagrams_lost(namespace, tmp_path, table_file, home):
    namespace.lose(10)
    command = [*namespace.prefix, sys.executable, "-m", "shufflepuck"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    hosting = ["host", "--lan", "--table", table_file(QUICK), "--bot", "vesper", "--json"]
    with subprocess.Popen([*command, *hosting, "--record", tmp_path / "host.puck"], **pipes) as host:
        try:
            code = host.stderr.readline().removeprefix("Code: ").strip()
            guest = subprocess.run([*command, "join", code, "--bot", "pip", "--json"], timeout=300, **pipes)
            said, complaints = host.communicate(timeout=60)
        finally:
            host.kill()
    assert (guest.returncode, guest.stderr, host.returncode, complaints) == (0, "", 0, "")
    report, guests = json.loads(said), json.loads(guest.stdout)
    assert list(report) == ["score", "winner", "ticks", "rollbacks"] and sum(report["score"]) == 1
    assert report | {"rollbacks": 0} == guests | {"rollbacks": 0}
    replay = read_replay(tmp_path / "host.puck")
    assert (list(replay.score), replay.playback.winner) == (report["score"], report["winner"])
    assert first_difference(replay) is None and replay.playback.names == ("Vesper", "Pip")
    assert not list(home.glob("replays/*"))


def test_two_windows_play_a_match_through_the_menus(namespace, display, tmp_path):
    namespace.lose(10)
    homes = [tmp_path / "host", tmp_path / "guest"]
    for home in homes:
        (home / "tables").mkdir(parents=True)
        (home / "settings.json").write_text('{"format": 3, "offers_lesson": false, "table": "quick"}')
    (homes[0] / "tables" / "quick.toml").write_text(QUICK)

    def window(home, left):
        arguments = "play", "--demo", "--mute", "--size", "640x360"
        return Remote(
            display, home, *arguments, prefix=namespace.prefix, left=left, SHUFFLEPUCK_HOME=str(home)
        )

    with window(homes[0], 0) as host, window(homes[1], 700) as guest:
        for game in (host, guest):
            game.focus()
            game.key("Escape")
            for widget in ("Main menu", "Play online"):
                game.click(widget)
            game.run_freely()
        host.focus()
        host.click("Host on this network only")
        host.click("Start")
        host.until(lambda state: "Code" in state["words"])
        host.click("Copy the code")
        guest.focus()
        guest.until(lambda state: "on Quick" in state["words"])  # it is listed too
        guest.click("Paste a code")
        for game in (guest, host):
            game.focus()
            game.click("Ready")
            game.on("OnlinePlay")
        while host.state["screen"] == "OnlinePlay":  # each in turn sweeps its whole half
            for game in (host, guest):
                game.focus()
                for keys in (["w"], ["s"], ["w", "a"], ["s", "d"], ["w", "d"], ["s", "a"]):
                    game.hold(keys, 0.4 if game.state["screen"] == "OnlinePlay" else 0)
        won = ["You win!" in game.on("OnlineResults")["words"] for game in (host, guest)]
        assert sorted(won) == [False, True]
    replays = [read_replay(next((home / "replays").glob("*.puck"))) for home in homes]
    assert [replay.score for replay in replays] == [(1, 0) if won[0] else (0, 1)] * 2
    assert [first_difference(replay) for replay in replays] == [None, None]
    assert any(event.kind == "strike" for event in replays[0].playback.events)
