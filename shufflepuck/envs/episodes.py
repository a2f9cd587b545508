"""A batch of episodes on one table: what all three environments wrap."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.error import ResetNeeded

from shufflepuck.bots.loading import display_name
from shufflepuck.envs.actions import Policy, action_space, checked_actions
from shufflepuck.envs.bot_opponent import BotOpponent
from shufflepuck.envs.kernel import NO_COMMAND, FarPlayer, new_episodes, stepper
from shufflepuck.envs.observations import observation_space
from shufflepuck.envs.options import EnvOptions
from shufflepuck.envs.thread_pool import ThreadPool
from shufflepuck.match import Event
from shufflepuck.match.batch import ScratchMatch
from shufflepuck.match.prepared_table import PreparedTable, new_scoreboard
from shufflepuck.match.rng import new_dice
from shufflepuck.physics.records import Rows
from shufflepuck.pickles import SameReleaseOnly
from shufflepuck.table.geometry.layout import FAR, NEAR

if TYPE_CHECKING:
    from shufflepuck.envs.rendering import EpisodeRenderer

DRONE_NAME = "drone"

_SEEDS = 2**31


class Episodes(SameReleaseOnly):
    """`state` has the observations, rewards and endings. They are overwritten, so hand out copies."""

    def __init__(
        self, options: EnvOptions, opponent: str | Policy | None, count: int, threads: int = 1
    ) -> None:
        """With no opponent, the caller gives the far player's actions too."""
        self.options = options
        self._opponent = opponent
        self._far_player = _far_player(opponent)
        prepared = PreparedTable(options.table)
        self.state = new_episodes(prepared, options, self._far_player, count)
        self.observation_space = observation_space(self.state.config.scales)
        self.action_space = action_space(options.table)

        self._is_seeded = np.zeros(count, bool)
        self._bots: dict[int, BotOpponent] = {}  # by episode
        self._events: dict[int, list[Event]] = {}  # of each episode's last step, if they are to be drawn
        self._scratches = [ScratchMatch(prepared) for _ in range(threads)]
        self._pool: ThreadPool | None = None
        self._renderer: EpisodeRenderer | None = None
        if self._far_player is FarPlayer.BOT:
            BotOpponent(str(opponent), seed=0)  # a wrong name shows now, and not at the first reset

    @property
    def has_begun(self) -> bool:
        return bool(self._is_seeded.all())

    @property
    def runs_in_python(self) -> bool:
        """Whether Python must play or watch each episode, which it does one at a time."""
        return self._far_player is FarPlayer.BOT or self.options.render_mode is not None

    def reset(self, is_chosen: Rows, seeds: Sequence[int | None], generator: np.random.Generator) -> None:
        """Start the chosen episodes. One with no seed goes on from its last, or takes its first at random."""
        for episode in np.flatnonzero(is_chosen).tolist():
            seed = seeds[episode]
            if seed is None and not self._is_seeded[episode]:
                seed = int(generator.integers(_SEEDS))
            if seed is None:
                self._renew_bot(episode)
            else:
                self._seed(episode, seed)
        self._start(is_chosen)

    def start_again(self, is_chosen: Rows) -> None:
        """As `reset` with no seeds, for episodes that have been played before."""
        if self._bots:
            for episode in np.flatnonzero(is_chosen).tolist():
                self._renew_bot(episode)
        self._start(is_chosen)

    def step(self, near_actions: Rows, far_actions: Rows | None = None) -> None:
        """Play a step of each episode that has not ended. The actions have been checked."""
        state = self.state
        if callable(self._opponent):
            answer = self._opponent(state.observations[FAR].copy())
            far_actions = checked_actions("the opponent's actions", answer, state.actions[FAR].shape)
        state.actions[NEAR] = near_actions
        if far_actions is not None:
            state.actions[FAR] = far_actions

        if self.runs_in_python:
            for episode in np.flatnonzero(~state.has_ended).tolist():
                self._events[episode] = self._play_alone(episode)
        else:
            self._pool = self._pool or ThreadPool(self._scratches, len(state.rewards))
            self._pool.run(self._play)
        np.logical_or(state.terminated, state.truncated, out=state.has_ended)

    def match(self, episode: int) -> ScratchMatch:
        """An episode's match, to be read until the next call of any method."""
        if not self._is_seeded[episode]:
            raise ResetNeeded("no episode is being played: call reset() to start one")
        scratch = self._scratches[0]
        stepper().fetch(self.state.matches, episode, scratch.state)
        return scratch

    def picture(self, episode: int) -> Rows:
        from shufflepuck.envs.rendering import EpisodeRenderer  # only now, since it loads the graphics

        frame = self.match(episode).frame()
        self._renderer = self._renderer or EpisodeRenderer(self.options.table, self._names())
        events = self._events.pop(episode, [])
        tell = self._bots[episode].tell if self._bots else None
        return self._renderer.picture(episode, frame, events, tell)

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        if self._renderer:
            self._renderer.close()
        self._pool = self._renderer = None

    def _pickled_fields(self) -> dict[str, Any]:
        return vars(self) | {"_pool": None, "_renderer": None}

    def _seed(self, episode: int, seed: int) -> None:
        """The episode will open as `Match(table, seed)` does, against `load_bot(name, seed)`."""
        scoreboard = new_scoreboard(seed)
        self.state.openings["server"][episode] = scoreboard["server"].item()
        self.state.openings["dice"][episode] = scoreboard["dice"].item()
        if self._far_player is FarPlayer.DRONE:
            self.state.drones["dice"][episode] = new_dice(random.Random(f"{DRONE_NAME} {seed}"))
        if self._far_player is FarPlayer.BOT:
            self._bots[episode] = BotOpponent(str(self._opponent), seed)
        self._is_seeded[episode] = True

    def _renew_bot(self, episode: int) -> None:
        if self._bots:
            self._bots[episode].start_again(seed=int(self.state.openings["dice"][episode]))

    def _start(self, is_chosen: Rows) -> None:
        self._events = {episode: events for episode, events in self._events.items() if not is_chosen[episode]}
        stepper().start(self.state, self._scratches[0].state, np.ascontiguousarray(is_chosen, bool))

    def _play(self, scratch: ScratchMatch, first: int, end: int) -> None:
        stepper().play(self.state, scratch.state, first, end, self.options.ticks, NO_COMMAND)

    def _play_alone(self, episode: int) -> list[Event]:
        """The slow way, for an episode that Python must play or watch."""
        if self._bots:
            return self._play_against(self._bots[episode], episode)
        scratch = self._scratches[0]
        self._play(scratch, episode, episode + 1)
        return scratch.events()

    def _play_against(self, bot: BotOpponent, episode: int) -> list[Event]:
        match = self.match(episode)
        events = []
        with bot.playing():
            for _ in range(self.options.ticks):
                command = bot.command(match.view("far"))
                stepper().play(self.state, match.state, episode, episode + 1, 1, command)
                if self.options.render_mode:
                    events += match.events()
        if self.state.terminated[episode]:
            bot.see_goal(match.view("far"))
        return events

    def _names(self) -> tuple[str, str]:
        if self._opponent is None:
            return "Near", "Far"
        if self._far_player is FarPlayer.BOT:
            return "Learner", display_name(str(self._opponent))
        return "Learner", "Drone" if self._far_player is FarPlayer.DRONE else "Opponent"


def checked_opponent(opponent: object) -> str | Policy:
    if isinstance(opponent, str) or (callable(opponent) and not isinstance(opponent, type)):
        return opponent
    raise TypeError(
        f"opponent must be a name such as 'pip', '{DRONE_NAME}' or 'mybot.py:MyBot', or a function from "
        f"a batch of observations to a batch of actions, not {opponent!r:.200}"
    )


def _far_player(opponent: str | Policy | None) -> FarPlayer:
    if not isinstance(opponent, str):
        return FarPlayer.LEARNER
    return FarPlayer.DRONE if opponent.lower() == DRONE_NAME else FarPlayer.BOT
