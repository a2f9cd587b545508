"""Remake the pictures of the README and the manual from real play: `python docs/make_pictures.py`."""

from pathlib import Path

from PIL import Image

from shufflepuck.app.bout import Bout, Fixture, Mode
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.snapshot import Studio, snapshot
from shufflepuck.cli import main

FOLDER = Path(__file__).parent / "pictures"
FRAME = 0.032  # s
FRAMES = 250
TABLES = {"cafe": "pip", "quarry": "bollard", "windmill": "moxie", "pinball": "echo"}


def demo() -> Bout:
    return Bout(Fixture(Mode.DEMO, "classic", "vesper", seed=4))


def animation() -> None:
    """The rally that ends in the third goal."""
    rehearsal, frames = demo(), 0
    while sum(rehearsal.match.score) < 3:
        rehearsal.advance(Inputs(), 1, FRAME)
        frames += 1
    bout = demo()
    for _ in range(frames + 30 - FRAMES):
        bout.advance(Inputs(), 1, FRAME)
    studio = Studio(bout, (960, 540), "high")
    first, *rest = (studio.film(FRAME) for _ in range(FRAMES))
    studio.close()
    first.save(
        FOLDER / "play.webp",
        save_all=True,
        append_images=rest,
        duration=round(FRAME * 1000),
        quality=72,
        kmax=0,
    )


def tables() -> None:
    sheet = Image.new("RGB", (1280, 720))
    for index, (table, opponent) in enumerate(TABLES.items()):
        picture = snapshot(Bout(Fixture(Mode.DEMO, table, opponent, seed=1)), (1280, 720), "high")
        sheet.paste(picture.reduce(2), (index % 2 * 640, index // 2 * 360))
    sheet.save(FOLDER / "tables.jpg", quality=88)


def sweep() -> None:
    shot = "shot --from 0 -0.9 --velocity 2 1 --seconds 2.5 --sweep rails.restitution=0.5,0.81,0.95 --plot"
    main([*shot.split(), str(FOLDER / "sweep.png")], standalone_mode=False)


if __name__ == "__main__":
    animation()
    tables()
    sweep()
