"""What the placement search is told: how much each thing is worth, and what lies ahead."""

from collections.abc import Sequence
from typing import NamedTuple

from .piece import Piece, Placement


class Weights(NamedTuple):
    """The first six are Dellacherie's features. Each weight is a whole number of at most a million."""

    landing_height: int = 0  # the row of the piece's middle
    eroded_cells: int = 0  # lines cleared, times the piece's own cells in them
    row_transitions: int = 0  # changes between filled and empty along rows, with the walls filled
    column_transitions: int = 0  # the same up columns, with the floor filled
    holes: int = 0  # empty cells with a filled one somewhere above
    wells: int = 0  # 1 + 2 + ... + depth for each run of empty cells between filled neighbours
    holed_rows: int = 0  # rows that have a hole
    cover: int = 0  # cells above a hole
    danger: int = 0  # the square of how far the stack and pending garbage stand above the safe height
    shaft_cells: int = 0  # the piece's cells in the shaft, which is kept open to clear in later
    clear: int = 0  # a lock that clears
    quad: int = 0  # one that clears four lines or more
    perfect: int = 0  # one that empties the field
    attack: int = 0  # lines sent or blocked
    prospect: int = 0  # lines that the running combo may yet send


class Outlook(NamedTuple):
    """Tables have a row for each combo counter from 1, and in it an entry for each number of lines from 1."""

    queue: Sequence[Piece] = ()  # the pieces that are known to come
    pieces: Sequence[Piece] = ()  # all that might come after those
    combo: int = 0
    combo_time: int = 0
    pending: int = 0
    beat: int = 600  # ms a piece
    penalty: int | None = None  # ms for a lock with no clear; None if that ends the combo
    gains: Sequence[Sequence[int]] = ()
    attacks: Sequence[Sequence[int]] = ()
    safe_height: int = 40
    shaft: int = 0  # its width; it runs down the right wall


class Verdict(NamedTuple):
    placement: Placement
    value: int
    nodes: int  # boards weighed
