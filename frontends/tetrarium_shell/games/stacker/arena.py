"""Lays out a round: the players' boards with their panels, and as many other boards as fit."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.text import width_of
from tetrarium.views.widgets import (
    Banner,
    Board,
    Callout,
    Cells,
    Counter,
    Meter,
    Standing,
    Text,
    Tone,
    Widget,
)

from ...layout.frame import TooSmallError, cells_high, cells_wide
from ...layout.page import size_of

_PANEL = 13
_WIDENING = 4  # of the panel with the queue and the timer, where there are columns to spare
_FEWEST_SPAWN_ROWS, _MOST_SQUEEZED = 2, 2
_SMALLEST_PLAYABLE = 0.5
_SMALLEST_FRAMED = 0.25  # below this a board has no room for walls or a name


class _Grid(NamedTuple):
    scale: float
    columns: int
    rows: int
    width: int  # of one board
    height: int


def lay_out_arena(
    players: Sequence[SeatView], others: Sequence[Board], room: Room, banners: Sequence[Banner | None] = ()
) -> list[Placed]:
    """Uses all but the room's last row."""
    board = squeezed(players[0].board, room)
    if board is not players[0].board:
        players = [replace(view, board=_without_spare_rows(view.board, board.height)) for view in players]
        others = [_without_spare_rows(other, board.height) for other in others]
    scale, panels, grid = _choose_scales(room, board.width, board.height, len(players), len(others))
    width, height = board_size(board.width, board.height, scale)
    seat_width = width + panels * _PANEL
    grid_width = grid.columns * (grid.width + 1) if grid else 0
    spare = (room.columns - grid_width) // len(players) - seat_width
    panel = _PANEL + max(0, min(_WIDENING, (spare - 2) // 2 * 2)) * (panels == 2)
    seat_width += panel - _PANEL
    seats_width = len(players) * seat_width
    # The player's board stays in the middle if the others leave room for that.
    x = (room.columns - seats_width + (panel - _PANEL) * (len(players) == 1)) // 2
    if len(others) == 1 or x + seats_width + grid_width > room.columns:
        x = (room.columns - seats_width - grid_width) // 2
    placed = []
    for view, banner in zip_longest(players, banners):
        rect = Rect(x + (panels - 1) * _PANEL, (room.rows - height) // 2, width, height)
        placed += _seat(view, rect, scale, panels, panel, room, alone=len(players) == 1)
        if banner is not None:
            placed.append(Placed(rect.centre(min(width, max(width_of(banner.text) + 4, 8)), 5), banner))
        x += seat_width
    if grid:
        placed += _others(others, grid, Rect(x + 1, 0, grid_width - 1, room.rows - 1))
    return placed


def squeezed(board: Board, room: Room) -> Board:
    """A board with a tall spawn zone gives up a row or two of that, where the terminal would have to halve it."""
    height = room.rows - 2  # less the floor and the footer
    fits = board.skyline + _FEWEST_SPAWN_ROWS <= height < board.height <= height + _MOST_SQUEEZED
    return _without_spare_rows(board, height) if fits and not room.smooth else board


def _without_spare_rows(board: Board, height: int) -> Board:
    """The empty rows of the spawn zone go first, from the top, so that a new piece is seen whole."""
    if board.height <= height:
        return board
    rows = [board.cells[y * board.width : (y + 1) * board.width] for y in range(board.height)]
    taken = {y for _, y in (*board.piece, *board.ghost)}
    zone = range(board.height - 1, max(0, board.skyline) - 1, -1)
    gone = sorted(zone, key=lambda y: y in taken or bool(rows[y].strip(b".")))[: board.height - height]

    def moved(cells: Cells) -> Cells:
        return tuple((x, y - sum(row < y for row in gone)) for x, y in cells if y not in gone)

    kept = b"".join(row for y, row in enumerate(rows) if y not in gone)[: height * board.width]
    return replace(board, height=height, cells=kept, piece=moved(board.piece), ghost=moved(board.ghost))


def board_size(width: int, height: int, scale: float) -> tuple[int, int]:
    framed = scale >= _SMALLEST_FRAMED
    return cells_wide(width, scale) + 2 * framed, cells_high(height, scale) + framed


@lru_cache(maxsize=16)
def _choose_scales(
    room: Room, width: int, height: int, players: int, others: int
) -> tuple[float, int, _Grid | None]:
    """The players get the largest scale that fits; above 1, only if every other board then fits too.

    Two players give up a panel each before their boards shrink.
    """
    needed = 0, 0
    for scale, panels in product(room.scales, (2, 1) if players > 1 else (2,)):
        if scale < _SMALLEST_PLAYABLE:
            break
        board_width, board_height = board_size(width, height, scale)
        needed = players * (board_width + panels * _PANEL), max(board_height, 12) + 1
        if needed[0] <= room.columns and needed[1] <= room.rows:
            grid = _grid_for(
                room, room.columns - needed[0], width, height, others, min(scale, 1) if others > 1 else scale
            )
            roomy = not others or (grid and grid.columns * grid.rows >= others and grid.scale >= 0.5)
            if roomy or (scale <= 1 and (panels == 1 or players == 1)):
                return scale, panels, grid
    raise TooSmallError(*needed)


def _grid_for(room: Room, free: int, width: int, height: int, count: int, largest: float) -> _Grid | None:
    grid = None
    for scale in room.scales:
        if count and scale <= largest:
            board_width, board_height = board_size(width, _cropped_height(height, scale), scale)
            columns, rows = free // (board_width + 1), (room.rows - 1) // board_height
            if columns * rows >= count:
                rows = math.ceil(count / columns)
                return _Grid(scale, math.ceil(count / rows), rows, board_width, board_height)
            rows = (room.rows - 2) // board_height  # one row is kept to say how many are left out
            if columns and rows:
                grid = _Grid(scale, columns, rows, board_width, board_height)
    return grid


def _cropped_height(height: int, scale: float) -> int:
    """A small board gives up the top row of its spawn zone, where that saves a row of the screen."""
    return height - 1 if cells_high(height - 1, scale) < cells_high(height, scale) and scale < 1 else height


def _others(boards: Sequence[Board], grid: _Grid, area: Rect) -> list[Placed]:
    room_for = grid.columns * grid.rows
    short = len(boards) > room_for
    area = area.centre(area.width, grid.rows * grid.height + short - 1)
    placed = []
    if short:
        alive = [board for board in boards if board.standing is not Standing.OUT]
        note = Text(
            f"{len(alive)} of {len(boards)} left" if area.width > 14 else f"{len(alive)} left",
            Tone.QUIET,
            centred=True,
        )
        placed.append(Placed(Rect(area.x, area.y + grid.rows * grid.height, area.width, 1), note))
        boards = alive[:room_for]
    height = _cropped_height(boards[0].height, grid.scale) if boards else 0
    return placed + [
        Placed(rect, board if board.height <= height else _cropped(board, height), grid.scale)
        for rect, board in zip(_places(grid, area), boards, strict=False)
    ]


@lru_cache(maxsize=16)
def _places(grid: _Grid, area: Rect) -> list[Rect]:
    return [
        Rect(area.x + column * (grid.width + 1), area.y + row * grid.height, grid.width, grid.height)
        for row, column in product(range(grid.rows), range(grid.columns))
    ]


_last_cropped: dict[int | None, tuple[Board, Board]] = {}  # by seat: the board, and what it became


def _cropped(board: Board, height: int) -> Board:
    """Most of a large room's boards are the same object as in the last frame, and hashing one costs too much."""
    known = _last_cropped.get(board.seat)
    if known is None or known[0] is not board or known[1].height != height:
        cropped = replace(board, height=height, cells=board.cells[: height * board.width])
        known = _last_cropped[board.seat] = board, cropped
    return known[1]


def _seat(
    view: SeatView, rect: Rect, scale: float, panels: int, panel: int, room: Room, alone: bool
) -> list[Placed]:
    top = max(0, min(rect.y + round((view.board.height - view.board.skyline) * scale) - 1, room.rows - 23))
    right = _Column(rect.x + rect.width + (panels - 1), top, panel - 1, room)
    figures: tuple[Meter | Counter, ...] = *view.goals, *view.counters
    longest = max((len(each.label) + 1 + len(each.value) for each in figures), default=0)
    wider = max(0, min(longest - (_PANEL - 1), _WIDENING, rect.x - _PANEL)) * alone  # for a long score
    left = _Column(rect.x - _PANEL - wider, top, _PANEL - 1 + wider, room) if panels == 2 else right
    if view.queue.slots and not right.add(view.queue, gap=0):
        right.add(view.queue, gap=0, scale=0.5)
    if view.hold is not None:
        left.add(view.hold, gap=0)
    if view.combo.label and not right.add(view.combo, gap=0):
        left.add(view.combo, gap=0)
    left.y += panels == 2
    for goal in view.goals:
        left.add(goal)
    left.add_counters(view.counters)
    left.y += 1
    remarks: list[Widget] = [Text(view.note, Tone.WARNING, centred=True)] if view.note else []
    for remark in (*remarks, *(Callout(text, tone) for text, tone in view.callout)):
        if not right.add(remark, gap=0):
            left.add(remark, gap=0)
    return [Placed(rect, view.board, scale), *right.placed, *(left.placed if panels == 2 else ())]


class _Column:
    """A panel beside a board, filled from the top for as long as there is room."""

    def __init__(self, x: int, y: int, width: int, room: Room) -> None:
        self.x, self.y, self._width, self._room = x, y, width, room
        self.placed: list[Placed] = []

    def add(self, widget: Widget, gap: int = 1, scale: float = 1) -> bool:
        placed = size_of(widget, self._room, self._width, scale)
        if self.y + placed.rect.height > self._room.rows - 1:
            return False
        self.placed.append(Placed(Rect(self.x, self.y, *placed.rect[2:]), placed.widget, scale))
        self.y += placed.rect.height + gap
        return True

    def add_counters(self, counters: Sequence[Counter]) -> None:
        """As many as fit, a row each. They are most of a round's widgets, and need no measuring."""
        rects = _rows(self.x, self.y, self._width, min(len(counters), self._room.rows - 1 - self.y))
        self.placed += map(Placed, rects, counters)
        self.y += len(rects)


@lru_cache(maxsize=16)
def _rows(x: int, y: int, width: int, count: int) -> list[Rect]:
    return [Rect(x, y + row, width, 1) for row in range(count)]
