"""Each opponent against the regular on its own table: `python -m benchmarks.filmstrips FILE.png`.

A row is one opponent, at the top of each panel. A panel is two seconds, with a dot every 20 ms: red for the
opponent, yellow while it tells a shot, white for the puck and blue for the regular.
"""

import sys

from PIL import Image, ImageDraw

from benchmarks.scripted_players import Regular
from shufflepuck import Match, Vector, load_bot, load_table
from shufflepuck.bots.opponent import Opponent
from shufflepuck.bots.tournament import ROUNDS, Round
from shufflepuck.match.messages import TICK

_PANELS = 14
_PANEL_SECONDS = 2.0
_TICKS_PER_DOT = 5
_WIDTH = 130  # px of a panel
_HEIGHT = 220  # px
_SCALE = 86  # px per m


def _draw_row(draw: ImageDraw.ImageDraw, row: int, played: Round) -> None:
    table = load_table(played.table)
    match = Match(table, seed=1)
    person = Regular(seed=1)
    opponent = load_bot(played.opponent)
    assert isinstance(opponent, Opponent)
    corner = Vector(table.surface.width / 2, table.surface.length / 2)
    for panel in range(_PANELS):
        centre = Vector((panel + 0.5) * _WIDTH, (row + 0.5) * _HEIGHT)
        far_left, near_right = Vector(-corner.x, corner.y), Vector(corner.x, -corner.y)
        draw.rectangle([_pixel(centre, far_left), _pixel(centre, near_right)], outline="dimgrey")
        for tick in range(round(_PANEL_SECONDS / TICK)):
            view = match.view("near")
            match.tick(person.act(view), opponent.act(match.view("far")))
            if tick % _TICKS_PER_DOT == 0:
                colours = ("white", "dodgerblue", "yellow" if opponent.tell else "red")
                for body, colour in zip((view.puck, view.me, view.opponent), colours, strict=True):
                    draw.circle(_pixel(centre, body.position), 1, colour)
    draw.text((4, row * _HEIGHT + _HEIGHT / 2), f"{played.opponent}, {played.table}", "lime")


def _pixel(centre: Vector, point: Vector) -> tuple[float, float]:
    return centre.x + point.x * _SCALE, centre.y - point.y * _SCALE


def main() -> None:
    picture = Image.new("RGB", (_PANELS * _WIDTH, len(ROUNDS) * _HEIGHT))
    draw = ImageDraw.Draw(picture)
    for row, played in enumerate(ROUNDS):
        _draw_row(draw, row, played)
    picture.save(sys.argv[1])


if __name__ == "__main__":
    main()
