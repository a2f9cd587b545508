"""Each opponent against the regular on its own table: `python -m benchmarks.filmstrips FILE.png`.

A row is one opponent, at the top of each panel. A panel is two seconds, with a dot every 20 ms: red for the
opponent, yellow while it tells a shot, black for the puck and blue for the regular.
"""

import sys
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.scripted_players import Regular
from shufflepuck import Match, load_bot, load_table
from shufflepuck.bots.opponent import Opponent
from shufflepuck.bots.tournament import ROUNDS, Round
from shufflepuck.match.messages import TICK
from shufflepuck.plot import style
from shufflepuck.plot.table import draw_table

_PANELS = 14
_PANEL_SECONDS = 2.0
_TICKS_PER_DOT = 5
_WIDTH = 1.3  # inches, of a panel
_HEIGHT = 2.3  # inches
_AREA = {"left": 0.02, "right": 0.995, "bottom": 0.005, "top": 0.995, "wspace": 0.05, "hspace": 0.05}


def _draw_row(panels: Sequence[Axes], played: Round) -> None:
    table = load_table(played.table)
    match = Match(table, seed=1)
    person = Regular(seed=1)
    opponent = load_bot(played.opponent)
    assert isinstance(opponent, Opponent)
    for axes in panels:
        places, colours = [], []
        for tick in range(round(_PANEL_SECONDS / TICK)):
            view = match.view("near")
            match.tick(person.act(view), opponent.act(match.view("far")))
            if tick % _TICKS_PER_DOT == 0:
                places += [body.position for body in (view.puck, view.me, view.opponent)]
                colours += [style.INK, "dodgerblue", "goldenrod" if opponent.tell else "red"]
        draw_table(axes, table)
        axes.scatter([x for x, _ in places], [y for _, y in places], s=4, c=colours, linewidths=0)
        axes.set(xticks=[], yticks=[])
    panels[0].set_ylabel(f"{played.opponent}, {played.table}")


@style.applied()
def main() -> None:
    figure = Figure(figsize=(_PANELS * _WIDTH, len(ROUNDS) * _HEIGHT))
    rows = figure.subplots(len(ROUNDS), _PANELS, squeeze=False, gridspec_kw=_AREA)
    for panels, played in zip(rows, ROUNDS, strict=True):
        _draw_row(panels, played)
    figure.savefig(sys.argv[1])


if __name__ == "__main__":
    main()
