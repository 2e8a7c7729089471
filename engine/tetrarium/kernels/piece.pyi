from collections.abc import Iterable, Mapping
from typing import final

from .placement import Placement as Placement

@final
class Piece:
    def __init__(
        self,
        name: str,
        rows: Iterable[str],
        kicks: Mapping[tuple[int, int], Iterable[tuple[int, int]]],
        field_width: int,
        spawn_row: int,
        *,
        turned: Iterable[Iterable[str]] = (),
        spawn_shift: int = 0,
        no_kick: Iterable[str] = (),
    ) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def poses(self) -> tuple[tuple[tuple[int, int], ...], ...]: ...
