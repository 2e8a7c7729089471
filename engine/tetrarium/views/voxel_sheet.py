"""Voxels as flat slices on a sheet of characters."""

import math
from typing import NamedTuple

from .voxels import WAYS, Model, Voxel, Voxels, in_four, key_of, level_axes, way_in_words

_WIDEST_PLAN = 9  # cells on a side of a slice that is seen from above
_WIDEST_NOTE = 12


class Spot(NamedTuple):
    """A cell on the sheet."""

    kind: Voxel | None
    mark: Voxel | None
    light: int
    floored: bool  # it is seen from above, and has a block under it


class Sheet(NamedTuple):
    """Each line is a run of cells and of words, which take a column for each of their letters."""

    lines: list[list[Spot | str]]
    cell_width: int


def sheet_of(voxels: Voxels, columns: int, rows: int) -> Sheet:
    """As much as fits. Notes at the ends of its lines may stick out."""
    cells = _Cells(voxels)
    return _upright(cells, columns, rows) if voxels.focus is None else _from_above(cells, columns, rows)


def whole_size(voxels: Voxels) -> tuple[int, int]:
    """The columns and rows in which a sheet shows all of the voxels, or a fair part of those that have a focus."""
    layers, groups, depth, width = _Cells(voxels).size
    if voxels.focus is not None:
        return 3 * (2 * _WIDEST_PLAN + 1), 3 * (_WIDEST_PLAN + 1)
    return _upright_width(groups * depth, depth, 2 * width), layers + (groups > 1) + (depth > 1)


