"""Fumen, the string in which players share diagrams: pages, each with a board, a piece and a comment.

A page is written as its board's differences from what the last page left, in runs; one number for its piece
and flags; and its comment, if that is not the one that the last page left.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from ...core.errors import InputError, either, quoted
from .fumen_text import DigitReader, digits_of, finished, is_fumen
from .quiz import next_comment
from .tetrominoes import KINDS, WIDTH, Cells, cells_at, centres

HEIGHT = 23
MOST_PAGES = 20_000
_MOST_COMMENT_TEXT = 5_000_000  # characters on all pages together, as each may repeat the last for nothing
_LONGEST_COMMENT = 4095  # once it is escaped
_CELLS = ".ILOZTJSG"  # by their numbers
_SAME = len(_CELLS) - 1  # what a run holds where nothing differs
_MOST_REPEATS = 63
_TURNS = (2, 1, 0, 3)  # by fumen's numbers for them, and the other way round
# From where fumen says that a piece is to its centre, by kind and turns.
_TO_CENTRE = {
    ("O", 0): (0, -1), ("O", 2): (1, 0), ("O", 3): (1, -1), ("I", 2): (1, 0), ("I", 3): (0, -1),
    ("S", 0): (0, -1), ("S", 1): (-1, 0), ("Z", 0): (0, -1), ("Z", 3): (1, 0),
}  # fmt: skip
_RISE, _MIRROR, _COLOURS, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16
_LETTERS = 96  # a comment has four to a number: printable ASCII, and one that is not used
_EMPTY_ROW = "." * WIDTH


class PagePiece(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str  # of IOTSZJL
    cells: Cells


class Page(Struct, frozen=True, forbid_unknown_fields=True):
    board: tuple[str, ...] = ()  # from the highest filled row down, without the piece: ".", a kind or "G"
    piece: PagePiece | None = None
    comment: str = ""  # `read_quiz` tells whether it is a quiz


class _Sheet(NamedTuple):
    """All of a page's cells, top row first. The last row is under the floor, and waits to rise as garbage."""

    cells: str

    @classmethod
    def of(cls, rows: Sequence[str], height: int, waiting: str = _EMPTY_ROW) -> "_Sheet":
        return cls("".join(rows[-height:]).rjust(height * WIDTH, ".") + waiting)

    @property
    def height(self) -> int:
        return len(self.cells) // WIDTH - 1

    def rows(self) -> list[str]:
        first = (len(self.cells) - len(self.cells.lstrip("."))) // WIDTH
        return [self.cells[row * WIDTH : (row + 1) * WIDTH] for row in range(first, self.height)]

    def locked(self, piece: PagePiece | None, flags: int = 0) -> "_Sheet":
        """What the next page starts from."""
        cells, waiting = self.cells, self.cells[-WIDTH:]
        if piece is not None:
            for x, y in piece.cells:
                at = (self.height - 1 - y) * WIDTH + x
                cells = cells[:at] + piece.kind + cells[at + 1 :]
        rows = [row for row in _Sheet(cells).rows() if "." in row]
        if flags & _RISE:
            rows, waiting = [*rows, waiting], _EMPTY_ROW
        if flags & _MIRROR:
            rows = [row[::-1] for row in rows]
        return _Sheet.of(rows, self.height, waiting)


def read_fumen(text: str) -> list[Page]:
    """The pages of a v115 or v110 string, or of an address that has one. There is at least one.

    Raises InputError, with the position of the fault.

    >>> read_fumen("v115@bhC8CeD8JeAgH")
    [Page(board=('GGG...GGGG',), piece=None, comment='')]
    """
    digits = DigitReader(text)
    sheet = _Sheet.of([], HEIGHT if digits.version == 115 else 21)
    pages: list[Page] = []
    repeats, comment, comment_text = 0, "", 0
    while repeats or not pages or not digits.done:
        if repeats:
            repeats -= 1
        else:
            sheet, repeats = _read_sheet(digits, sheet)
        piece, flags = _read_piece(digits, sheet)
        if flags & _COMMENT:
            comment = _read_comment(digits)
        pages.append(Page(tuple(sheet.rows()), piece, comment))
        comment_text += len(comment)
        if excess := _excess(len(pages), comment_text):
            raise digits.fault(excess)
        if flags & _NO_LOCK:
            comment = next_comment(comment, None)
        else:
            sheet, comment = sheet.locked(piece, flags), next_comment(comment, piece.kind if piece else None)
    return pages


