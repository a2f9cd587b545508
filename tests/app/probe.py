"""The real command, which also writes what it shows to a file after every frame. Nothing else is changed."""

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


if __name__ == "__main__":
    if os.environ.get("REFUSE_CAPTURE"):
        glfw.set_input_mode = lambda *_: None
    report_to(Path(sys.argv[1]))
    main(sys.argv[2:])
