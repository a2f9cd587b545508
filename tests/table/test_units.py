"""A number with a unit is refused, with the number to write instead."""

import re

import pytest

from shufflepuck import TableError, load_table

BLOCK = "[[block]]\nposition = [0, 0]\nsize = [0.2, 0.02]\n"

CONVERSIONS = [
    ("puck.mass", "3g", "0.003"),
    ("puck.mass", "0.03 KG", "0.03"),
    ("puck.mass", "3,5 grams", "0.0035"),
    ("puck.mass", "1.5oz", "0.0425243"),
    ("puck.radius", "40mm", "0.04"),
    ("puck.radius", ".5 cm", "0.005"),
    ("puck.radius", "1.25 in", "0.03175"),
    ("surface.length", "8 ft", "2.4384"),
    ("surface.drag", "0.2 1/s", "0.2"),
    ("puck.max_speed", "36 km/h", "10"),
    ("puck.max_speed", "25mph", "11.176"),
    ("paddle.max_force", "0.2 kN", "200"),
    ("rails.restitution", "81%", "0.81"),
    ("rules.shot_clock", "2 min", "120"),
    ("rules.shot_clock", "2500 msec", "2.5"),
    ("block.1.angle_degrees", "45°", "45"),
    ("block.1.angle_degrees", "-1 rad", "-57.2958"),
    ("block.1.spin", "30 rpm", "3.14159"),
    ("block.1.spin", "90°/s", "1.5708"),
    ("paddle.size", "[0.2 m, 0.02 m]", "[0.2, 0.02]"),
    ("paddle.size", "[0.2, 20mm]", "[0.2, 0.02]"),
    ("paddle.size", "[20, 2] cm", "[0.2, 0.02]"),
    ("paddle.size", "[20,5 cm, 2,5 cm]", "[0.205, 0.025]"),
    ("paddle.size", "20 x 2 cm", "[0.2, 0.02]"),
]


def refusal(*arguments):
    with pytest.raises(TableError) as error:
        load_table(*arguments)
    return str(error.value)


@pytest.mark.parametrize(("key", "written", "converted"), CONVERSIONS)
def test_the_advice_gives_the_converted_number_wherever_it_was_written(
    key, written, converted, table_file, cli
):
    section, name = key.split(".")[0], key.split(".")[-1]
    start = BLOCK if section == "block" else f"[{section}]\n"
    line = start.count("\n") + 1
    for value in (written, f'"{written}"'):
        path = table_file(f"{start}{name} = {value}  # mine\n[colours]\n")
        assert re.fullmatch(
            rf".*:{line}: .*leave the unit out.* Write {re.escape(converted)}\.", refusal(path)
        )
    assert f"Write {converted}." in cli("check", table_file(BLOCK), "--set", f"{key}={written}", code=2)
    load_table(table_file(f"{start}{name} = {converted}"), {"paddle.shape": "block"})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("puck.mass = 3g", "Write 0.003."),
        ("puck = {radius = 0.04, Mass = 3g}", "Write 0.003."),
        ("post = [{position = [0.3, 0], radius = 4cm}]", "Write 0.04."),
        ("[[post]]\nposition = [\n  0.3,  # across\n  -10 cm,\n]", "Write [0.3, -0.1]."),
        ('[paddle]\nsize = ["20 cm", 0.02]', "Write [0.2, 0.02]."),
        ('[puck]\nradius = 1.25"', "Write 0.03175."),
        ("[puck]\nradius = 40 m", "That is 40, but it must be from 0.002 to 0.5 m."),
    ],
)
def test_a_unit_is_found_however_the_key_is_laid_out(text, words, table_file):
    assert refusal(table_file(text)).endswith(words)


@pytest.mark.parametrize(
    "line",
    ["puck.mass = 3 m", "puck.mass = 3 stone", "surface.width = 1,200 mm", "puck.mas = 3g", "name = 3D"],
)
def test_no_number_is_advised_where_it_would_be_a_guess(line, table_file):
    message = refusal(table_file(line))
    assert "plain number" in message
    assert not re.search(r"[Ww]rite \d", message)
