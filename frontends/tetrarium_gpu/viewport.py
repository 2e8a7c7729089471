"""Maps the shell's units to a window's pixels."""

from tetrarium.views.frames import Rect, Room

from .brush import Box

_USUAL_SIZE = 1280, 720
_SHARE_OF_A_SCALED_SCREEN = 0.9
_FEWEST_COLUMNS, _FEWEST_ROWS = 84, 25
_SMALLEST_UNIT = 14  # points; text is not legible below that
_SCALES = (1, 0.85, 0.75, 0.66, 0.58, 0.5, 0.42, 0.33, 0.25, 0.15)
_TILE = 32  # points; a larger window shows more of a map, down to tiles of half a row
_TILES_ACROSS = 45  # at the least
_SKEW = 1 / 4
_LETTERS_A_UNIT = 1.6


def opening_size(screen: tuple[float, float], scale: float) -> tuple[int, int]:
    """A new window's size in points, on a screen of this many points.

    A scaled screen often has just the usual size, as 1920×1080 has at 150 %, so room is left for its bars.
    """
    share = _SHARE_OF_A_SCALED_SCREEN if scale > 1 else 1
    fit = min(1, *(share * room / usual for room, usual in zip(screen, _USUAL_SIZE, strict=True)))
    return round(_USUAL_SIZE[0] * fit), round(_USUAL_SIZE[1] * fit)


class Viewport:
    """A window of this many pixels, with `scale` of them to a point.

    The layout follows the size in points, so it is the same on every screen. All is drawn in pixels.
    """

    def __init__(self, width: int, height: int, scale: float = 1) -> None:
        self.size, self.scale = (width, height), scale
        across, down = round(width / scale), round(height / scale)
        points = max(_SMALLEST_UNIT, min(2 * across // _FEWEST_COLUMNS, down // _FEWEST_ROWS))
        self.unit = max(1, int(points * scale))
        columns, rows = max(1, 2 * across // points), max(1, down // points)
        tile = min(1, columns / (2 * _TILES_ACROSS + 0.5), max(0.5, _TILE / points))
        self.room = Room(columns, rows, _SCALES, _LETTERS_A_UNIT, (2 * tile, tile), _SKEW, True, True)
        self._left, self._top = (width - columns * self.unit / 2) / 2, (height - rows * self.unit) // 2

    def box_of(self, rect: Rect) -> Box:
        unit = self.unit
        return Box(
            self._left + rect.x * unit / 2,
            self._top + rect.y * unit,
            rect.width * unit / 2,
            rect.height * unit,
        )

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        return self._left + x * self.unit / 2, self._top + y * self.unit

    def to_units(self, x: float, y: float) -> tuple[float, float]:
        return 2 * (x - self._left) / self.unit, (y - self._top) / self.unit
