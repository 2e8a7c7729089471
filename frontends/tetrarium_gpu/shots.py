"""Draws the shots between boards."""

from itertools import pairwise

from tetrarium.views.widgets import Shot
from tetrarium_shell.look.theme import BLACK, WHITE, mixed

from .brush import Box, Brush, Particle, Point, Throw, square
from .glyphs import Face

_TAIL = 6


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
