"""Checks that a level can be won, by movement rules written afresh and sharing nothing with the kernels.

As a program, it checks many seeds: python -m support.winnable LEVEL SEEDS
"""

import sys
from collections import defaultdict

from tetrarium import Fixture, Random, Tile
from tetrarium_tetraworld.content import LEVELS


def spread(starts, neighbours):
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for cell in queue:
        for other in neighbours(cell):
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def faults_in(level):
    tiles, (_, b, c, d) = level.tiles.ravel().tolist(), level.tiles.shape
    down = b * c * d
    water, ladder = int(Tile.WATER), int(Tile.LADDER)
    fixtures = {kind: {cell for cell, each in level.fixtures.items() if each is kind} for kind in Fixture}
    traps = fixtures[Fixture.ROCK_TRAP]

    def has_air(cell):
        return tiles[cell] != water or (tiles[cell - down] != water and tiles[cell - down] not in solid)

    def moves(cell):
        for step in (-down, down, -c * d, c * d, -d, d, -1, 1):
            to = cell + step
            if tiles[to] in solid and abs(step) != down and tiles[cell - down] not in solid:
                to -= down
            if tiles[to] not in solid:
                entered = to
                while tiles[to] != water and tiles[to] != ladder and tiles[to + down] not in solid:
                    to += down
                if to not in traps:
                    onward[cell].add(to)
                    back[to].add(cell)
                    if to != entered:
                        landings.add(to)
        return onward[cell]

    has = set(tiles)
    for sprung in (False, True)[: 1 + (Tile.TRAPDOOR in has)]:
        for unlocked in (False, True)[Tile.LOCKED_DOOR not in has :]:
            solid = {
                int(Tile.WALL),
                int(Tile.STEP),
                *[int(Tile.TRAPDOOR)] * (not sprung),
                *[int(Tile.LOCKED_DOOR)] * (not unlocked),
            }
            onward, back, landings = defaultdict(set), defaultdict(set), set()
            airy = set(filter(has_air, spread([level.start], moves)))
            dry = spread([level.start], lambda cell: onward[cell] & airy).keys()  # noqa: B023
            if not airy <= spread([level.start], lambda cell: back[cell] & airy).keys():  # noqa: B023
                yield "there is a place with no way back"
            if not landings <= {cell for cell, n in spread(airy, back.__getitem__).items() if n <= 4}:
                yield "a fall ends far from air"
            if not fixtures[Fixture.LEVER] <= dry or not (unlocked or fixtures[Fixture.LEVER]):
                yield "the lever is out of reach"
            if unlocked:
                depths = spread(dry, lambda cell: onward[cell] & back[cell])  # noqa: B023
                if any(depths.get(cell, 99) > 15 for cell in level.holding("gold")):
                    yield "gold is out of reach"
                if not fixtures[Fixture.PORTAL] & dry or not set(level.holding("diving-gear")) <= dry:
                    yield "the portal or the diving gear is out of reach"


def generated(depth, seed):
    return LEVELS[depth].generate(Random(seed, f"level {depth}"))


if __name__ == "__main__":
    depth, seeds = map(int, sys.argv[1:])
    failed = [(seed, fault) for seed in range(seeds) for fault in faults_in(generated(depth, seed))]
    print(f"level {depth}: {len(failed)} faults in {seeds} seeds", *failed)
    sys.exit(bool(failed))
