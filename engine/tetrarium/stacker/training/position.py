"""A position to practise, and its form as a fumen."""

from collections.abc import Collection
from typing import NamedTuple

from ...core.errors import InputError, either, quoted
from ...kernels.playfield import Field
from ..notation.fumen import Page, read_fumen, write_fumen
from ..notation.quiz import Quiz, read_quiz
from ..notation.tetrominoes import KINDS, WIDTH, lettered


class Position(NamedTuple):
    board: tuple[str, ...] = ()  # as `Field.rows` gives them
    queue: str = ""  # the falling piece first; the randomizer deals after the last
    hold: str = ""

    def check_fit(self, width: int, pieces: Collection[str]) -> None:
        """Raises InputError unless it can be played on a field this wide, with these pieces."""
        if self.board and len(self.board[0]) != width:
            raise InputError(f"its board is {len(self.board[0])} wide, but width is {width}")
        try:
            Field(width).load(self.board)
        except ValueError as error:
            raise InputError(str(error)) from None
        for name in self.queue + self.hold:
            if name not in pieces:
                raise InputError(f"a piece must be {either(list(pieces))}, not {quoted(name)}")
        if len(self.hold) > 1:
            raise InputError(f"one piece can be held, not {len(self.hold)}")


def read_position(fumen: str) -> Position:
    """The first page's board, with the hold and queue of its quiz. Raises InputError if it is no fumen."""
    page = read_fumen(fumen)[0]
    quiz = read_quiz(page.comment) or Quiz("", "")
    return Position(tuple(row.replace("G", "#") for row in page.board), quiz.queue, quiz.hold)


def write_position(position: Position) -> str:
    """A fumen of one page, with a quiz. Raises InputError for what fumen cannot hold."""
    board, queue, hold = position
    if any(len(row) != WIDTH for row in board):
        raise InputError(f"a fumen's board is {WIDTH} wide")
    if not set(queue + hold) <= set(KINDS):
        raise InputError("a fumen holds only the seven tetrominoes")
    comment = str(Quiz(hold, queue)) if queue or hold else ""
    return write_fumen([Page(tuple(map(lettered, board)), comment=comment)])
