"""Collects shapes as instances of the one quad that the shader draws."""

import struct
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from tetrarium.errors import plain
from tetrarium.views.widgets import RGB

INSTANCE = struct.Struct("4f4B4f4f")
_LARGEST_SIZE = 400
_CAP_HEIGHT = 0.7  # of the font's size


class _Kind(IntEnum):
    """As the fragment shader numbers them."""

    PANEL = 0
    GLYPH = 1
    BLOCK = 2
    BOARD = 3
    RING = 4


class Glyph(NamedTuple):
    u: int
    v: int
    width: int
    height: int
    left: int  # from the pen
    top: int  # from the baseline
    advance: float


class Box(NamedTuple):
    """In pixels, from the top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def middle_x(self) -> float:
        return self.x + self.width / 2

    @property
    def middle_y(self) -> float:
        return self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def grown(self, margin: float) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)


class Brush:
    """`unit` is the height of one of the shell's rows in pixels; text sizes are given in it."""

    def __init__(self, glyph: Callable[[str, int, bool], Glyph], unit: float) -> None:
        self.unit = unit
        self.data = bytearray()
        self._glyph = glyph

    def _add(self, box: Box, colour: RGB, alpha: float, *numbers: float) -> None:
        channels = (max(0, min(255, channel)) for channel in (*colour, round(255 * alpha)))
        self.data += INSTANCE.pack(*box, *channels, *numbers, *[0] * (8 - len(numbers)))

    def panel(self, box: Box, colour: RGB, radius: float = 0, alpha: float = 1, outline: float = 0) -> None:
        self._add(box, colour, alpha, _Kind.PANEL, min(radius, box.width / 2, box.height / 2), outline)

    def glow(self, box: Box, colour: RGB, blur: float, alpha: float, radius: float = 0) -> None:
        self._add(box.grown(blur), colour, alpha, _Kind.PANEL, min(radius or blur, box.height / 2), 0, blur)

    def block(self, x: float, y: float, side: float, colour: RGB, alpha: float = 1) -> None:
        self._add(Box(x, y, side, side), colour, alpha, _Kind.BLOCK)

    def board(self, box: Box, slot: int, size: tuple[int, int], skyline: int, grid: RGB, fade: float) -> None:
        self._add(box, grid, 1, _Kind.BOARD, slot, *size, skyline, fade)

    def ring(self, box: Box, colour: RGB, thickness: float, share: float = 1, alpha: float = 1) -> None:
        self._add(box, colour, alpha, _Kind.RING, thickness, share)

    def measure(self, text: str, size: float, bold: bool = False) -> float:
        pixels = self._pixels(size)
        return sum(self._glyph(letter, pixels, bold).advance for letter in plain(text))

    def text(
        self, text: str, box: Box, colour: RGB, size: float = 0.6, align: float = 0, bold: bool = False
    ) -> float:
        """One line in the middle of the box's height; `align` is 0 for left and 1 for right. Returns its width."""
        text, pixels = plain(text[:400]), self._pixels(size)
        while len(text) > 1 and self.measure(text, size, bold) > box.width + 1:
            text = text[: -2 - len(text) // 20] + "…"
        width = self.measure(text, size, bold)
        pen, baseline = box.x + (box.width - width) * align, round(box.middle_y + pixels * _CAP_HEIGHT / 2)
        for letter in text:
            glyph = self._glyph(letter, pixels, bold)
            if glyph.width:
                place = Box(round(pen) + glyph.left, baseline + glyph.top, glyph.width, glyph.height)
                self._add(place, colour, 1, _Kind.GLYPH, glyph.u, glyph.v)
            pen += glyph.advance
        return width

    def _pixels(self, size: float) -> int:
        return max(4, min(_LARGEST_SIZE, round(size * self.unit)))
