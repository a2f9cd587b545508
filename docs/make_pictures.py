"""Remake the pictures of the README and the manual from real play: `python docs/make_pictures.py`."""

import contextlib
import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path

from contact_sheets import cast_sheet, room
from PIL import Image
from screenshots import screenshots

from benchmarks.fit_video import video_of
from shufflepuck.app.session import Session
from shufflepuck.app.snapshot import MatchFilmer, snapshot
from shufflepuck.cli import main
from shufflepuck.match import Event
from shufflepuck.render.gl.gpu import Gpu, offscreen_context
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup

FOLDER = Path(__file__).parent / "pictures"

FILM_SIZE = (800, 450)
FRAME_LENGTH = 0.036  # s
FRAMES_BEFORE_GOAL = 72
FRAMES_AFTER_GOAL = 36
FILM_QUALITIES = (60, 50, 40, 30)
MOST_FILM_BYTES = 1_400_000
FILM_SEEDS = range(16)  # of the matches in which a goal is looked for
LONGEST_SEARCH = 120  # s of each

CAST_SIZE = (2000, 2000)  # at the most

SHEET_SIZE = (1280, 720)
SHEET_COLUMNS = 2  # and as many rows
OPPONENT_AT_TABLE = {"cafe": "pip", "quarry": "tusk", "windmill": "moxie", "pinball": "echo"}


def demo(seed: int) -> Session:
    return Session(MatchSetup(Mode.DEMO, "classic", "vesper", seed=seed))


def near_goals(seed: int) -> Iterator[tuple[int, int, int]]:
    """Of each that ends a long rally: how often the run-up changes hands, the seed, and its first frame."""
    session = demo(seed)
    frames: list[list[Event]] = []
    while not session.match.over and len(frames) * FRAME_LENGTH < LONGEST_SEARCH:
        frames.append(session.runner.advance(FRAME_LENGTH))
        if any(event.kind == "goal" and event.side == "near" for event in frames[-1]):
            run_up = list(itertools.chain(*frames[-FRAMES_BEFORE_GOAL:]))
            strikers = [event.side for event in run_up if event.kind == "strike"]
            if strikers[-1:] == ["near"] and not any(event.kind == "serve" for event in run_up):
                yield len(list(itertools.groupby(strikers))), seed, len(frames) - FRAMES_BEFORE_GOAL


def animation() -> None:
    """The liveliest goal is searched for, since any change to the opponents changes the matches."""
    _, seed, first_frame = max(goal for seed in FILM_SEEDS for goal in near_goals(seed))
    session = demo(seed)
    for _ in range(first_frame):
        session.runner.advance(FRAME_LENGTH)
    filmer = MatchFilmer(session, FILM_SIZE, "high", is_calm=False)
    pictures = [filmer.picture_after(FRAME_LENGTH) for _ in range(FRAMES_BEFORE_GOAL + FRAMES_AFTER_GOAL)]
    filmer.close()
    save_animation(pictures, FOLDER / "play.webp")


def save_animation(pictures: list[Image.Image], path: Path) -> None:
    """At the best quality that loads at once."""
    first, *rest = pictures
    for quality in FILM_QUALITIES:
        first.save(
            path,
            save_all=True,
            append_images=rest,
            duration=round(FRAME_LENGTH * 1000),
            quality=quality,
            method=4,  # slower, and smaller
            kmax=0,  # no key frames, which keeps the file small
        )
        if path.stat().st_size < MOST_FILM_BYTES:
            return
    raise SystemExit(f"{path} is too large. Make it shorter or smaller.")


def tables() -> None:
    sheet = Image.new("RGB", SHEET_SIZE)
    for number, (table, opponent) in enumerate(OPPONENT_AT_TABLE.items()):
        session = Session(MatchSetup(Mode.DEMO, table, opponent, seed=1))
        picture = snapshot(session, SHEET_SIZE, "high").reduce(SHEET_COLUMNS)
        row, column = divmod(number, SHEET_COLUMNS)
        sheet.paste(picture, (column * picture.width, row * picture.height))
    sheet.save(FOLDER / "tables.jpg", quality=88)


def cafe() -> None:
    gpu = Gpu(offscreen_context())
    room(gpu).save(FOLDER / "room.jpg", quality=88)
    cast = cast_sheet(gpu)
    cast.thumbnail(CAST_SIZE)
    cast.save(FOLDER / "cast.jpg", quality=82)
    gpu.context.release()


def screens() -> None:
    for name, picture in screenshots():
        picture.save(FOLDER / f"{name}.jpg", quality=84)


def sweep() -> None:
    shot = "shot --from 0 -0.9 --velocity 2 1 --seconds 2.5 --sweep rails.restitution=0.5,0.81,0.95 --plot"
    main([*shot.split(), str(FOLDER / "sweep.png")], standalone_mode=False)


def balance() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "lopsided.toml"
        table.write_text('name = "Lopsided"\n[[post]]\nposition = [0, 1]\nradius = 0.045\n')
        main(["balance", str(table), "--plot", str(FOLDER / "balance.png")], standalone_mode=False)


def fit() -> None:
    plot = (FOLDER / "fit.png").resolve()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        video = video_of(seed=1000, shots=23, folder=Path()).rename("shots.mp4")
        main(["fit", str(video), "--plot", str(plot)], standalone_mode=False)


if __name__ == "__main__":
    animation()
    tables()
    cafe()
    screens()
    sweep()
    balance()
    fit()
