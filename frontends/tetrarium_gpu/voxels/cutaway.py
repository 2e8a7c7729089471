"""Which cells round a focus are drawn. As in a doll's house, its room keeps only the walls that are behind it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrarium.views.voxels import Model

from .section import Bytes, Section

Mask = NDArray[np.bool_]
IN_SIGHT = 128  # the least light of a cell that is not just remembered
_INSET_REACH = 6


class Cutaway(NamedTuple):
    kept: Mask  # the cells that are not cut away, empty ones too
    walls: Mask  # the blocks that are cut down to a stub, unless the eye sees their side that faces the room
    facing: NDArray[np.float32]  # the x and z of that side, by pane, line and column; zeros if there is none


def cutaway_of(section: Section, models: Bytes) -> Cutaway:
    layer, line, column = int(section.middle[0]), int(section.middle[1]), int(np.abs(section.xs).argmin())
    solid, in_sight = models == Model.BLOCK.value, section.light >= IN_SIGHT
    clear = (section.light > 0) & ~solid
    doors = (models[0, layer] == Model.ARCH.value) | (models[0, layer] == Model.GATE.value)
    # Steps and ledges are floor to stand on, and no walls.
    treads = np.zeros_like(solid)
    treads[:, 1:] = solid[:, 1:] & clear[:, :-1]
    room = _flooded(clear[0, layer] & ~doors, line, column)
    near = _spread(_spread(room, 0), 1)
    # The lowest layer of which nothing is open above the room is its ceiling.
    headroom = (clear[0, :layer] & room).sum(axis=(1, 2)) * 2 > room.sum()
    ceiling = int(np.flatnonzero(~headroom)[-1])
    kept = in_sight.copy()
    kept[:, layer] = True
    kept[:, layer + 1] |= models[:, layer + 1] != 0
    above = kept[:, :layer]
    above &= (models[:, :layer] != Model.LIQUID.value) & (treads | ~solid)[:, :layer]
    above[:, : ceiling + 1] &= models[:, : ceiling + 1] == Model.LADDER.value
    # A tread that joins another is the floor of a room above, and goes with all that stands on it.
    upper = treads[:, :layer]
    slabs = np.zeros_like(upper)
    slabs[..., 1:-1, 1:-1] = (
        upper[..., :-2, 1:-1] | upper[..., 2:, 1:-1] | upper[..., 1:-1, :-2] | upper[..., 1:-1, 2:]
    )
    slabs &= upper
    above &= ~np.logical_or.accumulate(slabs[:, ::-1], axis=1)[:, ::-1]
    above[0, ceiling + 1 :] |= solid[0, ceiling + 1 : layer] & near & ~room
    kept[1:, :, :, np.abs(section.xs) > _INSET_REACH] = False
    walls = solid & ~treads
    walls[:, :layer] |= slabs
    walls[:, layer + 1 :] = False
    facing = np.zeros((len(models), *room.shape, 2), np.float32)
    if room.sum() > 1:
        facing[0] = _towards(room)
    return Cutaway(kept, walls, facing)


def _flooded(floor: Mask, line: int, column: int) -> Mask:
    """The cells that are joined to one. The plan is one number, with a byte for each cell, and has a border."""
    row, allowed = 8 * floor.shape[1], int.from_bytes(floor.tobytes(), "little")
    before, reached = 0, 1 << line * row + 8 * column
    while reached != before:
        before = reached
        reached |= (reached << 8 | reached >> 8 | reached << row | reached >> row) & allowed
    return np.frombuffer(reached.to_bytes(floor.size, "little"), bool).reshape(floor.shape)


def _spread(plan: Mask, axis: int) -> Mask:
    wider, source = plan.copy(), plan.swapaxes(0, axis)
    wider.swapaxes(0, axis)[1:] |= source[:-1]
    wider.swapaxes(0, axis)[:-1] |= source[1:]
    return wider


def _towards(room: Mask) -> NDArray[np.float32]:
    """For each cell, the way to the room that is beside it or, failing that, at its corner."""
    plan = room.astype(np.float32)
    straight, slanting = np.zeros((2, *room.shape, 2), np.float32)
    straight[:, 1:-1, 0], straight[1:-1, :, 1] = plan[:, 2:] - plan[:, :-2], plan[2:] - plan[:-2]
    slanting[1:-1, :, 0] = straight[2:, :, 0] + straight[:-2, :, 0]
    slanting[:, 1:-1, 1] = straight[:, 2:, 1] + straight[:, :-2, 1]
    beside = _spread(room, 0) | _spread(room, 1)
    return np.where(beside[..., None], straight, slanting * 0.7)
