from collections.abc import Iterable
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from ..rules.inputs import Key
from .match_loop import MatchLoop
from .seat import Seat

@final
class Observer:
    def __init__(self, match: MatchLoop) -> None: ...
    @property
    def size(self) -> int: ...
    @property
    def high(self) -> NDArray[np.uint8]: ...
    def observe(self, seat: Seat, /) -> NDArray[np.uint8]: ...

def tap(match: MatchLoop, key: Key | None, step_time: int, /) -> None: ...

@final
class Batch:
    def __init__(
        self,
        match: MatchLoop,
        keys: Iterable[Key | None],
        step_time: int,
        step_limit: int,
        rewards: Iterable[float],
        arrays: Iterable[NDArray[Any]],
    ) -> None: ...
    def reset(self) -> None: ...
    def step(self, actions: NDArray[np.int64], /) -> None: ...
