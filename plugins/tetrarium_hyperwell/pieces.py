"""The pieces, and which of them each level deals."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from .kernel import Shape, Well

EMPTY = "."
Pose = Sequence[int]  # an orientation, and the x, y, w and z of the lowest corner of the piece's box


class Piece(NamedTuple):
    name: str
    colour: str
    drawing: str  # from above: "/" ends a row, and a space ends a slice of the fourth axis


# By the letter that each leaves in the well.
PIECES = {
    "1": Piece("Dot", "#e8e0c8", "#"),
    "2": Piece("Pair", "#7fd8c0", "##"),
    "3": Piece("Bar", "#6fa8ff", "###"),
    "V": Piece("Corner", "#f090c0", "##/#."),
    "I": Piece("Line", "#40d0f0", "####"),
    "O": Piece("Square", "#f0d040", "##/##"),
    "T": Piece("T", "#b870f0", "###/.#."),
    "S": Piece("S", "#60d860", ".##/##."),
    "L": Piece("L", "#f09838", "###/#.."),
    "Y": Piece("Tripod", "#5878f0", "##/#. #./.."),
    "Z": Piece("Screw", "#c8e050", "##/#. .#/.."),
}
_DEALT = "123V", "23VOLT", "IOTSLYZ"  # on each level; the last goes on for good


@cache
def shape_of(letter: str) -> Shape:
    return Shape(
        tuple(
            (x, y, w, 0)
            for w, part in enumerate(PIECES[letter].drawing.split())
            for y, row in enumerate(part.split("/"))
            for x, mark in enumerate(row)
            if mark != EMPTY
        )
    )


def empty_cells(size: Sequence[int]) -> str:
    return EMPTY * (size[0] * size[1] * size[2] * size[3])


@cache
def entrances(letter: str, size: tuple[int, ...]) -> list[Pose]:
    """Where a piece may appear, the middle first: at the top, as flat as it can lie. None if it cannot fit the well."""
    shape, well = shape_of(letter), Well(size, empty_cells(size))
    flattest = next((n for n in range(shape.orientations) if well.fits(shape, (n, 0, 0, 0, 0))), None)
    if flattest is None:
        return []
    spans = map(max, zip(*shape.cells((flattest, 0, 0, 0, 0)), strict=True))
    *slack, top = (side - 1 - span for side, span in zip(size, spans, strict=True))
    corners = sorted(
        product(*(range(room + 1) for room in slack)),
        key=lambda corner: sum((2 * at - room) ** 2 for at, room in zip(corner, slack, strict=True)),
    )
    return [(flattest, *corner, top) for corner in corners]


def bag_for(level: int, size: tuple[int, ...]) -> list[str]:
    """One of each of the level's pieces that fits the well."""
    return [letter for letter in _DEALT[min(level, len(_DEALT) - 1)] if entrances(letter, size)]
