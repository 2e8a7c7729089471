from enum import IntEnum
from typing import final

import numpy as np
from numpy.typing import NDArray

class Flag(IntEnum):
    SOLID = 1
    WATER = 2
    LADDER = 4
    AVOID = 8
    UNKNOWN = 16
    UNSEEN = 32
    VISITED = 64
    GOAL = 128

class Ability(IntEnum):
    WALKS = 1
    SWIMS = 2
    CLIMBS = 4

class Seek(IntEnum):
    GOALS = 1
    NEW_LAND = 2
    NEW_WATER = 4
    AIR = 8
    LAND = 16

@final
class Terrain:
    def __init__(self, array: NDArray[np.uint8]) -> None: ...
    def neighbour(self, cell: int, direction: int) -> int: ...
    def step(self, cell: int, direction: int, abilities: int = ...) -> int | None: ...
    def fall(self, cell: int, abilities: int = ...) -> int | None: ...
    def direction_to(self, cell: int, rest: int, abilities: int = ...) -> int | None: ...
    def breathes(self, cell: int, /) -> bool: ...
    def survey(self, start: int, /) -> tuple[NDArray[np.uint8], bool]: ...
    def route(
        self, start: int, seek: int, submerged: int = 0, deepest: int = 255, dry: bool = False
    ) -> list[int] | None: ...
    def way(self, start: int, goal: int, abilities: int, farthest: int) -> list[int] | None: ...
    def hides_something(self, cell: int, /) -> bool: ...
