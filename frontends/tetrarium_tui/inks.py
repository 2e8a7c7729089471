"""Colours as a terminal can show them: true, of 256, of 16, or none."""

from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.style import Style

from tetrarium.views.widgets import RGB
from tetrarium_shell.look.theme import CLASSIC, Scheme

_CUBE = 0, 95, 135, 175, 215, 255


class Ink(NamedTuple):
    colour: RGB
    paper: RGB | None = None  # the theme's background, if none
    bold: bool = False


class Look(NamedTuple):
    """What the terminal can show, and the theme to show in it."""

    colours: ColorSystem | None = ColorSystem.TRUECOLOR
    unicode: bool = True
    scheme: Scheme = CLASSIC

    @property
    def rich(self) -> bool:
        """Whether shades of one colour can be told apart."""
        return self.colours in (ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT)


@lru_cache(maxsize=4096)
def style_for(ink: Ink, look: Look) -> Style:
    if look.colours is None:
        return Style(bold=ink.bold)
    paper = ink.paper or look.scheme.background
    return Style(color=_colour_for(ink.colour, look), bgcolor=_colour_for(paper, look), bold=ink.bold)


def escape_for(ink: Ink, look: Look) -> str:
    codes = ["0", *["1"] * ink.bold]
    if look.colours is not None:
        codes += _colour_for(ink.colour, look).get_ansi_codes()
        codes += _colour_for(ink.paper or look.scheme.background, look).get_ansi_codes(foreground=False)
    return f"\x1b[{';'.join(codes)}m"


@lru_cache(maxsize=4096)
def _colour_for(colour: RGB, look: Look) -> Color:
    if look.colours is ColorSystem.TRUECOLOR:
        return Color.from_rgb(*colour)
    return Color.from_ansi(_of_256(colour) if look.rich else _of_16(colour))


def _of_256(colour: RGB) -> int:
    """The nearest in the colour cube or the grey ramp. Rich rounds as if the cube's steps were even."""
    steps = [min(range(6), key=lambda step: abs(_CUBE[step] - part)) for part in colour]
    grey = max(0, min(23, round((sum(colour) / 3 - 8) / 10)))
    cube_error = sum((_CUBE[step] - part) ** 2 for step, part in zip(steps, colour, strict=True))
    grey_error = sum((8 + 10 * grey - part) ** 2 for part in colour)
    return 232 + grey if grey_error <= cube_error else 16 + 36 * steps[0] + 6 * steps[1] + steps[2]


def _of_16(colour: RGB) -> int:
    """The nearest of sixteen is grey for most of our colours; the hue matters more."""
    high, low = max(colour), min(colour)
    if high - low < 70 or high < 75:
        return 0 if high < 75 else 8 if high < 140 else 7 if high < 220 else 15
    shares = [(part - low) / (high - low) for part in colour]
    hue = sum(1 << bit for bit, share in enumerate(shares) if share > 0.4)
    return hue + 8 * (high > 200 and (sorted(shares)[1] > 0.55 or hue in (1, 2, 4)))
