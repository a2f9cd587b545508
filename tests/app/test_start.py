from shufflepuck.match.entry_points import compiled_rules
from shufflepuck.physics import compiler
from shufflepuck.physics.entry_points import engine
from tests.app.driving import SIZE, click, wait


def test_the_cafe_opens_with_no_compiled_code_and_its_demo_starts_in_the_same_scene(game, gpu, monkeypatch):
    game.lobby.is_physics_ready = lambda: False
    with monkeypatch.context() as patch:
        for entry_points in (engine, compiled_rules):
            entry_points.cache_clear()
        patch.setattr(compiler, "_builder", None)  # so that any call of the kernel raises
        wait(game, 0.2)
        game.draw(gpu.spare_target, SIZE)
        assert click(game, "Settings", "Back") == "Title"
    scene = game.display.scene

    game.lobby.is_physics_ready = lambda: True
    wait(game, 0.2)
    game.draw(gpu.spare_target, SIZE)
    assert game.lobby.showing(game.canvas, 0).frame.time > 0.1
    assert game.display.scene is scene
