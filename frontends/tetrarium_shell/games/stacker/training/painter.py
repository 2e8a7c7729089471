"""Paints the training room's board, by the mouse or with a cursor."""

import math

from tetrarium.stacker.training.room import Room
from tetrarium.views.frames import Placed
from tetrarium.views.widgets import Board

Cell = tuple[int, int]
GREY, EMPTY = "#", "."


def cell_at(placed: Placed, x: float, y: float) -> Cell:
    """The cell of a placed board that is under a point. It may lie outside the board."""
    rect, board, scale = placed.rect, placed.widget, placed.scale
    assert isinstance(board, Board)
    left, floor = rect.x + rect.width / 2 - board.width * scale, rect.y + rect.height - 1
    return math.floor((x - left) / (2 * scale)), math.floor((floor - y) / scale)


class Painter:
    """A stroke is one step of the history. A grey one in the shape of a piece takes that piece's colour."""

    def __init__(self, room: Room) -> None:
        self._room, self._rules = room, room.seat.rules
        self.brush = GREY
        self.cursor = self._rules.width // 2 - 1, 0
        self._ink: str | None = None  # while a stroke lasts
        self._painted: list[Cell] = []
        self._last = self.cursor

    @property
    def in_stroke(self) -> bool:
        return self._ink is not None

    def covers(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._rules.width and 0 <= cell[1] < self._rules.visible_rows

    def next_brush(self) -> None:
        brushes = [GREY, *self._rules.pieces]
        self.brush = brushes[(brushes.index(self.brush) + 1) % len(brushes)]

    def begin(self, cell: Cell, erase: bool = False) -> None:
        """A stroke that begins on what the brush would paint rubs out. So does a grey one on any block."""
        there = self._room.kind_at(*cell)
        erase |= there == self.brush or (self.brush == GREY and there != EMPTY)
        self._ink, self._painted, self._last = EMPTY if erase else self.brush, [], cell
        self.extend(cell)

    def extend(self, cell: Cell) -> None:
        """In a line from the last cell, as a quick mouse skips some."""
        (x, y), (to_x, to_y), self._last = self._last, cell, cell
        steps = max(abs(to_x - x), abs(to_y - y), 1)
        line = [
            (x + round((to_x - x) * i / steps), y + round((to_y - y) * i / steps)) for i in range(steps + 1)
        ]
        if self._ink is not None:
            kinds = dict.fromkeys(filter(self.covers, line), self._ink)
            self._painted += self._room.paint(kinds, joined=bool(self._painted))

    def end(self) -> None:
        if self._ink == GREY and (name := self._piece_drawn()):
            self._room.paint(dict.fromkeys(self._painted, name), joined=True)
        self._ink = None

    def _piece_drawn(self) -> str:
        left, bottom = (min((cell[axis] for cell in self._painted), default=0) for axis in (0, 1))
        shape = {(x - left, y - bottom) for x, y in self._painted}
        return next(
            (name for name, piece in self._rules.pieces.items() if shape in map(set, piece.poses)), ""
        )

    def move(self, right: int, up: int) -> None:
        cell = self.cursor[0] + right, self.cursor[1] + up
        if self.covers(cell):
            self.cursor = cell
            self.extend(cell)

    def write(self, kind: str) -> None:
        """Sets the cursor's cell and moves right, so that a row can be typed."""
        self._room.paint({self.cursor: kind})
        self.move(1, 0)

    def fill_row(self) -> None:
        """Makes the cursor's row garbage with its hole at the cursor, and moves up."""
        hole, y = self.cursor
        self._room.paint({(x, y): EMPTY if x == hole else GREY for x in range(self._rules.width)})
        self.move(0, 1)
