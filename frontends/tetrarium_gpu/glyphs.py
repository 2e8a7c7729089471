"""Letters rasterised once at the very size at which they are shown, in one texture."""

from functools import lru_cache

from arcade.gl import Context
from arcade.resources import resolve
from PIL import Image, ImageDraw, ImageFont

from .brush import Glyph

_SIDE = 2048


class AtlasFullError(Exception):
    pass


@lru_cache(maxsize=32)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # Arcade ships these, so text is the same on every machine.
    path = resolve(f":system:fonts/ttf/Liberation/Liberation_Sans_{'Bold' if bold else 'Regular'}.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


class Glyphs:
    def __init__(self, ctx: Context) -> None:
        self.texture = ctx.texture((_SIDE, _SIDE), components=1)
        self.clear()

    def clear(self) -> None:
        self._known: dict[tuple[str, int, bool], Glyph] = {}
        self._x = self._y = self._shelf = 0

    def get(self, letter: str, size: int, bold: bool) -> Glyph:
        key = letter, size, bold
        if key not in self._known:
            self._known[key] = self._rasterise(letter, _font(size, bold))
        return self._known[key]

    def _rasterise(self, letter: str, font: ImageFont.FreeTypeFont) -> Glyph:
        left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
        width, height = right - left, bottom - top
        if self._x + width > _SIDE:
            self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
        if self._y + height > _SIDE:
            raise AtlasFullError
        glyph = Glyph(self._x, self._y, width, height, left, top, font.getlength(letter))
        if width and height:
            image = Image.new("L", (width, height))
            ImageDraw.Draw(image).text((-left, -top), letter, 255, font, anchor="ls")
            self.texture.write(image.tobytes(), viewport=(self._x, self._y, width, height))
            self._x += width + 1
            self._shelf = max(self._shelf, height + 1)
        return glyph
