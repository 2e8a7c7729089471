"""Draws the shots between boards, and the emblem."""

import math
from itertools import pairwise, product

from tetrarium.views.widgets import Emblem, Shot
from tetrarium_shell.look.theme import BLACK, WHITE, mixed

from .brush import Box, Brush, Particle, Point, Throw, square
from .glyphs import Face

_TAIL = 6
_CORNERS = list(product((-1, 1), repeat=4))
_EDGES = [(a, a | bit) for a in range(16) for bit in (1, 2, 4, 8) if not a & bit]


def draw_shot(brush: Brush, box: Box, shot: Shot) -> None:
    unit, colour = brush.unit, brush.scheme.tones[shot.tone]
    size = unit * min(1.2, 0.42 + 0.11 * shot.lines)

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
        brush.glow(head.grown(0.3 * size), colour, 1.4 * size, 1)
        brush.panel(head, mixed(colour, WHITE, 0.8), 0.2 * size, angle=0.1 + 9 * shot.progress)
        if shot.lines > 1:
            brush.text(str(shot.lines), head.grown(unit), BLACK, 0.62, 0.5, Face.DISPLAY)
    else:
        left = max(0.0, 1 - 2 * (shot.progress - 1))
        brush.glow(head, colour, 2 * size, left)
        brush.ring(head.grown(2.2 * size * (1 - left**2)), colour, 1 + 0.4 * size * left, alpha=left)
        throw, count = Throw(0, 0, 4 * size, size), min(40, 8 + 4 * shot.lines)
        brush.particles(
            Particle.STREAK, head, count, (colour, colour), 0.13 * unit, throw, 1 - left, shot.lines
        )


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
