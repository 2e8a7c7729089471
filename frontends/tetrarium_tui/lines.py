"""Lines of cells: cutting, padding and centring them."""

from .canvas import BLANK, Cell, cells_of
from .inks import Ink

Line = list[Cell]
_LONGEST_LETTER = 8  # characters for each column; the longest emoji have ten in two


def text_line(text: str, ink: Ink, width: int) -> Line:
    """The text, cut short with an ellipsis if it is wider than this."""
    cells = cells_of(text[: _LONGEST_LETTER * (width + 1)], ink)
    if len(cells) <= width:
        return cells
    kept = cells[: max(0, width - 1)]
    if kept and not cells[len(kept)][0]:
        kept[-1] = " ", ink
    return [*kept, ("…", ink)][:width]


def padded(line: Line, width: int, fill: Cell = BLANK) -> Line:
    return line[:width] + [fill] * (width - len(line))


def centred(line: Line, width: int, fill: Cell = BLANK) -> Line:
    return padded([fill] * ((width - len(line)) // 2) + line, width, fill)


def justified(left: Line, right: Line, width: int, fill: Cell = BLANK) -> Line:
    """One at each end. The left one gives way."""
    return padded(left, max(0, width - len(right)), fill) + right[:width]


def boxed(lines: list[Line], width: int, height: int, ink: Ink, title: Line | None = None) -> list[Line]:
    inner, rule = width - 2, ("─", ink)
    lines = (lines + [[]] * height)[: height - 2]
    sides: list[Line] = [[("│", ink), *padded(line, inner), ("│", ink)] for line in lines]
    top: Line = [("╭", ink), *centred(title or [], inner, rule), ("╮", ink)]
    return [top, *sides, [("╰", ink), *[rule] * inner, ("╯", ink)]]
