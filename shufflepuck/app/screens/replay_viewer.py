"""Watching a replay, with a bar to pause it and seek in it."""

from pathlib import Path

from shufflepuck.app.camera_choice import CameraChoice
from shufflepuck.app.replay_buttons import ClipButton, KeepButton
from shufflepuck.app.screens.screen import Screen
from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.soundscape import Soundscape
from shufflepuck.hud.banner import Banner
from shufflepuck.hud.scoreboard import hud_for, minutes
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.replay import Playback
from shufflepuck.runner.modes import Mode
from shufflepuck.storage.profile import Profile
from shufflepuck.ui import layout, style
from shufflepuck.ui.widgets import Action, Ui, steps_taken, track_of

_SPEEDS = {2.0: "2x", 1.0: "1x", 0.5: "1/2", 0.25: "1/4", 0.1: "1/10"}
_SKIP = 5.0  # s
_RUN_UP = 2.0  # s before a goal, to which a jump goes
_JUST_LANDED = 0.7  # s after a jump, in which a jump back goes to the goal before
_SAVE_CLIP = "tune"  # the meaning of its key, which has no other use here

_BAR_WIDTH = 900
_SEEK_HEIGHT = 50
_BUTTON_HEIGHT = 38
_GAP = 5
_SPEED_WIDTH = 190
_CLIP_WIDTH = 140
_MARK_WIDTH = 5
_MARK_HEIGHT = 10

EARLIER_GOAL = "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK} Goal"
LATER_GOAL = "Goal \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}"


class ReplayViewerScreen(Screen):
    def __init__(
        self,
        playback: Playback,
        file: Path,
        profile: Profile,
        mixer: Mixer,
        soundscape: Soundscape,
        keep_button: KeepButton | None,
        on_back: Action,
    ) -> None:
        """Clips are made from the `file`. Only one in the game's own folder has a `keep_button`."""
        self.time = playback.start
        self.shows_two_people = playback.names == Mode.TWO_PLAYERS.traits.people
        self._playback = playback
        self._profile = profile
        self._mixer = mixer
        self._soundscape = soundscape
        self._banner = Banner()
        self._on_back = on_back
        self._keep_button = keep_button
        self._file_to_clip = file if playback.goals else None
        self._speed = 1.0
        self._is_paused = False

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        playback = self._playback
        before = self.time
        bar = self._bar(ui)
        start = self.time
        if start != before:  # it has jumped
            self._banner = Banner()
        if not (self._is_paused or ui.dragged):
            self.time = min(start + elapsed * self._speed, self._playback.end)
        camera = CameraChoice(self._profile.settings, self.shows_two_people).in_use(ui.canvas)
        hud = hud_for(ui.canvas, camera, floor=bar.height + style.GAP, has_hints=False)
        events = playback.events_between(start, self.time)
        table = playback.table_at(self.time)
        frame = playback.frame_at(self.time)
        self._mixer.hear([event for event in events if event.kind != "over"], table)
        self._soundscape.hear(events, table)
        hud.scores(frame, table, playback.names)
        _, opponent = playback.names
        shown_for = elapsed if self.time == playback.end else self.time - start  # the celebration plays out
        showing = SceneRequest(table, opponent, frame, shown_for, events, covered_below=hud.covered_below)
        self._banner.update(ui.canvas, hud, showing, is_calm=not self._profile.settings.shake_and_flashes)
        return showing

    def _bar(self, ui: Ui) -> Rect:
        canvas = ui.canvas
        bar, seek, speed, clip, buttons = _places(canvas, bool(self._keep_button), bool(self._file_to_clip))
        pause, earlier, later, *keeping, back = buttons
        canvas.panel(bar, palette.PANEL, opacity=0.9, radius=style.CARD_RADIUS)

        # These are taken first, so that they mean the same whichever widget has the focus.
        skips = steps_taken(ui.inputs, "left", "right")
        steps_slower = steps_taken(ui.inputs, "up", "down")
        jumps = steps_taken(ui.inputs, "turn left", "turn right")
        self._pause_button(ui, ui.inputs.consume("pause", "confirm"), pause)
        self._speed_choice(ui, steps_slower, speed)
        self._seek_slider(ui, skips, seek)
        if ui.button(EARLIER_GOAL, earlier) or jumps < 0:
            self._jump_back()
        if ui.button(LATER_GOAL, later) or jumps > 0:
            self._jump_on()
        if self._file_to_clip and clip:
            self._clip_button(ui, self._file_to_clip, clip)
        if self._keep_button:
            self._keep_button.update(ui, "keep", *keeping)
        if ui.button("Back", back) or ui.inputs.consume("back"):
            self._on_back()
        return bar

    def _pause_button(self, ui: Ui, is_pressed: bool, box: Rect) -> None:
        has_ended = self.time >= self._playback.end
        if ui.tile("pause", box) or is_pressed:
            self._is_paused = not (self._is_paused or has_ended)
            if has_ended:
                self.time = self._playback.start
        ui.caption("Play" if self._is_paused or has_ended else "Pause", box)

    def _clip_button(self, ui: Ui, file: Path, box: Rect) -> None:
        """For the nearest goal. A jump lands on a run-up, so all of that counts as its goal."""
        distances = [
            max(goal.time - _RUN_UP - self.time, self.time - goal.time) for goal in self._playback.goals
        ]
        number = distances.index(min(distances)) + 1
        button = ClipButton(file, number, f"Clip goal {number}")
        if ui.inputs.consume(_SAVE_CLIP):
            button.press(ui)
        button.update(ui, "clip", box)

    def _speed_choice(self, ui: Ui, steps_slower: int, box: Rect) -> None:
        speeds = list(_SPEEDS)
        index = speeds.index(self._speed) + steps_slower
        if 0 <= index < len(speeds):
            self._speed = speeds[index]
        self._speed = ui.choice("Speed", box, _SPEEDS, self._speed)

    def _seek_slider(self, ui: Ui, skips: int, box: Rect) -> None:
        playback = self._playback
        reading = f"{minutes(self.time)} / {minutes(playback.end)}"
        moved_to = ui.slider(
            "seek", box, self._share_at(self.time), reading, _advice(ui, bool(self._file_to_clip))
        )
        wanted = (
            self.time + skips * _SKIP
            if moved_to is None
            else playback.start + moved_to * (playback.end - playback.start)
        )
        self.time = min(max(wanted, playback.start), playback.end)
        self._mark_goals(ui.canvas, track_of(box))

    def _mark_goals(self, canvas: Canvas, track: Rect) -> None:
        """The near player's hang under the track, and the far player's stand on it."""
        for goal in self._playback.goals:
            x = track.x + self._share_at(goal.time) * track.width - _MARK_WIDTH / 2
            y = track.middle_y - (_MARK_HEIGHT if goal.side == "far" else 0)
            colour = palette.SIDE_COLOURS[goal.side or "near"]
            mark = Rect(x, y, _MARK_WIDTH, _MARK_HEIGHT)
            canvas.panel(mark.inset(-1), palette.PANEL, radius=2)
            canvas.panel(mark, colour, radius=1)

    def _share_at(self, time: float) -> float:
        length = self._playback.end - self._playback.start
        return (time - self._playback.start) / length if length else 0.0

    def _jump_on(self) -> None:
        self.time = min((time for time in self._run_ups() if time > self.time), default=self.time)

    def _jump_back(self) -> None:
        earlier = (time for time in self._run_ups() if time < self.time - _JUST_LANDED)
        self.time = max(earlier, default=self._playback.start)

    def _run_ups(self) -> list[float]:
        return [max(self._playback.start, goal.time - _RUN_UP) for goal in self._playback.goals]


