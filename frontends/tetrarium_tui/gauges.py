"""Draws the combo timer, meters and large numbers as characters."""

import math
from functools import lru_cache

from tetrarium.views.frames import Rect
from tetrarium.views.headline import Headline
from tetrarium.views.widgets import RGB, Figures, Meter, Timer, Tone
from tetrarium_shell.look import lettering
from tetrarium_shell.look.theme import WHITE, mixed

from .canvas import BLANK, cells_of
from .inks import Ink, Look
from .lines import Line, boxed, centred, justified, padded, text_line
from .tiles import block_lines

_EIGHTHS = " ▏▎▍▌▋▊▉"


def labelled(label: str, value: str, tone: Tone, width: int, look: Look) -> Line:
    right = text_line(value, Ink(look.scheme.tones[tone], bold=True), width)
    return justified(text_line(label, Ink(look.scheme.quiet), max(0, width - len(right) - 1)), right, width)


def meter_lines(meter: Meter, rect: Rect, look: Look) -> list[Line]:
    colour, width = look.scheme.tones[meter.tone], rect.width
    if rect.height > 1:
        return [
            labelled(meter.label, meter.value, Tone.PLAIN, width, look),
            _bar(meter.fraction, colour, width, look),
        ]
    words = cells_of(f"{meter.label} ", Ink(look.scheme.quiet)) + cells_of(
        f"{meter.value} ", Ink(colour, bold=True)
    )
    rest = max(0, width - len(words))
    whole = math.ceil(meter.fraction * rest)
    return [words + [("━", Ink(colour))] * whole + [("─", Ink(look.scheme.edge))] * (rest - whole)]


def _bar(fraction: float, colour: RGB, width: int, look: Look) -> Line:
    whole, eighths = divmod(round(fraction * width * 8), 8)
    if look.rich and look.unicode:
        return cells_of(
            ("█" * whole + _EIGHTHS[eighths]).ljust(width)[:width], Ink(colour, look.scheme.selection)
        )
    return padded([("█", Ink(colour))] * (whole + (eighths > 0)), width, ("·", Ink(look.scheme.quiet)))


def number_lines(number: str, colour: RGB, width: int, look: Look) -> list[Line]:
    if not look.unicode:
        return [[], centred(text_line(number, Ink(colour, bold=True), width), width), []]
    return [centred(line, width) for line in block_lines(lettering.blocks_of(number, [colour]), 0.5, look)]


def headline_lines(headline: Headline, width: int, look: Look) -> list[Line]:
    colour, figure = look.scheme.tones[headline.tone], headline.figure
    unit = text_line(f" {headline.unit}".rstrip(), Ink(look.scheme.text), width)
    if look.unicode and lettering.can_spell(figure):
        lines = block_lines(lettering.blocks_of(figure, [colour]), 0.5, look)
        if (wide := max(map(len, lines))) + len(unit) <= width:
            lines[-1] = padded(lines[-1], wide) + unit
            return [centred(padded(line, wide + len(unit)), width) for line in lines]
    return [[], centred(text_line(figure, Ink(colour, bold=True), width) + unit, width)]


def timer_lines(timer: Timer, rect: Rect, look: Look) -> list[Line]:
    scheme, width = look.scheme, rect.width
    colour = scheme.tones[timer.tone] if timer.count else scheme.edge
    if look.unicode and timer.count < 100:
        size = width - 1, 2 * (rect.height - 2) - 1
        digits = mixed(colour, WHITE, 0.7) if timer.pulse > 0.4 else colour
        dial = _dial(
            size, math.ceil(timer.fraction * len(_rim(size))), max(0, timer.count), colour, digits, look
        )
    else:
        dial = [
            *number_lines(str(timer.count), colour, width, look._replace(unicode=False)),
            _bar(timer.fraction, colour, width, look),
        ]
    label = text_line(timer.label.upper(), Ink(scheme.quiet), width)
    return [
        centred(label, width),
        *dial,
        centred(text_line(timer.caption, Ink(colour, bold=True), width), width),
    ]


@lru_cache(maxsize=4)
def _rim(size: tuple[int, int]) -> list[tuple[int, int]]:
    """The half-characters of an octagon, clockwise from the top."""
    across, down = size[0] // 2, size[1] // 2
    corner = across + down - max(1, down // 2)
    points = [
        (x, y)
        for x in range(-across, across + 1)
        for y in range(-down, down + 1)
        if max(abs(x) - across, abs(y) - down, abs(x) + abs(y) - corner) == 0
    ]
    points.sort(key=lambda point: math.atan2(point[0], -point[1]) % math.tau)
    return [(x + across, y + down) for x, y in points]


@lru_cache(maxsize=256)
def _dial(size: tuple[int, int], lit: int, count: int, colour: RGB, digits: RGB, look: Look) -> list[Line]:
    rim = _rim(size)
    blocks = dict.fromkeys(rim, look.scheme.selection) if look.colours else {}
    blocks |= dict.fromkeys(rim[:lit], colour)
    number = lettering.blocks_of(str(count), [digits])
    left, top = (size[0] - max(x for x, _ in number)) // 2, (size[1] - lettering.HEIGHT) // 2
    blocks |= {(left + x, top + y): shade for (x, y), shade in number.items()}
    lines = [[BLANK, *line] for line in block_lines(blocks, 0.5, look)]
    return lines + [[]] * ((size[1] + 1) // 2 - len(lines))


def figures_lines(figures: Figures, width: int, look: Look) -> list[Line]:
    scheme, pitch = look.scheme, min(18, width // max(1, len(figures.counters)))
    cards = [
        boxed(
            [centred(text_line(counter.value, Ink(scheme.accent, bold=True), pitch - 2), pitch - 2)],
            pitch,
            3,
            Ink(scheme.edge),
            text_line(f" {counter.label} ", Ink(scheme.quiet), pitch - 2),
        )
        for counter in figures.counters
    ]
    return [centred([cell for part in parts for cell in part], width) for parts in zip(*cards, strict=True)]
