"""The entry points of the rules: the functions that Python calls, compiled on first use."""

import functools

from shufflepuck.match import rules, scoreboard, sight
from shufflepuck.match.prepared_table import PreparedTable, new_scoreboard
from shufflepuck.match.state import MatchState
from shufflepuck.physics.broadphase import empty_state
from shufflepuck.physics.compiler import EntryPoint, EntryPoints
from shufflepuck.table import Table

RULES_PACKAGES = ("physics", "table/geometry", "match")  # whose code and constants the rules take in


def example_state() -> MatchState:
    return PreparedTable(Table()).new_state(seed=0)


class CompiledRules(EntryPoints, packages=RULES_PACKAGES):
    tick = EntryPoint(rules.tick, lambda: (example_state(), (0, 0, 0), (0, 0, 0)))
    read_scoreboard = EntryPoint(scoreboard.read_scoreboard, lambda: (new_scoreboard(seed=0),))
    read_sight = EntryPoint(
        sight.read_sight, lambda: (new_scoreboard(seed=0), empty_state().bodies, 0, (0, 0), 0)
    )
    motion_seen = EntryPoint(sight.motion_seen, lambda: (empty_state().bodies, 0, 0))


compiled_rules = functools.cache(CompiledRules)
