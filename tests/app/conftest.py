import pytest

from shufflepuck.app.game import Game


@pytest.fixture(scope="session")
def spare_target(gpu):
    return gpu.context.simple_framebuffer((1, 1))


@pytest.fixture
def game(gpu, spare_target):
    # An earlier test may have released the bound framebuffer, which moderngl would then bind again.
    spare_target.use()
    _errors_of_earlier_tests = gpu.context.error  # reading it clears it
    game = Game(gpu, {"quality": "low", "offers_lesson": False})
    yield game
    game.close()
