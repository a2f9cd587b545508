"""What the screens that stand over a bout have in common."""

from collections.abc import Callable

from shufflepuck.app import guides
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.fixture import SPARRING, Fixture
from shufflepuck.app.game import Game
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.render import palette
from shufflepuck.render.room.camera import SIDE
from shufflepuck.table.files.library import DEFAULT_TABLE
from shufflepuck.table.files.live import LiveTable

# `starting.start`. It is handed to the screens that it leads to, since they cannot import it.
Start = Callable[[Game, Fixture, LiveTable | None], None]


def showing_of(game: Game, bout: Bout, elapsed: float) -> Showing:
    _, opponent = bout.names
    tell = None if bout.match.over else bout.players.tell
    return Showing(
        bout.match.table, opponent, bout.frame, elapsed, covered_below=game.hud.covered_below, tell=tell
    )


def hold(game: Game, bout: Bout, elapsed: float) -> Showing:
    """Show the bout standing still. It still follows its table's file."""
    _follow_table(game, bout, elapsed)
    return showing_of(game, bout, elapsed=0.0)


def play_on(game: Game, bout: Bout, inputs: Inputs, elapsed: float) -> Showing:
    """Play a frame of the bout, aloud."""
    _follow_table(game, bout, elapsed)
    if bout.players.people:
        elapsed *= game.settings.game_speed
    rightward = 1j if game.camera == SIDE else 1
    events = bout.advance(inputs, game.settings.sensitivity, elapsed, rightward)
    game.mixer.hear(events, bout.match.table)
    game.soundscape.hear(events)
    showing = showing_of(game, bout, elapsed)._replace(events=events, guides=guides.aims(bout))
    if not game.screen.captures_mouse:
        return showing
    return showing._replace(
        frame=bout.frame_ahead(),
        latest=lambda: bout.frame_ahead(game.late_motion() * game.settings.sensitivity),
    )


def restart(game: Game, bout: Bout, start: Start) -> None:
    """The sliders stay as they are, except in a round of the tournament, which gets its own table back."""
    start(game, bout.fixture.again(), None if bout.traits.is_ranked else bout.live)


def practise(game: Game, start: Start) -> None:
    """With the sparring partner. A table that is broken must not shut the player out of the drills."""
    start(game, Fixture(Mode.PRACTICE, game.last_table, SPARRING), None)
    if game.bout is None:
        start(game, Fixture(Mode.PRACTICE, DEFAULT_TABLE, SPARRING), None)


def _follow_table(game: Game, bout: Bout, elapsed: float) -> None:
    for notice in bout.follow_table(elapsed):
        game.say(notice)
    if bout.ranking.is_forfeit:
        game.hud.tag("Unranked", "The table was changed, so a win will not count.", palette.ALARM)
