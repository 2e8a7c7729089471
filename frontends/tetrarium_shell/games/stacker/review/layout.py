"""Lays the review out: a board, and beside it the figures, the graph and a list."""

from typing import NamedTuple

from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.timeline import Timeline
from tetrarium.views.widgets import Board, Table, Tabs, Widget

from ....layout.frame import TooSmallError
from ....layout.page import scrolled, size_of
from ..arena import board_size, squeezed

_NARROWEST, _WIDEST = 44, 76  # of the column
_FEWEST_ROWS = 21
_ROOMY = 32  # rows
_GAP = 2
_HEADROOM = 2  # rows that a page of the same room would spend on gaps, and that the graph may have


class Column(NamedTuple):
    """From top to bottom. The findings take the rows that the others leave."""

    above: list[Widget]
    findings: Widget
    below: list[Widget]


def lay_out_review(board: Board, column: Column, room: Room) -> list[Placed]:
    """Uses all but the room's last row."""
    board = squeezed(board, room)
    for scale in room.scales:
        board_width, board_height = board_size(board.width, board.height, scale)
        width = min(_WIDEST, room.columns - board_width - _GAP - 2)
        if width >= _NARROWEST and max(board_height, _FEWEST_ROWS) < room.rows:
            break
    else:
        raise TooSmallError(board_width + _GAP + 2 + _NARROWEST, max(board_height, _FEWEST_ROWS) + 1)
    height = min(room.rows - 1, max(board_height, 34))
    area = Rect(0, 0, room.columns, room.rows - 1).centre(board_width + _GAP + width, height)
    rect = Rect(area.x, area.y + (height - board_height) // 2, board_width, board_height)
    right = area._replace(x=area.x + board_width + _GAP, width=width)
    return [Placed(rect, board, scale), *_stacked(column, right, room)]


def _stacked(column: Column, area: Rect, room: Room) -> list[Placed]:
    def gap_after(widget: Widget) -> int:
        """The window's cards need a margin. A terminal has one only if it has rows to spare."""
        return area.height > _ROOMY or (room.smooth and isinstance(widget, Timeline | Tabs | Table))

    taller = room._replace(rows=room.rows + _HEADROOM)
    sized = [size_of(each, taller, area.width) for each in (*column.above, column.findings, *column.below)]
    spare = area.height - sum(each.rect.height + gap_after(each.widget) for each in sized)
    placed, y = [], area.y
    for index, each in enumerate(sized):
        height = each.rect.height + spare * (index == len(column.above))
        placed.append(scrolled(each._replace(rect=Rect(area.x, y, area.width, height))))
        y += height + gap_after(each.widget)
    return placed
