"""Outlines on a board, for hints, targets and a cursor."""

from collections.abc import Mapping

from msgspec.structs import replace

from ...views.widgets import GHOST, Board

BRIGHT = "*"  # the kind of a mark that is no piece's colour
_WHITE = 255, 255, 255


def marked(board: Board, marks: Mapping[tuple[int, int], str]) -> Board:
    """Each mark is a piece's name or `BRIGHT`. It is an outline on an empty cell, and solid on a filled one."""
    cells = bytearray(board.cells)
    for (x, y), kind in marks.items():
        if 0 <= x < board.width and 0 <= y < board.height:
            at = y * board.width + x
            cells[at] = ord(kind) | GHOST * (cells[at] == ord("."))
    # The player's own ghost would hide the mark that it is on, just as they want to see that they have hit it.
    ghost = tuple(cell for cell in board.ghost if marks.get(cell) != BRIGHT)
    return replace(board, cells=bytes(cells), ghost=ghost, palette=(*board.palette, (BRIGHT, _WHITE)))
