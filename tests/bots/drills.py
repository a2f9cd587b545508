"""A drill for the champion, with only the tactics that a test is about."""

from dataclasses import replace

from benchmarks.drills import Drill
from shufflepuck.bots.opponent import Opponent
from shufflepuck.bots.roster import ROSTER
from tests.sequential import SEED


def drill_with(table, *tactics, seed=SEED, **skills):
    vesper, drill = ROSTER["vesper"], Drill("vesper", table, seed)
    drill.bot = Opponent(replace(vesper, skills=replace(vesper.skills, **skills), tactics=tactics), seed)
    return drill
