"""Draws a board's cells as characters, at each scale that a terminal has."""

from collections.abc import Mapping
from functools import lru_cache

from rich.color import ColorSystem

from tetrarium.views.widgets import GHOST, RGB, Palette
from tetrarium_shell.look.theme import BLACK, WHITE, mixed

from .canvas import Cell
from .inks import Ink, Look
from .lines import Line

EMPTY = ord(".")
_BRAILLE_DOTS = ((0x40, 0x80), (0x04, 0x20), (0x02, 0x10), (0x01, 0x08))  # from the bottom row up


class Tiles:
    """One palette's cells as characters. Rows are remembered, as most of them come again in the next frame."""

    def __init__(self, palette: Palette, look: Look, faded: bool) -> None:
        self._look = look
        self._pieces = {ord(name) for name, _ in palette}
        self.colours = [look.scheme.solid] * 128 if faded else look.scheme.kind_colours(palette)
        self.line = lru_cache(maxsize=4096)(self._line)
        self._tile = lru_cache(maxsize=None)(self._new_tile)
        self._pair = lru_cache(maxsize=None)(self._new_pair)

    def _line(self, rows: bytes, width: int, scale: float, paper: RGB, top: bool = False) -> Line:
        """The line for as many rows as it holds, lowest first. At scale 2 a row has a top line too."""
        if scale >= 1:
            return [cell for kind in rows for cell in self._tile(kind, paper, int(scale), top)]
        rows = rows.ljust(int(width / scale), b".")
        if scale == 0.5:
            return [
                self._pair(high, low, paper) for low, high in zip(rows[:width], rows[width:], strict=True)
            ]
        return [self._braille(rows, width, x, paper) for x in range(0, width, 2)]

    def _new_tile(self, kind: int, paper: RGB, size: int, top: bool) -> Line:
        colour, look = self.colours[kind & ~GHOST], self._look
        if kind == EMPTY:
            marked = paper == look.scheme.well and not top
            text = " " * (2 * size - 1) + "·" * marked
            ink = Ink(mixed(paper, look.scheme.edge, 0.55 if look.rich else 1), paper)
        elif kind & GHOST:
            text = ("░" if look.colours else ":") * 2 * size
            ink = (
                Ink(mixed(colour, WHITE, 0.25), mixed(paper, colour, 0.16))
                if look.rich
                else Ink(colour, paper)
            )
        elif look.colours is None:
            text, ink = chr(kind) * 2 * size, Ink(colour, bold=True)
        elif look.rich and look.unicode:
            return self._lit_tile(colour, size, top) if kind in self._pieces else self._rubble(colour, size)
        else:
            text, ink = "█" * 2 * size, Ink(colour, colour)
        return [(letter, ink) for letter in text.ljust(2 * size)]

    def _lit_tile(self, colour: RGB, size: int, top: bool) -> Line:
        """Light catches the top edge, and a large block's right side is in shade, so that each block stands apart."""
        shade = mixed(colour, BLACK, 0.09 * (size > 1 and self._look.colours is ColorSystem.TRUECOLOR))
        faces = [colour] * (2 * size - 1) + [shade]
        if top or size == 1:
            return [("▇", Ink(face, mixed(face, WHITE, 0.45))) for face in faces]
        return [("▁", Ink(mixed(face, BLACK, 0.4), face)) for face in faces]

    def _rubble(self, colour: RGB, size: int) -> Line:
        """Garbage is hatched, as in greyscale it is as light as some piece."""
        return [("╱", Ink(colour, mixed(colour, BLACK, 0.3)))] * 2 * size  # noqa: RUF001

    def _new_pair(self, high: int, low: int, paper: RGB) -> Cell:
        return half_block(self._colour(high, paper), self._colour(low, paper), paper, self._look)

    def _colour(self, kind: int, paper: RGB) -> RGB | None:
        colour = self.colours[kind & ~GHOST]
        if kind & GHOST:
            return mixed(paper, colour, 0.3) if self._look.rich else None
        return None if kind == EMPTY else colour

    def _braille(self, rows: bytes, width: int, left: int, paper: RGB) -> Cell:
        dots, colour = 0, paper
        for y, pair in enumerate(_BRAILLE_DOTS):
            for x, dot in enumerate(pair[: width - left]):
                kind = rows[y * width + left + x]
                if kind != EMPTY and not kind & GHOST:
                    dots, colour = dots | dot, self.colours[kind]
        if not dots:
            return " ", Ink(paper, paper)
        return chr(0x2800 + dots) if self._look.unicode else ".:#"[dots.bit_count() // 3], Ink(colour, paper)


tiles_for = lru_cache(maxsize=16)(Tiles)


def half_block(upper: RGB | None, lower: RGB | None, paper: RGB, look: Look) -> Cell:
    if upper is None:
        return (" ", Ink(paper, paper)) if lower is None else ("▄", Ink(lower, paper))
    if lower == upper or (lower is not None and not (look.colours and look.unicode)):
        return "█", Ink(upper, upper if look.rich else paper)
    return "▀", Ink(upper, lower or paper)


def block_lines(blocks: Mapping[tuple[int, int], RGB], scale: float, look: Look) -> list[Line]:
    """Loose blocks, with y running down, at scale 1 or less."""
    width, height = (max(cell[axis] for cell in blocks) + 1 for axis in (0, 1))
    paper = look.scheme.background
    if scale >= 1:
        rows = [[blocks.get((x // 2, y)) for x in range(2 * width)] for y in range(height)]
        return [[half_block(colour, colour, paper, look) for colour in row] for row in rows]
    return [
        [half_block(blocks.get((x, y)), blocks.get((x, y + 1)), paper, look) for x in range(width)]
        for y in range(0, height, 2)
    ]
