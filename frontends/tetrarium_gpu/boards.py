"""Draws boards and queues."""

from tetrarium.views.widgets import RGB, Board, Cells, Pieces, Standing
from tetrarium_shell.look.dressed import DressedBoard
from tetrarium_shell.look.theme import WHITE, caption_of, heat_of, mixed

from . import board_effects as effects
from .brush import Box, Brush
from .glyphs import Face

_SMALLEST_ADORNED = 12  # pixels a cell
_SMALLEST_TITLED = 4
_SMALLEST_COUNTED = 0.8  # scale; a smaller board has its combo in a corner
_LEAST_REDDENING = 0.3  # of a blow, above which the walls are red
_REMAINS = 0.4  # how strongly a board shows once it has fallen
_REMAINS_FROM = 0.7  # of the fall


def draw_board(brush: Brush, box: Box, board: Board, scale: float, slot: int) -> None:
    """The cells themselves are read by the shader, from row `slot` of its texture."""
    unit, scheme = brush.unit, brush.scheme
    side = max(1, int(unit * scale))  # whole pixels keep the blocks crisp
    width, height = side * board.width, side * board.height
    dressed = board if isinstance(board, DressedBoard) else None
    named = box.height - height >= unit
    left = round(box.middle_x - width / 2 + (side * dressed.sway if dressed else 0))
    cells = Box(left, round(box.bottom - unit * named - height + side * board.jolt), width, height)
    depth = side * max(0, min(board.skyline, board.height))
    well = Box(cells.x, cells.bottom - depth, width, depth)
    rim = _rim(side)
    if dressed and dressed.fall is not None:
        _beaten(brush, cells, well, dressed, dressed.fall, slot)
    else:
        _standing(brush, cells, well, board, slot)
    if named:
        caption = Box(box.x, box.bottom - unit + 2 * rim, box.width, unit - 2 * rim)
        size = 0.56 if scale >= 0.7 else 0.46 if scale >= 0.3 else 0.36
        name = brush.stamp(_caption, caption_of(board), *caption[2:], scheme.name_colour(board), size)
        brush.put(name, caption.x, caption.y + side * max(0, board.jolt))
    if side < unit * _SMALLEST_COUNTED and (heat := heat_of(board)):
        corner = Box(well.x, well.y, width - 2 * rim, unit * min(1, 2.5 * scale))
        colour = scheme.heat_colour(heat)
        brush.text(f"×{board.combo}", corner, colour, min(0.7, 0.2 + scale), 1, Face.DISPLAY)


def _caption(brush: Brush, text: str, width: float, height: float, colour: RGB, size: float) -> float:
    return brush.text(text, Box(0, 0, width, height), colour, size, 0.5, Face.BOLD)


def _standing(brush: Brush, cells: Box, well: Box, board: Board, slot: int) -> None:
    side, start = int(cells.width) // board.width, brush.mark()
    dressed, out = board if isinstance(board, DressedBoard) else None, board.standing is Standing.OUT
    rim = _rim(side)
    if side < _SMALLEST_ADORNED:
        brush.panel(well.grown(2 * rim), brush.scheme.edge_colour(board), 3 * rim, 0.4 if out else 1)
        brush.panel(well.grown(rim), brush.scheme.well, 2 * rim)
    else:
        _well(brush, well, board, side, rim)
        _underlay(brush, cells, well, board, side)
    brush.board(cells, slot, (board.width, board.height), board.skyline, 0.85 * out, 1)
    if dressed and dressed.glint:
        effects.draw_glint(brush, cells, dressed, side)
    if board.flash:
        effects.draw_flash(brush, cells, board, side)
    if board.pending and not out:
        _gauge(brush, well, board, side, rim)
    if dressed and dressed.twist:
        brush.move(start, well, angle=dressed.twist)


def _beaten(brush: Brush, cells: Box, well: Box, board: DressedBoard, fall: float, slot: int) -> None:
    """Its blocks burst apart as its well tips over and drops. Then its remains come faintly back."""
    scheme, side, size = brush.scheme, cells.width / board.width, (board.width, board.height)
    rim, red = _rim(side), brush.scheme.on_well(brush.scheme.bad)
    if (remains := (fall - _REMAINS_FROM) / (1 - _REMAINS_FROM)) > 0:
        brush.panel(well.grown(2 * rim), scheme.well, 3 * rim, _REMAINS * remains)
        brush.board(cells, slot, size, 0, 0.85, _REMAINS * remains)
    if fall == 1:
        return
    start, drop = brush.mark(), max(0, fall - 0.12) / 0.88
    alpha, frame = min(1, 3 * (1 - drop) ** 2), well.grown(2 * rim)
    brush.panel(frame, scheme.well, rim, alpha)
    brush.panel(frame, red, rim, alpha, outline=1.5 * rim)
    tip = 1 if (board.seat or 0) % 2 else -1
    brush.move(start, well, angle=0.5 * tip * drop**2, down=1.6 * cells.height * drop**2)
    brush.rubble(cells, slot, size, fall, 0.6 * (board.title is not None))
    if board.title and side >= _SMALLEST_TITLED:
        effects.draw_title(brush, well._replace(y=well.y + 0.25 * well.height), board.title)


