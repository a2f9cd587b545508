"""Pointers, wheels and gamepads, from the events that GLFW gives for them."""

import random
from types import SimpleNamespace

import glfw
import pytest
from pytest import approx

from shufflepuck.desktop.gamepads import Gamepads
from shufflepuck.desktop.mouse import MOUSE_UNIT, Mouse, Wheel

GUID = "03000000aaaa0000bbbb000010010000"
MAPPING = f"{GUID},New Pad,a:b0,dpup:h0.1,leftx:a0,lefty:a1~,righttrigger:+a5,misc1:b11,platform:Linux,"


def report_raw(mouse, reports, screen_positions):
    """As GLFW does on X11, with one report a frame. Returns the motion in counts, with down as +j."""
    total = motion = 0j
    mouse.moved_to(0, 0)
    for report, screen_position in zip(reports, screen_positions, strict=True):
        mouse.screen_position = screen_position
        total += complex(*report)
        mouse.moved_to(total.real, total.imag)
        motion += mouse.take_motion(total.real, total.imag)
    return motion.conjugate() * MOUSE_UNIT


@pytest.mark.parametrize(
    ("report", "screen_position"),
    [
        pytest.param((16384, 21845), (960, 720), id="VirtualBox"),
        pytest.param((32768, 43690), (960, 720), id="VMware"),
        pytest.param((7600, 4750), (960, 540), id="a tablet"),
        pytest.param((960, 720), (960, 720), id="a remote desktop"),
        pytest.param((960, 1000), (960, 899), id="a remote desktop, below the window"),
    ],
)
def test_an_absolute_pointer_is_known_by_its_first_report_and_then_moves_by_its_steps(
    report, screen_position
):
    mouse = Mouse()
    assert report_raw(mouse, [report], [screen_position]) == 0
    assert mouse.is_absolute
    mouse.screen_position = None
    mouse.moved_to(640, 360)  # GLFW puts the pointer back as it lets go
    assert mouse.take_motion(640, 360) == 0
    for position in [(500, 400), (510, 395), (530, 390)]:
        mouse.moved_to(*position)
    assert mouse.take_motion(530, 390) * MOUSE_UNIT == approx(30 + 10j)


@pytest.mark.parametrize("top_speed", [3, 100, 2000])
def test_a_mouse_keeps_every_count_however_fast_and_steady(top_speed):
    dice = random.Random(top_speed)
    steps = [(dice.randint(-top_speed, top_speed), dice.randint(-top_speed, top_speed)) for _ in range(300)]
    steps += [(top_speed, top_speed - jitter) for jitter in (0, 0, 1, 2, 1)]
    in_window = [(min(max(960 + x, 320), 1599), min(max(540 + y, 180), 899)) for x, y in steps]
    mouse = Mouse()
    assert report_raw(mouse, steps, in_window) == approx(sum(complex(*step) for step in steps))
    assert not mouse.is_absolute


def notches_of(scrolls, gap):
    wheel = Wheel()
    return [wheel.notches(scroll, index * gap) for index, scroll in enumerate(scrolls)]


@pytest.mark.parametrize("gap", [0, 0.01, 1])
@pytest.mark.parametrize("step", [1, 1.5, 0.125])
def test_a_wheel_counts_in_full_however_fast_it_spins(step, gap):
    scrolls = [step] * 20 + [-step] * 20
    assert notches_of(scrolls, gap) == scrolls


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("top_speed", "notches"), [(5, 1), (12, 2), (90, 3)])
def test_a_swipe_with_its_momentum_is_a_few_notches(top_speed, notches, way):
    """macOS reports points in each frame, and GLFW takes ten for a notch."""
    points = [1, 3, *(round(top_speed * 0.95**frame) for frame in range(60))]
    scrolls = [way * 0.1 * each for each in points]
    assert abs(sum(scrolls)) > 9
    assert sum(notches_of(scrolls, 1 / 60)) == way * notches


def test_each_slow_notch_of_a_wheel_on_macos_counts_as_one():
    assert notches_of([0.100006] * 3, 0.3) == [1, 1, 1]


@pytest.fixture
def plugged(monkeypatch):
    """GLFW's joysticks, by slot. Each has a GUID, a name and buttons, and works once its GUID is mapped."""
    pads = {}
    mapped = set()

    def get_gamepad_state(slot):
        if slot in pads and pads[slot][0] in mapped:
            return SimpleNamespace(axes=[0, 0, 0, 0, -1, -1], buttons=pads[slot][2])
        return None

    monkeypatch.setattr(glfw, "update_gamepad_mappings", lambda line: mapped.add(line[:32]))
    monkeypatch.setattr(glfw, "get_gamepad_state", get_gamepad_state)
    monkeypatch.setattr(glfw, "joystick_present", pads.__contains__)
    monkeypatch.setattr(glfw, "get_joystick_guid", lambda slot: pads[slot][0].encode())
    monkeypatch.setattr(glfw, "get_joystick_name", lambda slot: pads[slot][1].encode())
    monkeypatch.setattr(glfw, "get_joystick_buttons", lambda slot: (pads[slot][2], len(pads[slot][2])))
    monkeypatch.delenv("SDL_GAMECONTROLLERCONFIG", raising=False)
    return pads


@pytest.mark.parametrize("slot", range(16))
def test_a_mapped_pad_plays_in_any_slot(slot, plugged, monkeypatch):
    monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG", f"# Linux\r\n\r\n  {MAPPING}\r\n")
    plugged[slot] = GUID, "New Pad", [1, 0]
    gamepads = Gamepads()
    assert [pad.pressed for pad in gamepads.poll()] == [("A",)]
    assert [(pad.held, pad.pressed) for pad in gamepads.poll()] == [({"A"}, ())]
    assert gamepads.notices == []


def test_a_pad_with_no_mapping_is_named_once_with_the_mend(plugged):
    gamepads = Gamepads()
    plugged[0] = "1" * 32, "Motion Sensors", []
    for slot in (5, 5, 9):
        plugged[slot] = GUID, "Manette Éclair", [0, 0]
        assert gamepads.poll() == []
    [notice] = gamepads.notices
    assert "Manette Éclair" in notice and GUID in notice and "SDL_GAMECONTROLLERCONFIG" in notice


@pytest.mark.parametrize(
    "line",
    [
        "gamecontrollerdb.txt",
        MAPPING[1:],
        f"{GUID},New Pad",
        f"{GUID},New Pad,a:0",
        f"{GUID},New Pad,+leftx:h0.2",
        f"{GUID},{'long' * 32},a:b0",
        MAPPING + "a:b0," * 200,
    ],
    ids=lambda line: line[-16:],
)
def test_a_bad_mapping_is_reported_by_its_line_and_the_others_are_used(line, plugged, monkeypatch):
    monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG", f"\n{line}\n{MAPPING}")
    plugged[0] = GUID, "New Pad", [0, 0]
    gamepads = Gamepads()
    assert len(gamepads.poll()) == 1
    [notice] = gamepads.notices
    assert notice.startswith("Line 2 of SDL_GAMECONTROLLERCONFIG")
