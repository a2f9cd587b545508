"""The `balance` command. It imports matplotlib only for a plot."""

from pathlib import Path

import click

from shufflepuck.balance import End, measure, verdict
from shufflepuck.cli import console
from shufflepuck.cli.command import CheckedCommand
from shufflepuck.cli.options import TABLE, json_option, set_option
from shufflepuck.cli.output_files import PICTURE, save_picture
from shufflepuck.extras import PLOT
from shufflepuck.table import load_table


@click.command(cls=CheckedCommand)
@click.argument("table", type=TABLE)
@set_option
@click.option("--plot", type=PICTURE, metavar="FILE.png", help="Draw from where shots score.")
@json_option
def balance(table: str, overrides: dict[str, str], plot: Path | None, as_json: bool) -> None:
    """Shoot the same shots from each end, and say whether a table is fair."""
    loaded = load_table(table, overrides)
    if plot:
        PLOT.require()
    console.load_engine()
    measured = measure(loaded)
    if plot:
        from shufflepuck.balance.plot import picture

        save_picture(picture(measured), plot)
    if as_json:
        near, far = _document(measured.near), _document(measured.far)
        console.print_json({"near": near, "far": far, "fair": measured.fair})
        return
    words = verdict(measured)
    console.say(f"{loaded.name}, after {len(measured.near.fates)} shots from each end with no paddles:\n")
    console.say(f"{words.headline}\n")
    for label, text in ("Ends", words.ends), ("Goals", words.goals), ("Pucks", words.dead_pucks):
        console.say(f"  {label:<6} {text}")


def _document(end: End) -> dict[str, float]:
    return {"scores": end.scores, "error": end.error}
