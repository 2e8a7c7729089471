from enum import IntEnum
from typing import final

import numpy as np
from numpy.typing import ArrayLike, NDArray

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

@final
class Terrain:
    def __init__(self, array: NDArray[np.uint8]) -> None: ...
    def neighbour(self, cell: int, direction: int) -> int: ...
    def step(self, cell: int, direction: int, abilities: int = ...) -> int | None: ...
    def fall(self, cell: int, abilities: int = ...) -> int | None: ...
    def breathes(self, cell: int, /) -> bool: ...
    def survey(self, starts: ArrayLike, diving: bool) -> NDArray[np.uint8]: ...
    def leading_to(self, goal: int, cells: ArrayLike) -> NDArray[np.bool_]: ...
    def first_move(
        self, start: int, submerged: int, deepest: int, explore: bool, surface: bool = False
    ) -> int | None: ...
