"""Draws a four-dimensional map as the classic grid of slices."""

from functools import lru_cache

from tetrarium.views.frames import Rect
from tetrarium.views.plain_text import GLYPHS
from tetrarium.views.slices import Figure, Ground, Mark, Slices, Specimens, Token
from tetrarium_shell.layout.page import grid_places
from tetrarium_shell.look.shading import ground_colour, highlight, token_colour
from tetrarium_shell.look.theme import mixed

from .canvas import BLANK, Cell
from .inks import Ink, Look
from .lines import Line, centred, padded, text_line

# How much of its own colour a cell's paper takes.
_PAPERS = {
    Ground.WALL: 0.42,
    Ground.STEP_BLOCK: 0.42,
    Ground.WATER: 0.4,
    Ground.DENSE_PLANT: 0.3,
    Ground.OPEN: 0,
}


@lru_cache(maxsize=4096)
def _cell(ground: int, marks: int, isometric: bool, floor: str, look: Look) -> Cell:
    scheme = look.scheme
    wall, unknown = "/#" if isometric else "#░" if look.unicode else "#?"
    glyph = GLYPHS.get(Ground(ground)) or (floor if ground == Ground.FLOOR else wall if ground else unknown)
    colour, mark = ground_colour(scheme, ground, marks), highlight(scheme, marks)
    if not look.rich:  # shades cannot be told apart
        if marks & (Mark.THREATENED | Mark.CURSOR):
            glyph = "X" if marks & Mark.CURSOR else "!"
        colour = scheme.quiet if ground == Ground.WALL else ground_colour(scheme, ground, Mark.IN_VIEW)
        colour = colour if ground and marks & Mark.IN_VIEW else scheme.solid
        return glyph, Ink(colour, mark or scheme.well, bool(marks & (Mark.AXIS | Mark.LEDGE)))
    if not ground:
        return glyph, Ink(mixed(scheme.background, colour, 0.9), mark or scheme.background)
    paper = mixed(scheme.well, colour, _PAPERS.get(Ground(ground), 0.2))
    if mark or marks & Mark.AXIS:
        paper = mixed(paper, mark, 0.6) if mark else mixed(paper, scheme.accent, 0.22)
    return glyph, Ink(mixed(colour, paper, 0.45 * (glyph == wall)), paper)


def _with_token(cell: Cell, token: Token, marks: int, look: Look) -> Cell:
    """What is alive is shown in reverse, to be found at a glance."""
    colour = token_colour(look.scheme, token, marks)
    if token.figure in (Figure.PLAYER, Figure.CREATURE) and look.rich and not marks & Mark.CURSOR:
        return token.glyph, Ink(look.scheme.well, colour, bold=True)
    if not look.rich and highlight(look.scheme, marks):
        colour = look.scheme.text
    return token.glyph, Ink(colour, cell[1].paper, bold=True)


def specimens_lines(specimens: Specimens, rect: Rect, look: Look) -> list[Line]:
    lines: list[Line] = [[] for _ in range(rect.height)]
    for each, place in zip(specimens.cells, grid_places(len(specimens.cells), rect), strict=True):
        ground = (
            BLANK if each.ground is None else _cell(each.ground, each.marks, specimens.isometric, ",", look)
        )
        middle = _with_token(ground, each.token, each.marks, look) if each.token else ground
        words = text_line(each.meaning, Ink(look.scheme.text), place.width - 4)
        lines[place.y] += padded([BLANK, middle, BLANK, BLANK, *words], place.width)
    return lines


def slices_lines(slices: Slices, look: Look) -> list[Line]:
    (columns, rows), (across, down), width = slices.extent, slices.pitch, slices.size[3]
    # A floor's glyph tells its slice from the next, and stays with it as the view moves.
    floors = [",:;"[(slices.first_slice + n) % 3] for n in range(slices.size[1])]
    cells = [
        _cell(ground, marks, slices.isometric, floors[index // (slices.size[2] * width) % len(floors)], look)
        for index, (ground, marks) in enumerate(zip(slices.ground, slices.marks, strict=True))
    ]
    for index, token in slices.tokens:
        hurt = slices.hurt and token.figure is Figure.PLAYER
        shown = Token(token.glyph, look.scheme.bad, token.figure) if hurt else token
        cells[index] = _with_token(cells[index], shown, slices.marks[index], look)
    lines = [[BLANK] * columns for _ in range(rows)]
    quiet = Ink(look.scheme.quiet)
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
