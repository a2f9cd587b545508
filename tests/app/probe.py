"""The real command, which also writes what it shows to a file after every frame. PRETEND alters GLFW."""

import itertools
import json
import os
import sys
from pathlib import Path

import glfw

from shufflepuck.app.game import Game
from shufflepuck.cli import main


def report_to(path):
    draw, frames = Game.draw, itertools.count()

    def draw_and_report(game, target, size):
        draw(game, target, size)
        view = game.bout and game.bout.match.view("near")
        state = {
            "frame": next(frames),
            "screen": type(game.screen).__name__,
            "size": size,
            "drawn_size": game.display.scene.look.size,
            "widgets": {
                name: [value * game.canvas.scale for value in box] for name, box in game.widgets.boxes.items()
            },
            "words": game.canvas.words,
            "captured": glfw.get_input_mode(glfw.get_current_context(), glfw.CURSOR) == glfw.CURSOR_DISABLED,
            "match": view and {"time": view.time, "score": view.score, "in_play": view.in_play},
            "puck": view and view.puck,
            "paddle": view and view.me,
        }
        path.with_suffix(".new").write_text(json.dumps(state))
        path.with_suffix(".new").replace(path)

    Game.draw = draw_and_report


def pretend_double_density():
    """As on a HiDPI screen, the window's own units are two pixels each."""
    size, cursor, listen = glfw.get_window_size, glfw.get_cursor_pos, glfw.set_cursor_pos_callback
    glfw.get_window_size = lambda window: [side // 2 for side in size(window)]
    glfw.get_cursor_pos = lambda window: [place / 2 for place in cursor(window)]
    glfw.set_cursor_pos_callback = lambda window, call: listen(window, lambda _, x, y: call(_, x / 2, y / 2))


if __name__ == "__main__":
    if os.environ.get("PRETEND") == "capture refused":
        glfw.set_input_mode = lambda *_: None
    if os.environ.get("PRETEND") == "2x framebuffer":
        pretend_double_density()
    report_to(Path(sys.argv[1]))
    main(sys.argv[2:])
