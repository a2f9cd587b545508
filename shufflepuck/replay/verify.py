"""Playing a replay's commands again, to see whether the engine still does the same."""

from shufflepuck.match.internal import InternalMatch
from shufflepuck.replay.reading import Replay
from shufflepuck.replay.rows import commands_in, row_of


def first_difference(replay: Replay) -> int | None:
    """The first tick, counted from 1, after which the match is not as recorded."""
    opening = replay.table_spans[0]
    match = InternalMatch(opening.table, replay.seed)
    for span in replay.table_spans:
        if span is not opening:
            match.retune(span.table)
        for tick, row in enumerate(span.rows, span.ticks_before + 1):
            recorded = row.tolist()
            near, far = commands_in(recorded)
            match.tick(near, far)
            if row_of(match, near, far) != recorded:
                return tick
    return None
