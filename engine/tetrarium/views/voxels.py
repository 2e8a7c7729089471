"""Cells in three or four dimensions."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from typing import Annotated

from msgspec import Meta, Struct

from .tones import HexColour, Tone

WAYS = "up", "down", "ana", "kata", "forward", "back", "left", "right"
_LONGEST_SIDE, _MOST_CELLS, _MOST_KINDS, _MOST_MARKS = 64, 2**19, 255, 4096


class Model(Enum):
    """The shape that stands for a Voxel where there is depth to draw it in.

    | Models | Are |
    |---|---|
    | `BLOCK` | a solid cube, and the only model that is ever cut away |
    | `GHOST`, `LIQUID` | cubes to see through: one with bright edges, and one that joins its neighbours |
    | `TILE`, `DOT` | a plate on the cell's floor, and a bead in its middle |
    | `LADDER`, `ARCH`, `GATE`, `GRASS`, `BUSH` | scenery |
    | `PERSON`, `CONE`, `FISH`, `CRAB` | the living |
    | `COIN`, `ROCK`, `FLASK`, `RING`, `LEVER`, `SPIKES` | things |
    """

    BLOCK = auto()
    GHOST = auto()
    LIQUID = auto()
    TILE = auto()
    DOT = auto()
    LADDER = auto()
    ARCH = auto()
    GATE = auto()
    GRASS = auto()
    BUSH = auto()
    PERSON = auto()
    CONE = auto()
    FISH = auto()
    CRAB = auto()
    COIN = auto()
    ROCK = auto()
    FLASK = auto()
    RING = auto()
    LEVER = auto()
    SPIKES = auto()


_GLYPHS = dict(zip(Model, "#:~_o=-+%%&ABC$*!@\\^", strict=True))


class Voxel(Struct, frozen=True):
    """How one kind of cell looks, such as `Voxel("#40c0ff")` or `Voxel(Tone.BAD, Model.DOT, "x")`."""

    colour: Tone | HexColour
    model: Model = Model.BLOCK
    glyph: Annotated[str, Meta(pattern=r"^[!-~]?\Z")] = (
        ""  # one ASCII character, if not the model's usual one
    )

    @property
    def character(self) -> str:
        """What stands for it in text."""
        return self.glyph or _GLYPHS[self.model]


class Marker(Struct, frozen=True):
    """Something in a cell of Voxels besides the cell's own kind: a figure, a falling piece or a warning."""

    cell: tuple[int, ...]
    voxel: Voxel
    label: Annotated[str, Meta(max_length=40)] = ""  # with one, it is pointed out even from another slice


class Voxels(Struct, frozen=True):
    """Cells in three or four dimensions. The window draws them in perspective, and the terminal as flat slices.

    The four axes run down, kata, back and right; three leave out kata. `cells` has a byte for each cell, with the
    last axis changing fastest, as `tobytes()` of a NumPy array gives them: 0 is empty, and 1 is the first of `kinds`.

    With no `focus` all of it is shown, slice beside slice, which suits a small well or puzzle. With one, the view
    looks at that cell from close by, and cuts away the blocks that would hide it. Either way the player can orbit
    it with the mouse or a stick, which needs nothing from the game.

    Each side is 1 to 64, and there are at most 524,288 cells, 255 kinds and 4,096 marks. Raises ValueError otherwise.

    >>> ball = Marker((0, 0, 1), Voxel(Tone.BAD, Model.DOT))
    >>> well = Voxels((2, 1, 3), bytes([0, 0, 0, 1, 0, 1]), [Voxel(Tone.GOOD)], [ball])
    >>> print(plain_text(well))
    . o .
    # . #
    """

    size: tuple[int, ...]
    cells: bytes
    kinds: Sequence[Voxel]
    marks: Sequence[Marker] = ()  # later ones cover earlier ones
    light: bytes = b""  # for each cell, from 0 (not known) to 255; all is lit if there is none
    focus: tuple[int, ...] | None = None
    swapped: bool = (
        False  # kata lies across the view, and right is the hidden axis; a change is shown as a turn
    )
    keys: Sequence[
        str
    ] = ()  # for the compass: the key that goes each way, two an axis, from "up" and "down" on

    def __post_init__(self) -> None:
        size, count = self.size, math.prod(self.size)
        if len(size) not in (3, 4) or min(size) < 1 or max(size) > _LONGEST_SIDE or count > _MOST_CELLS:
            raise ValueError(
                f"voxels have 3 or 4 sides of 1 to {_LONGEST_SIDE}, and at most {_MOST_CELLS:,} cells"
            )
        if len(self.cells) != count or len(self.light) not in (0, count):
            raise ValueError(
                f"`cells`, and `light` if it is given, must have a byte for each of {count} cells"
            )
        if len(self.kinds) > _MOST_KINDS or len(self.marks) > _MOST_MARKS:
            raise ValueError(f"voxels have at most {_MOST_KINDS} kinds and {_MOST_MARKS:,} marks")
        if unknown := bytes(self.cells).translate(None, bytes(range(len(self.kinds) + 1))):
            raise ValueError(f"a cell is of kind {unknown[0]}, but there are only {len(self.kinds)} kinds")
        for cell in (*(mark.cell for mark in self.marks), *[self.focus] * (self.focus is not None)):
            if cell is None or len(cell) != len(size) or min(cell) < 0 or min(map(_gap, size, cell)) < 1:
                raise ValueError(f"{cell} is not a cell of voxels whose size is {size}")
        if len(self.keys) not in (0, 2 * len(size)):
            raise ValueError("`keys` must have two keys for each axis, or none at all")


def _gap(side: int, place: int) -> int:
    return side - place


def in_four(numbers: Sequence[int], kata: int = 0) -> tuple[int, int, int, int]:
    """A cell or a size of either three or four dimensions."""
    return numbers[0], numbers[1] if len(numbers) == 4 else kata, numbers[-2], numbers[-1]


def key_of(voxels: Voxels, way: int) -> str:
    """The key that goes one of the eight WAYS; empty if none does."""
    keys = voxels.keys if len(voxels.size) == 4 else (*voxels.keys[:2], "", "", *voxels.keys[2:])
    return keys[way] if voxels.keys else ""


def way_in_words(voxels: Voxels, way: int) -> str:
    """Such as "kata (l)"."""
    key = key_of(voxels, way)
    return f"{WAYS[way]} ({key})" if key else WAYS[way]


def level_axes(voxels: Voxels) -> tuple[int, int]:
    """The axis that lies across the view, and the hidden one."""
    return (1, 3) if voxels.swapped and len(voxels.size) == 4 else (3, 1)
