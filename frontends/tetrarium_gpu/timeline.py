"""Draws a timeline as shapes."""

from itertools import pairwise

from tetrarium.views.timeline import LABEL_WIDTH, Timeline, Track

from .brush import Box, Brush, square
from .gauges import draw_counter
from .glyphs import Face

_POINTS = 100


def draw_timeline(brush: Brush, box: Box, timeline: Timeline) -> None:
    unit, scheme = brush.unit, brush.scheme
    brush.card(box.grown(0.15 * unit * bool(timeline.tracks)))
    names = box._replace(width=LABEL_WIDTH * unit / 2)
    plot = Box(names.right, box.y, box.right - names.right, box.height - unit).inset(unit / 4)
    for index, track in enumerate(timeline.tracks):
        height = plot.height / len(timeline.tracks)
        draw_counter(brush, names.row(index, height), track.label, track.caption, track.tone)
        _track(brush, plot.row(index, height).part(0, 0.12, 1, 0.84), track)
    middle, last_row = box.bottom - unit / 2, names._replace(y=box.bottom - unit, height=unit)
    brush.text(timeline.label, last_row.inset(0.28 * unit), scheme.quiet, 0.52)
    axis = Box(plot.x, middle - 0.07 * unit, plot.width, 0.14 * unit)
    brush.panel(axis, scheme.edge, unit)
    if timeline.cursor:
        brush.panel(axis.part(0, 0, timeline.cursor, 1), scheme.accent, unit)
    for share, sign, tone in timeline.marks:
        disc = square(plot.x + share * plot.width, middle, 0.62 * unit)
        brush.panel(disc, scheme.tones[tone], unit)
        brush.text(sign[:1], disc, scheme.background, 0.44, 0.5, Face.BOLD)
    if timeline.cursor is not None:
        x = plot.x + timeline.cursor * plot.width
        brush.panel(Box(x - brush.hair, box.y, 2 * brush.hair, box.height - unit / 2), scheme.text, alpha=0.7)
        knob = Box(x - 0.12 * unit, middle - 0.42 * unit, 0.24 * unit, 0.84 * unit)
        brush.glow(knob, scheme.accent, 0.4 * unit, 0.8)
        brush.panel(knob, scheme.text, unit)


def _track(brush: Brush, box: Box, track: Track) -> None:
    colour, pitch = brush.scheme.tones[track.tone], box.width / _POINTS
    points = [
        (box.x + (index + 0.5) * pitch, box.bottom - share * box.height)
        for index, share in enumerate(track.shares(_POINTS))
    ]
    for x, y in points:
        left, right = round(x - pitch / 2), round(x + pitch / 2)
        brush.gradient(Box(left, y, right - left, box.bottom - y), colour, colour, alphas=(0.4, 0.08))
    for start, end in pairwise(points):
        brush.line(start, end, colour, 1.5 * brush.hair)
