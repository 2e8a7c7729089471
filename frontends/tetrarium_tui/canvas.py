"""A grid of characters that knows what the terminal shows, and writes only the cells that differ."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import get_character_cell_size
from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style

from tetrarium.errors import plain
from tetrarium.views.widgets import RGB
from tetrarium_shell import theme

_ASCII = str.maketrans("┴─│╭╮╰╯┊█▐▌▀▄▁▕━╌░▒·←→↑↓▲▼‹›…×–−’", "+-|++++:###\"._|=-:#.<>^v^v<>~x--'")


class Ink(NamedTuple):
    colour: RGB
    paper: RGB = theme.BACKGROUND
    bold: bool = False


# A wide character is followed by a cell with no text.
Cell = tuple[str, Ink]
BLANK: Cell = " ", Ink(theme.BACKGROUND)


class Look(NamedTuple):
    """What the terminal can show."""

    colours: ColorSystem | None = ColorSystem.TRUECOLOR
    unicode: bool = True

    @property
    def rich(self) -> bool:
        """Whether shades of one colour can be told apart."""
        return self.colours in (ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT)


def cells_of(text: str, ink: Ink) -> list[Cell]:
    text = plain(text)
    if text.isascii():
        return [(letter, ink) for letter in text]
    cells: list[Cell] = []
    for letter in text:
        width = get_character_cell_size(letter)
        if width:
            cells += [(letter, ink), ("", ink)][:width]
        elif cells and cells[-1][0]:
            cells[-1] = cells[-1][0] + letter, ink
    return cells


class Canvas:
    def __init__(self, columns: int, rows: int, look: Look) -> None:
        self.columns, self.rows, self.look = columns, rows, look
        self._cells = [[BLANK] * columns for _ in range(rows)]
        self._shown: list[list[Cell | None]] = [[None] * columns for _ in range(rows)]
        self._touched: list[tuple[int, int, int]] = [(y, 0, columns) for y in range(rows)]

    def put(self, x: int, y: int, cells: list[Cell]) -> None:
        if not 0 <= y < self.rows or x >= self.columns:
            return
        if x < 0:
            cells, x = cells[-x:], 0
        row, end = self._cells[y], min(self.columns, x + len(cells))
        if row[x:end] == cells:
            return
        # Half of a wide character cannot stay.
        if x and not row[x][0]:
            row[x - 1] = " ", row[x - 1][1]
        if end < self.columns and not row[end][0]:
            row[end] = " ", row[end][1]
        row[x:end] = cells[: end - x]
        self._touched.append((y, max(0, x - 1), min(self.columns, end + 1)))

    def changes(self) -> str:
        """The escape sequences that bring the terminal up to date."""
        out: list[str] = []
        ink_now = None
        for y, start, end in self._touched:
            row, shown, cursor = self._cells[y], self._shown[y], -1
            for x in range(start, end):
                cell = row[x]
                if cell == shown[x]:
                    continue
                shown[x] = cell
                text, ink = cell
                if not text:
                    continue
                if x != cursor:
                    out.append(f"\x1b[{y + 1};{x + 1}H")
                if ink != ink_now:
                    out.append(_escape_for(ink, self.look))
                out.append(text)
                ink_now, cursor = ink, x + 1
        self._touched.clear()
        return self._spelt("".join(out)) + "\x1b[0m" if out else ""

    def segments(self, y: int) -> Iterable[Segment]:
        for ink, run in groupby(self._cells[y] if y < self.rows else (), key=lambda cell: cell[1]):
            yield Segment(self._spelt("".join(text for text, _ in run)), _style_for(ink, self.look))

    def _spelt(self, text: str) -> str:
        return text if self.look.unicode else text.translate(_ASCII).encode("ascii", "replace").decode()


@lru_cache(maxsize=4096)
def _style_for(ink: Ink, look: Look) -> Style:
    if look.colours is None:
        return Style(bold=ink.bold)
    return Style(color=_colour_for(ink.colour, look), bgcolor=_colour_for(ink.paper, look), bold=ink.bold)


def _colour_for(colour: RGB, look: Look) -> Color:
    assert look.colours is not None
    if look.rich:
        return Color.from_rgb(*colour).downgrade(look.colours)
    # The nearest of sixteen is grey for most of our colours; the hue matters more.
    high, low = max(colour), min(colour)
    if high - low < 70:
        return Color.from_ansi(0 if high < 80 else 8 if high < 130 else 7 if high < 220 else 15)
    shares = [(part - low) / (high - low) for part in colour]
    hue = sum(1 << bit for bit, share in enumerate(shares) if share > 0.4)
    return Color.from_ansi(
        hue + 8 * ((high > 200 and sorted(shares)[1] > 0.55) or (hue in (1, 2, 4) and high > 200))
    )


@lru_cache(maxsize=4096)
def _escape_for(ink: Ink, look: Look) -> str:
    style = _style_for(ink, look)
    codes = ["0", *["1"] * ink.bold]
    if style.color and style.bgcolor:
        codes += [*style.color.get_ansi_codes(), *style.bgcolor.get_ansi_codes(foreground=False)]
    return f"\x1b[{';'.join(codes)}m"
