"""Playing a replay's commands again, to see whether the engine still does the same."""

from shufflepuck.match import Command
from shufflepuck.match.hosted import HostedMatch
from shufflepuck.match.messages import STEPS
from shufflepuck.replay import format
from shufflepuck.replay.reading import Replay


def first_difference(replay: Replay) -> int | None:
    """The first tick, counted from 1, after which the match is not as recorded."""
    (_, table), *changes = replay.reel.tables
    match = HostedMatch(table, replay.seed)
    for index, stored in enumerate(replay.rows):
        while changes and changes[0][0] == index:
            match.retune(changes.pop(0)[1])
        row = stored.tolist()
        x, y, angle, far_x, far_y, far_angle = (steps / STEPS for steps in row[format.COMMANDS])
        match.tick(Command((x, y), angle), Command((far_x, far_y), far_angle))
        if format.row_of(row[format.COMMANDS], match.frame(), format.digest(match)) != row:
            return index + 1
    return None
