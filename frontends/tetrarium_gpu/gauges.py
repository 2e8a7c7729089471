"""Draws the combo timer, meters and counters."""

import math

from tetrarium.views.headline import Headline
from tetrarium.views.widgets import Figures, Meter, Timer, Tone
from tetrarium_shell.look.theme import WHITE, mixed

from .brush import Box, Brush, square
from .glyphs import Face

_TICKS = 40
_MOST_PIPS = 10  # a meter with no more steps than this shows each
_MOST_STARS = 16


def draw_timer(brush: Brush, box: Box, timer: Timer) -> None:
    unit, scheme, running = brush.unit, brush.scheme, timer.count > 0
    size = min(box.width, box.height - 0.5 * unit)
    dial, thickness = square(box.middle_x, box.middle_y, size * (0.97 + 0.05 * timer.pulse)), 0.085 * size
    colour = scheme.timer_colour(timer)
    if running:
        brush.glow(dial, colour, unit, min(1, 0.3 + 0.06 * timer.count + 0.5 * timer.pulse), radius=size)
    brush.gradient(dial, mixed(scheme.panel, colour, 0.16), scheme.panel, size)
    brush.ring(dial.grown(1), colour, brush.hair, alpha=0.8)
    track = dial.grown(-0.035 * size)
    brush.ring(track, scheme.selection, thickness, ticks=_TICKS)
    if timer.fraction > 0:
        brush.ring(track, colour, thickness, timer.fraction, ticks=_TICKS, tip=mixed(colour, WHITE, 0.55))
        brush.glow(
            _on_circle(track.grown(-thickness / 2), timer.fraction, thickness), colour, 1.4 * thickness, 0.9
        )
    if timer.pulse:
        brush.ring(
            dial.grown(0.8 * unit * (1 - timer.pulse)), colour, 0.2 * unit * timer.pulse, alpha=timer.pulse
        )
    for star in range(min(timer.count, _MOST_STARS)):  # one for each step of the combo
        place = _on_circle(track.grown(-1.65 * thickness), star / _MOST_STARS, 0.028 * size)
        brush.panel(place, colour, angle=math.pi / 4)
    letters, face = size / unit, dial.inset(0.2 * size)
    brush.text(timer.label, face.part(0, 0.25, 1, 0.1), scheme.quiet, 0.078 * letters, 0.5, Face.DISPLAY)
    brush.text(
        str(timer.count),
        face.part(0, 0.4, 1, 0.22),
        scheme.text if running else colour,
        0.36 * letters,
        0.5,
        Face.DISPLAY,
    )
    brush.text(
        timer.caption.removesuffix(" s"),
        face.part(0, 0.67, 1, 0.1),
        colour,
        0.095 * letters,
        0.5,
        Face.DISPLAY,
    )


def _on_circle(circle: Box, share: float, size: float) -> Box:
    angle, radius = math.tau * share, circle.width / 2
    return square(
        circle.middle_x + radius * math.sin(angle), circle.middle_y - radius * math.cos(angle), size
    )


def draw_counter(brush: Brush, box: Box, label: str, value: str, tone: Tone) -> None:
    unit, scheme = brush.unit, brush.scheme
    box = box.inset(0.28 * unit)
    used = brush.text(
        value, box, scheme.tones[tone], 0.66, 1, Face.DISPLAY if value[:1].isdigit() else Face.REGULAR
    )
    brush.text(label, box._replace(width=box.width - used - 0.1 * unit), scheme.quiet, 0.52)


def draw_meter(brush: Brush, box: Box, meter: Meter) -> None:
    unit, scheme, colour = brush.unit, brush.scheme, brush.scheme.tones[meter.tone]
    if box.height > 1.5 * unit:
        draw_counter(brush, box.row(0, unit), meter.label, meter.value, Tone.PLAIN)
        bar = Box(box.x, box.y + 1.1 * unit, box.width, 0.4 * unit).inset(0.25 * unit)
    else:
        used = brush.text(meter.label, box, scheme.quiet, 0.52) + 0.25 * unit
        used += (
            brush.text(meter.value, box._replace(x=box.x + used), colour, 0.58, 0, Face.DISPLAY) + 0.3 * unit
        )
        bar = Box(box.x + used, box.y + 0.3 * unit, max(0, box.width - used), 0.4 * unit)
    brush.shear, light = 0.3, mixed(colour, WHITE, 0.35)
    if 1 < meter.full <= _MOST_PIPS:
        for pip in range(meter.full):
            ends = (light, colour) if pip < meter.filled else (scheme.selection, scheme.selection)
            brush.gradient(bar.part(pip / meter.full, 0, 0.8 / meter.full, 1), *ends, brush.hair)
    else:
        brush.panel(bar, scheme.selection, brush.hair)
        if meter.fraction:
            brush.gradient(bar.part(0, 0, meter.fraction, 1), light, colour, brush.hair)
    brush.shear = 0


def draw_headline(brush: Brush, box: Box, headline: Headline) -> None:
    unit, colour = brush.unit, brush.scheme.tones[headline.tone]
    after = brush.measure(f" {headline.unit}".rstrip(), 0.9, Face.DISPLAY)
    width = max(unit, min(box.width - after, brush.measure(headline.figure, 3, Face.DISPLAY) + 1))
    figure = box._replace(x=box.middle_x - (width + after) / 2, width=width)
    brush.glow(figure.part(0, 0.35, 1, 0.3), colour, 1.6 * unit, 0.3)
    brush.text(headline.figure, figure, mixed(colour, brush.scheme.text, 0.55), 3, 0.5, Face.DISPLAY)
    words = Box(figure.right, box.y + 1.6 * unit, after + 1, unit)
    brush.text(headline.unit, words, colour, 0.9, 1, Face.DISPLAY)


def draw_figures(brush: Brush, box: Box, figures: Figures) -> None:
    unit, count = brush.unit, len(figures.counters)
    pitch = min(9 * unit, (box.width + unit) / max(1, count))
    for index, counter in enumerate(figures.counters):
        card = Box(box.middle_x + (index - count / 2) * pitch, box.y - 0.2 * unit, pitch, box.height).inset(
            0.2 * unit
        )
        brush.card(card)
        brush.text(counter.value, card.part(0.05, 0.15, 0.9, 0.5), brush.scheme.text, 1.5, 0.5, Face.DISPLAY)
        brush.text(counter.label, card.part(0, 0.66, 1, 0.26), brush.scheme.accent, 0.46, 0.5, Face.DISPLAY)