class _Cells:
    """The voxels by layer, hidden axis, depth and place across."""

    def __init__(self, voxels: Voxels) -> None:
        self.voxels, (self.across, self.hidden) = voxels, level_axes(voxels)
        _, b, c, d = size = in_four(voxels.size, 1)
        self.size, self._strides = self.turned(size), self.turned((b * c * d, c * d, d, 1))
        self.marks = {self.turned(in_four(mark.cell)): mark.voxel for mark in voxels.marks}
        self.notes = [(self.turned(in_four(mark.cell)), mark.label) for mark in voxels.marks if mark.label]
        self._kinds = None, *voxels.kinds

    def turned(self, cell: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
        return cell[0], cell[self.hidden], cell[2], cell[self.across]

    def run(self, layer: int, group: int, line: int, places: range) -> list[Spot | str]:
        voxels, (down, aside, back, right) = self.voxels, self._strides
        first, plan = layer * down + group * aside + line * back, voxels.focus is not None
        spots: list[Spot | str] = []
        for place in places:
            index = first + place * right
            under = self._kinds[voxels.cells[index + down]] if plan and layer + 1 < self.size[0] else None
            spots.append(
                Spot(
                    self._kinds[voxels.cells[index]],
                    self.marks.get((layer, group, line, place)),
                    voxels.light[index] if voxels.light else 255,
                    under is not None and under.model is Model.BLOCK,
                )
            )
        return spots

    def notes_on(self, layer: int, line: int | None = None) -> str:
        labels = (label for cell, label in self.notes if cell[0] == layer and line in (None, cell[2]))
        return "".join(f" {label}" for label in dict.fromkeys(labels))

    def heading(self, axis: int, index: int, count: int, width: int) -> str:
        """The first and last of a row of slices name their ways, as fully as there is room to."""
        if 0 < index < count - 1:
            return "·".center(width)
        way = 2 * axis + (index > 0)
        key, name = key_of(self.voxels, way), WAYS[way]
        brief = name.replace("forward", "fwd")
        names = way_in_words(self.voxels, way), f"{brief} {key}".strip(), key or brief
        return next((each for each in names if len(each) <= width), names[-1][:width]).center(width)


def _span(middle: int, count: int, limit: int) -> range:
    """Up to `count` places round one, within the limit."""
    count = max(1, min(count, limit))
    first = max(0, min(middle - count // 2, limit - count))
    return range(first, first + count)


def _upright_width(slices: int, depth: int, width: int) -> int:
    return slices * (width + 1) - 1 + 2 * (math.ceil(slices / depth) - 1)


def _upright(cells: _Cells, columns: int, rows: int) -> Sheet:
    """Slices stand side by side, so that each layer is one line. If they cannot all, those round the last mark do."""
    layers, groups, depth, width = cells.size
    spare = min(_WIDEST_NOTE, max((len(cells.notes_on(cell[0])) for cell, _ in cells.notes[:64]), default=0))
    wide = 1 + (_upright_width(groups * depth, depth, 2 * width) <= columns)
    if _upright_width(groups * depth, depth, width) + spare <= columns:
        wide = 1 + (_upright_width(groups * depth, depth, 2 * width) + spare <= columns)
    middle = next(reversed(cells.marks), (0, 0, 0, 0))
    places = _span(middle[3], columns // wide, width)
    side = wide * len(places)
    lines = _span(middle[2], (columns + 1) // (side + 1), depth)
    group_width = len(lines) * (side + 1) - 1
    across = min(groups, max(1, (columns + 3) // (group_width + 3)))
    captions = (groups > 1) + (depth > 1)
    bands = max(1, min(math.ceil(groups / across), (rows + 1) // (layers + captions + 1)))
    shown = _span(middle[1], across * bands, groups)
    sheet: list[list[Spot | str]] = []
    for start in range(0, len(shown), across):
        band = shown[start : start + across]
        sheet += [[]] * (start > 0)
        if groups > 1:
            heads = [cells.heading(cells.hidden, group, groups, group_width) for group in band]
            before = f"‹ {shown[0]} more" * (band[0] == shown[0] > 0)
            after = f"{groups - shown.stop} more ›" * (band[-1] == shown[-1] < groups - 1)
            if len(band) == 1:
                before = after = f"{before}   {after}".strip()
            for end, more in ((0, before), (-1, after)):
                heads[end] = more[:group_width].center(group_width) if more else heads[end]
            sheet.append(["   ".join(heads)])
        for layer in _span(middle[0], rows - captions, layers):
            row: list[Spot | str] = []
            for group in band:
                for line in lines:
                    row += [*cells.run(layer, group, line, places), " " if line != lines[-1] else "   "]
            sheet.append([*row[:-1], cells.notes_on(layer)])
        if depth > 1:
            sheet.append(
                ["   ".join([" ".join(cells.heading(2, n, depth, side) for n in lines)] * len(band))]
            )
    return Sheet(sheet, wide)


def _from_above(cells: _Cells, columns: int, rows: int) -> Sheet:
    """A grid of plans round the focus: a row of them for each layer, and a column for each step of the hidden axis."""
    voxels, (layers, groups, depth, width) = cells.voxels, cells.size
    focus = cells.turned(in_four(voxels.focus or ()))
    rows -= groups > 1
    lines = _span(focus[2], min(_WIDEST_PLAN, max(3, (rows + 1) // min(3, layers) - 1), rows), depth)
    places = _span(focus[3], min(2 * _WIDEST_PLAN, ((columns + 1) // min(3, groups) - 1) // 2), width)
    side = 2 * len(places)
    shown = _span(focus[1], (columns + 1) // (side + 1), groups)
    sheet: list[list[Spot | str]] = []
    if groups > 1:
        ways = [way_in_words(voxels, 2 * cells.hidden + more) for more in (0, 1)]
        heads = (f"{abs(n - focus[1])} {ways[n > focus[1]]}" if n != focus[1] else "here" for n in shown)
        sheet.append([" ".join(head[:side].center(side) for head in heads)])
    for layer in (span := _span(focus[0], (rows + 1) // (len(lines) + 1), layers)):
        if layer != span[0]:  # the gap names the row on its far side from the focus
            steps = layer - focus[0] - (layer <= focus[0])
            sheet.append([f"{'↑↓'[steps > 0]} {abs(steps)} {WAYS[steps > 0]}"])
        for line in lines:
            row = [each for group in shown for each in (*cells.run(layer, group, line, places), " ")]
            sheet.append([*row[:-1], cells.notes_on(layer, line)])
    return Sheet(sheet, 2)


def character_of(spot: Spot) -> str:
    if shown := spot.mark or spot.kind:
        return shown.character
    return " " if not spot.light else "," if spot.floored else "."
