"""Proves that a level can be won, under the real movement rules and never stepping on a rock trap."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels.reach import Flag, Terrain
from .level import FLAGS, GOLD, Fixture, Level, Tile

DEEPEST_GOLD = 15  # steps from air
Cells = NDArray[np.bool_]


class Reach(NamedTuple):
    """Where a player can get in a level. The arrays have a truth value for each cell."""

    dry: Cells  # reached without diving
    dived: Cells  # within a safe dive of those
    stranded: bool  # somewhere with air can be reached from which there is no way back


def reach_of(level: Level, doors_open: bool, sprung: bool) -> Reach:
    """Where a player can get from the start without stepping on a trap, and so where things may be put.

    `doors_open` and `sprung` say whether to take locked doors, and trapdoors, as open.
    """
    table = FLAGS.copy()
    table[Tile.LOCKED_DOOR] *= not doors_open
    table[Tile.TRAPDOOR] *= not sprung
    tiles = level.tiles.astype(np.uint8, copy=False)
    # Unlike an array's `take`, this does not first widen every tile to an index.
    flags = np.frombuffer(bytearray(tiles).translate(table.tobytes().ljust(256, b"\0")), np.uint8).reshape(
        tiles.shape
    )
    flags.flat[[cell for cell, fixture in level.fixtures.items() if fixture is Fixture.ROCK_TRAP]] |= (
        np.uint8(Flag.AVOID)
    )
    depths, way_back = Terrain(flags).survey(level.start)
    return Reach(depths == 0, depths <= DEEPEST_GOLD, not way_back)


def flaw_in(level: Level, on_dry_land: Collection[str] = ()) -> str | None:
    """Why the level might not be won, with its trapdoors all shut or all sprung; None if it always can be.

    No fall can end far from air, as water stops a fall at its surface.
    """
    levers = [cell for cell, fixture in level.fixtures.items() if fixture is Fixture.LEVER]
    portals = [cell for cell, fixture in level.fixtures.items() if fixture is Fixture.PORTAL]
    locked = bool((level.tiles == Tile.LOCKED_DOOR.value).any())
    for sprung in (False, True) if (level.tiles == Tile.TRAPDOOR.value).any() else (False,):
        before = reach_of(level, doors_open=False, sprung=sprung)
        after = reach_of(level, doors_open=True, sprung=sprung) if locked and levers else before
        if before.stranded or after.stranded:
            return "there is a place with no way back"
        if not before.dry[levers].all():
            return "the lever cannot be reached"
        if not after.dry[portals].any():
            return "the portal cannot be reached"
        if not after.dived[level.holding(GOLD)].all():
            return "some gold is out of reach, or too deep"
        if not all(after.dry[level.holding(item)].all() for item in on_dry_land):
            return "something that is needed cannot be reached without diving"
    return None
