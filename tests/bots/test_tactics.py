from dataclasses import dataclass, replace

import pytest

from shufflepuck import load_table
from shufflepuck.bots import sparring
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.tactics.base import Tactic
from shufflepuck.bots.tactics.shooting import Linger
from tests.bots.drills import drill_with


@dataclass
class Loiter(Tactic):
    waits: int = 0

    def where_to_wait(self, situation, spot, puck):
        self.waits += 1
        return 0.3 - 0.7j


def test_a_new_tactic_acts_by_being_listed_and_keeps_its_notes_out_of_the_style(classic):
    listed = Loiter()
    drill = drill_with(classic, listed)
    drill.place(0.5j)
    drill.wait(1)
    assert drill.match.view("near").me.position == pytest.approx((0.3, -0.7), abs=1e-3)
    assert listed.waits == 0


def test_the_sparring_partner_takes_on_a_new_tactic_of_the_champions_only_at_the_top(monkeypatch):
    monkeypatch.setattr(sparring, "_CHAMPION", replace(ROSTER["vesper"], tactics=(Loiter(),)))
    assert [Loiter() in sparring.style_at(level).tactics for level in (0, 99, 100)] == [False, False, True]


def test_a_stroke_goes_once_round_the_phases(classic):
    drill = drill_with(classic)
    drill.place(-0.5j)
    phases = []
    for _ in drill.run(5):
        if not phases or phases[-1] != drill.bot.brain.phase.name:
            phases.append(drill.bot.brain.phase.name)
    # A puck that lies ready is a chance at its first thought, so it is on guard for less than a tick.
    assert phases[:6] == ["BLIND", "SEARCHING", "WINDING_UP", "SWINGING", "BLIND", "GUARDING"]


def test_lingering_holds_the_paddle_still_for_as_long_as_it_says():
    """The goal is as wide as the table and the shot is straight, or it might move to block a rebound."""
    table = load_table("classic", {"goal.width": 1.2})
    drill = drill_with(table, Linger(seconds=0.4), banking=-1, misjudgement=0, aim_error=0)
    drill.place(-0.5j)
    assert drill.clears(5)
    drill.wait(0.1)
    stopped = drill.match.view("near").me.position
    drill.wait(0.15)
    assert drill.match.view("near").me.position == pytest.approx(stopped, abs=0.005)
    drill.wait(0.4)
    assert drill.match.view("near").me.position.y < stopped.y - 0.3
