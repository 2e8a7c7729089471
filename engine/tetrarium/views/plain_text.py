"""Any widget as plain text, for frontends that have no way of their own to draw it."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from ..core.errors import plain
from . import widgets as w
from .backdrop import Backdrop
from .slices import Ground, Mark, Slices, Specimens
from .text import width_of
from .timeline import Timeline
from .trees import Tree
from .voxel_sheet import character_of, sheet_of, whole_size
from .voxels import Voxels

GLYPHS = {
    Ground.OPEN: " ", Ground.WATER: "~", Ground.LADDER: "=", Ground.LADDER_TOP: "_", Ground.DOORWAY: "-",
    Ground.LOCKED_DOOR: "+", Ground.OPEN_DOOR: "-", Ground.STEP: "_", Ground.SPRUNG_TRAPDOOR: "^",
    Ground.SPARSE_PLANT: "%", Ground.DENSE_PLANT: "%",
}  # fmt: skip
_GLYPHS = GLYPHS | {Ground.UNKNOWN: "?", Ground.FLOOR: ".", Ground.WALL: "#", Ground.STEP_BLOCK: "#"}
_WIDEST_SHEET = 80


def plain_text(widget: w.Widget) -> str:
    """What a widget says, as lines that cannot steer a terminal. It is empty for mere decoration.

    Later releases add widgets. A frontend that falls back on this for those that it does not know keeps working.
    The wording is for people, and may change.

    >>> print(plain_text(Table(("Mode", "Best"), (("Sprint", "0:42"), ("Ultra", "9,100")), selected=1)))
      Mode    Best
      Sprint  0:42
    > Ultra   9,100
    """
    lines = (line for each in _lines(widget) for line in each.split("\n"))
    return "\n".join(plain(line).rstrip() for line in lines).rstrip()


def _lines(widget: w.Widget) -> Iterable[str]:
    match widget:
        case w.Text() | w.Heading() | w.Rule() | w.Banner() | w.Callout():
            return [widget.text]
        case w.Counter() | w.Meter():
            return [f"{widget.label}: {widget.value}"]
        case w.Figures():
            return map(plain_text, widget.counters)
        case w.Timer():
            return [f"{widget.label}: {widget.count} {widget.caption}"]
        case w.Pieces():
            return [f"{widget.label}: {' '.join(name for name, _ in widget.pieces)}"]
        case w.Tabs():
            return ["  ".join(f"[{t}]" if i == widget.selected else t for i, t in enumerate(widget.labels))]
        case w.Hints():
            return ["  ".join(map(" ".join, widget.keys))]
        case w.Legend():
            return _columns(widget.keys)
        case w.Table():
            selected = None if widget.selected is None else widget.selected + 1
            return _columns((widget.columns, *widget.rows), selected)
        case w.Menu():
            rows = [(item.label + ":" * item.heading, item.value) for item in widget.items]
            return (
                ["  ..."] * widget.more_above
                + _columns(rows, widget.selected)
                + ["  ..."] * widget.more_below
            )
        case w.Graph():
            return _columns([(node.label,) for tier in widget.tiers for node in tier], widget.selected)
        case Tree():
            rows = [
                ("  " * each.column + f"{each.link}: " * (each.parent is not None) + each.label, "")
                for each in widget.branches
            ]
            return _columns(rows, widget.selected)
        case w.Grid():
            return _columns(
                [[cell.text or ("." if cell.colour is None else "#") for cell in row] for row in widget.rows]
            )
        case w.Board():
            return _board(widget)
        case Voxels():
            return _voxels(widget)
        case Slices():
            return _slices(widget)
        case Specimens():
            return _columns(
                [
                    (cell.token.glyph if cell.token else _glyph(cell.ground, cell.marks), cell.meaning)
                    for cell in widget.cells
                ]
            )
        case Timeline():
            lines = [widget.label, *(f"{track.label} {track.caption}" for track in widget.tracks)]
            return [line for line in lines if line]
        case w.Headline():
            return [f"{widget.figure} {widget.unit}".strip()]
        case w.Logo():
            return ["TETRARIUM"]
        case w.Emblem() | Backdrop() | w.Shot() | w.Panel():
            return []
        case _:
            assert_never(widget)


def _columns(rows: Sequence[Sequence[str]], selected: int | None = None) -> list[str]:
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=False)]
    return [
        ("> " if index == selected else "  ")
        + "  ".join(cell + " " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=False))
        for index, row in enumerate(rows)
    ]


def _board(board: w.Board) -> list[str]:
    """A cell is its kind, the falling piece "@", and its ghost ":"."""
    cells = dict.fromkeys(board.ghost, ":") | dict.fromkeys(board.piece, "@")
    rows = [
        "".join(cells.get((x, y)) or chr(board.cells[y * board.width + x]) for x in range(board.width))
        for y in reversed(range(board.height))
    ]
    notes = [
        board.name,
        f"team {board.team}" * (board.team is not None),
        f"{board.pending} coming" * bool(board.pending),
        board.standing.name.lower().replace("_", " ") * (board.standing is not w.Standing.SAFE),
    ]
    return [", ".join(filter(None, notes)), *(f"|{row}|" for row in rows)]


def _voxels(voxels: Voxels) -> list[str]:
    columns, rows = whole_size(voxels)
    sheet = sheet_of(voxels, _WIDEST_SHEET, rows * (1 + 2 * columns // _WIDEST_SHEET) + rows // 2)
    return [
        "".join(
            each if isinstance(each, str) else character_of(each).ljust(sheet.cell_width) for each in line
        )
        for line in sheet.lines
    ]


def _slices(slices: Slices) -> list[str]:
    cells = [*map(_glyph, slices.ground, slices.marks)]
    for index, token in slices.tokens:
        cells[index] = "X" if slices.marks[index] & Mark.CURSOR else token.glyph
    (columns, rows), (across, down), width = slices.extent, slices.pitch, slices.size[3]
    grid = [[" "] * columns for _ in range(rows)]
    for first, column, row in slices.lines():
        grid[row][int(column) : int(column) + width] = cells[first : first + width]
    for line, label in zip(grid[::down], slices.row_labels, strict=False):
        line.append(label)
    return ["".join(label.center(across) for label in slices.column_labels), *map("".join, grid)]


def _glyph(ground: int | None, marks: int) -> str:
    if marks & (Mark.CURSOR | Mark.THREATENED):
        return "X" if marks & Mark.CURSOR else "!"
    return " " if ground is None else _GLYPHS[Ground(ground)]