def board_rows(text: str) -> list[str]:
    """A board for a `Field`, from a fumen's first page or from rows with "/" or spaces between them."""
    if is_fumen(text):
        return [row.replace("G", "#") for row in read_fumen(text)[0].board]
    return text.replace("/", " ").split()


def _excess(pages: int, comment_text: int) -> str:
    if pages > MOST_PAGES:
        return f"there are too many pages: the limit is {MOST_PAGES:,}"
    if comment_text > _MOST_COMMENT_TEXT:
        return f"the comments are too long: the limit is {_MOST_COMMENT_TEXT:,} characters on all pages"
    return ""


def _read_sheet(digits: DigitReader, last: _Sheet) -> tuple[_Sheet, int]:
    """With the number of pages after it that have no differences either."""
    size, done, runs = len(last.cells), 0, []
    while done < size:
        change, more = divmod(digits.take(2), size)
        if change == _SAME and more == size - 1 and not done:
            return last, digits.take(1)
        run, done = last.cells[done : done + more + 1], done + more + 1
        if done > size:
            raise digits.fault("a run of cells goes past the end of the board")
        if change != _SAME:
            numbers = [_CELLS.index(cell) + change - _SAME for cell in run]
            if min(numbers) < 0 or max(numbers) >= len(_CELLS):
                raise digits.fault("it gives a cell a colour that there is not")
            run = "".join([_CELLS[number] for number in numbers])
        runs.append(run)
    return _Sheet("".join(runs)), 0


def _read_piece(digits: DigitReader, sheet: _Sheet) -> tuple[PagePiece | None, int]:
    rest, pose = divmod(digits.take(3), 32)
    flags, place = divmod(rest, len(sheet.cells))
    if flags >= 2 * _NO_LOCK:
        raise digits.fault("it sets a flag that there is not")
    kind, turns = _CELLS[pose % 8], _TURNS[pose // 8]
    if kind == ".":
        return None, flags
    right, up = _TO_CENTRE.get((kind, turns), (0, 0))
    cells = cells_at(kind, turns, place % WIDTH + right, sheet.height - 1 - place // WIDTH + up)
    if not on_board(cells, sheet.height):
        raise digits.fault(f"its {kind} piece is off the board")
    return PagePiece(kind, cells), flags


def on_board(cells: Cells, height: int = HEIGHT) -> bool:
    return all(0 <= x < WIDTH and 0 <= y < height for x, y in cells)


def _read_comment(digits: DigitReader) -> str:
    length, letters = digits.take(2), list[str]()
    while len(letters) < length:
        number = digits.take(5)
        for _ in range(min(4, length - len(letters))):
            number, letter = divmod(number, _LETTERS)
            if letter == _LETTERS - 1:
                raise digits.fault("its comment has a letter that there is not")
            letters.append(chr(ord(" ") + letter))
    # JavaScript's `unescape`, which gives UTF-16. An editor may have cut a long comment within a pair.
    units = re.sub(
        r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})", lambda m: chr(int(m[1] or m[2], 16)), "".join(letters)
    )
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def write_fumen(pages: Sequence[Page]) -> str:
    """A v115 string, from which `read_fumen` gives the pages back. Each page locks its piece.

    Raises InputError, which names the page, for what fumen cannot hold.

    >>> write_fumen([Page(board=("GGG...GGGG",))])
    'v115@bhC8CeD8JeAgH'
    """
    if not pages:
        raise InputError("pages must hold at least one page")
    if excess := _excess(len(pages), sum(len(page.comment) for page in pages)):
        raise InputError(excess)
    written: list[str] = []
    last, comment = _Sheet.of([], HEIGHT), ""
    repeats, repeats_at = _MOST_REPEATS, 0  # of the open count of pages with no differences, if it has room
    for number, page in enumerate(pages):
        try:
            sheet = _sheet_for(page.board)
            if sheet == last and repeats < _MOST_REPEATS:
                repeats += 1
                written[repeats_at] = digits_of(repeats, 1)
            else:
                written += [_differences(last, sheet), digits_of(0, 1) if sheet == last else ""]
                repeats, repeats_at = 0 if sheet == last else _MOST_REPEATS, len(written) - 1
            flags = _COLOURS * (number == 0) | _COMMENT * (page.comment != comment)
            written.append(digits_of(flags * len(sheet.cells) * 32 + _piece_number(page.piece), 3))
            if flags & _COMMENT:
                written.append(_comment_digits(page.comment))
        except InputError as error:
            raise InputError(f"pages[{number}].{error}") from None
        last, comment = (
            sheet.locked(page.piece),
            next_comment(page.comment, page.piece.kind if page.piece else None),
        )
    return finished("".join(written))


