"""The ways into a match."""

from dataclasses import replace

from shufflepuck.app.fixture import Fixture
from shufflepuck.app.game import Game
from shufflepuck.app.screens.play import Play
from shufflepuck.app.screens.ready import Ready
from shufflepuck.table import TableError
from shufflepuck.table.files.live import LiveTable


def begin(game: Game, fixture: Fixture, live: LiveTable | None = None) -> None:
    """At once, and with no remembered options, as scripts expect. Raises whatever `Bout` does."""
    game.go(Play(game.start_bout(fixture, live), start))


def start(game: Game, fixture: Fixture, live: LiveTable | None = None) -> None:
    """From a menu, where a table or a file that cannot be used must not end the game.

    A new match waits behind its card. A rematch needs only a count.
    """
    menu = game.home if game.bout else game.screen
    if fixture.mode.traits.takes_options and not fixture.is_rematch:
        fixture = replace(fixture, options=game.settings.match_options)
    try:
        bout = game.start_bout(fixture, live)
    except (TableError, OSError) as error:
        game.go_home()
        game.say(str(error))
        return
    if fixture.is_rematch or not bout.players.people:
        game.go(Play(bout, start, is_counted_in=True))
    else:
        game.go(Ready(start, back=menu))
