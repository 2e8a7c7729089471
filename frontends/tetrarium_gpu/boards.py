"""Draws boards, queues and the combo timer."""

from tetrarium.views.widgets import Board, Pieces, Standing, Timer, Tone
from tetrarium_shell import theme
from tetrarium_shell.theme import TONES

from .brush import Box, Brush


def draw_board(brush: Brush, box: Box, board: Board, scale: float, slot: int) -> None:
    """The cells themselves are read by the shader, from row `slot` of its texture."""
    unit = brush.unit
    side = max(1, int(unit * scale))  # whole pixels keep the blocks crisp
    width, height = side * board.width, side * board.height
    named = box.height - height >= unit
    cells = Box(round(box.middle_x - width / 2), round(box.bottom - unit * named - height), width, height)
    depth = side * max(0, min(board.skyline, board.height))
    well = Box(cells.x, cells.bottom - depth, width, depth)
    rim, edge = max(1, round(side / 12)), theme.edge_colour(board)
    if board.standing in (Standing.IN_DANGER, Standing.WON):
        brush.glow(well, edge, 0.9 * side, 0.9)
    brush.panel(cells.grown(2 * rim), theme.WELL, 3 * rim, alpha=0.4)
    brush.panel(well.grown(2 * rim), theme.WELL, 3 * rim)
    brush.panel(well.grown(2 * rim), edge, 3 * rim, outline=rim)
    brush.board(
        cells,
        slot,
        (board.width, board.height),
        board.skyline,
        theme.EDGE,
        0.85 * (board.standing is Standing.OUT),
    )
    for row in board.cleared:
        brush.glow(
            Box(cells.x, cells.bottom - (row + 1) * side, width, side),
            theme.WHITE,
            0.4 * side,
            0.7 * board.flash,
        )
    if board.pending:
        thickness, length = max(2, 0.28 * side), side * min(board.pending, board.height)
        gauge = Box(well.x - 3 * rim - thickness, well.bottom - length, thickness, length)
        brush.glow(gauge, theme.pending_colour(board), 0.4 * side, 0.6)
        brush.panel(gauge, theme.pending_colour(board), thickness / 2)
    if not named:
        return
    caption = Box(box.x, box.bottom - unit + rim, box.width, unit - rim)
    size = 0.58 if scale >= 0.7 else 0.48 if scale >= 0.3 else 0.36
    brush.text(theme.caption_of(board), caption, theme.name_colour(board), size, align=0.5, bold=scale >= 0.7)
    if board.combo > 1 and board.standing is not Standing.OUT and scale < 1:
        brush.text(
            f"×{board.combo}", Box(well.x, well.y, width - rim, unit), TONES[Tone.WARNING], size, 1, True
        )


def draw_pieces(brush: Brush, box: Box, pieces: Pieces, scale: float) -> None:
    unit, colours = brush.unit, theme.kind_colours(pieces.palette)
    card = Box(box.x, box.y, box.width, box.height + 0.5 * unit)
    brush.panel(card, theme.PANEL, 0.3 * unit)
    brush.text(pieces.label.upper(), Box(box.x, box.y, box.width, unit), TONES[Tone.QUIET], 0.42, 0.5, True)
    pitch = (card.height - unit) / max(1, pieces.slots)
    side = int(min(0.9 * unit * scale, 0.9 * box.width / pieces.slot_width))
    for index, (name, cells) in enumerate(pieces.pieces):
        width, height = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
        left = round(box.middle_x - side * width / 2)
        bottom = round(box.y + 0.9 * unit + pitch * (index + 0.5) + side * height / 2)
        for x, y in cells:
            brush.block(
                left + x * side,
                bottom - (y + 1) * side,
                side,
                theme.SOLID if pieces.spent else colours[ord(name) & 127],
            )


def draw_timer(brush: Brush, box: Box, timer: Timer) -> None:
    unit = brush.unit
    diameter = min(box.width, box.height) - 0.3 * unit
    dial = Box(box.middle_x - diameter / 2, box.middle_y - diameter / 2, diameter, diameter)
    colour = TONES[timer.tone] if timer.count else theme.EDGE
    if timer.count:
        brush.glow(dial, colour, 0.9 * unit, min(1, 0.25 + 0.08 * timer.count), radius=diameter)
    brush.panel(dial.grown(-2), theme.WELL if timer.count else theme.PANEL, diameter)
    brush.ring(dial, theme.SELECTION, 0.42 * unit)
    if timer.fraction > 0:
        brush.ring(dial, colour, 0.42 * unit, timer.fraction)

    def line(offset: float) -> Box:
        return Box(dial.x, dial.middle_y + (offset - 0.5) * unit, diameter, unit)

    brush.text(timer.label.upper(), line(-1.5), TONES[Tone.QUIET], 0.42, 0.5, True)
    brush.text(str(timer.count), line(0), theme.WHITE if timer.count else colour, 2.3, 0.5, True)
    brush.text(timer.caption, line(1.5), colour, 0.55, 0.5, True)
