import sys

import pytest

from shufflepuck import BotError, Match, load_bot

IMPORTS_ITS_AIM = """
from shufflepuck import Command
from aim_of_a_test_bot import X

class Aimer:
    def act(self, view):
        return Command((X, -1))
"""


@pytest.mark.parametrize("seed", [None, 1.5, "1"])
def test_a_seed_must_be_a_whole_number(seed):
    with pytest.raises(BotError, match="seed must be a whole number"):
        load_bot("pip", seed)


def test_a_name_must_be_text(tmp_path):
    with pytest.raises(BotError, match="name must be text"):
        load_bot(tmp_path / "mybot.py")


def test_two_bots_each_get_their_own_module_of_one_name(tmp_path, classic, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    bots = []
    for x in (0.1, 0.2, 0.3):
        folder = tmp_path / str(x)
        folder.mkdir()
        (folder / "aim_of_a_test_bot.py").write_text(f"X = {x}")
        (folder / "bot.py").write_text(IMPORTS_ITS_AIM)
        bots.append(load_bot(f"{folder / 'bot.py'}:Aimer"))
    assert [bot.act(Match(classic).view("near")).target[0] for bot in bots] == [0.1, 0.2, 0.3]
