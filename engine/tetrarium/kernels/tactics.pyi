from collections.abc import Sequence
from typing import final

from .reach import Terrain
from .skirmish import Costs, Errand, Fighter, Foe

@final
class Tactics:
    def __init__(
        self, terrain: Terrain, step_ticks: int, ledge_ticks: int, swap_ticks: int, throw_range: int
    ) -> None: ...
    def best_move(
        self, player: Fighter, foes: Sequence[Foe], errand: Errand, costs: Costs, work: int
    ) -> tuple[int, bool]: ...
