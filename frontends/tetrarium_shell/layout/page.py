"""Lays a screen's page out from top to bottom."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from tetrarium.core.errors import plain
from tetrarium.views.frames import Frame, Placed, Rect, Room
from tetrarium.views.screen import Page
from tetrarium.views.slices import Specimens
from tetrarium.views.text import head, width_of, wrap
from tetrarium.views.timeline import Timeline
from tetrarium.views.trees import Tree
from tetrarium.views.voxel_sheet import whole_size
from tetrarium.views.voxels import Voxels
from tetrarium.views.widgets import (
    Board,
    Figures,
    Graph,
    Grid,
    Headline,
    Legend,
    Logo,
    Menu,
    Meter,
    Panel,
    Pieces,
    Table,
    Tabs,
    Text,
    Timer,
    Widget,
)

from ..look import lettering
from .frame import TooSmallError, cells_high, cells_wide, footer

SMALLEST = 40, 12
_FEWEST_LIST_ROWS = 3
_COLUMN_GAP = 2
_DISPENSABLE = Figures, Timeline, Pieces, Timer  # they go when room is short
_TWO_COLUMNS_FROM = 60
_TALLEST_CELL = 5  # rows
_SIDE_COLUMN = 26  # for the widgets that stand beside voxels


def lay_out_page(page: Page, room: Room, boxed: bool = False) -> list[Placed]:
    """A boxed page stands on a panel, over whatever is under it."""
    if room.columns < SMALLEST[0] or room.rows < SMALLEST[1]:
        raise TooSmallError(*SMALLEST)
    volumes = [widget for widget in page.widgets if isinstance(widget, Voxels)]
    turns_pages = any(isinstance(widget, Tabs) for widget in page.widgets)
    if volumes and not boxed and not turns_pages and room.columns >= _TWO_COLUMNS_FROM:
        with suppress(TooSmallError):
            return _beside(max(volumes, key=lambda each: len(each.cells)), page, room)
    return [*_stacked(page, room, boxed), footer(room, page.hints)]


def _beside(voxels: Voxels, page: Page, room: Room) -> list[Placed]:
    """The voxels get the room's whole height, and the other widgets a column on their right."""
    others = list(page.widgets)
    others.remove(voxels)
    side = _SIDE_COLUMN * bool(others)
    width = room.columns - side
    if not room.perspective and voxels.focus is None:
        width = min(width, whole_size(voxels)[0] + _SIDE_COLUMN // 2)
    left = (room.columns - side - width) // 2
    column = _stacked(Page(tuple(others), width=side), room._replace(columns=side), False) if others else []
    return [
        Placed(Rect(left, 0, width, room.rows - 1), voxels),
        *(each._replace(rect=each.rect._replace(x=each.rect.x + left + width)) for each in column),
        footer(room, page.hints),
    ]


def _stacked(page: Page, room: Room, boxed: bool) -> list[Placed]:
    width = min(page.width, room.columns - (6 if boxed else 2))
    free = room.rows - (3 if boxed or room.rows > 25 else 2)
    sized = [size_of(widget, room, width) for widget in page.widgets]
    if sum(_fewest_rows(placed) + 1 for placed in sized) - 1 > free:
        sized = [placed for placed in sized if not isinstance(placed.widget, _DISPENSABLE)]
    if grids := [
        index for index, placed in enumerate(sized) if isinstance(placed.widget, Grid | Voxels | Tree)
    ]:
        spare = (free - sum(_fewest_rows(placed) + 1 for placed in sized) + 1) // len(grids)
        for index in grids:
            sized[index] = _fitted(sized[index], room, sized[index].rect.height + spare)
    heights = [placed.rect.height for placed in sized]
    excess = sum(heights) + len(sized) - 1 - free
    for index, placed in enumerate(sized):
        if excess > 0 and isinstance(placed.widget, Menu | Table):
            cut = max(0, min(excess, heights[index] - _FEWEST_LIST_ROWS))
            heights[index] -= cut
            excess -= cut
    gaps = len(sized) - 1 - max(0, excess)
    if gaps < 0 and sized:
        raise TooSmallError(room.columns, room.rows - gaps)
    area = Rect(0, 0, room.columns, room.rows - boxed).centre(width, sum(heights) + gaps)
    area = area._replace(y=min(area.y, room.rows - 1 - area.height))
    # they must not jump as pages turn
    if not boxed and any(isinstance(widget, Tabs) for widget in page.widgets):
        area = area._replace(y=min(area.y, max(1, (room.rows - 23) // 2)))
    result = [Placed(Rect(area.x - 2, area.y - 1, width + 4, area.height + 2), Panel())] if boxed else []
    y = area.y
    for index, (placed, height) in enumerate(zip(sized, heights, strict=True)):
        rect = Rect((room.columns - placed.rect.width) // 2, y, placed.rect.width, height)
        result.append(scrolled(placed._replace(rect=rect)))
        y += height + (index < gaps)
    return result


def page_frame(page: Page, room: Room, over: Sequence[Placed] | None = None, animated: bool = False) -> Frame:
    """A page by itself, or in a box over a game."""
    return Frame([*(over or ()), *lay_out_page(page, room, boxed=over is not None)], animated, wake=None)


def _fewest_rows(placed: Placed) -> int:
    return (
        min(placed.rect.height, _FEWEST_LIST_ROWS)
        if isinstance(placed.widget, Menu | Table)
        else placed.rect.height
    )


def size_of(widget: Widget, room: Room, width: int, scale: float = 1) -> Placed:
    """The widget at the origin, as large as it wants to be in a column this wide."""
    height = 1
    match widget:
        case Text():
            lines = wrapped(widget.text, int(width * room.letters), widget.lines)
            widget, height = replace(widget, text="\n".join(lines)), max(len(lines), widget.lines)
        case Logo():
            most = min(1 if room.rows >= 34 else 0.8, (room.columns - 2) / lettering.LOGO_WIDTH / 2)
            scale = next((s for s in room.scales if s <= most), room.scales[-1])
            width, height = cells_wide(lettering.LOGO_WIDTH, scale), cells_high(lettering.HEIGHT, scale)
        case Menu():
            height = len(widget.items)
        case Table():
            widget = _narrowed(widget, width)
            height = len(widget.rows) + 1
        case Meter():
            height = 2
        case Graph():
            height = 2 * len(widget.tiers) - 1
        case Timer():
            width = min(width, 16)
            height = width // 2 + 1
        case Timeline():
            height = 1 + len(widget.tracks) * max(1, min(3, (room.rows - 18) // 4))
        case Figures() | Headline():
            height = 3
        case Legend():
            height = math.ceil(len(widget.keys) / (1 + (width >= _TWO_COLUMNS_FROM)))
        case Specimens():
            brief = all(2 * (width_of(cell.meaning) + 4) <= width for cell in widget.cells)
            height = math.ceil(len(widget.cells) / (1 + brief))
        case Pieces():
            height = 1 + (1 if widget.across else widget.slots) * (cells_high(widget.slot_height, scale) + 1)
        case Grid():
            width, height = _grid_size(widget, scale)
        case Voxels() | Tree():
            height = _FEWEST_LIST_ROWS
        case Board():
            width, height = cells_wide(widget.width, scale) + 2, cells_high(widget.height, scale) + 1
    return Placed(Rect(0, 0, width, height), widget, scale)


def _grid_size(grid: Grid, scale: float) -> tuple[int, int]:
    """A cell is `scale` rows high, and square unless its text needs more."""
    columns, rows = grid.size
    longest = max(map(width_of, {cell.text for row in grid.rows for cell in row}))
    return math.ceil(columns * max(2, longest + 1, 2 * scale) * min(1, scale)), cells_high(rows, scale)


def _fitted(placed: Placed, room: Room, rows: int) -> Placed:
    """Voxels, a tree or a grid, as large as fits. Only a smooth room has cells that are less than a row high."""
    if isinstance(widget := placed.widget, Voxels | Tree):
        wanted = rows if isinstance(widget, Tree) else whole_size(widget)[1] * (1 + room.perspective)
        return placed._replace(rect=placed.rect._replace(height=max(_FEWEST_LIST_ROWS, min(rows, wanted))))
    assert isinstance(placed.widget, Grid)
    for scale in (*range(_TALLEST_CELL, 0, -1), *(room.scales if room.smooth else ())):
        width, height = _grid_size(placed.widget, scale)
        if width <= room.columns and height <= rows:
            break
    if width > room.columns:
        raise TooSmallError(width, room.rows)
    return Placed(Rect(0, 0, width, height), placed.widget, scale)


@lru_cache(maxsize=64)
def wrapped(text: str, width: int, most_lines: int = 0) -> list[str]:
    lines = [line for part in text.split("\n") for line in wrap(plain(part), max(1, width))]
    if most_lines and len(lines) > most_lines:
        lines = lines[:most_lines]
        lines[-1] = head(lines[-1], width - 1) + "…"
    return lines


def column_spans(table: Table, width: int) -> list[tuple[int, int]]:
    """Where each column starts, and its width. The wide one takes up the slack, or gives way."""
    widths = table.widths()
    widths[table.wide] += width - 2 - sum(widths) - _COLUMN_GAP * (len(widths) - 1)
    return [(1 + sum(widths[:i]) + _COLUMN_GAP * i, max(0, widths[i])) for i in range(len(widths))]


def grid_places(count: int, rect: Rect) -> list[Rect]:
    """A row's worth of the rectangle for each of a legend's entries, down one column and then the next."""
    width = rect.width // max(1, math.ceil(count / max(1, rect.height)))
    return [Rect(index // rect.height * width, index % rect.height, width, 1) for index in range(count)]


def _narrowed(table: Table, width: int) -> Table:
    widths = table.widths()
    widths[table.wide] = min(widths[table.wide], 16)
    count = len(widths)
    while count > table.wide + 1 and sum(widths[:count]) + _COLUMN_GAP * count > width:
        count -= 1
    return replace(table, columns=table.columns[:count], rows=tuple(row[:count] for row in table.rows))


def scrolled(placed: Placed) -> Placed:
    """Keeps the selection in view. The list turns by whole pages, so that rows stay put under the mouse."""
    widget = placed.widget
    if not isinstance(widget, Menu | Table):
        return placed
    count = len(widget.items if isinstance(widget, Menu) else widget.rows)
    rows = max(1, placed.rect.height - isinstance(widget, Table))
    first = max(0, min((widget.selected or 0) // rows * rows, count - rows))
    selected = None if widget.selected is None else widget.selected - first
    shown = slice(first, first + rows)
    if isinstance(widget, Menu):
        widget = Menu(widget.items[shown], selected, first > 0, first + rows < count, widget.grand)
    else:
        widget = replace(widget, rows=widget.rows[shown], selected=selected)
    return placed._replace(widget=widget, first_row=first)
