"""A run of tasks, from the first to the last, and its score."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from shufflepuck.app.practice.tasks import Task, TaskResult
from shufflepuck.app.session import Session
from shufflepuck.desktop.button_prompts import Prompts
from shufflepuck.match import Event

_BETWEEN_TASKS = 0.8  # s: less than the pause after a goal, so that the match never gets to serve


class Step(NamedTuple):
    title: str
    advice: Mapping[str, str]  # for "mouse", and for "buttons", which are keys or a gamepad
    tasks: Sequence[Task]

    def advice_for(self, prompts: Prompts) -> str:
        words = self.advice["mouse" if prompts.device == "mouse" else "buttons"]
        return words.format(mover=prompts.mover, strike=prompts.button("confirm"))


class Course:
    def __init__(self, steps: Sequence[Step], tries: int = 1) -> None:
        """After that many `tries` at a task it moves on, so that nobody is stuck."""
        self.steps = steps
        self.tasks = [task for step in steps for task in step.tasks]
        self.points: list[int] = []  # for each task that is behind the player
        self.verdict: TaskResult | None = None  # on the last try, until the next begins
        self.is_over = False
        self.task = self.tasks[0]
        self._tries = tries
        self._tries_left = tries
        self._next_at = 0.0  # in the match's time

    @property
    def step(self) -> Step:
        return next(step for step in self.steps if self.task in step.tasks)

    @property
    def score(self) -> int:
        return sum(self.points)

    @property
    def most_points(self) -> int:
        return sum(task.most_points for task in self.tasks)

    def begin(self, session: Session) -> None:
        self.task.set_up(session)

    def follow(self, session: Session, events: Sequence[Event]) -> TaskResult | None:
        """Call after each frame of play. Returns a verdict that has just been reached."""
        if self.verdict is None:
            self.verdict = self.task.judge(session, events)
            if self.verdict:
                self._count(self.verdict)
                self._next_at = session.match.time + _BETWEEN_TASKS
            return self.verdict
        if session.match.time >= self._next_at:
            self._go_on(session)
        return None

    def _count(self, verdict: TaskResult) -> None:
        self._tries_left -= 1
        if verdict.points or self._tries_left == 0:
            self.points.append(verdict.points)
            self._tries_left = self._tries

    def _go_on(self, session: Session) -> None:
        if len(self.points) == len(self.tasks):
            self.is_over = True
            return
        self.verdict = None
        self.task = self.tasks[len(self.points)]
        self.task.set_up(session)
