"""A visit to every screen, in each of the states that fill it most."""

import shutil
from pathlib import Path

from shufflepuck.career.records import Record
from shufflepuck.net.protocol import Cause
from shufflepuck.runner.match_options import MatchOptions
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.table.geometry.layout import FAR
from tests.app.driving import click, join_online, press, score, wait, win, win_online


def tour(game, home):
    """Yields the name of each stop, once the game stands there."""
    (home / "replays").mkdir(parents=True, exist_ok=True)
    shutil.copy("tests/samples/replay-1.puck", home / "replays")
    for leg in (_room, _choices, _cards, _match, _practice, _two_players, _replays, _editor, _online):
        yield from leg(game)
        game.navigator.go_home()


def _room(game):
    game.settings.offers_lesson = True
    yield "the first launch"
    game.settings.offers_lesson = False
    yield "title"
    click(game, "Play alone")
    yield "a group"
    click(game, "Back")
    game.progress.win_round("pip")
    yield "a tournament under way"
    game.progress.records["tusk"] = Record(12, 34, 0, (15, 13), 12.5, 119)
    click(game, "Tournament")
    yield "tournament"
    game.ui.focus = "round tusk"
    yield "a patron"
    game.progress.win_round("vesper")
    game.ui.focus = None
    yield "a finished tournament"
    game.navigator.show_ending()
    yield "ending"


def _choices(game):
    for entry in ("Single match", "Two players", "Trophies", "Settings"):
        click(game, entry)
        yield entry
        press(game, "back")
    click(game, "Settings", "Controls")
    yield "controls"
    click(game, "Mouse", "bind confirm")
    yield "binding"


def _cards(game):
    click(game, "Play Pip")
    yield "card"
    game.settings.match_options = MatchOptions(21, 15, "large", True, True, 100)
    game.settings.game_speed = 0.5
    game.device = "keys"
    game.navigator.start(MatchSetup(Mode.SINGLE, "cafe", "mallow"))
    yield "a full card"
    click(game, "Options")
    yield "options"
    game.settings.match_options = MatchOptions()
    game.settings.game_speed = 1.0
    game.navigator.start(MatchSetup(Mode.TWO_PLAYERS, "saloon", "pip"))
    yield "a card for two"
    click(game, "Ready")
    yield "count"


def _match(game):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "saloon", "vesper", seed=1))
    wait(game, 1.5)
    game.device = "keys"
    yield "play"
    press(game, "back")
    yield "pause"
    press(game, "tune")
    yield "tuning"
    game.navigator.begin(MatchSetup(Mode.SINGLE, "velvet", "pip", seed=1))
    score(game, FAR)
    for _ in range(5):
        score(game)
    wait(game, 1.2)
    yield "winning goal"
    wait(game, 5)
    yield "results"


def _practice(game):
    game.navigator.begin(MatchSetup(Mode.PRACTICE, "thaw", "sparring", seed=1))
    press(game, "tune")
    wait(game, 0.1)
    click(game, "Air drag")
    yield "flicks"
    game.navigator.go_home()
    game.progress.drills = {"saves": 12, "targets": 21}
    click(game, "Practice")
    yield "practice"
    click(game, "Targets")
    game.device = "keys"
    yield "a drill"
    game.screen.course.is_over = True
    wait(game, 1.6)
    yield "its report"
    click(game, "Practice", "Lesson")
    yield "the lesson"
    press(game, "back")
    yield "its pause"
    click(game, "Resume")
    game.screen.course.is_over = True
    wait(game, 1.6)
    yield "its end"


def _two_players(game):
    game.navigator.begin(MatchSetup(Mode.TWO_PLAYERS, "classic", "pip", {"rules.points": 1}, seed=1))
    wait(game, 1.2)
    yield "two players"
    win(game)
    yield "their results"


def _replays(game):
    click(game, "Replays")
    wait(game, 0.3)
    yield "replays"
    click(game, "replay 1")
    yield "a replay"


def _editor(game):
    click(game, "Table editor")
    yield "the editor"
    click(game, "Name")
    yield "a name"
    click(game, "Back", "tool Block", "plan")
    game.device = "pad"
    yield "a piece"
    click(game, "Colours")
    yield "colours"
    click(game, "Open")
    yield "tables to open"
    game.editing.close()


def _online(game):
    network = game.online.network
    click(game, "Play online")
    yield "online"
    click(game, "Host a game", "Start")
    network.link.is_local = False
    yield "hosting"
    network.link.caller = "Gecko 88"
    yield "a caller"
    network.link.error = Cause.DESYNC.explained(
        Path("/home/somebody/.local/share/shufflepuck/replays/2030.puck")
    )
    press(game)
    yield "a message"
    network.list_games(4)
    click(game, "Back")
    yield "listed games"
    click(game, "Back")
    join_online(game)
    yield "an online card"
    win_online(game)
    wait(game, 5)
    click(game, "Rematch")
    yield "online results"
    network.friend.wants_rematch = True
    wait(game, 2)
    network.friend.is_ready = False
    wait(game, 0.1)
    yield "online play"
    game.online.hang_up()