def _well(brush: Brush, well: Box, board: Board, side: int, rim: int) -> None:
    """It glows with the heat of a combo, and its walls burn down with the timer."""
    scheme, frame, timer, heat = brush.scheme, well.grown(2 * rim), board.timer, heat_of(board)
    edge, struck = scheme.edge_colour(board), board.struck if isinstance(board, DressedBoard) else 0
    if struck > _LEAST_REDDENING:
        edge = scheme.bad
    if board.standing in (Standing.IN_DANGER, Standing.WON) or board.alarm or struck:
        brush.glow(frame, edge, 1.4 * side, min(1, 0.35 + 0.4 * board.alarm + struck))
    elif timer or heat:
        strength = 0.2 + 0.6 * heat + (0.4 * timer.pulse if timer else 0)
        brush.glow(frame, scheme.heat_colour(heat), 1.6 * side, strength)
    calm, fuse = edge == scheme.edge and board.standing is Standing.SAFE, timer and scheme.timer_colour(timer)
    if board.height > board.skyline:  # the shade in which pieces appear
        above = frame._replace(y=frame.y - 2.5 * side, height=2.5 * side + 2 * rim)
        brush.gradient(above, scheme.well, scheme.well, alphas=(0, 0.55))
    brush.put(brush.stamp(_walls, well.width, well.height, side, edge, calm, heat, fuse), well.x, well.y)
    if timer and fuse:
        length = (frame.bottom - well.y) * timer.fraction
        for x in (frame.x - 0.75 * rim, frame.right - 1.25 * rim):
            brush.gradient(Box(x, frame.bottom - length, 2 * rim, length), WHITE, fuse, rim)


def _walls(
    brush: Brush, width: int, depth: int, side: int, edge: RGB, calm: bool, heat: float, fuse: RGB | None
) -> float:
    """An empty well at the origin, open at the top."""
    scheme, rim = brush.scheme, _rim(side)
    body = Box(-2 * rim, 0, width + 4 * rim, depth + 2 * rim)
    floor = mixed(mixed(scheme.well, scheme.edge, 0.2), scheme.heat_colour(heat), 0.12 * heat)
    brush.gradient(body, scheme.well, floor, rim)
    brush.panel(Box(0, 0, width, brush.hair), edge, alpha=0.55)
    bright = mixed(edge, scheme.accent, 0.6 * calm)
    for x in (body.x - rim / 2, body.right - rim):
        brush.gradient(Box(x, 0, 1.5 * rim, body.height), edge, bright)
    brush.panel(Box(body.x - rim / 2, body.bottom - rim, body.width + rim, 1.5 * rim), fuse or bright)
    return width


def _rim(side: float) -> int:
    """The thickness of a well's walls."""
    return max(1, round(side / 11))


def _underlay(brush: Brush, cells: Box, well: Box, board: Board, side: int) -> None:
    """All that lies behind the blocks, and so can hide none."""
    colours, dressed = dict(board.palette), board if isinstance(board, DressedBoard) else None
    if board.standing is Standing.IN_DANGER:
        effects.draw_danger(brush, well, board.alarm, side)
    if (
        (heat := heat_of(board))
        and side >= brush.unit * _SMALLEST_COUNTED
        and board.standing is not Standing.WON
    ):
        pulse, colour = board.timer.pulse if board.timer else board.flash, brush.scheme.heat_colour(heat)
        effects.draw_count(brush, well, board.combo, colour, pulse, still=not board.sparks)
    if (trail := board.trail) and trail.kind in colours:
        if trail.strength:
            effects.draw_trail(brush, cells, trail, colours[trail.kind], side)
        if dressed and dressed.dust:
            effects.draw_dust(brush, cells, trail, colours[trail.kind], side, dressed.dust)
    if board.sparks:
        effects.draw_shards(brush, cells, board, side)
    if dressed and dressed.confetti:
        effects.draw_confetti(brush, well, dressed, side)
    if dressed and dressed.title:
        effects.draw_title(brush, well, dressed.title)
    if board.piece and board.kind in colours:
        x, y = board.piece[0]
        shape = tuple([(across - x, up - y) for across, up in board.piece])
        brush.put(
            brush.stamp(_halo, shape, colours[board.kind], side), cells.x + x * side, cells.bottom - y * side
        )


def _halo(brush: Brush, shape: Cells, colour: RGB, side: int) -> float:
    for x, y in shape:
        brush.glow(effects.cell_box(Box(0, 0, 0, 0), x, y, side), colour, 0.7 * side, 0.4)
    return side


def _gauge(brush: Brush, well: Box, board: Board, side: int, rim: int) -> None:
    """The garbage that is on its way stands beside the well, as high as it will lift the stack."""
    colour, lines = brush.scheme.pending_colour(board), min(board.pending, board.height)
    thickness = max(2, round(0.36 * side))
    gauge = Box(well.x - 3 * rim - thickness, well.bottom - side * lines, thickness, side * lines)
    if side < _SMALLEST_ADORNED:
        brush.panel(gauge._replace(x=gauge.x + rim), colour)
        return
    brush.glow(gauge.grown(rim), colour, 0.8 * side, 1 if board.rising else 0.6)
    brush.put(brush.stamp(_notches, lines, thickness, side, colour), gauge.x, gauge.y)
    if board.rising:
        floor = Box(well.x, well.bottom + 2.5 * rim, well.width, 0.8 * side)
        brush.gradient(floor, colour, colour, alphas=(0.6, 0))


def _notches(brush: Brush, count: int, width: int, side: int, colour: RGB) -> float:
    light = mixed(colour, WHITE, 0.45)
    for line in range(count):
        brush.gradient(Box(0, line * side + 1, width, side - 2), light, colour, _rim(side))
    return width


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
