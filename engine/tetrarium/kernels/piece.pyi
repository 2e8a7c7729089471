from collections.abc import Iterable, Mapping
from typing import NamedTuple, final

class Placement(NamedTuple):
    rotation: int
    x: int
    y: int
    cells: tuple[tuple[int, int], ...]

@final
class Piece:
    def __init__(
        self,
        name: str,
        rows: Iterable[str],
        kicks: Mapping[tuple[int, int], Iterable[tuple[int, int]]],
        field_width: int,
        spawn_row: int,
    ) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def poses(self) -> tuple[tuple[tuple[int, int], ...], ...]: ...
