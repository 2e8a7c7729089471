from collections.abc import Sequence
from typing import Self, final

def chunked(numbers: Sequence[float], first: int, count: int) -> bytes: ...

@final
class Section:
    def __new__(
        cls,
        kinds: bytes,
        light: bytes,
        sorts: bytes,
        size: tuple[int, int, int, int],
        layers: range,
        lines: range,
        rows: Sequence[Sequence[tuple[int, int]]],
    ) -> Self: ...
    def cut_away(self, focus: int, focus_line: int, focus_column: int, inset_reach: int) -> None: ...
    def admits(self, pane: int, layer: int, line: int, column: int, alike: bytes) -> bool | None: ...
    def instances(
        self,
        looks: Sequence[tuple[float, float, float, int, int, int]],
        edges: Sequence[float],
        middle_layer: float,
        middle_line: float,
    ) -> tuple[bytearray, bytearray, bytearray]: ...
