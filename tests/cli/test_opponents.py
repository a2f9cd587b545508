import json
from dataclasses import replace

import pytest

from shufflepuck.bots.roster import ROSTER
from shufflepuck.cli.bot_games import play_scheduled_game, schedule_games

# The witness stops the run once it sees the other paddle move, and says when it felt its own do so.
WITNESS = """
from shufflepuck import Command

class Witness:
    felt = None

    def act(self, view):
        if self.felt is None and view.me.velocity.x:
            self.felt = view.time
        if view.opponent.velocity.x:
            raise SystemExit(f"felt {self.felt:.3f} saw {view.time:.3f}")
        return Command((0.3, -1))

class Mover:
    def act(self, view):
        return Command((0.3, -1))
"""


@pytest.fixture
def witness_and_mover(table_file):
    file = table_file(WITNESS, "witness.py")
    return f"{file}:Witness", f"{file}:Mover"


@pytest.mark.parametrize(("delay", "saw"), [(0, "0.004"), (120, "0.124"), (121, "0.128")])
def test_a_bot_from_a_file_sees_the_table_late_but_feels_its_own_paddle_at_once(
    witness_and_mover, cli, delay, saw, monkeypatch
):
    monkeypatch.setattr("shufflepuck.cli.bot_games.run_tasks", lambda tasks, *_: (task() for task in tasks))
    assert f"felt 0.004 saw {saw}" in cli("match", *witness_and_mover, "--delay", delay, code=2)


def test_the_delay_leaves_the_opponents_and_the_sparring_partner_as_they_are(classic):
    [game] = schedule_games(
        "sparring:80", "pip", replace(classic, rules=replace(classic.rules, points=1)), 1, 0
    )
    assert play_scheduled_game(game._replace(delay_ms=500)) == play_scheduled_game(game)


@pytest.mark.parametrize("delay", ["-1", "soon", "10001"])
def test_a_bad_delay_is_refused(cli, delay):
    assert "--delay" in cli("match", "pip", "pip", "--delay", delay, code=2)


def test_the_list_names_the_rounds_and_describes_sparring(cli):
    listed = json.loads(cli("list", "--json"))
    assert (
        [one_round["opponent"] for one_round in listed["tournament"]] == listed["opponents"] == list(ROSTER)
    )
    tables = {one_round["table"] for one_round in listed["tournament"]}
    assert len(tables) == len(ROSTER)
    assert {"pinball", "windmill", "glacier", "velvet"} < tables <= set(listed["tables"])
    assert "sparring:40" in cli("list")
