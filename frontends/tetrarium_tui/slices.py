"""Draws a four-dimensional map as the classic grid of slices."""

from functools import cache

from tetrarium.views.slices import Ground, Mark, Slices
from tetrarium.views.widgets import Tone
from tetrarium_shell import theme
from tetrarium_shell.shading import dimmed, ground_colour, highlight

from .canvas import BLANK, Cell, Ink, Look
from .lines import Line, centred, text_line

_GLYPHS = {
    Ground.OPEN: " ", Ground.WATER: "~", Ground.LADDER: "=", Ground.LADDER_TOP: "_", Ground.DOORWAY: "-",
    Ground.LOCKED_DOOR: "+", Ground.OPEN_DOOR: "-", Ground.STEP: "_", Ground.SPRUNG_TRAPDOOR: "^",
    Ground.SPARSE_PLANT: "%", Ground.DENSE_PLANT: "%",
}  # fmt: skip


@cache
def _cell(ground: int, marks: int, isometric: bool, floor: str, look: Look) -> Cell:
    wall, unknown = "/#" if isometric else "#░" if look.unicode else "#?"
    glyph = _GLYPHS.get(Ground(ground)) or (floor if ground == Ground.FLOOR else wall if ground else unknown)
    if not look.rich and marks & (Mark.THREATENED | Mark.CURSOR):  # shades cannot be told apart
        glyph = "X" if marks & Mark.CURSOR else "!"
    colour = ground_colour(ground, marks) if look.rich or ground else theme.EDGE
    return glyph, Ink(
        colour, highlight(marks) or theme.WELL, not look.rich and bool(marks & (Mark.AXIS | Mark.LEDGE))
    )


def slices_lines(slices: Slices, look: Look) -> list[Line]:
    (columns, rows), (across, down), width = slices.extent, slices.pitch, slices.size[3]
    cells = [
        _cell(ground, marks, slices.isometric, ",:;"[index // (slices.size[2] * width) % 3], look)
        for index, (ground, marks) in enumerate(zip(slices.ground, slices.marks, strict=True))
    ]
    for index, token in slices.tokens:
        cells[index] = (
            token.glyph,
            Ink(dimmed(token.colour, slices.marks[index]), cells[index][1].paper, bold=True),
        )
    lines = [[BLANK] * columns for _ in range(rows)]
    quiet = Ink(theme.TONES[Tone.QUIET])
    right, lower = round(slices.scroll[0] * across), round(slices.scroll[1] * down)
    for first, column, row in slices.lines():
        x, y = int(column) + right, row + lower
        start, end = max(0, x), min(columns, x + width)
        if 0 <= y < rows and start < end:
            lines[y][start:end] = cells[first + start - x : first + end - x]
    # A row's label goes in the gap that lies between it and the player's row.
    for index, label in enumerate(slices.row_labels):
        y = (index + 1) * down - 1 if index < len(slices.row_labels) // 2 else index * down - 1
        if label and 0 <= y < rows and not lower:
            text = text_line(f"{'↑' if index < len(slices.row_labels) // 2 else '↓'} {label}", quiet, columns)
            lines[y][: len(text)] = text
    heads = [
        cell for label in slices.column_labels for cell in centred(text_line(label, quiet, across), across)
    ]
    return [heads, *lines]
