"""The `replay` command."""

from pathlib import Path

import click

from shufflepuck.cli import console
from shufflepuck.cli.command import CheckedCommand
from shufflepuck.cli.options import INPUT_FILE, json_option
from shufflepuck.cli.play import open_window
from shufflepuck.replay import Replay, first_difference, read_replay
from shufflepuck.replay.format import engine_name


@click.command(cls=CheckedCommand)
@click.argument("file", type=INPUT_FILE)
@click.option("--verify", is_flag=True, help="Simulate it again, with no window. Exits 1 if it differs.")
@json_option
def replay(file: Path, verify: bool, as_json: bool) -> None:
    """Watch a recording, or verify it."""
    recording = read_replay(file)
    difference = None
    if verify:
        console.load_engine()
        difference = first_difference(recording)
    else:
        open_window(lambda game: game.navigator.watch_replay(recording.playback))

    if as_json:
        console.print_json(
            {
                "score": recording.score,
                "verified": difference is None if verify else None,
                "ticks": recording.playback.ticks,
                "first_difference": difference,
                "cut_short": recording.is_cut_short,
                "same_arithmetic": recording.has_our_arithmetic,
            }
        )
    elif verify:
        console.say(_verdict(file, recording, difference))
    if difference is not None:
        raise SystemExit(1)


def _verdict(file: Path, recording: Replay, difference: int | None) -> str:
    if difference is None:
        near, far = recording.score
        cut = " The file is cut short or damaged after that." if recording.is_cut_short else ""
        ticks = recording.playback.ticks
        return f"Verified: all {ticks} ticks are the same, and the score is {near}-{far}.{cut}"
    releases = f"It was recorded by {recording.engine}; this is {engine_name()}."
    if recording.has_our_arithmetic:
        return f"{file} differs from tick {difference} on. {releases}"
    return (
        f"{file} comes from a release with other arithmetic, so it cannot be verified here. {releases} "
        "It can still be watched: leave out --verify."
    )
