from collections.abc import Iterable
from typing import final

from .piece import Piece
from .placement import Placement
from .playfield import Field
from .style import Rewards, Style, Supply, Turn

TABLE_SHAPE: tuple[int, int, int, int]
KICK_SPAN: int

def turning_box(piece: Piece, /) -> tuple[int, int, int, list[tuple[int, int]]]: ...

@final
class Planner:
    def __init__(
        self, style: Style, rewards: Rewards, supply: Supply, beat: int, instinct: bytes | None = None
    ) -> None: ...
    def search(
        self, field: Field, moves: Iterable[Placement], turn: Turn, budget: int
    ) -> tuple[list[int], int, list[tuple[Piece, int, int, int, str, bool]], int]: ...
    def play(
        self, field: Field, turn: Turn, budget: int
    ) -> tuple[Piece, int, int, int, str, bool] | None: ...
