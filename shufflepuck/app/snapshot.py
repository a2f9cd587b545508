"""Pictures of a match between bots, for the `render` command and the manual."""

from PIL import Image

from shufflepuck.app.session import Session
from shufflepuck.hud.offscreen import OffscreenView
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.gl.gpu import Gpu, Size, offscreen_context

_WAITING_STEP = 0.016  # s
_LONGEST_WAIT = 1500  # steps
_SHOT_SPEED = 1.0  # m/s towards the near end, past which a strike counts as a shot
_RUN_UP_FRAMES = 3  # the trail needs a past
_RUN_UP_STEP = 0.04  # s


class MatchFilmer:
    def __init__(self, session: Session, size: Size, quality: str, is_calm: bool = True) -> None:
        self._session = session
        self._gpu = Gpu(offscreen_context())
        self._view = OffscreenView(self._gpu, size, quality, is_calm)

    def picture_after(self, elapsed: float) -> Image.Image:
        """Play on for that many seconds, and take a picture."""
        session = self._session
        events = session.runner.advance(elapsed)
        _, opponent = session.names
        showing = SceneRequest(
            session.match.table, opponent, session.frame, elapsed, events, tell=session.players.tell
        )
        return self._view.picture(showing, session.names)

    def close(self) -> None:
        self._gpu.context.release()


def snapshot(session: Session, size: Size, quality: str) -> Image.Image:
    """A moment when the opponent has just shot."""
    filmer = MatchFilmer(session, size, "high" if quality == "auto" else quality)
    _wait_for_a_shot(session)
    picture = filmer.picture_after(0.0)
    for _ in range(_RUN_UP_FRAMES):
        picture = filmer.picture_after(_RUN_UP_STEP)
    filmer.close()
    return picture


def _wait_for_a_shot(session: Session) -> None:
    for _ in range(_LONGEST_WAIT):
        events = session.runner.advance(_WAITING_STEP)
        has_struck = any(event.kind == "strike" and event.side == "far" for event in events)
        if has_struck and session.match.view("near").puck.velocity.y < -_SHOT_SPEED:
            return
