"""Joins rooms with doorways, ledges, ladders, spiral stairs and pits."""

import numpy as np
from numpy.typing import NDArray

from tetrarium import Random, Tile

from .plan import Plan
from .rooms import Box, Wall, partition, shared_walls, shuffled

Point = tuple[int, ...]
_TRIES = 6
_MOST_HAZARDS = 2  # in a room; two cells cannot cut even the smallest floor apart
_RAISED_DOORWAYS = 15  # percent


def any_of(tiles: NDArray[np.uint8], *kinds: Tile) -> NDArray[np.bool_]:
    """Where the tiles are of these kinds. Compared with a Tile itself, NumPy would first widen every byte."""
    found: NDArray[np.bool_] = np.logical_or.reduce([tiles == kind.value for kind in kinds])
    return found


def _moved(point: Point, axis: int, by: int) -> Point:
    return (*point[:axis], point[axis] + by, *point[axis + 1 :])


class Building:
    """A claimed column of a room is one that a passage needs clear, or that has a hole in it."""

    def __init__(self, plan: Plan, random: Random) -> None:
        self._plan, self._random = plan, random
        self.rooms = partition(random, Box((0,) * 4, (plan.side - 1,) * 4), plan.room_volume)
        self.tiles = np.full((plan.side,) * 4, Tile.WALL, np.uint8)
        self.surface = plan.side - 1 - plan.water  # the top layer of water
        self.vault: int | None = None
        self._claimed: set[tuple[int, Point]] = set()
        self._hazards = [0] * len(self.rooms)
        for room in self.rooms:
            self.tiles[room.inside] = Tile.AIR

    def is_submerged(self, room: int) -> bool:
        return self.rooms[room].low[0] + 1 >= self.surface

    def is_dry(self, room: int) -> bool:
        return self.rooms[room].floor < self.surface

    def connect(self) -> None:
        """Rooms with air are joined first, so that no dive is needed to get from one to another."""
        plan, walls = self._plan, shuffled(self._random, shared_walls(self.rooms))
        submerged = list(map(self.is_submerged, range(len(self.rooms))))
        walls.sort(key=lambda wall: submerged[wall.first] or submerged[wall.second])
        if plan.lock:
            door = next(
                wall for wall in walls if wall.axis and self.is_dry(wall.first) and self.is_dry(wall.second)
            )
            self.vault = door.second
            self._open_door(door, Tile.LOCKED_DOOR)
            walls = [wall for wall in walls if self.vault not in wall[:2]]
        groups, spare = list(range(len(self.rooms))), []

        def group_of(room: int) -> int:
            while groups[room] != room:
                groups[room] = room = groups[groups[room]]
            return room

        for wall in walls:
            if group_of(wall.first) != group_of(wall.second) and self._join(wall):
                groups[group_of(wall.first)] = group_of(wall.second)
            else:
                spare.append(wall)
        wanted = [Tile.AIR] * plan.pits + [Tile.TRAPDOOR] * plan.trapdoors
        loops = plan.loops
        for wall in spare:
            if wanted and not wall.axis:
                if self._open_pit(wall, wanted[-1]):
                    wanted.pop()
            elif loops and self._join(wall):
                loops -= 1
        flooded = self.tiles[self.surface :]
        flooded[any_of(flooded, Tile.AIR, Tile.LADDER, Tile.DOORWAY)] = Tile.WATER

    def trap_spot(self) -> Point | None:
        index = self._random.below(len(self.rooms))
        spot = self._spot_in(self.rooms[index], self.rooms[index].floor)
        if not self.is_dry(index) or self._hazards[index] >= _MOST_HAZARDS or not self._claim((index, spot)):
            return None
        self._hazards[index] += 1
        return spot

    def _spot_in(self, box: Box, layer: int) -> Point:
        """Along an axis where the box has no inside, its wall."""
        spot = [layer, *box.low[1:]]
        for axis in (1, 2, 3):
            if pitch := box.high[axis] - spot[axis]:
                spot[axis] += 1 + self._random.below(pitch - 1)
        return tuple(spot)

    def _claim(self, *columns: tuple[int, Point]) -> bool:
        wanted = {(room, point[1:]) for room, point in columns}
        if wanted & self._claimed:
            return False
        self._claimed |= wanted
        return True

    def _join(self, wall: Wall) -> bool:
        return self._open_door(wall, Tile.DOORWAY) if wall.axis else self._open_shaft(wall)

    def _span(self, wall: Wall) -> Box:
        """Bounds what both rooms have beside their wall."""
        one, other = self.rooms[wall.first], self.rooms[wall.second]
        return Box(tuple(map(max, one.low, other.low)), tuple(map(min, one.high, other.high)))

    def _hole_in(self, wall: Wall) -> Point | None:
        span = self._span(wall)
        for _ in range(_TRIES):
            hole = self._spot_in(span, span.low[0])
            if self._claim((wall.first, hole), (wall.second, hole)):
                return hole
        return None

    def _open_shaft(self, wall: Wall) -> bool:
        if hole := self._hole_in(wall):
            self._ladder(_moved(hole, 0, -1), self.rooms[wall.second])
        return hole is not None

    def _open_pit(self, wall: Wall, tile: Tile) -> bool:
        if (
            not self.is_dry(wall.first)
            or self.is_submerged(wall.second)
            or self._hazards[wall.first] >= _MOST_HAZARDS
        ):
            return False
        if hole := self._hole_in(wall):
            self.tiles[hole] = tile
            self._hazards[wall.first] += 1
        return hole is not None

    def _open_door(self, wall: Wall, tile: Tile) -> bool:
        span = self._span(wall)
        highest, layer = span.low[0] + 1, span.floor
        if highest < self.surface:
            layer = min(layer, self.surface - 1)
        if layer == span.floor > highest and self._random.below(100) < _RAISED_DOORWAYS:
            layer -= 1
        for _ in range(_TRIES):
            door = self._spot_in(span, layer)
            sides = (wall.first, _moved(door, wall.axis, -1)), (wall.second, _moved(door, wall.axis, 1))
            if self._claim(*sides):
                self.tiles[door] = tile
                for room, landing in sides:
                    # A doorway one layer up is a ledge, and needs nothing.
                    if min(self.rooms[room].floor, self.surface) - layer > 1 and not self._stairs(
                        room, landing
                    ):
                        self._ladder(landing, self.rooms[room])
                return True
        return False

    def _ladder(self, top: Point, room: Box) -> None:
        self.tiles[top[0] : room.floor + 1, top[1], top[2], top[3]] = Tile.LADDER

    def _stairs(self, index: int, landing: Point) -> bool:
        """Steps wind down round a square of four columns, in any two of the level axes."""
        room, random = self.rooms[index], self._random
        if random.below(100) >= self._plan.spirals or not self.is_dry(index):
            return False
        axes = shuffled(random, [axis for axis in (1, 2, 3) if room.high[axis] - room.low[axis] > 3])[:2]
        if len(axes) < 2:
            return False
        one, other = ((axis, 1 if room.holds(_moved(landing, axis, 1)) else -1) for axis in axes)
        ring = [
            landing,
            _moved(landing, *one),
            _moved(_moved(landing, *one), *other),
            _moved(landing, *other),
        ]
        if not self._claim(*((index, column) for column in ring[1:])):
            return False
        for step in range(room.floor - landing[0]):
            self.tiles[_moved(ring[step % 4], 0, step + 1)] = Tile.STEP
        self._hazards[index] += 1
        return True
