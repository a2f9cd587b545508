"""Remake the pictures of the README and the manual from real play: `python docs/make_pictures.py`."""

import tempfile
from pathlib import Path

from contact_sheets import cast_sheet, room
from PIL import Image
from screenshots import screenshots

from shufflepuck.app.session import Session
from shufflepuck.app.snapshot import MatchFilmer, snapshot
from shufflepuck.cli import main
from shufflepuck.render.gl.gpu import Gpu, offscreen_context
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from tests.fit import simulator

FOLDER = Path(__file__).parent / "pictures"

FILM_SIZE = (960, 540)
FRAME_LENGTH = 0.036  # s
FILMED_FRAMES = 122
FILMED_GOAL = 3  # the film is of the rally that ends in this goal
FRAMES_AFTER_GOAL = 32

CAST_SIZE = (2000, 2000)  # at the most

SHEET_SIZE = (1280, 720)
SHEET_COLUMNS = 2  # and as many rows
OPPONENT_AT_TABLE = {"cafe": "pip", "quarry": "tusk", "windmill": "moxie", "pinball": "echo"}


def demo() -> Session:
    return Session(MatchSetup(Mode.DEMO, "classic", "vesper", seed=4))


def frames_until_goal() -> int:
    trial = demo()
    frames = 0
    while sum(trial.match.score) < FILMED_GOAL:
        trial.runner.advance(FRAME_LENGTH)
        frames += 1
    return frames


def animation() -> None:
    session = demo()
    for _ in range(frames_until_goal() + FRAMES_AFTER_GOAL - FILMED_FRAMES):
        session.runner.advance(FRAME_LENGTH)
    filmer = MatchFilmer(session, FILM_SIZE, "high")
    first, *rest = (filmer.picture_after(FRAME_LENGTH) for _ in range(FILMED_FRAMES))
    filmer.close()
    first.save(
        FOLDER / "play.webp",
        save_all=True,
        append_images=rest,
        duration=round(FRAME_LENGTH * 1000),
        quality=62,
        kmax=0,  # no key frames, which keeps the file small
    )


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


def fit() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shots = Path(folder) / "shots.csv"
        shots.write_text(simulator.as_csv(simulator.film(simulator.Truth(), seed=1)))
        main(["fit", str(shots), "--plot", str(FOLDER / "fit.png")], standalone_mode=False)


if __name__ == "__main__":
    animation()
    tables()
    cafe()
    screens()
    sweep()
    fit()
