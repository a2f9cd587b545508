import copy
import pickle
import subprocess
import sys

import pytest

from shufflepuck import BotError, Command, Match, load_bot, load_table, pickles
from shufflepuck.bots.brain import Phase
from shufflepuck.bots.roster import ROSTER
from shufflepuck.match.messages import TICK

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


def play(name, table, seconds):
    """What an opponent that is never copied sees and commands, against Echo."""
    match = Match(load_table(table), seed=2)
    bot, other = load_bot(name), load_bot("echo")
    views, commands = [], []
    for _ in range(round(seconds / TICK)):
        views.append(match.view("near"))
        commands.append(bot.act(views[-1]))
        match.tick(commands[-1], other.act(match.view("far")))
    return views, commands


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
        ("carom", "quarry", through_pickle),
    ],
)
def test_an_opponent_replaced_by_its_copy_at_every_tick_plays_the_same(name, table, twin_of):
    views, commands = play(name, table, seconds=3)
    bot = load_bot(name)
    phases = set()
    for view, command in zip(views, commands, strict=True):
        original, bot = bot, twin_of(bot)
        assert original.act(view) == command  # which must leave the copy as it is
        assert bot.act(view) == command
        phases.add(bot.brain.phase)
    assert phases == set(Phase)


@pytest.mark.parametrize("name", ROSTER)
def test_a_copy_keeps_its_tactics_and_memory_through_rallies_and_goals(name):
    views, commands = play(name, "glacier", seconds=12)
    bot = load_bot(name)
    for tick, view in enumerate(views):
        if tick % 37 == 0:
            bot = through_pickle(bot)
        assert bot.act(view) == commands[tick]


def test_an_opponent_in_mid_thought_makes_a_small_pickle_that_plays_on_in_another_process():
    views, commands = play("vesper", "quarry", seconds=30)
    bot = load_bot("vesper")
    tick = 0
    while tick < 3 / TICK or bot.brain.phase is not Phase.SEARCHING:
        bot.act(views[tick])
        tick += 1
    assert len(pickle.dumps(bot)) < 40_000
    assert in_another_process(bot, views[tick:]) == str(commands[tick:])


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


@pytest.mark.parametrize("name", ["pip", "benchmarks/casual.py:Casual"])
def test_a_pickle_from_another_release_is_refused(name, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pickles, "_release", lambda: "later")
        data = pickle.dumps(load_bot(name))
    with pytest.raises(pickle.UnpicklingError, match="another release"):
        pickle.loads(data)
