"""Draws boards and queues as characters."""

import math
from functools import lru_cache

from tetrarium.views.frames import Rect
from tetrarium.views.text import width_of
from tetrarium.views.widgets import RGB, Board, Pieces, Standing
from tetrarium_shell.layout.frame import cells_high
from tetrarium_shell.look.dressed import DressedBoard
from tetrarium_shell.look.theme import WHITE, caption_of, mixed

from .inks import Ink, Look
from .lines import Line, boxed, centred, text_line
from .tiles import EMPTY, Tiles, tiles_for

SCALES = (2, 1, 0.5, 0.25)
_STEPS = 3  # in which an effect fades: each costs a slow terminal a repaint
_TRAIL_ROWS = 6
_DANGER_ROWS = 4


def _stepped(strength: float) -> float:
    return math.ceil(strength * _STEPS) / _STEPS


@lru_cache(maxsize=64)
def _rows_of_lines(height: int, scale: float) -> list[tuple[int, int, bool]]:
    """For each line from the bottom: its first row, the row after its last, and whether it is a row's top line."""
    return [
        (int(line / scale), max(int(line / scale) + 1, int((line + 1) / scale)), scale > 1 and line % 2 == 1)
        for line in range(cells_high(height, scale))
    ]


def board_lines(board: Board, rect: Rect, scale: float, look: Look) -> list[Line]:
    scheme, tiles = look.scheme, tiles_for(board.palette, look, board.standing is Standing.OUT)
    cells, width, skyline = board.composed(), board.width, board.skyline
    edge = Ink(scheme.edge_colour(board))
    wall, no_wall, gauge = (
        ("│", edge),
        (" ", edge),
        ("█" if scale >= 1 else "▐", Ink(scheme.pending_colour(board))),
    )
    timed = board.timer.fraction * skyline if board.timer else 0
    fuse = ("┃", Ink(scheme.tones[board.timer.tone], bold=True)) if board.timer else wall
    # A beaten board's colours drain away from the top.
    lit = (1 - board.fall) * board.height if isinstance(board, DressedBoard) and board.fall is not None else 0
    lines = []
    for first, last, top in _rows_of_lines(board.height, scale):
        side, paper = (wall, scheme.well) if first < skyline else (no_wall, scheme.background)
        own = tiles_for(board.palette, look, False) if first < lit else tiles
        body = own.line(cells[first * width : last * width], width, scale, paper, top)
        lines.append([gauge if first < board.pending else side, *body, fuse if first < timed else side])
    if scale >= 1 and (board.trail or board.cleared or board.standing is Standing.IN_DANGER):
        _add_effects(lines, board, cells, int(scale), tiles, look)
    lines.reverse()
    combo = board.combo * (board.standing is not Standing.OUT)
    return [*lines, _floor(caption_of(board), combo, scheme.name_colour(board), rect.width, edge, look)]


def _add_effects(lines: list[Line], board: Board, cells: bytes, size: int, tiles: Tiles, look: Look) -> None:
    """They tint what is there, and replace nothing."""

    def tint(x: int, y: int, colour: RGB, share: float) -> None:
        if look.rich and 0 <= x < board.width and 0 <= y < board.height:
            span = slice(1 + 2 * size * x, 1 + 2 * size * (x + 1))
            for line in lines[size * y : size * (y + 1)]:
                line[span] = [(text, _tinted(ink, colour, share)) for text, ink in line[span]]

    def tint_if_empty(x: int, y: int, colour: RGB, share: float) -> None:
        if y < board.skyline and cells[y * board.width + x : y * board.width + x + 1] == bytes([EMPTY]):
            tint(x, y, colour, share)

    if board.standing is Standing.IN_DANGER:
        for depth in range(_DANGER_ROWS):
            for x in range(board.width):
                tint_if_empty(
                    x, board.skyline - 1 - depth, look.scheme.bad, 0.24 * (1 - depth / _DANGER_ROWS)
                )
    if trail := board.trail:
        colour, strength = tiles.colours[ord(trail.kind) & 127], _stepped(trail.strength)
        for x, bottom in trail.columns().items():
            for rise in range(min(trail.rows, _TRAIL_ROWS)):
                tint_if_empty(x, bottom + rise, colour, 0.3 * strength * (1 - rise / _TRAIL_ROWS))
    for row in board.cleared if board.flash else ():
        for x in range(board.width):
            tint(x, row, WHITE, 0.5 * _stepped(board.flash))
        for line in lines[size * row : size * (row + 1)]:
            line[0] = line[-1] = "█", Ink(look.scheme.text)


@lru_cache(maxsize=1024)
def _tinted(ink: Ink, colour: RGB, share: float) -> Ink:
    return Ink(mixed(ink.colour, colour, share), ink.paper and mixed(ink.paper, colour, share), ink.bold)


@lru_cache(maxsize=512)
def _floor(name: str, count: int, colour: RGB, width: int, edge: Ink, look: Look) -> Line:
    combo = f"×{count}" if count > 1 else ""
    if width_of(name) + len(combo) + bool(combo) > width - 2:
        name = "" if combo else name.rpartition(" ")[2] if width < 10 or name[-1].isdigit() else name
    label = text_line(name, Ink(colour), width - 2) if name else []
    if combo:
        label += text_line(" " * bool(label) + combo, Ink(look.scheme.warning, bold=True), width - 2)
    return [("╰", edge), *centred(label, width - 2, ("─", edge)), ("╯", edge)]


def pieces_lines(pieces: Pieces, rect: Rect, scale: float, look: Look) -> list[Line]:
    tiles, scheme = tiles_for(pieces.palette, look, pieces.spent), look.scheme
    step, slot = int(1 / scale), cells_high(pieces.slot_height, scale)
    pitch = (rect.width - 2) // (pieces.slots if pieces.across else 1)
    drawn: list[list[Line]] = []
    for name, cells in pieces.pieces:
        width, height = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
        kinds = bytes(ord(name) if (x, y) in cells else EMPTY for y in range(height) for x in range(width))
        own = [
            tiles.line(kinds[y * width : (y + step) * width], width, scale, scheme.background)
            for y in reversed(range(0, height, step))
        ]
        drawn.append([centred(line, pitch) for line in own + [[]] * (slot + 1 - len(own))])
    if pieces.across:
        lines = [[cell for part in parts for cell in part] for parts in zip(*drawn, strict=False)]
    else:
        lines = [line for piece in drawn for line in piece]
    title = text_line(f" {pieces.label.upper()} ", Ink(scheme.quiet), rect.width - 2)
    return boxed(lines, rect.width, rect.height, Ink(scheme.edge), title)
