"""Lines of cells: cutting, padding and centring them."""

from .canvas import BLANK, Cell, Ink, cells_of

Line = list[Cell]


def text_line(text: str, ink: Ink, width: int) -> Line:
    """The text, cut short with an ellipsis if it is wider than this."""
    cells = cells_of(text[: 4 * width + 4], ink)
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
