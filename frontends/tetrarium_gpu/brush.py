"""Collects shapes as instances of the one quad that the shader draws."""

import math
import struct
from array import array
from collections.abc import Callable, Hashable, Iterator
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from tetrarium.core.errors import plain
from tetrarium.views.text import letters_of
from tetrarium.views.widgets import RGB
from tetrarium_shell.look.theme import BLACK, WHITE, Scheme, mixed

from .glyphs import CAP_HEIGHT, Face, Glyphs

INSTANCE = struct.Struct("4f4B4B4f4f")
# The same, with fewer values to pack.
_LETTER, _BLUR = struct.Struct("4f8s4f16x"), struct.Struct("4f4B4x4f16x")
_NUMBERS = INSTANCE.size // 4  # of an instance, read as floats
_LARGE = 20_000  # pixels
_MOST_STAMPS = 1000
_LARGEST_SIZE = 400
_LONGEST_LINE = 1000
_SMALLEST_SHRINKING = 0.7  # of text that does not fit, before it is cut
# As the fragment shader numbers them.
_PANEL, _GLYPH, _BLOCK, _BOARD, _RING, _GLOW, _TRIANGLE, _PICTURE = range(8)
_RUBBLE, _TESSERACT = 11, 12  # as the vertex shader does
_TESSERACT_PARTS = 32 + 16  # edges and corners
_MOST_PARTICLES = 32 * 40  # of one burst: a particle for each cell of the largest board
_SERIALS = array("f", range(2 * _MOST_PARTICLES))
Point = tuple[float, float]


class Particle(IntEnum):
    """As the vertex shader numbers them."""

    STREAK = 8  # a spark, drawn out along its way
    SHARD = 9  # a small block that tumbles
    FLAKE = 10  # a scrap of paper that flutters


class Throw(NamedTuple):
    """How far particles go at most, in pixels."""

    outwards: float  # to the left or right, from the middle of where they start
    upwards: float
    any_way: float
    fall: float


class Stamp(NamedTuple):
    data: bytes
    width: float


