"""The well as widgets: solid, from above, and the pieces that are to come."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import tetrarium as t

from .lessons import RUBBLE
from .pieces import EMPTY, PIECES
from .view import Cell, View, covered_in, stack_of

_COLOURS = {**{letter: piece.colour for letter, piece in PIECES.items()}, RUBBLE: "#8890a0"}
_SETTLED = 72  # per cent of a piece's brightness that it keeps once it has landed
_MOST_COVERED = 2000  # that are marked; the widget has a limit
_LARGEST_WORDED = 32  # cells of a floor; beside a larger one there is room for only a number
_WIDEST_MAP = 12  # cells

_MISSING = t.Voxel(t.Tone.QUIET, t.Model.DOT, "o")
_WANTED = t.Voxel(t.Tone.PLAIN, t.Model.DOT, "o")  # in the lowest layer; as marks they show through blocks
_COVERED = t.Voxel(t.Tone.BAD, t.Model.DOT, "x")
ADVISED = t.Voxel(t.Tone.GOOD, t.Model.GHOST, "+")
FLASH = t.Voxel(t.Tone.PLAIN, t.Model.GHOST, "=")


def _rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def _settled(colour: str) -> str:
    return "#" + bytes(part * _SETTLED // 100 for part in _rgb(colour)).hex()


_PALETTE = tuple((letter, _rgb(piece.colour)) for letter, piece in PIECES.items())
_KINDS = *(t.Voxel(_settled(colour)) for colour in _COLOURS.values()), _MISSING
_KIND_NUMBERS = bytes.maketrans("".join([*_COLOURS, EMPTY]).encode(), bytes(range(1, len(_KINDS) + 1)))


def _cell_at(size: Sequence[int], place: int, layer: int) -> Cell:
    return place % size[0], place // size[0] % size[1], place // (size[0] * size[1]), layer


def layer_cells(size: Sequence[int], layer: int) -> list[Cell]:
    return [_cell_at(size, place, layer) for place in range(size[0] * size[1] * size[2])]


def marks_at(size: Sequence[int], cells: Iterable[Cell], voxel: t.Voxel, label: str = "") -> list[t.Marker]:
    """The widget's axes run the other way round, and its layers downwards."""
    return [t.Marker((size[3] - 1 - z, w, y, x), voxel, label) for x, y, w, z in cells]


@lru_cache(maxsize=1)
def _landed(size: tuple[int, ...], cells: str) -> tuple[bytes, list[t.Marker]]:
    """What changes only at a lock: the stack, with its gaps shown and counted."""
    area = len(cells) // size[3]
    stack, marks = stack_of(size, cells) or [EMPTY * area], []
    covered = covered_in(stack)
    lowest = (_cell_at(size, place, 0) for place, letter in enumerate(stack[0]) if letter == EMPTY)
    marks += marks_at(size, lowest, _WANTED)
    for z, places in enumerate(covered):
        marks += marks_at(size, (_cell_at(size, place, z) for place in sorted(places)), _COVERED)
    del marks[_MOST_COVERED:]
    words = " to go" * (area <= _LARGEST_WORDED)
    for z, layer in enumerate(stack):
        last, count = layer.rindex(EMPTY), f"{layer.count(EMPTY):{len(str(area))}}{words}"
        marks += marks_at(
            size,
            [_cell_at(size, last, z)],
            _COVERED if last in covered[z] else _MISSING if z else _WANTED,
            count,
        )
    return "".join(reversed(stack)).encode().translate(_KIND_NUMBERS).rjust(len(cells), b"\0"), marks


def solid_well(view: View, extra: Sequence[t.Marker], keys: Sequence[str], swapped: bool) -> t.Voxels:
    """`extra` marks lie over the stack's, and under the piece and its ghost."""
    size, (cells, gaps) = view.size, _landed(view.size, view.cells)
    marks = [*gaps, *extra]
    if view.piece:
        marks += marks_at(size, view.ghost, t.Voxel(_COLOURS[view.piece], t.Model.GHOST))
        marks += marks_at(size, view.falling, t.Voxel(_COLOURS[view.piece]))
    return t.Voxels(size[::-1], cells, _KINDS, marks, swapped=swapped, keys=keys)


def map_from_above(view: View, most_rows: int) -> t.Grid | None:
    """The stack's height everywhere, coloured under the piece. None if it cannot be shown in so few rows."""
    width, depth, slices, _ = view.size
    across = min(slices, (_WIDEST_MAP + 1) // (width + 1))
    if -(-slices // across) * (depth + 1) - 1 > most_rows:
        return None
    area, under = width * depth * slices, {cell[:3] for cell in view.falling}
    rows = [[t.Cell()] * (across * (width + 1) - 1) for _ in range(-(-slices // across) * (depth + 1) - 1)]
    for place in range(area):
        x, y, w, _ = _cell_at(view.size, place, 0)
        height = len(view.cells[place::area].rstrip(EMPTY))
        shade = "#" + f"{min(0x30 + 0x14 * height, 0x98):02x}" * 3
        colour = _COLOURS[view.piece] if (x, y, w) in under else shade
        text = str(height) if height < 10 else "+"
        rows[w // across * (depth + 1) + y][w % across * (width + 1) + x] = t.Cell(text, colour)
    return t.Grid(rows)


@lru_cache(maxsize=1)
def preview(letters: str) -> t.Pieces:
    """Each piece lies flat, with its slices side by side."""
    pieces = tuple(
        (
            letter,
            tuple(
                (3 * w + x, 1 - y)
                for w, part in enumerate(PIECES[letter].drawing.split())
                for y, row in enumerate(part.split("/"))
                for x, mark in enumerate(row)
                if mark != EMPTY
            ),
        )
        for letter in letters
    )
    label = "Next: " + ", ".join(PIECES[letter].name for letter in letters)
    return t.Pieces(label, pieces, len(pieces), 5, 2, _PALETTE, across=True)
