"""The `play` command, and the opening of the window. It imports the graphics only when it runs."""

import contextlib
import functools
import gc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from shufflepuck.bots import load_bot
from shufflepuck.bots.kernel.rollout import prepare_kernels
from shufflepuck.cli import console
from shufflepuck.cli.command import CheckedCommand
from shufflepuck.cli.options import (
    BOT,
    SEED,
    bot_file,
    json_option,
    quality_option,
    set_option,
    size_option,
    table_option,
)
from shufflepuck.cli.output_files import (
    REPLAY,
    writing,
)
from shufflepuck.cli.workers import run_apart
from shufflepuck.desktop.window_system import choose_window_system
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.table.files.hot_reload import LiveTable

if TYPE_CHECKING:
    from shufflepuck.app.game import Game

_WITHOUT_A_WINDOW = "These need no display and no OpenGL: match, shot, check, new, list and replay --verify."
OPPONENT_HELP = "An opponent's name, or file.py:Class."

Outcome = TypeVar("Outcome")


@contextlib.contextmanager
def graphics_errors() -> Iterator[None]:
    from shufflepuck.render.gl.gpu import GraphicsError

    try:
        yield
    except (GraphicsError, ImportError) as error:  # glfw fails to import without its system parts
        raise click.ClickException(
            f"{error}\n{_WITHOUT_A_WINDOW} `render` needs OpenGL but no display."
        ) from None


@contextlib.contextmanager
def _no_collections() -> Iterator[None]:
    """For imports. What they make lasts, so a search of it for garbage would only delay the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def open_window(opening: "Callable[[Game], object] | None" = None, **options: Any) -> dict[str, float]:
    prepare_kernels()  # on a first start, the other cores compile while this one opens the window
    choose_window_system()
    with graphics_errors():
        with _no_collections():
            from shufflepuck.app import main_loop

        return main_loop.run(main_loop.LaunchOptions(**options), opening)


def is_size_given() -> bool:
    """Then a saved fullscreen must not hide it."""
    return click.get_current_context().get_parameter_source("size") is not ParameterSource.DEFAULT


def run_against(opponent: str | None, task: Callable[[], Outcome]) -> Outcome:
    if not (opponent and bot_file(opponent)):
        return task()
    return run_apart(task, opponent)


@click.command(cls=CheckedCommand)
@table_option
@set_option
@click.option("--opponent", type=BOT, metavar="BOT", help=f"{OPPONENT_HELP} By default, the one last chosen.")
@click.option("--demo", is_flag=True, help="Bots on both sides.")
@click.option("--seed", type=SEED, metavar="N", help="Makes serves and bots repeatable.")
@size_option
@click.option("--fullscreen", is_flag=True)
@quality_option
@click.option("--mute", is_flag=True)
@click.option("--lockstep", is_flag=True, help="Run exactly 16 ms of play per frame.")
@click.option("--record", type=REPLAY, help="Write a replay there.")
@click.option(
    "--frames", type=click.IntRange(1), metavar="N", help="Quit after N frames, and print their times."
)
@json_option
def play(
    table: str,
    overrides: dict[str, str],
    opponent: str | None,
    demo: bool,
    seed: int | None,
    size: tuple[int, int],
    fullscreen: bool,
    quality: str | None,
    mute: bool,
    lockstep: bool,
    record: Path | None,
    frames: int | None,
    as_json: bool,
) -> None:
    """Go straight into a match."""
    settings = {"fullscreen": fullscreen, "quality": quality, "mute": mute}
    forced: dict[str, object] = {name: value for name, value in settings.items() if value}
    if is_size_given():
        forced["fullscreen"] = fullscreen
    window = {"size": size, "lockstep": lockstep, "frames": frames, "forced": forced}
    task = functools.partial(_play, table, overrides, opponent, demo, seed, record, window)
    times = run_against(opponent, task)
    if as_json:
        console.print_json({"frame_ms": times or None})
    elif times:
        console.say(f"Frame time: median {times['median']:.1f} ms, 99th percentile {times['p99']:.1f} ms")


def _play(
    table: str,
    overrides: dict[str, str],
    opponent: str | None,
    demo: bool,
    seed: int | None,
    record: Path | None,
    window: dict[str, Any],
) -> dict[str, float]:
    live = LiveTable(table, overrides)
    if opponent:
        load_bot(opponent)  # a mistake shows before the window does

    def opening(game: "Game") -> None:
        mode = Mode.DEMO if demo else Mode.SINGLE
        usual_opponent = "vesper" if demo else game.settings.opponent
        setup = MatchSetup(mode, table, opponent or usual_opponent, overrides, seed, record)
        with writing(record or Path()):
            game.navigator.begin(setup, live)

    return open_window(opening, bot_file=bot_file(opponent or ""), **window)
