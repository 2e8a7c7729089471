"""Letters rasterised once at the very size at which they are shown, in one texture."""

import unicodedata
from collections.abc import Callable, Hashable
from enum import Enum
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tetrarium.views.text import letter_width, letters_of

from . import strokes

ATLAS_SIDE = 2048
CAP_HEIGHT = 0.7  # of a font's size
_MOST_LINES = 2048
_MOST_MARKS = 4
_SELECTORS = "\ufe0e\ufe0f"


class Face(Enum):
    REGULAR = "Regular"
    BOLD = "Bold"
    DISPLAY = "Display"  # capitals; text that it has no letters for is bold


class Glyph(NamedTuple):
    left: int  # from the pen
    top: int  # from the baseline
    width: int
    height: int
    u: int
    v: int


class SetLine(NamedTuple):
    width: float
    glyphs: list[Glyph]  # each `left` counts from the line's start


class AtlasFullError(Exception):
    pass


@lru_cache(maxsize=32)
def _font(size: int, face: Face) -> ImageFont.FreeTypeFont:
    # Arcade ships these, so text is the same on every machine. Importing it would need OpenGL.
    arcade = find_spec("arcade")
    assert arcade and arcade.origin  # noqa: PT018
    path = (
        Path(arcade.origin).parent / f"resources/system/fonts/ttf/Liberation/Liberation_Sans_{face.value}.ttf"
    )
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _drawable(letter: str) -> str:
    """The font would show a box for a joiner, an unusual space or each part of an emoji."""
    if letter.isspace():
        return " " * 2 * letter_width(letter) if letter_width(letter) > 1 else " "
    letter = unicodedata.normalize("NFC", letter)
    shown = "".join(each for each in letter if unicodedata.category(each) != "Cf" and each not in _SELECTORS)
    return shown[:1] if letter_width(letter) > 1 else shown[:_MOST_MARKS]


class Glyphs:
    """`store` puts a letter's pixels in the texture, at an x, y, width and height."""

    def __init__(self, store: Callable[[bytes, tuple[int, int, int, int]], object]) -> None:
        self._store = store
        self.clear()

    def clear(self) -> None:
        self._known: dict[tuple[str, int, Face], tuple[Glyph, float]] = {}
        self.set = lru_cache(maxsize=_MOST_LINES)(self._set)
        self._x = self._y = self._shelf = 0
        self.stamps: dict[Hashable, Any] = {}  # drawings that hold places in the texture

    def _set(self, text: str, size: int, face: Face) -> SetLine:
        if face is Face.DISPLAY:
            text, face = (text.upper(), face) if strokes.can_draw(text.upper()) else (text, Face.BOLD)
        pen, glyphs = 0.0, []
        for letter in letters_of(text):
            key = letter, size, face
            if key not in self._known:
                self._known[key] = self._rasterise(*key)
            glyph, advance = self._known[key]
            if glyph.width and glyph.height:
                glyphs.append(glyph._replace(left=round(pen) + glyph.left))
            pen += advance
        return SetLine(pen, glyphs)

    def _rasterise(self, letter: str, size: int, face: Face) -> tuple[Glyph, float]:
        if face is Face.DISPLAY or letter in strokes.ARROWS:
            left, (image, top, advance) = 0, strokes.drawn(letter, size * CAP_HEIGHT)
        else:
            font, letter = _font(size, face), _drawable(letter)
            left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
            image, advance = Image.new("L", (right - left, bottom - top)), font.getlength(letter)
            ImageDraw.Draw(image).text((-left, -top), letter, 255, font, anchor="ls")
        width, height = image.size
        if self._x + width > ATLAS_SIDE:
            self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
        if self._y + height > ATLAS_SIDE:
            raise AtlasFullError
        glyph = Glyph(left, top, width, height, self._x, self._y)
        if width and height:
            self._store(image.tobytes(), (self._x, self._y, width, height))
            self._x += width + 1
            self._shelf = max(self._shelf, height + 1)
        return glyph, advance
