"""The simulation under a `World`: one that can also be tilted, and can watch zones."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import numpy as np

from shufflepuck.physics.broadphase import empty_state
from shufflepuck.physics.compiler import EntryPoint, EntryPoints
from shufflepuck.physics.full_cycle import run_full
from shufflepuck.physics.gravity.resting import reach_under
from shufflepuck.physics.gravity.tilt import (
    TiltRow,
    copy_tilt,
    fits,
    forgetful_tilt,
    level_tilt,
    resized_tilt,
)
from shufflepuck.physics.material import Material
from shufflepuck.physics.outlines import Box, Circle, Outline, Track, write_zone_outline
from shufflepuck.physics.paths import new_watch
from shufflepuck.physics.records import ZONE, BodyRow, Rows, copy_rows, join_rows
from shufflepuck.physics.simulation import Filter, Simulation
from shufflepuck.physics.state import State, copy_state
from shufflepuck.physics.vector import Vector

_NO_ZONES = np.zeros(0, ZONE)


class FullEngine(EntryPoints, packages=["physics"]):
    run = EntryPoint(run_full, lambda: (empty_state(), level_tilt(), new_watch(_NO_ZONES, 0), 0))


full_engine = functools.cache(FullEngine)


class FullSimulation(Simulation):
    def __init__(self, state: State | None = None) -> None:
        super().__init__(state)
        self._tilt = level_tilt()
        self._watch = new_watch(_NO_ZONES, 0)
        self._is_tilted = False
        self.is_plain = True  # it has no gravity and watches nothing, so `run_logged` will do

    def copy(self) -> FullSimulation:
        copied = FullSimulation(copy_state(self._state))
        copied._is_indexed = self._is_indexed
        copied._is_tilted, copied.is_plain = self._is_tilted, self.is_plain
        copied._tilt = copy_tilt(self._tilt)
        copied._watch = new_watch(self._watch.zones, 0)
        return copied

    @property
    def gravity(self) -> Vector:
        head: TiltRow = self._tilt.head[0]
        return Vector(float(head.gravity_x), float(head.gravity_y))

    def set_gravity(self, gravity: Vector) -> None:
        if gravity == self.gravity:
            return
        if self._is_tilted != (abs(gravity) > 0):
            self._is_tilted = not self._is_tilted
            self._tilt = level_tilt()
            self._state.bodies["swerves"] = self._is_tilted
            self._is_indexed = False
        head: TiltRow = self._tilt.head[0]
        head.gravity_x, head.gravity_y = gravity
        head.strength = abs(gravity)
        head.reach = reach_under(head.strength)
        self._wake_all()
        self.is_plain = not self._is_tilted and len(self._watch.zones) == 0

    def watch(self, outlines: Sequence[Circle | Box]) -> None:
        """From now on, these zones and no others."""
        zones = np.zeros(len(outlines), ZONE)
        for zone, outline in zip(zones, outlines, strict=True):
            write_zone_outline(zone, outline)
        self._watch = new_watch(zones, 0)
        self.is_plain = not self._is_tilted and len(zones) == 0

    def run_full(self, cycles: int) -> tuple[Rows | None, list[Rows]]:
        """Advance. Returns the log as `run_logged` does, and batches of the paths near a zone's edge."""
        state = self.state
        body_count = len(state.bodies)
        if self._is_tilted and not fits(self._tilt, state):
            self._tilt = resized_tilt(self._tilt, state)
        if len(self._watch.open_paths) != body_count:
            self._watch = new_watch(self._watch.zones, body_count)
        logs, paths = [], []
        is_finished = False
        while not is_finished:
            logged, path_count, is_finished = full_engine().run(state, self._tilt, self._watch, cycles)
            cycles = 0
            if logged > 0:
                logs.append(copy_rows(state.log[:logged]))
            if path_count > 0:
                paths.append(copy_rows(self._watch.paths[:path_count]))
        return join_rows(logs) if logs else None, paths

    def remove(self, index: int) -> list[int]:
        self._tilt = forgetful_tilt(self._tilt)
        return super().remove(index)

    def _new_row(self, outline: Outline | Track, material: Material, meets: Filter) -> BodyRow:
        body = super()._new_row(outline, material, meets)
        body.swerves = self._is_tilted
        return body

    def _note_change(self, index: int) -> None:
        """Wake whatever may rest on the body. Nothing that sleeps rests on a loose body that is awake."""
        rests = self._tilt.rests
        if index >= len(rests):
            return
        self._tilt.head["is_stale"] = True
        if self._state.bodies["inv_mass"].item(index) == 0:
            self._wake_all()
        elif rests["is_asleep"].item(index):
            rests["is_asleep"][rests["sleeps_with"] == rests["sleeps_with"][index]] = False
        rests["still_cycles"][index] = 0

    def _set_zones(self, zones: Rows) -> None:
        super()._set_zones(zones)
        self._wake_all()

    def _wake_all(self) -> None:
        self._tilt.head["is_stale"] = True
        self._tilt.rests["is_asleep"] = False
        self._tilt.rests["still_cycles"] = 0
