"""What the display does on a GPU. Mesa's software renderer stands in for one."""

import pytest

from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.figures.patron import PatronFigure
from shufflepuck.render.gl.gpu import GpuTimer, texture_of
from shufflepuck.render.quality import AutoQuality
from tests.render.drawing import FRAME

SIZE = (64, 36)


@pytest.mark.parametrize(
    ("milliseconds", "refresh_rate", "expected"),
    [(8, 60, "high"), (8, 144, "low"), (3, 144, "high"), (17, 60, "low"), (17, 30, "high")],
)
def test_auto_quality_is_high_if_the_gpu_keeps_up_with_the_screen(milliseconds, refresh_rate, expected):
    auto = AutoQuality(refresh_rate)
    auto.record(1.0)  # one stall decides nothing
    while not auto.is_settled:
        auto.record(milliseconds / 1000)
    assert auto.choice == expected


@pytest.mark.slow
def test_auto_quality_asks_the_gpu_and_judges_each_screen_afresh(hardware, pool, classic, monkeypatch):
    monkeypatch.setattr("shufflepuck.render.quality._MEASURED_FRAMES", 2)
    take = GpuTimer.take
    measured = []
    monkeypatch.setattr(GpuTimer, "take", lambda timer: measured.append(take(timer)) or 0.008)
    display, target = pool.own(Display(hardware)), pool.target(SIZE)
    for display.refresh_rate, expected in ((60, "high"), (144, "low"), (60, "high")):
        for _ in range(3):
            display.draw(target, SIZE, SceneRequest(classic, "pip", FRAME, 0.0), "player", "auto", False)
        assert display.scene.view.quality == expected
    assert len(measured) == 6 and min(measured) > 0


def test_the_timer_counts_only_what_is_drawn_within_it(gpu, pool):
    source, target, timer = pool.target(SIZE), pool.target(SIZE), GpuTimer(gpu.context)
    with timer.timing():
        gpu.blur(texture_of(source), target)
    assert timer.take() > 0
    gpu.blur(texture_of(source), target)
    assert timer.take() == 0


def test_in_software_auto_quality_is_low(software, pool, classic):
    display = pool.own(Display(software))
    display.draw(pool.target(SIZE), SIZE, SceneRequest(classic, "pip", FRAME, 0.0), "player", "auto", False)
    assert display.scene.view.quality == "low"


def test_a_gpu_gets_a_sharp_picture_at_once_and_is_never_waited_for(hardware, pool, classic, monkeypatch):
    target, request = pool.target(SIZE), SceneRequest(classic, "pip", FRAME, 0.0)
    pool.own(Display(hardware, is_real_time=False)).draw(target, SIZE, request, "side", "high", False)
    finished = target.read()

    display = pool.own(Display(hardware))
    monkeypatch.setattr(hardware.context, "finish", lambda: pytest.fail("glFinish"))
    for camera in ("player", "side"):
        display.draw(target, SIZE, request, camera, "auto", False)
        assert display.is_settled
    assert target.read() == finished


@pytest.mark.slow
def test_patrons_take_turns_when_the_screen_is_too_fast_for_all(hardware, pool, classic, monkeypatch):
    figure = PatronFigure.figure
    posed = []
    monkeypatch.setattr(PatronFigure, "figure", lambda patron: posed.append(patron) or figure(patron))
    display, target = pool.own(Display(hardware)), pool.target(SIZE)

    def posed_in_a_frame(refresh_rate, pointed_at=None):
        posed.clear()
        display.refresh_rate = refresh_rate
        request = SceneRequest(classic, "pip", FRAME, 0.0, pointed_at=pointed_at)
        display.draw(target, SIZE, request, "player", "high", False)
        return list(posed)

    everybody = posed_in_a_frame(1e9)
    assert len(everybody) == 8
    assert [posed_in_a_frame(1e9) for _ in everybody] == [[patron] for patron in everybody]
    assert posed_in_a_frame(1e-3) == everybody
    first, second = posed_in_a_frame(1e9, "tusk")  # one who is pointed at does not stop the rest
    assert first.is_attending and not second.is_attending
