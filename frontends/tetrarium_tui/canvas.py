"""A grid of characters that knows what the terminal shows, and writes only the cells that differ."""

from collections.abc import Iterable
from itertools import groupby

from rich.segment import Segment

from tetrarium.core.errors import plain
from tetrarium.views.text import letter_width, letters_of, width_of

from .inks import Ink, Look, escape_for, style_for

_ASCII = str.maketrans("├┬┴─│┃╭╮╰╯┊█▐▌▀▄▁▕━╌░▒·●←→↑↓▲▼‹›…×–−’", "+++-|#++++:###\"._|=-:#.*<>^v^v<>~x--'")


_MOST_ESCAPES = 4096

# A wide character is followed by a cell with no text.
Cell = tuple[str, Ink]
BLANK: Cell = " ", Ink((128, 128, 128))


def cells_of(text: str, ink: Ink) -> list[Cell]:
    text = plain(text)
    if text.isascii():
        return [(letter, ink) for letter in text]
    cells: list[Cell] = []
    for letter in letters_of(text):
        cells += [(letter, ink), ("", ink)][: letter_width(letter)]
    return cells


class Canvas:
    def __init__(self, columns: int, rows: int, look: Look) -> None:
        self.columns, self.rows, self.look = columns, rows, look
        self._cells = [[BLANK] * columns for _ in range(rows)]
        self._shown: list[list[Cell | None]] = [[None] * columns for _ in range(rows)]
        self._escapes: dict[Ink, str] = {}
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
        if len(cells) > end - x and not cells[end - x][0]:
            row[end - 1] = " ", row[end - 1][1]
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
                    out.append(self._escapes.get(ink) or self._escape(ink))
                out.append(text)
                # Terminals differ over how far a letter of several characters moves the cursor.
                ink_now, cursor = ink, x + 1 if len(text) == 1 else -1
        self._touched.clear()
        return self._spelt("".join(out)) + "\x1b[0m" if out else ""

    def _escape(self, ink: Ink) -> str:
        if len(self._escapes) > _MOST_ESCAPES:
            self._escapes.clear()
        escape = self._escapes[ink] = escape_for(ink, self.look)
        return escape

    def segments(self, y: int) -> Iterable[Segment]:
        for ink, run in groupby(self._cells[y] if y < self.rows else (), key=lambda cell: cell[1]):
            yield Segment(self._spelt("".join(text for text, _ in run)), style_for(ink, self.look))

    def _spelt(self, text: str) -> str:
        if self.look.unicode or (text := text.translate(_ASCII)).isascii():
            return text
        return "".join(letter if letter.isascii() else "?" * width_of(letter) for letter in letters_of(text))
