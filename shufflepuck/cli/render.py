"""The `render` command. It imports the graphics only when it runs."""

import functools
from pathlib import Path

import click

from shufflepuck.cli import console
from shufflepuck.cli.command import CheckedCommand
from shufflepuck.cli.options import BOT, quality_option, set_option, size_option, table_option
from shufflepuck.cli.output_files import PICTURE, save_picture
from shufflepuck.cli.play import OPPONENT_HELP, graphics_errors, run_against
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.table.files.hot_reload import LiveTable


@click.command(cls=CheckedCommand)
@click.option("--out", required=True, type=PICTURE, metavar="FILE.png")
@table_option
@set_option
@click.option("--opponent", type=BOT, default="vesper", metavar="BOT", show_default=True, help=OPPONENT_HELP)
@size_option
@quality_option
def render(
    out: Path,
    table: str,
    overrides: dict[str, str],
    opponent: str,
    size: tuple[int, int],
    quality: str | None,
) -> None:
    """Save the game's picture, with no display."""
    run_against(
        opponent, functools.partial(_render, out, table, overrides, opponent, size, quality or "auto")
    )
    console.say(f"Wrote {out}")


def _render(
    out: Path, table: str, overrides: dict[str, str], opponent: str, size: tuple[int, int], quality: str
) -> None:
    live = LiveTable(table, overrides)
    console.load_engine()
    with graphics_errors():
        from shufflepuck.app.session import Session
        from shufflepuck.app.snapshot import snapshot

        session = Session(MatchSetup(Mode.DEMO, table, opponent, seed=1), live)
        save_picture(snapshot(session, size, quality), out)
