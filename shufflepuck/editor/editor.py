"""The design that is being edited, its selection, and the way back through every change."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from shufflepuck.editor import transforms
from shufflepuck.editor.design import Design, ObstacleId
from shufflepuck.editor.snapping import Grid, Snapping, square_of, tidy_point
from shufflepuck.physics import Vector
from shufflepuck.table import Table
from shufflepuck.table.errors import BadKeyError, BadTileError
from shufflepuck.table.files.validation import check_key_combinations
from shufflepuck.table.geometry.mirror import mirrored, mirrored_point
from shufflepuck.table.schema import MAX_OBSTACLES, Hole, Obstacle, Post, Zone, dotted_keys, keys_of

_COPY_OFFSET = 2  # squares of the grid, each way


class _State(NamedTuple):
    design: Design
    selected: ObstacleId | None


class Editor:
    """Changes show at once. All those between two calls of `settle` are undone as one.

    A change that no table file could hold is not made, and `refusal` says why.
    """

    def __init__(self, design: Design) -> None:
        self.design = design
        self.selected: ObstacleId | None = None
        self.is_twin_selected = False  # its handles are then at the other end
        self.snapping = Snapping.COARSE
        self.refusal: str | None = None
        self._settled = _State(design, None)
        self._being_set: frozenset[str] = frozenset()  # the keys that are all that has changed since then
        self._past: list[_State] = []
        self._future: list[_State] = []

    @property
    def table(self) -> Table:
        return self.design.table

    @property
    def settled(self) -> Design:
        return self._settled.design

    @property
    def obstacle(self) -> Obstacle | None:
        """The one that is selected."""
        return self.design[self.selected] if self.selected else None

    @property
    def is_round_selected(self) -> bool:
        """Such a thing looks the same however it is turned."""
        obstacle = self.obstacle
        return isinstance(obstacle, Post | Hole) or (isinstance(obstacle, Zone) and obstacle.size is None)

    def grid(self, moving: ObstacleId | None = None) -> Grid:
        """An obstacle that is being moved does not snap to itself."""
        others = (self.design[which] for which in self.design if which != moving)
        anchors = [point for obstacle in others for point in transforms.anchors_of(obstacle)]
        if self.table.mirror != "none":
            anchors += [mirrored_point(point, self.table.mirror) for point in anchors]
        return Grid.of(self.table, self.snapping, anchors)

    # Undo.

    @property
    def can_undo(self) -> bool:
        return bool(self._past) or self.design != self.settled

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def settle(self) -> None:
        if self.design != self.settled:
            self._past.append(self._settled)
            self._future.clear()
        self._settled = _State(self.design, self.selected)

    def cancel(self) -> None:
        """Drop what is not settled."""
        self.design, self.selected = self._settled

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, toward: list[_State], behind: list[_State]) -> None:
        self.settle()
        if toward:
            behind.append(self._settled)
            self._settled = toward.pop()
            self.cancel()

    def replace_all(self, design: Design) -> None:
        """As a step of its own, which can be undone like any other."""
        self.settle()
        self.design = design
        self.select(None)
        self.settle()

    # The selection.

    def select(self, which: ObstacleId | None, is_twin: bool = False) -> None:
        self.selected = which
        self.is_twin_selected = is_twin

    @property
    def shows_twin(self) -> bool:
        return self.is_twin_selected and self.table.mirror != "none"

    def across(self, point: Vector) -> Vector:
        """From the selected obstacle's end of the table to its selected twin's, or back."""
        return mirrored_point(point, self.table.mirror) if self.shows_twin else point

    def copy(self) -> Obstacle | None:
        """The selection, as it is seen."""
        obstacle = self.obstacle
        return mirrored(obstacle, self.table.mirror) if obstacle and self.shows_twin else obstacle

    # Changes.

    def add(self, obstacle: Obstacle) -> bool:
        """It is selected. Returns whether it could be added."""
        design, which = self.design.with_added(obstacle)
        is_added = self._try(design)
        if is_added:
            self.select(which)
        return is_added

    def change(self, obstacle: Obstacle) -> bool:
        """Put this in the place of the selected one."""
        return self.selected is not None and self._try(self.design.with_obstacle(self.selected, obstacle))

    def turn(self, steps: int) -> None:
        if self.obstacle:
            step = transforms.QUARTER_TURN if isinstance(self.obstacle, Zone) else self.grid().turn_step
            is_reversed = self.shows_twin and self.table.mirror == "flip"
            self.change(transforms.turned(self.obstacle, step * (-steps if is_reversed else steps)))

    def resize(self, steps: int) -> None:
        if self.obstacle:
            self.change(transforms.grown(self.obstacle, steps * self.grid().size_step))

    def paste(self, obstacle: Obstacle, point: Vector | None = None) -> bool:
        """At a point, or else beside where it was, toward the middle of the table."""
        if point is None:
            x, y = transforms.centre_of(obstacle)
            offset = Vector(-1 if x > 0 else 1, -1 if y > 0 else 1) * _COPY_OFFSET * square_of(self.table)
        else:
            anchor = transforms.anchors_of(obstacle)[0]
            offset = self.grid().point(anchor + point - transforms.centre_of(obstacle)) - anchor
        return self.add(transforms.moved(obstacle, tidy_point(offset)))

    def duplicate(self) -> bool:
        obstacle = self.copy()
        return obstacle is not None and self.paste(obstacle)

    def delete(self) -> None:
        if self.selected:
            self._try(self.design.without(self.selected))
            self.select(None)

    def set(self, settings: Mapping[str, object]) -> None:
        """The table's own keys. Until they settle each new value starts afresh, so a drag leaves no drift."""
        if self._being_set != settings.keys():
            self.settle()
        table = self.settled.table
        try:
            for dotted, value in settings.items():
                table = transforms.with_setting(
                    table, dotted, dotted_keys()[dotted].value_type.read(value, dotted)
                )
        except (BadKeyError, BadTileError) as fault:
            self.refusal = str(fault)
        else:
            self._try(self.settled.with_table(table))
            self._being_set = frozenset(settings)

    def _try(self, design: Design) -> bool:
        try:
            _check_values(design, before=self.design)
        except BadKeyError as fault:
            self.refusal = str(fault)
            return False
        self.design = design
        self._being_set = frozenset()
        return True


def _check_values(design: Design, before: Design) -> None:
    everything = list(design)
    if len(everything) > MAX_OBSTACLES:
        raise BadKeyError(f"A table takes {MAX_OBSTACLES} obstacles and zones at most. Delete one first.")
    known = {id(before[which]) for which in before}
    for which in everything:
        if id(design[which]) not in known:
            values: dict[str, Any] = vars(design[which])
            for name, key in keys_of(type(design[which])).items():
                if values[name] is not None:
                    key.value_type.read(values[name], f"{which}.{name}")
    check_key_combinations(design.table)
