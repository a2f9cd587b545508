import copy
import itertools
import pickle
import subprocess
import sys

import pytest

from shufflepuck import BotError, Command, Match, load_bot, load_table, pickles
from shufflepuck.bots.brain import Phase
from shufflepuck.bots.roster import ROSTER
from shufflepuck.match.messages import TICK
from tests.sequential import SEED

COUNTER = """
from shufflepuck import Command

class Count:
    ticks = 0

class Counter:
    def __init__(self):
        self.count = Count()

    def act(self, view):
        self.count.ticks += 1
        return Command((1 / (4 - self.count.ticks), -1))
"""

PLAY_ON = """
import pickle, sys
bot, views = pickle.load(sys.stdin.buffer)
print([bot.act(view) for view in views])
"""


def through_pickle(bot):
    return pickle.loads(pickle.dumps(bot))


def play(name, table):
    """Each view and command of an opponent that is never copied, for up to a minute against Echo."""
    match = Match(load_table(table, {"rules.points": 99}), SEED)
    bot, other = load_bot(name, SEED), load_bot("echo", SEED)
    while match.time < 60:
        view = match.view("near")
        command = bot.act(view)
        yield view, command
        match.tick(command, other.act(match.view("far")))


def in_another_process(bot, views):
    stdin = pickle.dumps((bot, views))
    done = subprocess.run([sys.executable, "-c", PLAY_ON], input=stdin, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


@pytest.mark.parametrize(
    ("name", "table", "twin_of"),
    [
        ("vesper", "classic", copy.deepcopy),
        ("moxie", "windmill", through_pickle),
        pytest.param("carom", "quarry", through_pickle, marks=pytest.mark.slow),
    ],
)
def test_an_opponent_replaced_by_its_copy_in_every_phase_plays_the_same(name, table, twin_of):
    bot = load_bot(name, SEED)
    copied_in = []
    for tick, (view, command) in enumerate(play(name, table)):
        phase = bot.brain.phase if bot.brain else Phase.BLIND
        if tick % 20 == 0 or phase is not copied_in[-1] or phase in (Phase.SEARCHING, Phase.SWINGING):
            original, bot = bot, twin_of(bot)
            assert original.act(view) == command  # which must leave the copy as it is
            copied_in.append(phase)
        assert bot.act(view) == command
        if view.time > 3 and set(copied_in) == set(Phase):
            break
    assert set(copied_in) == set(Phase)


@pytest.mark.slow
@pytest.mark.parametrize("name", ROSTER)
def test_a_copy_keeps_its_tactics_and_memory_through_rallies_and_goals(name):
    bot = load_bot(name, SEED)
    for tick, (view, command) in enumerate(itertools.islice(play(name, "glacier"), round(12 / TICK))):
        if tick % 101 == 0:
            bot = through_pickle(bot)
        assert bot.act(view) == command


@pytest.mark.slow
def test_an_opponent_in_mid_thought_makes_a_small_pickle_that_plays_on_in_another_process():
    game, bot = play("vesper", "quarry"), load_bot("vesper", SEED)
    for view, _ in game:
        bot.act(view)
        if view.time > 3 and bot.brain.phase is Phase.SEARCHING:
            break
    views, commands = zip(*itertools.islice(game, round(5 / TICK)), strict=True)
    assert len(pickle.dumps(bot)) < 40_000
    assert in_another_process(bot, views) == str(list(commands))


@pytest.mark.slow
def test_a_bot_from_a_file_is_copied_with_its_state_and_its_source(tmp_path, classic):
    file = tmp_path / "counter.py"
    file.write_text(COUNTER)
    view = Match(classic).view("near")
    bot = load_bot(f"{file}:Counter")
    bot.act(view)
    file.write_text("edited = since")

    future = [Command((1 / 2, -1)), Command((1 / 1, -1))]
    assert in_another_process(bot, [view, view]) == str(future)
    for twin in (copy.deepcopy(bot), through_pickle(bot), bot):
        assert [twin.act(view), twin.act(view)] == future
        with pytest.raises(BotError, match=r"counter.py:13: Counter.act raised ZeroDivisionError"):
            twin.act(view)


@pytest.mark.parametrize("name", ["pip", "benchmarks/scripted_players.py:Novice"])
def test_a_pickle_from_another_release_is_refused(name, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pickles, "_release", lambda: "later")
        data = pickle.dumps(load_bot(name))
    with pytest.raises(pickle.UnpicklingError, match="another release"):
        pickle.loads(data)
