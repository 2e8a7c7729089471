"""Maps the shell's units to a window's pixels."""

from tetrarium_shell.layout.frame import Rect, Room

from .brush import Box

_FEWEST_COLUMNS, _FEWEST_ROWS = 84, 25
_SMALLEST_UNIT = 14  # pixels; text is not legible below that
_SCALES = (1, 0.85, 0.75, 0.66, 0.58, 0.5, 0.42, 0.33, 0.25, 0.15)
_TILE = 32  # pixels; a larger window shows more of a map, down to tiles of half a row
_TILES_ACROSS = 45  # at the least
_SKEW = 1 / 4
_LETTERS_A_UNIT = 1.6


class Viewport:
    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self.unit = max(_SMALLEST_UNIT, min(2 * width // _FEWEST_COLUMNS, height // _FEWEST_ROWS))
        columns, rows = max(1, 2 * width // self.unit), max(1, height // self.unit)
        tile = min(1, columns / (2 * _TILES_ACROSS + 0.5), max(0.5, _TILE / self.unit))
        self.room = Room(columns, rows, _SCALES, _LETTERS_A_UNIT, (2 * tile, tile), _SKEW, smooth=True)
        self._left, self._top = (width - columns * self.unit / 2) / 2, (height - rows * self.unit) // 2

    def box_of(self, rect: Rect) -> Box:
        unit = self.unit
        return Box(
            self._left + rect.x * unit / 2,
            self._top + rect.y * unit,
            rect.width * unit / 2,
            rect.height * unit,
        )

    def to_units(self, x: float, y: float) -> tuple[float, float]:
        return 2 * (x - self._left) / self.unit, (y - self._top) / self.unit
