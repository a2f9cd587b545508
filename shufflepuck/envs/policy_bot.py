"""A trained policy as a bot."""

import numpy as np

from shufflepuck.bots.delay import DelayedBot
from shufflepuck.envs.actions import Policy, action_size, checked_actions, command_of
from shufflepuck.envs.observations import observation_of, scales_of
from shufflepuck.envs.options import TICKS_PER_STEP, checked_delay, checked_ticks
from shufflepuck.match import Command, View
from shufflepuck.match.messages import STEPS
from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import half_of
from shufflepuck.table.geometry.layout import NEAR
from shufflepuck.table.geometry.paddle import paddle_limits


class PolicyBot:
    """Plays each point of a match as an episode, with the observations, timing and actions of training.

    `policy` is a function from a batch of observations to a batch of actions, and gets batches of one.
    Give `ticks` and `delay_ms` as you gave them to the environment.
    """

    def __init__(self, policy: Policy, *, ticks: int = TICKS_PER_STEP, delay_ms: int = 0) -> None:
        if not callable(policy):
            raise TypeError(f"policy must be a function from observations to actions, not {policy!r:.200}")
        # The names are mangled, since users' classes inherit from this one.
        self.__policy = policy
        self.__ticks = checked_ticks(ticks)
        self.__delay_ms = checked_delay(delay_ms)
        self.__last: View | None = None
        self.__episode: DelayedBot | None = None  # None from a goal until the next serve

    def act(self, view: View) -> Command:
        last = self.__last
        self.__last = view
        if last is None or _is_another_point(last, view):
            self.__episode = None
        if self.__episode is None and view.in_play:
            self.__episode = DelayedBot(_Episode(self.__policy, self.__ticks, view.table), self.__delay_ms)
        if self.__episode is None:
            return Command(half_of(view.table, NEAR).start)  # where every episode began
        return self.__episode.act(view)


def _is_another_point(last: View, view: View) -> bool:
    is_new_match = view.time < last.time
    is_retuned = view.table is not last.table and view.table != last.table
    return is_new_match or is_retuned or view.score != last.score


class _Episode:
    """Asks the policy once a step, and holds to its answer."""

    def __init__(self, policy: Policy, ticks: int, table: Table) -> None:
        self._policy = policy
        self._ticks = ticks
        self._table = table
        self._scales = scales_of(table)
        self._ticks_played = 0
        self._command = Command((0.0, 0.0))

    def act(self, view: View) -> Command:
        if self._ticks_played % self._ticks == 0:
            self._command = self._decide(view)
        self._ticks_played += 1
        return self._command

    def _decide(self, view: View) -> Command:
        answer = self._policy(observation_of(view, self._scales)[np.newaxis])
        [action] = checked_actions("the policy's actions", answer, (1, action_size(self._table)))
        x, y, angle = command_of(action.astype(float), paddle_limits(self._table))
        return Command((x / STEPS, y / STEPS), angle / STEPS)
