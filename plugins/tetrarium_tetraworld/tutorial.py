"""The first level: one corridor that turns into each axis in turn, and then a first meeting with danger."""

import numpy as np

from tetrarium import Fixture, Level, Tile

# Each stretch runs from the end of the one before to this point.
_ROUTE = (
    (5, 1, 1, 1), (5, 1, 1, 4), (5, 1, 4, 4), (5, 4, 4, 4), (5, 4, 4, 3), (2, 4, 4, 3), (2, 4, 4, 2), (1, 4, 4, 2),
    (1, 4, 4, 1), (1, 4, 1, 1), (1, 2, 1, 1), (1, 2, 1, 2), (1, 2, 2, 2), (5, 2, 2, 2), (5, 2, 3, 2),
)  # fmt: skip
_GOLD = (
    (5, 1, 1, 4),
    (5, 1, 4, 4),
    (5, 4, 4, 4),
    (2, 4, 4, 2),
    (1, 4, 4, 1),
    (1, 4, 1, 1),
    (1, 2, 1, 1),
    (5, 2, 2, 2),
)
_ADVICE = {
    (5, 1, 1, 1): "You are the &, in the middle slice. Walk right to the gold ($) with k or →.",
    (5, 1, 1, 4): "Each slice is a flat floor plan. Walk back, down the slice, with n or ↓.",
    (5, 1, 4, 4): "Slices side by side are the fourth axis. Press l to step kata, a slice to the right.",
    (5, 4, 4, 4): "h would take you ana again. Now step left onto the ladder (=) with j or ←.",
    (5, 4, 4, 3): "The slices above you are higher up. Climb with i; m goes down.",
    (2, 4, 4, 3): "This is the top. Step left with j.",
    (2, 4, 4, 2): "The blue cell in the slice above is a ledge. Walk left into the wall to climb it.",
    (1, 4, 4, 1): "A locked door (+) lies forward. Step onto the lever (\\) with o or ↑.",
    (1, 4, 3, 1): "Press Enter to pull the lever. Then go on forward.",
    (1, 4, 1, 1): "Go ana with h: the gold is two slices to the left.",
    (1, 2, 1, 1): "A cell with no floor is blank, and falls never hurt. Go right, then back, and drop.",
    (5, 2, 2, 2): "Step back onto the portal (@). From now on, e explores and t travels for you.",
    (5, 2, 3, 2): "With all the gold, Enter opens the portal.",
}
# Each fits one line of the smallest terminal, as a creature in sight takes the other.
_DANGER_ADVICE = {
    (5, 2, 2, 2): "Follow the passage back, then right. Press , to pick up each rock (*).",
    (5, 2, 7, 2): "A cone (A) lies ahead. It can hit only the red cells: keep off them.",
    (5, 2, 7, 6): "It comes straight at you, but cannot swim. Wait with p, and it falls in.",
    (5, 2, 6, 6): "Go round the pool. To throw a rock, press f and then a direction.",
    (5, 2, 8, 6): "Go round the pool. To throw a rock, press f and then a direction.",
    (5, 2, 7, 11): "Walk into it to squeeze past, for a wound or two. Or back off, and circle.",
    (5, 2, 7, 15): "Keep walking: it is no faster than you. Later, e explores and t travels.",
    (5, 2, 7, 18): _ADVICE[_ROUTE[-1]],
}


def first_steps() -> Level:
    """The first revision, which ends at the foot of the drop."""
    return _corridor((7, 6, 6, 6))


def first_steps_and_danger() -> Level:
    """A room with a cone behind a pool, and a passage that another one blocks, lie before the portal."""
    level = _corridor((8, 6, 10, 20))
    tiles, cell = level.tiles, level.cell
    tiles[5, 2, 3:8, 2] = tiles[5, 2, 7, 2:19] = tiles[5, 2, 6:9, 6:11] = Tile.AIR
    tiles[5, 2, 7, (5, 11)] = Tile.DOORWAY
    tiles[6, 2, 7, 7] = Tile.WATER
    del level.items[cell(_GOLD[-1])], level.fixtures[cell(_ROUTE[-1])], level.advice[cell(_ROUTE[-1])]
    level.items |= {cell((5, 2, 4, 2)): ["rock"], cell((5, 2, 5, 2)): ["rock"], cell((5, 2, 7, 17)): ["gold"]}
    level.fixtures[cell((5, 2, 7, 18))] = Fixture.PORTAL
    level.creatures = dict.fromkeys((cell((5, 2, 7, 10)), cell((5, 2, 7, 15))), "tentacled-cone")
    level.advice |= {cell(point): text for point, text in _DANGER_ADVICE.items()}
    return level


def _corridor(shape: tuple[int, int, int, int]) -> Level:
    tiles = np.full(shape, Tile.WALL, np.uint8)
    for start, end in zip(_ROUTE, _ROUTE[1:], strict=False):  # noqa: RUF007
        tiles[tuple(slice(min(p, q), max(p, q) + 1) for p, q in zip(start, end, strict=True))] = Tile.AIR
    tiles[2:6, 4, 4, 3] = Tile.LADDER
    tiles[1, 4, 2, 1] = Tile.LOCKED_DOOR
    # The way back up, so that no gold can be left behind for good.
    tiles[1:6, 2, 2, 3] = Tile.LADDER
    tiles[1, 2, 1, 3] = Tile.AIR
    level = Level(tiles, 0)
    level.start = level.cell(_ROUTE[0])
    level.items = {level.cell(point): ["gold"] for point in _GOLD}
    level.fixtures = {level.cell((1, 4, 3, 1)): Fixture.LEVER, level.cell(_ROUTE[-1]): Fixture.PORTAL}
    level.advice = {level.cell(point): text for point, text in _ADVICE.items()}
    return level
