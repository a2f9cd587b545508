import pytest

from shufflepuck.app.game import Game
from shufflepuck.app.screens.title import Title


@pytest.fixture
def game(gpu):
    game = Game(gpu, Title(), {"quality": "low"})
    yield game
    game.close()
