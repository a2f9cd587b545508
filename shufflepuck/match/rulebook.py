"""The entry points of the rules: the functions that Python calls, compiled on first use."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.match import rules, tally
from shufflepuck.match.messages import Steps
from shufflepuck.match.rink import Rink
from shufflepuck.match.state import MatchState
from shufflepuck.physics.compiler import Compiler
from shufflepuck.physics.engine import engine
from shufflepuck.physics.records import Rows
from shufflepuck.table import Table


class Rulebook(NamedTuple):
    tick: Callable[[MatchState, Steps, Steps], int]
    read_scoreboard: Callable[[Rows], tuple[float, tuple[int, int], bool, int, float]]


def rules_compiler(*callers: str) -> Compiler:
    """The rules call the engine, and take in code and constants from the packages below them.

    `callers` are any packages above them whose own compiled code calls the rules.
    """
    engine()
    return Compiler("physics", "table/geometry", "match", *callers)


@functools.cache
def rulebook() -> Rulebook:
    """Load the rules and the engine under them. The first call ever on a machine compiles them."""
    state = Rink(Table()).new_state(seed=0)
    compiler = rules_compiler()
    return Rulebook(
        tick=compiler.entry_point(rules.tick, state, (0, 0, 0), (0, 0, 0)),
        read_scoreboard=compiler.entry_point(tally.read_scoreboard, state.tally),
    )
