"""What the look-ahead search is told: its tastes, what the rules pay, and how the game stands."""

from collections.abc import Sequence
from typing import NamedTuple

from .piece import Piece


class Style(NamedTuple):
    """What `analyse` makes of each feature of a board, and of the locks that led to it.

    Values are in thousandths of a line of attack, so give what is bad a negative weight. Those marked % are
    percentages, and two are in rows. Each is a whole number of at most 100,000 either way.

    >>> cautious = Style(hole=-4000, step=-200)._replace(danger=-300, margin=10)
    """

    # Locks
    reward: int = 100  # % of what the rules pay for a clear
    haste: int = 0  # % by which that shrinks for each piece that comes first
    line: int = 0  # each line cleared
    plain_clear: int = 0  # a clear of one to three lines with no spin
    perfect: int = 0  # a clear that empties the field
    landing: int = 0  # the row that a piece lands on
    back_to_back: int = 0  # % of the bonus that a running back-to-back holds out
    garbage: int = 0  # each line that is pending or has risen
    risen: int = 0  # each that has risen, on top of that
    # Height
    height: int = 0  # of the highest column
    danger: int = 0  # the square of how far that, with pending garbage, reaches into the margin
    margin: int = 0  # rows below the spawn
    crowding: int = 0  # the same for the columns where pieces spawn
    spawn_margin: int = 0  # rows
    # The surface, with the lowest column, which is the well, left out
    step: int = 0  # a difference of one row between neighbours
    double_step: int = 0
    triple_step: int = 0
    cliff: int = 0  # one of four or more
    cliff_row: int = 0  # each row past four
    pit: int = 0  # a column that is two below both of its neighbours
    pit_row: int = 0  # each row past two
    edges: int = 0  # how far the outer columns stand above the average
    # Holes
    hole: int = 0  # an empty cell with a filled one somewhere above
    overhang: int = 0  # one that is open to the side, on top of that
    roof: int = 0  # a filled cell directly above an empty one
    hole_side: int = 0  # a wall or a filled cell beside a hole
    holed_row: int = 0
    cover: int = 0  # cells above each column's highest hole, up to eight
    top_cover: int = 0  # cells above the highest hole of all
    # The well
    well_depth: int = 0  # each row that it lies below both of its neighbours
    well_row: int = 0  # a row that lacks only the well's cell, up to four
    deep_well_row: int = 0  # up to four more
    side_well: int = 0  # the well is beside a wall
    second_well: int = 0  # or one column from it
    long_held: int = 0  # the piece that clears most lines is in the hold
    # Spins
    slot: int = 0  # a notch that a T could spin into
    slot_row: int = 0  # each row that it would fill, if those are fewer than two
    full_slot: int = 0  # % of what it would earn otherwise. The board is then judged as that spin leaves it
    slot_wait: int = 0  # each piece until the T for such a slot
    tee_held: int = 0
    tee_wasted: int = 0  # a T that locks without clearing by a spin
    # Combos, which are forecast from the rules' tables
    running: int = 0  # % of what the running combo should yet earn
    waiting: int = 0  # % of what a combo that began now should earn
    opening: int = 0  # % of what it would gain by beginning in the well
    start: int = 0  # a clear that begins a combo
    miss: int = 0  # a lock that clears nothing while one runs
    stale: int = 0  # a running combo that is worth less than a new one
    hits: int = 0  # % of pieces that are expected to clear
    doubles: int = 0  # % of those that clear two lines
    gap1: int = 0  # % of a row of fuel that a row with one empty cell counts for
    gap2: int = 0
    gap3: int = 0
    gap4: int = 0
    gap5: int = 0
    buried: int = 0  # % that one with a hole counts for
    fuel: int = 0  # each row of fuel
    instinct: int = 0  # adds the rules' learnt correction, if any: 1 is for duels, and 2 for play alone


class Rewards(NamedTuple):
    """What the rules pay. Kinds of spin are numbered from 1, and 0 is none.

    A table is flat, by back-to-back (broken, begun during the search, or running already), then by combo counter
    from 1, then by kind of spin, then by lines from 1. Its sizes are the `lookahead` module's constants.
    """

    worth: Sequence[int]  # in thousandths of a line
    attack: Sequence[int]  # in lines
    perfect_worth: Sequence[int]  # the extra for a perfect clear, by lines
    perfect_attack: Sequence[int]
    hard: Sequence[int]  # by kind of spin and lines: 1 if the clear keeps up a back-to-back
    gains: Sequence[int]  # by combo counter and lines: the ms added to the combo's timer
    penalty: int | None  # ms for a lock with no clear; None if that ends the combo
    garbage_waits: bool  # for a lock with no clear


class Supply(NamedTuple):
    """The pieces, how they spin, and how likely each is to come."""

    pieces: Sequence[Piece]
    spin_names: Sequence[str]  # by kind, from "" for none
    spins: Sequence[bytes]  # for each piece, the kind by surroundings and kick; empty if it never spins
    odds: Sequence[int]  # for each piece, from 0 to 1000
    repeats: tuple[int, int]  # % of its odds that a piece has if it came last, or last but one


class Turn(NamedTuple):
    """How the game stands, apart from the field."""

    queue: Sequence[Piece] = ()
    held: Piece | None = None
    hold: bool = False  # the rules have one
    back_to_back: bool = False
    combo: int = 0
    combo_time: int = 0  # ms that its timer will have left when the falling piece locks
    rises: Sequence[int] = ()  # for each pending line, the ms from that lock until it may rise
    spawn_drop: int = 0  # rows by which the spawn has been lowered
    freedom: int = 63  # as in route.pxd
