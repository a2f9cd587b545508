"""The entry points of the rules: the functions that Python calls, compiled on first use."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.match import rules, scoreboard
from shufflepuck.match.messages import Steps
from shufflepuck.match.prepared_table import PreparedTable
from shufflepuck.match.state import MatchState
from shufflepuck.physics.compiler import Compiler
from shufflepuck.physics.entry_points import engine
from shufflepuck.physics.records import Rows
from shufflepuck.table import Table


class CompiledRules(NamedTuple):
    tick: Callable[[MatchState, Steps, Steps], int]
    read_scoreboard: Callable[[Rows], tuple[float, tuple[int, int], bool, int, float]]


def rules_compiler(*callers: str) -> Compiler:
    """The rules call the engine, and take in code and constants from the packages below them.

    `callers` are any packages above them whose own compiled code calls the rules.
    """
    engine()
    return Compiler("physics", "table/geometry", "match", *callers)


@functools.cache
def compiled_rules() -> CompiledRules:
    """Load the rules and the engine under them. The first call ever on a machine compiles them."""
    state = PreparedTable(Table()).new_state(seed=0)
    compiler = rules_compiler()
    return CompiledRules(
        tick=compiler.entry_point(rules.tick, state, (0, 0, 0), (0, 0, 0)),
        read_scoreboard=compiler.entry_point(scoreboard.read_scoreboard, state.scoreboard),
    )
