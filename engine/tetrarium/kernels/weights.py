"""What the placement search is told: how much each thing is worth, and what lies ahead."""

from collections.abc import Sequence
from typing import NamedTuple

from .piece import Piece
from .placement import Placement


class Weights(NamedTuple):
    """What `best_placement` makes of each feature of a board and of the lock that led to it.

    It adds up each weight times its feature and takes the highest sum, so give what is bad a negative weight.
    A weight is a whole number of at most a million either way. The first six are Dellacherie's features.
    """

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
    """What `best_placement` knows of the game beyond the field. A bot's Situation has one ready.

    `gains` and `attacks` have a row for each combo counter from 1, and in it an entry for each number of lines
    from 1. Past its end, a table's last row and a row's last entry repeat.
    """

    queue: Sequence[Piece] = ()  # the pieces that are known to come
    pieces: Sequence[Piece] = ()  # all that might come after those
    combo: int = 0  # the running combo's counter
    combo_time: int = 0  # ms left on its timer
    pending: int = 0  # lines of garbage that wait to rise
    beat: int = 600  # ms a piece
    penalty: int | None = None  # ms for a lock with no clear; None if that ends the combo
    gains: Sequence[Sequence[int]] = ()  # ms that a clear adds to the combo timer
    attacks: Sequence[Sequence[int]] = ()  # lines that a clear sends
    safe_height: int = 40  # rows above this count as `danger`
    shaft: int = 0  # the width of the shaft, which runs down the right wall


class Verdict(NamedTuple):
    """What `best_placement` found."""

    placement: Placement
    value: int  # the weighted sum that it leads to
    nodes: int  # boards weighed
