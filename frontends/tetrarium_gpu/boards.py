"""Draws boards and queues."""

from tetrarium.views.widgets import Board, Pieces, Standing
from tetrarium_shell.look.theme import WHITE, caption_of, mixed

from .brush import Box, Brush
from .effects import draw_clear, draw_danger, draw_trail
from .glyphs import Face

_SMALLEST_ADORNED = 12  # pixels a cell


def draw_board(brush: Brush, box: Box, board: Board, scale: float, slot: int) -> None:
    """The cells themselves are read by the shader, from row `slot` of its texture."""
    unit, scheme = brush.unit, brush.scheme
    side = max(1, int(unit * scale))  # whole pixels keep the blocks crisp
    width, height = side * board.width, side * board.height
    named = box.height - height >= unit
    top = round(box.bottom - unit * named - height + side * board.jolt)
    cells = Box(round(box.middle_x - width / 2), top, width, height)
    depth = side * max(0, min(board.skyline, board.height))
    well = Box(cells.x, cells.bottom - depth, width, depth)
    rim, out = max(1, round(side / 11)), board.standing is Standing.OUT
    if side < _SMALLEST_ADORNED:
        brush.panel(well.grown(2 * rim), scheme.edge_colour(board), 3 * rim, 0.4 if out else 1)
        brush.panel(well.grown(rim), scheme.well, 2 * rim)
    else:
        _well(brush, well, board, side, rim)
        _underlay(brush, cells, well, board, side)
    brush.board(cells, slot, (board.width, board.height), board.skyline, 0.85 * out)
    if board.cleared:
        draw_clear(brush, cells, board, side)
    if board.pending:
        _gauge(brush, well, board, side, rim)
    if named:
        caption = Box(box.x, box.bottom - unit + 2 * rim, box.width, unit - 2 * rim)
        size = 0.56 if scale >= 0.7 else 0.46 if scale >= 0.3 else 0.36
        brush.text(caption_of(board), caption, scheme.name_colour(board), size, 0.5, Face.BOLD)
    if board.combo > 1 and not out and board.timer is None and scale < 1:
        corner = Box(well.x, well.y, width - 2 * rim, unit * min(1, 2.5 * scale))
        brush.text(
            f"×{board.combo}", corner, scheme.on_well(scheme.warning), min(0.7, 0.2 + scale), 1, Face.DISPLAY
        )


def _well(brush: Brush, well: Box, board: Board, side: int, rim: int) -> None:
    """Open at the top. In a combo the walls burn down with its timer."""
    scheme, frame, timer = brush.scheme, well.grown(2 * rim), board.timer
    edge = scheme.edge_colour(board)
    if board.standing in (Standing.IN_DANGER, Standing.WON) or board.alarm:
        brush.glow(frame, edge, 1.2 * side, 0.35 + 0.4 * board.alarm)
    elif timer:
        brush.glow(
            frame,
            scheme.tones[timer.tone],
            1.6 * side,
            min(0.7, 0.12 + 0.05 * timer.count + 0.3 * timer.pulse),
        )
    above = Box(frame.x, frame.y - 2.5 * side, frame.width, 2.5 * side + 2 * rim)
    brush.gradient(above, scheme.well, scheme.well, alphas=(0, 0.55))
    body = frame._replace(y=well.y, height=well.height + 2 * rim)
    brush.gradient(body, scheme.well, mixed(scheme.well, scheme.edge, 0.14), rim)
    brush.panel(Box(well.x, well.y, well.width, brush.hair), edge, alpha=0.55)
    bright = (
        mixed(edge, scheme.accent, 0.35) if edge == scheme.edge and board.standing is Standing.SAFE else edge
    )
    for x in (frame.x, frame.right - rim):
        brush.gradient(Box(x, well.y, rim, body.height), edge, bright)
        if timer:
            fuse = Box(
                x - rim / 2, body.bottom - body.height * timer.fraction, 2 * rim, body.height * timer.fraction
            )
            brush.gradient(fuse, mixed(scheme.tones[timer.tone], WHITE, 0.6), scheme.tones[timer.tone], rim)
    brush.panel(
        Box(frame.x, frame.bottom - rim, frame.width, rim), scheme.tones[timer.tone] if timer else bright
    )


def _underlay(brush: Brush, cells: Box, well: Box, board: Board, side: int) -> None:
    """All that lies behind the blocks, and so can hide none."""
    colours = dict(board.palette)
    if board.timer and board.timer.count > 1:
        colour, alpha = (
            brush.scheme.on_well(brush.scheme.tones[board.timer.tone]),
            0.13 + 0.25 * board.timer.pulse,
        )
        brush.text(
            str(board.timer.count),
            well.part(0, 0.1, 1, 0.4),
            colour,
            min(6, 0.6 * board.width) * side / brush.unit,
            0.5,
            Face.DISPLAY,
            alpha,
        )
    if board.standing is Standing.IN_DANGER:
        draw_danger(brush, well, board.alarm, side)
    if board.trail and board.trail.kind in colours:
        draw_trail(brush, cells, board.trail, colours[board.trail.kind], side)
    for x, y in board.piece if board.kind in colours else ():
        brush.glow(
            Box(cells.x + x * side, cells.bottom - (y + 1) * side, side, side),
            colours[board.kind],
            0.7 * side,
            0.4,
        )


def _gauge(brush: Brush, well: Box, board: Board, side: int, rim: int) -> None:
    colour, lines = brush.scheme.pending_colour(board), min(board.pending, board.height)
    thickness = max(2, round(0.3 * side))
    gauge = Box(well.x - 3 * rim - thickness, well.bottom - side * lines, thickness, side * lines)
    if side < _SMALLEST_ADORNED:
        brush.panel(gauge._replace(x=gauge.x + rim), colour)
        return
    brush.glow(gauge, colour, 0.5 * side, 0.7)
    for line in range(lines):
        brush.panel(Box(gauge.x, gauge.y + line * side + 1, thickness, side - 2), colour, rim)


def draw_pieces(brush: Brush, box: Box, pieces: Pieces, scale: float) -> None:
    unit, scheme = brush.unit, brush.scheme
    colours, card = scheme.kind_colours(pieces.palette), box._replace(height=box.height - 0.3 * unit)
    brush.card(card)
    brush.text(pieces.label, card.row(0.05, unit), scheme.quiet, 0.46, 0.5, Face.DISPLAY)
    inner, share = Box(card.x, card.y + 0.8 * unit, card.width, card.height - unit), 1 / max(1, pieces.slots)
    for index, (name, cells) in enumerate(pieces.pieces):
        slot = (
            inner.part(index * share, 0, share, 1)
            if pieces.across
            else inner.part(0, index * share, 1, share)
        )
        side = int(
            min(
                unit * scale * (1 if pieces.across or not index else 0.8),
                0.88 * slot.width / pieces.slot_width,
            )
        )
        width, height = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
        left, bottom = round(slot.middle_x - side * width / 2), round(slot.middle_y + side * height / 2)
        for x, y in cells:
            brush.block(
                left + x * side,
                bottom - (y + 1) * side,
                side,
                scheme.solid if pieces.spent else colours[ord(name) & 127],
            )