class Box(NamedTuple):
    """In pixels, from the top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def middle_x(self) -> float:
        return self.x + self.width / 2

    @property
    def middle_y(self) -> float:
        return self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def part(self, x: float, y: float, width: float, height: float) -> "Box":
        """A part of it, given in shares of its size."""
        return Box(
            self.x + x * self.width, self.y + y * self.height, width * self.width, height * self.height
        )

    def row(self, index: float, height: float) -> "Box":
        return Box(self.x, self.y + index * height, self.width, height)

    def inset(self, margin: float) -> "Box":
        """Narrower, and as high."""
        return Box(self.x + margin, self.y, self.width - 2 * margin, self.height)

    def grown(self, margin: float) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)


def square(x: float, y: float, side: float) -> Box:
    """Round a point."""
    return Box(x - side / 2, y - side / 2, side, side)


def runs_of(data: bytes) -> Iterator[tuple[int | None, bytes]]:
    """The instances in order: each run of large ones of one kind with that kind, and each other run with None."""
    numbers, start = array("f", data), 0
    shapes = zip(*(numbers[first::_NUMBERS] for first in (2, 3, 6)), strict=True)
    for kind, run in groupby(
        int(kind) if width * height > _LARGE and kind <= _PICTURE else None for width, height, kind in shapes
    ):
        end = start + INSTANCE.size * len(list(run))
        yield kind, data[start:end]
        start = end


def _byte(alpha: float) -> int:
    return 255 if alpha >= 1 else int(255 * alpha) if alpha > 0 else 0


class Brush:
    """`unit` is the height of one of the shell's rows in pixels; text sizes are given in it."""

    def __init__(self, glyphs: Glyphs, unit: float, scheme: Scheme) -> None:
        self.unit, self.scheme = unit, scheme
        self.hair = max(1, round(unit / 28))  # the thinnest line
        self.shear = 0.0  # of panels, to the right at the top
        self.data = bytearray()
        self._glyphs = glyphs
        self._hiding = 0.25 if scheme.dark else 1  # of what lies under a glow

    def panel(
        self, box: Box, colour: RGB, radius: float = 0, alpha: float = 1, outline: float = 0, angle: float = 0
    ) -> None:
        radius, opacity = min(radius, box.width / 2, box.height / 2), _byte(alpha)
        self.data += INSTANCE.pack(
            *box, *colour, opacity, *colour, opacity, _PANEL, radius, outline, 0, 0, 0, self.shear, angle
        )

    def gradient(
        self,
        box: Box,
        near: RGB,
        far: RGB,
        radius: float = 0,
        alphas: Point = (1, 1),
        across: bool = False,
        angle: float = 0,
    ) -> None:
        """From the top down, or from the left across."""
        radius = min(radius, box.width / 2, box.height / 2)
        self.data += INSTANCE.pack(
            *box,
            *near,
            _byte(alphas[0]),
            *far,
            _byte(alphas[1]),
            _PANEL,
            radius,
            0,
            across,
            0,
            0,
            self.shear,
            angle,
        )

    def line(self, start: Point, end: Point, colour: RGB, thickness: float, alphas: Point = (1, 1)) -> None:
        """Its ends are round, unless it fades: a row of such lines would overlap in beads."""
        ends = thickness * (alphas == (1, 1))
        length = math.dist(start, end) + ends
        box = Box((start[0] + end[0] - length) / 2, (start[1] + end[1] - thickness) / 2, length, thickness)
        self.gradient(
            box,
            colour,
            colour,
            ends,
            alphas,
            True,
            math.atan2(end[1] - start[1], end[0] - start[0]) or 1e-6,
        )

    def glow(self, box: Box, colour: RGB, blur: float, alpha: float, radius: float = 0) -> None:
        """On a dark theme it adds light."""
        self._blur(box, colour, blur, alpha, radius, self._hiding)

    def shadow(self, box: Box, blur: float, alpha: float, radius: float = 0) -> None:
        self._blur(box, BLACK, blur, alpha * (1 if self.scheme.dark else 0.4), radius, 1)

    def _blur(self, box: Box, colour: RGB, blur: float, alpha: float, radius: float, hiding: float) -> None:
        x, y, width, height = box
        radius = min(radius or blur, height / 2, width / 2)
        outline = x - blur, y - blur, width + 2 * blur, height + 2 * blur
        self.data += _BLUR.pack(*outline, *colour, _byte(alpha), _GLOW, radius, blur, hiding)

    def card(self, box: Box) -> None:
        """The surface that most things stand on."""
        scheme, radius = self.scheme, 0.32 * self.unit
        self.gradient(box, mixed(scheme.panel, scheme.selection, 0.2), scheme.panel, radius, (0.9, 0.86))
        self.panel(box, scheme.edge, radius, 0.5, self.hair)

    def block(self, x: float, y: float, side: float, colour: RGB, alpha: float = 1) -> None:
        self.data += INSTANCE.pack(
            x, y, side, side, *colour, _byte(alpha), 0, 0, 0, 0, _BLOCK, 0, 0, 0, 0, 0, 0, 0
        )

    def board(
        self, box: Box, slot: int, size: tuple[int, int], skyline: int, fade: float, alpha: float
    ) -> None:
        scheme = self.scheme
        self.data += INSTANCE.pack(
            *box, *scheme.edge, _byte(alpha), *scheme.solid, 255, _BOARD, slot, *size, skyline, fade, 0, 0
        )

    def particles(
        self,
        kind: Particle,
        box: Box,
        count: int,
        colours: tuple[RGB, RGB],
        size: float,
        throw: Throw,
        age: float,
        seed: int,
    ) -> None:
        """A burst from anywhere in the box, at an age from 0 to 1. The shader moves them, so many cost as few do."""
        one = INSTANCE.pack(*box, *colours[0], 255, *colours[1], 255, kind, 0, age, size, *throw)
        self._numbered(one, count, 61 * seed % _MOST_PARTICLES)

    def rubble(self, box: Box, slot: int, size: tuple[int, int], age: float, flash: float) -> None:
        """A board's blocks as they fall apart, at an age from 0 to 1."""
        one = INSTANCE.pack(*box, 0, 0, 0, 0, *WHITE, _byte(flash), _RUBBLE, 0, age, slot, *size, 0, 0)
        self._numbered(one, size[0] * size[1], 0)

    def tesseract(self, box: Box, colour: RGB, angle: float) -> None:
        """Faint, in the middle of the box, and turned through the fourth dimension by an angle."""
        sizes = 2 * self.hair, 0.4 * self.unit
        one = INSTANCE.pack(
            *box, *colour, 255, *colour, 255, _TESSERACT, 0, angle, self._hiding, *sizes, 0, 0
        )
        self._numbered(one, _TESSERACT_PARTS, 0)

    def _numbered(self, instance: bytes, count: int, first: int) -> None:
        numbers = array("f", instance) * count
        numbers[7::_NUMBERS] = _SERIALS[first : first + count]
        self.data += numbers

    def mark(self) -> int:
        """For `move` to start from."""
        return len(self.data)

    def move(self, mark: int, about: Box, scale: float = 1, angle: float = 0, down: float = 0) -> None:
        """Enlarges, turns and lowers what has been drawn since the mark, about the middle of a box."""
        numbers, x, y = array("f", self.data[mark:]), about.middle_x, about.middle_y
        cos, sin = scale * math.cos(angle), scale * math.sin(angle)
        for first in range(0, len(numbers), _NUMBERS):
            if numbers[first + 6] > _PICTURE:  # particles keep to their own ways
                continue
            left, top, width, height = numbers[first : first + 4]
            right, below = left + width / 2 - x, top + height / 2 - y
            numbers[first] = x + right * cos - below * sin - scale * width / 2
            numbers[first + 1] = y + right * sin + below * cos - scale * height / 2 + down
            numbers[first + 2], numbers[first + 3] = scale * width, scale * height
            numbers[first + _NUMBERS - 1] += angle
        self.data[mark:] = numbers.tobytes()

    def picture(self, box: Box) -> None:
        """That part of the picture of the frame's voxels."""
        self.data += INSTANCE.pack(*box, 0, 0, 0, 0, 0, 0, 0, 0, _PICTURE, 0, 0, 0, 0, 0, 0, 0)

    def framed_picture(self, box: Box, sky: RGB, edge: RGB, thickness: float) -> None:
        """The same over a gradient from the sky down to the well's colour, with a line round it."""
        paper, radius = (*sky, 255, *self.scheme.well, 255), 0.32 * self.unit
        self.data += INSTANCE.pack(*box, *paper, _PICTURE, radius, thickness, *edge, 0, 0)

    def stamp(self, draw: Callable[..., float], *arguments: Hashable) -> Stamp:
        """What `draw` makes at the origin of a brush and these arguments, and the width that it returns.

        It is drawn once, so a label that moves with every frame costs little.
        """
        stamps, key = self._glyphs.stamps, (draw, arguments, self.unit, self.scheme)
        if (stamp := stamps.get(key)) is None:
            if len(stamps) > _MOST_STAMPS:
                stamps.clear()
            brush = Brush(self._glyphs, self.unit, self.scheme)
            width = draw(brush, *arguments)
            stamp = stamps[key] = Stamp(bytes(brush.data), width)
        return stamp

    def put(self, stamp: Stamp, x: float, y: float) -> None:
        """Draws a stamp with its origin at a point."""
        numbers, x, y = array("f", stamp.data), round(x), round(y)
        for first in range(0, len(numbers), _NUMBERS):
            numbers[first] += x
            numbers[first + 1] += y
        self.data += numbers

    def ring(
        self,
        box: Box,
        colour: RGB,
        thickness: float,
        share: float = 1,
        alpha: float = 1,
        ticks: int = 0,
        tip: RGB | None = None,
    ) -> None:
        opacity = _byte(alpha)
        self.data += INSTANCE.pack(
            *box, *colour, opacity, *(tip or colour), opacity, _RING, thickness, share, ticks, 0, 0, 0, 0
        )

    def triangle(self, box: Box, colour: RGB, base: RGB | None = None, angle: float = 0) -> None:
        self.data += INSTANCE.pack(
            *box, *colour, 255, *(base or colour), 255, _TRIANGLE, 0, 0, 0, 0, 0, 0, angle
        )

    def measure(self, text: str, size: float, face: Face = Face.REGULAR) -> float:
        return self._glyphs.set(plain(text[:_LONGEST_LINE]), self._pixels(size), face).width

    def text(
        self,
        text: str,
        box: Box,
        colour: RGB,
        size: float = 0.6,
        align: float = 0,
        face: Face = Face.REGULAR,
        alpha: float = 1,
        least: float = 1,
        foot: RGB | None = None,
    ) -> float:
        """One line in the middle of the box's height; `align` is 0 for left and 1 for right. Returns its width.

        A line that is too long shrinks, down to `least` of its size, and is cut only if that is not enough.
        Each letter shades down to the colour `foot`, if one is given.
        """
        text, pixels = plain(text[:_LONGEST_LINE]), self._pixels(size)
        line = self._glyphs.set(text, pixels, face)
        smallest = max(4, int(pixels * (_SMALLEST_SHRINKING if face is Face.DISPLAY else least)))
        while line.width > max(0, box.width + 1) and pixels > smallest:
            pixels = max(smallest, int(pixels * 0.98 * box.width / line.width))
            line = self._glyphs.set(text, pixels, face)
        while line.width > box.width + 1 and len(letters := letters_of(text)) > 1:
            text = "".join(letters[: -2 - len(letters) // 20]) + "…"
            line = self._glyphs.set(text, pixels, face)
        pen, baseline = (
            round(box.x + (box.width - line.width) * align),
            round(box.middle_y + pixels * CAP_HEIGHT / 2),
        )
        pack, inks = _LETTER.pack, bytes((*colour, _byte(alpha), *(foot or colour), 0))
        for left, top, width, height, u, v in line.glyphs:
            self.data += pack(pen + left, baseline + top, width, height, inks, _GLYPH, u, v, width)
        return line.width

    def _pixels(self, size: float) -> int:
        return max(4, min(_LARGEST_SIZE, round(size * self.unit)))
