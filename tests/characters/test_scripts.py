import pytest

from shufflepuck.bots.roster import ROSTER
from shufflepuck.characters.script import Occasion, script_of, speakers


def lines_of(name):
    return [line for lines in script_of(name).lines.values() for line in lines]


def test_every_opponent_has_a_script():
    assert set(ROSTER) <= set(speakers())


@pytest.mark.parametrize("name", speakers())
def test_a_character_has_short_lines_for_every_occasion(name):
    assert {occasion for occasion, lines in script_of(name).lines.items() if lines} == set(Occasion)
    assert len(lines_of(name)) >= 20
    assert max(map(len, lines_of(name))) <= 55


def test_no_line_and_no_voice_is_shared():
    lines = [line for name in speakers() for line in (*lines_of(name), *script_of(name).story)]
    assert len(set(lines)) == len(lines)
    assert len({script_of(name).voice.pitch for name in speakers()}) == len(speakers())
