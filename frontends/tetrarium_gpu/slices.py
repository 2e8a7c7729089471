"""Draws a four-dimensional map as a grid of small lit rooms: floors lie flat, and walls stand up from them."""

from tetrarium.views.frames import Rect
from tetrarium.views.slices import Figure, Ground, Mark, Slices, Specimens
from tetrarium_shell.layout.page import grid_places
from tetrarium_shell.look.theme import mixed

from .brush import Box, Brush
from .glyphs import Face
from .scenery import draw_ground, draw_token


def draw_slices(brush: Brush, box: Box, slices: Slices, scale: float) -> None:
    unit, side = brush.unit, round(brush.unit * scale)
    (rows, columns, depth, width), (across, down) = slices.size, slices.pitch
    pitch, shear = brush.unit * scale, slices.skew * slices.isometric
    left = box.x + (slices.scroll[0] * across + 0.5) * pitch
    top = box.y + unit + slices.scroll[1] * down * pitch
    lines = list(slices.lines())
    tokens, figures = dict(slices.tokens), []
    home = next(
        (index // (depth * width) for index, token in slices.tokens if token.figure is Figure.PLAYER), -1
    )
    for number in range(rows * columns):
        own = lines[number * depth : (number + 1) * depth]
        _, column, row = own[depth // 2]
        plate = Box(
            round(left + column * pitch),
            round(top + row * pitch) - depth // 2 * side,
            width * side,
            depth * side,
        )
        if not box.y <= plate.middle_y - 0.3 * plate.height <= box.bottom - 0.6 * plate.height:
            continue
        brush.shear = shear
        _plate(
            brush,
            plate,
            number == home,
            number // columns == home // columns or number % columns == home % columns,
        )
        for line, (first, _, _) in enumerate(own):
            x, y = plate.x + (depth // 2 - line) * shear * side, plate.y + line * side
            for index in range(first, first + width):
                tile, ground, marks = (
                    Box(x + (index - first) * side, y, side, side),
                    slices.ground[index],
                    slices.marks[index],
                )
                if ground or marks & Mark.CURSOR:
                    draw_ground(brush, tile, ground, marks, _bounds_a_room(slices, index))
                if index in tokens:
                    figures.append((tile, tokens[index], marks))
    brush.shear = 0
    for tile, token, marks in figures:
        if slices.hurt and token.figure is Figure.PLAYER:
            brush.glow(tile, brush.scheme.bad, 4 * side, slices.hurt, side)
            brush.ring(
                tile.grown(2 * side * (1.2 - slices.hurt)), brush.scheme.bad, 0.2 * side, alpha=slices.hurt
            )
        draw_token(brush, tile, token, marks)
    _labels(brush, box, slices, pitch, home % columns if home >= 0 else None)


def _plate(brush: Brush, plate: Box, own: bool, in_line: bool) -> None:
    """The player's slice is lit, and those one kind of step away are a little brighter than the rest."""
    scheme, rim = brush.scheme, plate.grown(0.13 * brush.unit)
    if own:
        brush.glow(plate, scheme.accent, 1.1 * brush.unit, 0.3)
    brush.panel(rim, mixed(scheme.well, scheme.edge, 0.2 if in_line else 0.12), 0.16 * brush.unit, 0.92)
    colour, alpha = (scheme.accent, 0.9) if own else (scheme.edge, 0.9 if in_line else 0.4)
    brush.panel(rim, colour, 0.16 * brush.unit, alpha, brush.hair * (1 + own))


def _labels(brush: Brush, box: Box, slices: Slices, side: float, own: int | None) -> None:
    unit, scheme, (across, down) = brush.unit, brush.scheme, slices.pitch
    for index, label in enumerate(slices.column_labels):
        place = Box(box.x + (index * across + 0.5) * side, box.y, across * side, 0.8 * unit)
        brush.text(
            label,
            place,
            scheme.accent if index == own else scheme.quiet,
            0.48,
            0.5,
            Face.BOLD,
        )
    for index, label in enumerate(slices.row_labels):
        gap = index + (index < len(slices.row_labels) // 2)  # the one between this row and the player's
        arrow = "↑ " if gap > index else "↓ "
        words, y = arrow + label, box.y + unit + (gap * down - 0.5) * side
        if label:
            width = brush.measure(words, 0.42, Face.BOLD) + 0.6 * unit
            pill = Box(box.middle_x - width / 2, y - 0.28 * unit, width, 0.56 * unit)
            brush.panel(pill, scheme.panel, unit)
            brush.text(words, pill, scheme.quiet, 0.42, 0.5, Face.BOLD)


def _bounds_a_room(slices: Slices, index: int) -> bool:
    """Only such walls stand up. Drawn as blocks, whole slabs of floor and ceiling drown out the rooms."""
    _, _, depth, width = slices.size
    line, place = index // width % depth, index % width
    if slices.ground[index] != Ground.WALL:
        return False
    first, last = index - (place > 0), index + 1 + (place < width - 1)
    rows = (
        slices.ground[first + by * width : last + by * width] for by in (-1, 0, 1) if 0 <= line + by < depth
    )
    return bool(b"".join(rows).strip(bytes([Ground.WALL, Ground.UNKNOWN])))


def draw_specimens(brush: Brush, box: Box, specimens: Specimens, rect: Rect) -> None:
    unit, side = brush.unit, round(0.72 * brush.unit)
    brush.card(box.grown(0.3 * unit))
    for each, place in zip(specimens.cells, grid_places(len(specimens.cells), rect), strict=True):
        row = Box(box.x + place.x * unit / 2, box.y + place.y * unit, place.width * unit / 2, unit)
        tile = Box(round(row.x + 0.4 * unit), round(row.middle_y - side / 2), side, side)
        if each.ground is not None:
            brush.panel(tile, mixed(brush.scheme.well, brush.scheme.edge, 0.2))
            draw_ground(brush, tile, each.ground, each.marks, stands=True)
        if each.token:
            draw_token(brush, tile, each.token, each.marks)
        brush.text(
            each.meaning, row._replace(x=row.x + 1.6 * unit, width=row.width - 1.6 * unit), brush.scheme.text
        )
