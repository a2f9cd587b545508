"""Keys that need each other, or rule each other out."""

from collections.abc import Mapping
from typing import Any

from shufflepuck.physics.maths import length
from shufflepuck.physics.outlines import Track
from shufflepuck.table.errors import BadKeyError
from shufflepuck.table.files.values import Values, key_name
from shufflepuck.table.schema import Block, Table, Zone, value_of

_SIZE_KEYS = {"round": "paddle.radius", "block": "paddle.size"}
_SHORTEST_TRACK = 0.002  # m
_OFF_TRACK = 0.001  # m: a position on a slanted track is typed to only so many figures


def check_keys_together(table: Table) -> None:
    for number, block in enumerate(table.block, 1):
        _check_block(f"block.{number}", block)
    for number, zone in enumerate(table.zone, 1):
        _check_zone(f"zone.{number}", zone)


def check_paddle_size(table: Table, written: Values, overrides: Mapping[str, Any]) -> None:
    """The other shape's size would do nothing. It may stand only beside this one's, as in `new`."""
    shape = table.paddle.shape
    other_shape = "block" if shape == "round" else "round"
    used, unused = _SIZE_KEYS[shape], _SIZE_KEYS[other_shape]
    if value_of(table, unused) == value_of(Table(), unused):
        return
    given = {key_name(key) for key in overrides}
    if unused not in given:
        if "paddle.shape" in given:  # which is meant to set the file's paddle aside
            return
        given |= written.keys()
    if used not in given:
        raise BadKeyError(
            f"{unused} does nothing, since the paddle's shape is {shape}. "
            f'Set {used} instead, or set paddle.shape to "{other_shape}".',
            unused,
        )


def _check_block(name: str, block: Block) -> None:
    if block.track is None:
        if block.mass is not None:
            raise BadKeyError(
                f"{name} has a mass but no track, so it could be knocked anywhere. "
                "Add one, such as track = [[-0.3, 0], [0.3, 0]], or remove the mass.",
                f"{name}.mass",
            )
        return
    if block.mass is None:
        message = f"{name} has a track but no mass, so nothing could move it. Add one, such as mass = 0.1."
        raise BadKeyError(message, f"{name}.track")
    if block.spin:
        message = f"{name} has both spin and a track, but a block on a track cannot turn. Remove one."
        raise BadKeyError(message, f"{name}.spin", f"{name}.track")
    _check_is_on_track(name, block, Track(*block.track))


def _check_is_on_track(name: str, block: Block, track: Track) -> None:
    if 2 * track.radius < _SHORTEST_TRACK:
        message = f"{name}.track is too short. Put its ends at least {_SHORTEST_TRACK:g} m apart."
        raise BadKeyError(message, f"{name}.track")
    x, y = track.nearest(block.position)
    if length(x - block.position.x, y - block.position.y) > _OFF_TRACK:
        raise BadKeyError(
            f"{name}.position is not on its track, which is where its centre runs. "
            f"The nearest place on it is [{round(x, 4):g}, {round(y, 4):g}].",
            f"{name}.position",
            f"{name}.track",
        )


def _check_zone(name: str, zone: Zone) -> None:
    if zone.size is None and zone.radius is None:
        message = f"{name} has no shape. Add size = [width, depth] for a rectangle, or a radius for a circle."
        raise BadKeyError(message, f"{name}.size")
    if zone.size is not None and zone.radius is not None:
        message = f"{name} has both a size and a radius. Remove one."
        raise BadKeyError(message, f"{name}.radius", f"{name}.size")
