"""Draws what flashes and flies. Each effect is a function of how far it has got, and keeps no state."""

import math
from itertools import pairwise, product
from random import Random

from tetrarium.views.widgets import RGB, Board, Emblem, Shot, Trail
from tetrarium_shell.look.theme import WHITE, mixed

from .brush import Box, Brush, Point, square
from .glyphs import Face

_chance = Random(4)
# Each spark's place up its row, speed outwards, speed upwards and size.
_SPARKS = [tuple(_chance.random() for _ in range(4)) for _ in range(48)]
_SPARKS_A_SIDE = 6
_TAIL = 10
_CORNERS = list(product((-1, 1), repeat=4))
_EDGES = [(a, a | bit) for a in range(16) for bit in (1, 2, 4, 8) if not a & bit]


def draw_trail(brush: Brush, cells: Box, trail: Trail, colour: RGB, side: int) -> None:
    for x, bottom in trail.columns().items():
        length = min(trail.rows, 12) * side * (0.35 + 0.65 * trail.strength)
        beam = Box(cells.x + x * side, cells.bottom - bottom * side - length, side, length)
        brush.gradient(beam, colour, mixed(colour, WHITE, 0.25), alphas=(0, 0.5 * trail.strength))
    for x, y in (cell for cell in trail.cells if cell[1] >= 0):
        landed = Box(cells.x + x * side, cells.bottom - (y + 1) * side, side, side)
        brush.glow(landed, mixed(colour, WHITE, 0.5), 0.8 * side, 0.6 * trail.strength)


def draw_clear(brush: Brush, cells: Box, board: Board, side: int) -> None:
    """A row's flash closes to a line, and its sparks leave by the walls."""
    flight, colours = 1 - board.sparks**2, [colour for _, colour in board.palette] or [WHITE]
    for number, row in enumerate(board.cleared):
        middle = cells.bottom - (row + 0.5) * side
        if board.flash:
            thickness, reach = side * board.flash**2, 1.5 * side * (1 - board.flash)
            beam = Box(cells.x - reach, middle - thickness / 2, cells.width + 2 * reach, thickness)
            brush.glow(beam, brush.scheme.accent, 0.7 * side, 0.6 * board.flash)
            brush.panel(beam, WHITE, side / 4, 0.6 * board.flash**0.5)
        for index in range(2 * _SPARKS_A_SIDE if board.sparks else 0):
            place, speed, lift, size = _SPARKS[(number * 2 * _SPARKS_A_SIDE + index + 5 * row) % len(_SPARKS)]
            out = side * (0.3 + (0.8 + 3 * speed) * flight)
            x = cells.x - out if index % 2 else cells.right + out
            y = middle + side * (place - 0.5 - 3 * lift * flight + 3 * (1 - board.sparks) ** 2)
            spark = square(x, y, side * (0.16 + 0.26 * size) * (0.4 + 0.6 * board.sparks))
            colour = mixed(colours[(index + row) % len(colours)], WHITE, board.sparks**3)
            brush.panel(spark, colour, 1, 2 * board.sparks, angle=0.1 + 7 * flight * (speed - 0.5))


def draw_danger(brush: Brush, well: Box, throb: float, side: int) -> None:
    colour = brush.scheme.bad
    brush.gradient(
        well._replace(height=min(well.height, 6 * side)), colour, colour, alphas=(0.24 + 0.16 * throb, 0)
    )
    brush.shear = 0.7
    for stripe in range(int(well.width / side)):
        brush.panel(Box(well.x + (stripe + 0.25) * side, well.y, side / 2, side / 4), colour, alpha=0.9)
    brush.shear = 0


def draw_shot(brush: Brush, box: Box, shot: Shot) -> None:
    unit, colour = brush.unit, brush.scheme.tones[shot.tone]
    size = unit * min(0.9, 0.34 + 0.08 * shot.lines)

    def at(progress: float) -> Point:
        x, y = shot.point_at(progress)
        return box.x + x * unit / 2, box.y + y * unit

    tail = [at(shot.progress - 0.3 * (1 - step / _TAIL)) for step in range(_TAIL + 1)]
    for step, (start, end) in enumerate(pairwise(tail)):
        if start != end:
            brush.line(
                start,
                end,
                colour,
                size * (step + 1) / _TAIL * 0.7,
                (0.7 * step / _TAIL, 0.7 * (step + 1) / _TAIL),
            )
    head = square(*tail[-1], size)
    if shot.progress < 1:
        brush.glow(head, colour, 1.4 * size, 1)
        brush.panel(head, mixed(colour, WHITE, 0.75), size)
        if shot.lines > 1:
            brush.text(str(shot.lines), head.grown(unit).part(0, -0.4, 1, 1), colour, 0.62, 0.5, Face.DISPLAY)
    else:
        left = max(0.0, 1 - 2 * (shot.progress - 1))
        brush.glow(head, colour, 2 * size, left)
        brush.ring(head.grown(2.2 * size * (1 - left**2)), colour, 1 + 0.4 * size * left, alpha=left)


def draw_emblem(brush: Brush, box: Box, emblem: Emblem) -> None:
    scheme, points = brush.scheme, []
    for corner in _CORNERS:
        x, y, z, w = map(float, corner)
        x, w = _turned(x, w, emblem.angle)
        x, z = _turned(x, z, 0.5 + 0.37 * emblem.angle)
        y, z = _turned(y, z, 0.42)
        near = 2.4 / (3.2 - w)
        reach = 0.3 * box.height * near * 6 / (6 - z * near)
        points.append(((box.middle_x + x * reach, box.middle_y + y * reach), 0.13 * near))
    for first, second in _EDGES:
        (start, start_alpha), (end, end_alpha) = points[first], points[second]
        brush.line(start, end, scheme.accent, 2 * brush.hair, (start_alpha, end_alpha))
    for point, alpha in points:
        brush.glow(square(*point, 0.25 * brush.unit), scheme.accent, 0.4 * brush.unit, 6 * alpha)


def _turned(a: float, b: float, angle: float) -> Point:
    return a * math.cos(angle) - b * math.sin(angle), a * math.sin(angle) + b * math.cos(angle)