def _sheet_for(board: Sequence[str]) -> _Sheet:
    for number, row in enumerate(board):
        if len(row) != WIDTH or row.strip(_CELLS):
            raise InputError(
                f'board[{number}] must be {WIDTH} cells, each ".", "G" or one of {"".join(KINDS)}, '
                f"not {quoted(row)}"
            )
    if any(row != _EMPTY_ROW for row in board[:-HEIGHT]):
        raise InputError(f"board may have at most {HEIGHT} rows, not {len(board)}")
    return _Sheet.of(board, HEIGHT)


def _differences(last: _Sheet, sheet: _Sheet) -> str:
    changes = (
        _SAME if old == new else _SAME + _CELLS.index(new) - _CELLS.index(old)
        for old, new in zip(last.cells, sheet.cells, strict=True)
    )
    return "".join(
        digits_of(change * len(sheet.cells) + len(list(run)) - 1, 2) for change, run in groupby(changes)
    )


def _piece_number(piece: PagePiece | None) -> int:
    if piece is None:
        return 0
    if piece.kind not in KINDS:
        raise InputError(f"piece.kind must be {either(KINDS)}, not {quoted(piece.kind)}")
    found = centres(piece.kind, piece.cells)
    if not (found and on_board(piece.cells)):
        raise InputError(
            f"piece.cells must be the four cells of the piece {piece.kind}, with x from 0 to {WIDTH - 1} "
            f"and y from 0 to {HEIGHT - 1}, not {quoted([list(cell) for cell in piece.cells[:9]])}"
        )
    turns, (x, y) = min(found.items())
    right, up = _TO_CENTRE.get((piece.kind, turns), (0, 0))
    place = (HEIGHT - 1 - (y - up)) * WIDTH + x - right
    return place * 32 + _TURNS[turns] * 8 + _CELLS.index(piece.kind)


def _comment_digits(comment: str) -> str:
    text = re.sub(r"[^A-Za-z0-9@*_+\-./]", lambda found: _escaped(found[0]), comment[: _LONGEST_COMMENT + 1])
    if len(text) > _LONGEST_COMMENT:
        raise InputError(
            f"comment is too long: fumen holds {_LONGEST_COMMENT:,} characters, "
            "and a space or mark takes 3 of them, and a letter of another script 6"
        )
    fours = (text[start : start + 4] for start in range(0, len(text), 4))
    numbers = (sum((ord(each) - ord(" ")) * _LETTERS**at for at, each in enumerate(four)) for four in fours)
    return digits_of(len(text), 2) + "".join(digits_of(number, 5) for number in numbers)


def _escaped(letter: str) -> str:
    """As JavaScript's `escape` writes it."""
    if ord(letter) < 256:
        return f"%{ord(letter):02X}"
    return "%u" + letter.encode("utf-16-be", "surrogatepass").hex(" ", 2).upper().replace(" ", "%u")
