"""Each key or button has one meaning, and no rebinding shuts a device out of the menus."""

import json
import random
from pathlib import Path

import pytest

from shufflepuck.desktop.bindings import (
    ACTIONS,
    DEVICE_OF,
    FIRST_KEYS,
    GAMEPAD,
    MOUSE,
    SECOND_KEYS,
    Bindings,
    BindingSlot,
    bindings_from,
    content_of,
)
from shufflepuck.desktop.buttons import NAMES
from tests.app.driving import holding, pad

SLOTS = [BindingSlot(column, meaning) for column in DEVICE_OF for meaning in ACTIONS]
MENU = {"up", "down", "left", "right", "confirm", "back"}


def meanings_of(bindings, device, name):
    if device == "pad":
        return holding(pads=[pad(0j, name)], bindings=bindings).pressed
    return holding(**{"fresh" if device == "keys" else "mouse": [name]}, bindings=bindings).pressed


@pytest.mark.parametrize("column", DEVICE_OF)
def test_every_key_and_button_can_be_given_every_meaning(column):
    device = DEVICE_OF[column]
    for meaning in ACTIONS:
        for name in NAMES[device]:
            slot = BindingSlot(column, meaning)
            bindings = Bindings().rebound(slot, name)
            would_strand_the_menus = slot not in Bindings().names and device != "mouse"
            if bindings != Bindings() or not would_strand_the_menus:
                assert meanings_of(bindings, device, name) == [meaning]
            else:
                assert set(meanings_of(bindings, device, name)) < MENU


def test_a_key_that_is_taken_is_swapped():
    bindings = Bindings().rebound(BindingSlot(FIRST_KEYS, "up"), "SPACE")
    assert (
        holding(fresh=["SPACE", "W", "W", "KP_ENTER"], bindings=bindings).pressed == ["up"] + ["confirm"] * 3
    )


def test_after_any_rebinding_the_menus_can_be_worked_and_the_bindings_read_back():
    dice = random.Random(1)
    bindings = Bindings()
    for _ in range(300):
        slot = dice.choice(SLOTS)
        names = NAMES[DEVICE_OF[slot.column]]
        in_use = [name for name in bindings.names.values() if name in names]
        bindings = bindings.rebound(slot, dice.choice(dice.choice([names, in_use])))
        assert set(holding(fresh=NAMES["keys"], bindings=bindings).pressed) >= MENU
        assert set(holding(pads=[pad(0j, *NAMES["pad"])], bindings=bindings).pressed) >= MENU
        assert bindings_from(content_of(bindings)) == bindings


def test_no_default_is_a_modifier_and_fullscreen_needs_no_function_key():
    """Windows takes taps of Shift for Sticky Keys. macOS takes F11, and Ctrl with Space or an arrow."""
    defaults = Bindings().names.values()
    assert not [name for name in defaults if name.endswith(("SHIFT", "CONTROL", "ALT", "SUPER"))]
    assert holding(fresh=["F", "F11"]).pressed == ["fullscreen"] * 2


@pytest.fixture
def saved_by_release_1():
    """Its player has rebound one key, and some buttons of the gamepad and the mouse."""
    return json.loads(Path("tests/samples/settings-3.json").read_text())["controls"]


def test_a_player_who_chose_a_key_in_release_1_keeps_every_binding(saved_by_release_1):
    assert content_of(bindings_from(saved_by_release_1)) == saved_by_release_1


def test_a_player_who_chose_no_key_in_release_1_gets_the_new_keys_and_keeps_the_rest(saved_by_release_1):
    saved_by_release_1[FIRST_KEYS]["up"] = "W"
    new_keys = {column: content_of(Bindings())[column] for column in (FIRST_KEYS, SECOND_KEYS)}
    assert content_of(bindings_from(saved_by_release_1)) == saved_by_release_1 | new_keys


def test_a_player_may_choose_the_shift_keys_again():
    chosen = Bindings().rebound(BindingSlot(FIRST_KEYS, "hard"), "LEFT_SHIFT")
    chosen = chosen.rebound(BindingSlot(SECOND_KEYS, "hard"), "RIGHT_SHIFT")
    assert bindings_from(content_of(chosen)) == chosen


def test_a_default_gives_way_to_a_key_that_the_file_names():
    assert meanings_of(bindings_from({FIRST_KEYS: {"up": "Z"}}), "keys", "Z") == ["up"]


@pytest.mark.parametrize(
    "content",
    [
        [],
        {"feet": {}},
        {FIRST_KEYS: {"jump": "J"}},
        {FIRST_KEYS: {"up": "no such key"}},
        {FIRST_KEYS: {"up": "S"}},
        {GAMEPAD: {"confirm": None}},
        {MOUSE: {"pause": ["RIGHT"]}},
    ],
)
def test_damaged_bindings_are_refused(content):
    with pytest.raises(ValueError):
        bindings_from(content)