def _places(
    canvas: Canvas, has_keep_button: bool, has_clip_button: bool
) -> tuple[Rect, Rect, Rect, Rect | None, list[Rect]]:
    """Of the bar, the slider, the speed, the clip's button and the other buttons."""
    lines = 2 if canvas.is_portrait else 1
    height = _SEEK_HEIGHT + lines * (_GAP + _BUTTON_HEIGHT) + 2 * style.GAP
    bar = layout.at_foot(layout.view_of(canvas), _BAR_WIDTH, height)
    seek, room = layout.cut_top(bar.inset(style.GAP), _SEEK_HEIGHT, _GAP)
    if canvas.is_portrait:
        speed, room = layout.cut_top(room, _BUTTON_HEIGHT, _GAP)
    else:
        speed, room = layout.cut_left(room, _SPEED_WIDTH + has_clip_button * (_GAP + _CLIP_WIDTH), _GAP)
    clip = None
    if has_clip_button:
        clip, speed = layout.cut_right(speed, _CLIP_WIDTH, _GAP)
    return bar, seek, speed, clip, layout.columns(room, 5 if has_keep_button else 4, _GAP)


def _advice(ui: Ui, can_clip: bool) -> str:
    prompts = ui.prompts
    if prompts.device == "mouse":
        return "Drag to seek. Each mark is a goal."
    jumps = f"{prompts.button('turn left')}, {prompts.button('turn right')}: goals."
    if can_clip:
        jumps += f"  {prompts.button(_SAVE_CLIP)}: clip."
    return jumps if ui.canvas.is_portrait else f"Left, right: seek.  Up, down: speed.  {jumps}"
