"""The `replay` command."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from shufflepuck.cli import console
from shufflepuck.cli.command import CheckedCommand, IneffectiveOption
from shufflepuck.cli.console import BadInput
from shufflepuck.cli.options import INPUT_FILE, json_option, parse_size
from shufflepuck.cli.output_files import MP4
from shufflepuck.cli.play import graphics_errors, open_window
from shufflepuck.clips.clip import Clip, ClipError, one_goal, whole_match
from shufflepuck.extras import VIDEO
from shufflepuck.replay import Replay, first_difference, read_replay
from shufflepuck.replay.format import engine_name

_LONGEST_SIDE = 3840  # pixels: browsers do not all play more
_PROGRESS_LINES = 10  # where there is no terminal for a bar


def _clip_size(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    width, height = parse_size(context, option, text)
    if max(width, height) > _LONGEST_SIDE:
        raise click.BadParameter(f"'{text}' is too large for a video. Keep each side to {_LONGEST_SIDE}.")
    even = width + width % 2, height + height % 2
    if even != (width, height):
        click.echo("Note: a video's sides must be even, so the size is {}x{}.".format(*even), err=True)
    return even


@click.command(
    cls=CheckedCommand,
    ineffective=[
        IneffectiveOption(
            lambda given: given["goal"] is not None and not given["clip_file"],
            "--goal chooses what a clip shows. Add --clip OUT.mp4, or leave it out.",
        ),
        IneffectiveOption(
            lambda given: given["size"] is not None and not given["clip_file"],
            "--size is the size of a clip. Add --clip OUT.mp4, or leave it out.",
        ),
    ],
)
@click.argument("file", type=INPUT_FILE)
@click.option("--verify", is_flag=True, help="Simulate it again, with no window. Exits 1 if it differs.")
@click.option("--clip", "clip_file", type=MP4, metavar="OUT.mp4", help="Save it as a video, with no window.")
@click.option("--goal", type=int, metavar="N", help="Clip only this goal, counting from 1, with its run-up.")
@click.option(
    "--size", metavar="WxH", callback=_clip_size, help="Of the clip. 1280x720, or 960x540 with no GPU."
)
@json_option
def replay(
    file: Path,
    verify: bool,
    clip_file: Path | None,
    goal: int | None,
    size: tuple[int, int] | None,
    as_json: bool,
) -> None:
    """Watch a recording, verify it, or save it as a video."""
    recording = read_replay(file)
    if clip_file:
        clip = _chosen_clip(file, recording, goal)
        _save_clip(clip, size, clip_file)
        if not as_json:
            console.say(f"Wrote {clip_file} ({clip.seconds:.1f} s)")
    difference = None
    if verify:
        console.load_engine()
        difference = first_difference(recording)
    elif not clip_file:
        open_window(lambda game: game.navigator.watch_replay(recording.playback, file))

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


def _chosen_clip(file: Path, recording: Replay, goal: int | None) -> Clip:
    from shufflepuck.storage.recording import as_played

    playback = as_played(recording.playback)
    try:
        return whole_match(playback) if goal is None else one_goal(playback, goal)
    except ClipError as error:
        raise BadInput(f"{file}: {error} For the whole match, leave out --goal.") from None


def _save_clip(clip: Clip, size: tuple[int, int] | None, path: Path) -> None:
    VIDEO.require()
    with graphics_errors(), _progress() as on_progress:
        from shufflepuck.clips.rendering import render_video

        try:
            content = render_video(clip, size, on_progress, lambda notice: click.echo(notice, err=True))
        except ClipError as error:
            raise click.ClickException(str(error)) from None
    MP4.write(path, content)


@contextlib.contextmanager
def _progress() -> Iterator[Callable[[float], None]]:
    """A bar on a terminal, and otherwise a line for each tenth."""
    if sys.stderr is not None and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Filming", total=1)
            yield lambda share: bar.update(task, completed=share)
        return
    lines = 0

    def print_line(share: float) -> None:
        nonlocal lines
        if share * _PROGRESS_LINES >= lines + 1:
            lines += 1
            click.echo(f"{share:4.0%} Filming", err=True)

    yield print_line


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
