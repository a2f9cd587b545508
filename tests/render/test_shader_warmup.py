import pytest

from shufflepuck import Event, Vector, load_table
from shufflepuck.match.internal import InternalMatch
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.gl import gpu as gpu_module
from shufflepuck.render.gl.gpu import Gpu, Pool
from shufflepuck.render.shader_warmup import warm_up_shaders


@pytest.mark.slow
def test_in_software_no_draft_needs_a_shader_that_was_not_warmed_up(gpu, monkeypatch):
    compiled = []
    compile_shader = gpu_module.Shader
    monkeypatch.setattr(gpu_module, "Shader", lambda *parts: compiled.append(parts) or compile_shader(*parts))
    fresh = Gpu(gpu.context)
    fresh.is_software = True
    pool = Pool(fresh)
    target = pool.target((330, 190))
    warm_up_shaders(fresh, target)
    assert compiled
    compiled.clear()

    goal = Event("goal", 0.0, "far", Vector(0, -1))
    display = pool.own(Display(fresh))
    for name, camera in [("quarry", "player"), ("thaw", "overhead"), ("windmill", "side")]:
        table = load_table(name)
        request = SceneRequest(table, "echo", InternalMatch(table).frame(), 0.016, [goal])
        for _ in range(2):  # one frame makes the scene, and the next its renderer
            display.draw(target, target.size, request, camera, "low", is_calm=False)
    pool.release()
    assert compiled == []
