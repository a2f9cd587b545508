"""The patrons speak between points, in a bubble that leaves the playing surface in view."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from shufflepuck import load_table
from shufflepuck.characters.script import script_of, speakers
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.hud.scoreboard import hud_for
from shufflepuck.hud.speech import Speech, on_canvas
from shufflepuck.hud.speech_bubble import placed
from shufflepuck.render.cameras import CAMERAS, ROOM
from shufflepuck.render.display import Display
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.render.room.stage import appearance
from shufflepuck.render.scene import Scene, ViewSettings
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.table.geometry.layout import FAR
from tests.app.driving import click, press, score, wait

SIZES = [(1280, 720), (800, 600), (1920, 810), (600, 900), (360, 640), (320, 200)]
WIDE = {"surface.width": 2.4, "surface.length": 1.6}
LINES = [line for name in speakers() for lines in script_of(name).lines.values() for line in lines]


@pytest.mark.parametrize("overrides", [{}, WIDE], ids=["classic", "wide"])
@pytest.mark.slow
def test_the_bubble_is_whole_and_off_the_surface_for_every_camera_and_size(game, gpu, overrides):
    """The surface is painted, and the bubble's every panel, tail and all, is looked up in the paint."""
    canvas = game.canvas
    display = Display(gpu)
    display.scene = Scene(
        appearance(load_table("classic", overrides=overrides)), "vesper", ViewSettings(SIZES[0])
    )
    speech = Speech(lambda speaker, vowel: None)
    for look in (ViewSettings(size, camera) for size in SIZES for camera in CAMERAS):
        canvas.begin(look.size)
        hud = hud_for(canvas, look.camera)
        display.scene.set_view(look._replace(covered_below=hud.covered_below))
        paint = Image.new("1", (round(canvas.width), round(canvas.height)))
        corners = [(x * canvas.width, y * canvas.height) for x, y in display.surface_outline()]
        ImageDraw.Draw(paint).polygon(corners, fill=1)
        surface = np.asarray(paint)
        assert surface.mean() > 0.05
        for words in (min(LINES, key=len), max(LINES, key=len), script_of("vesper").story.after):
            panels = []
            canvas.panel = lambda box, *_, panels=panels, **__: panels.append(box)
            speech.say("vesper", words)
            speech.draw(canvas, display, hud.taken)
            assert speech.bubble and " ".join(speech.bubble.lines) == words, look
            x, y, width, height = speech.bubble.box
            assert 0 <= x <= canvas.width - width and 0 <= y <= canvas.height - height, look
            for x, y, width, height in panels:
                assert not surface[
                    max(0, int(y)) : int(y + height) + 1, max(0, int(x)) : int(x + width) + 1
                ].any(), look


@pytest.mark.parametrize("size", [(16, 16), (16, 900), (900, 16)], ids=str)
def test_a_bubble_is_left_out_in_a_window_that_is_too_small(game, size):
    game.canvas.begin(size)
    game.canvas.width, game.canvas.height = size  # in units, as if it had not been scaled
    assert placed(game.canvas, "Hello there", Rect(0, 0, 5, 5), [(0, 0), (1, 0), (1, 1)], []) is None


def test_a_line_has_a_blip_for_each_syllable_and_then_goes():
    blips = []
    speech = Speech(lambda speaker, vowel: blips.append((speaker, vowel)))
    speech.say("pip", "It went in!")
    for _ in range(100):
        speech.advance(0.01)
    assert blips == [("pip", "i"), ("pip", "e"), ("pip", "i")]
    assert speech.words == "It went in!"
    speech.advance(1)
    assert speech.words == ""


def test_the_opponent_opens_the_match_and_consoles_a_third_loss(game):
    lines = script_of("pip").lines
    click(game, "Play Pip", "Ready")
    wait(game, 1)
    assert game.speech.words in lines["start"]
    for losses in range(1, 4):
        for _ in range(6):
            score(game, FAR)
        assert game.speech.words in lines["my_match_point"]
        score(game, FAR)
        wait(game, 1.2)
        press(game, "back")
        assert game.speech.words in lines["your_third_loss" if losses == 3 else "my_shutout"]
        click(game, "Rematch")


def test_speech_can_be_turned_off(game):
    click(game, "Settings", "Speech", "Back", "Play Pip", "Ready")
    wait(game, 1)
    assert game.speech.words == ""
    for _ in range(6):
        score(game)
        assert game.speech.words == ""


@pytest.mark.parametrize("mode", [Mode.PRACTICE, Mode.TWO_PLAYERS, Mode.DEMO])
def test_other_modes_have_no_talk_and_no_records(game, mode):
    game.navigator.begin(MatchSetup(mode, "classic", "pip", seed=1))
    for _ in range(7):
        score(game)
        assert game.speech.words == ""
    assert not game.progress.records and not game.progress.challenges


@pytest.mark.slow
def test_a_match_is_heard_with_its_voice_its_crowd_and_its_music(game, monkeypatch):
    started = []
    loops = {}
    monkeypatch.setattr(game.mixer.output, "start", lambda name, left, right: started.append(name))
    monkeypatch.setattr(game.mixer.output, "set_loops", loops.update)
    game.soundscape.load()
    click(game, "Settings", "Music", "Back", "Play Pip", "Ready")  # which puts that slider in the middle
    wait(game, 1)
    assert any(name.startswith("pip ") for name in started)
    for _ in range(6):
        assert (loops["easy"], loops["tight"]) == pytest.approx((0.25, 0))
        score(game)
    assert (loops["easy"], loops["tight"]) == pytest.approx((0, 0.25))
    assert started.count("cheer") == 6


def test_a_voice_gives_way_to_the_first_hit(game):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", seed=1))
    while not game.speech.is_babbling:
        wait(game, 0.05)
    words = game.speech.words
    x, y = game.session.match.view("near").me.position
    game.session.match.place_puck((x, y + 0.12), (0, -3))
    wait(game, 0.05)
    assert (game.speech.words, game.speech.is_babbling) == (words, False)


@pytest.mark.parametrize("size", SIZES[:4], ids=str)
@pytest.mark.slow
def test_every_patron_finds_room_for_its_word_beside_it_in_the_tournament(game, size):
    game.progress.win_round("carom")
    click(game, "Tournament")
    game.update(Inputs(), 0.016, size)
    look = ViewSettings(size, ROOM, covered_below=game.lobby.showing(game.canvas, 0).covered_below)
    game.display.scene = Scene(appearance(load_table("classic")), "vesper", look)
    for name in speakers():
        game.ui.focus = f"round {name}"
        game.update(Inputs(), 0.016, size)
        game.speech.draw(game.canvas, game.display, game.ui.panels)
        bubble = game.speech.bubble
        assert " ".join(bubble.lines) in script_of(name).story
        x, y, width, height = on_canvas(game.canvas, game.display.patron_boxes()[name])
        gap_across = max(x - bubble.box.x - bubble.box.width, bubble.box.x - x - width)
        gap_down = max(y - bubble.box.y - bubble.box.height, bubble.box.y - y - height)
        assert 0 < max(gap_across, gap_down) < 70, name
