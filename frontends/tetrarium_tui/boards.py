"""Draws cells of a board as characters, at each scale that a terminal has."""

from collections.abc import Mapping
from functools import lru_cache

from tetrarium.views.widgets import GHOST, RGB, Board, Palette, Pieces, Standing, Tone
from tetrarium_shell import theme
from tetrarium_shell.layout.frame import Rect, cells_high

from .canvas import Cell, Ink, Look
from .lines import Line, centred, text_line

SCALES = (2, 1, 0.5, 0.25)
_EMPTY = ord(".")
_BRAILLE_DOTS = ((0x40, 0x80), (0x04, 0x20), (0x02, 0x10), (0x01, 0x08))  # from the bottom row up


class Tiles:
    """One palette's cells as characters. Rows are remembered, as most of them come again in the next frame."""

    def __init__(self, palette: Palette, look: Look, faded: bool) -> None:
        self._look = look
        self._colours = [theme.SOLID] * 128 if faded else theme.kind_colours(palette)
        self.line = lru_cache(maxsize=4096)(self._line)

    def _line(self, rows: bytes, width: int, scale: float, paper: RGB, top: bool = False) -> Line:
        """The line for as many rows as it holds, lowest first. At scale 2 a row has a top line too."""
        if scale >= 1:
            return [cell for kind in rows for cell in self._tile(kind, paper, int(scale), top)]
        rows = rows.ljust(int(width / scale), b".")
        if scale == 0.5:
            return [half_block(self._colour(high, paper), self._colour(low, paper), paper, self._look)
                    for low, high in zip(rows[:width], rows[width:], strict=True)]  # fmt: skip
        return [self._braille(rows, width, x, paper) for x in range(0, width, 2)]

    def _tile(self, kind: int, paper: RGB, size: int, top: bool) -> list[Cell]:
        colour, look = self._colours[kind & ~GHOST], self._look
        if kind == _EMPTY:
            marked = paper == theme.WELL and not top
            text, ink = (
                " " * (2 * size - 1) + "·" * marked,
                Ink(theme.mixed(paper, theme.EDGE, 0.6 if look.rich else 1), paper),
            )
        elif kind & GHOST:
            text = ("░" if look.colours else ":") * 2 * size
            ink = Ink(colour, theme.mixed(paper, colour, 0.12) if look.rich else paper)
        elif look.colours is None:
            text, ink = chr(kind) * 2 * size, Ink(colour, bold=True)
        elif look.rich and look.unicode and (top or size == 1):
            text, ink = "▇" * 2 * size, Ink(colour, theme.mixed(colour, theme.WHITE, 0.4))  # lit from above
        else:
            text, ink = "█" * 2 * size, Ink(colour, colour)
        return [(letter, ink) for letter in text.ljust(2 * size)]

    def _colour(self, kind: int, paper: RGB) -> RGB | None:
        colour = self._colours[kind & ~GHOST]
        if kind & GHOST:
            return theme.mixed(paper, colour, 0.3) if self._look.rich else None
        return None if kind == _EMPTY else colour

    def _braille(self, rows: bytes, width: int, left: int, paper: RGB) -> Cell:
        dots, colour = 0, theme.GARBAGE
        for y, pair in enumerate(_BRAILLE_DOTS):
            for x, dot in enumerate(pair[: width - left]):
                kind = rows[y * width + left + x]
                if kind != _EMPTY and not kind & GHOST:
                    dots, colour = dots | dot, self._colours[kind]
        if not dots:
            return " ", Ink(paper, paper)
        return chr(0x2800 + dots) if self._look.unicode else ".:#"[dots.bit_count() // 3], Ink(colour, paper)


tiles_for = lru_cache(maxsize=16)(Tiles)


def half_block(upper: RGB | None, lower: RGB | None, paper: RGB, look: Look) -> Cell:
    if upper is None:
        return (" ", Ink(paper, paper)) if lower is None else ("▄", Ink(lower, paper))
    if lower == upper or (lower is not None and not (look.colours and look.unicode)):
        return "█", Ink(upper, paper)
    return "▀", Ink(upper, lower or paper)


def block_lines(blocks: Mapping[tuple[int, int], RGB], scale: float, look: Look, paper: RGB) -> list[Line]:
    """Loose blocks, with y running down, at scale 1 or less."""
    width, height = (max(cell[axis] for cell in blocks) + 1 for axis in (0, 1))
    if scale >= 1:
        rows = [[blocks.get((x // 2, y)) for x in range(2 * width)] for y in range(height)]
        return [[half_block(colour, colour, paper, look) for colour in row] for row in rows]
    return [
        [half_block(blocks.get((x, y)), blocks.get((x, y + 1)), paper, look) for x in range(width)]
        for y in range(0, height, 2)
    ]


def board_lines(board: Board, rect: Rect, scale: float, look: Look) -> list[Line]:
    tiles = tiles_for(board.palette, look, board.standing is Standing.OUT)
    cells, width = board.composed(), board.width
    edge = Ink(theme.edge_colour(board))
    wall, spawn_wall, gauge = ("│", edge), (" ", edge), ("▌", Ink(theme.pending_colour(board)))
    lines = []
    for line in range(cells_high(board.height, scale)):
        first, last = int(line / scale), max(int(line / scale) + 1, int((line + 1) / scale))
        inside = first < board.skyline
        paper = theme.WELL if inside else theme.BACKGROUND
        body = tiles.line(
            cells[first * width : last * width], width, scale, paper, scale > 1 and line % 2 == 1
        )
        side = wall if inside else spawn_wall
        if any(first <= row < last for row in board.cleared):
            side = "█", Ink(theme.WHITE)
        lines.append([gauge if first < board.pending else side, *body, side])
    lines.reverse()
    return [*lines, _floor(board, rect.width, edge)]


def _floor(board: Board, width: int, edge: Ink) -> Line:
    combo = f"×{board.combo}" if board.combo > 1 and board.standing is not Standing.OUT else ""
    name = theme.caption_of(board)
    if len(name) + len(combo) + bool(combo) > width - 2:
        name = "" if combo else name.split()[-1] if width < 10 else name
    label = text_line(name, Ink(theme.name_colour(board)), width - 2) if name else []
    if combo:
        label += text_line(" " * bool(label) + combo, Ink(theme.TONES[Tone.WARNING], bold=True), width - 2)
    return [("╰", edge), *centred(label, width - 2, ("─", edge)), ("╯", edge)]


def pieces_lines(pieces: Pieces, rect: Rect, scale: float, look: Look) -> list[Line]:
    tiles = tiles_for(pieces.palette, look, pieces.spent)
    lines = [centred(text_line(pieces.label.upper(), Ink(theme.TONES[Tone.QUIET]), rect.width), rect.width)]
    step, slot = int(1 / scale), cells_high(pieces.slot_height, scale) + 1
    for name, cells in pieces.pieces:
        width, height = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
        drawn = bytes(ord(name) if (x, y) in cells else _EMPTY for y in range(height) for x in range(width))
        own = [
            centred(
                tiles.line(drawn[y * width : (y + step) * width], width, scale, theme.BACKGROUND), rect.width
            )
            for y in reversed(range(0, height, step))
        ]
        lines += own + [[]] * (slot - len(own))
    return lines
