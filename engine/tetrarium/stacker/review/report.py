"""What a review finds, as `tetrarium review --json` prints it."""

from enum import StrEnum

from msgspec import Struct

from ...views.widgets import Cells
from .course import Point


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_fault(self) -> bool:
        return self not in (Grade.BEST, Grade.GOOD)


class ReviewedPiece(Struct):
    t: int  # when it locked
    piece: str
    cells: Cells
    keys: int  # presses of shifts and turns
    fewest_keys: int
    best: Cells  # on the board that `cells` are on
    best_piece: str  # another than `piece`, if the choice of hold differs
    grade: Grade = Grade.BEST
    cost: float = 0  # against `best`, where 1 is what a middling move usually cost in this game
    why: str = ""  # what `best` does better, if the grade is a fault
    pressed: tuple[str, ...] = ()  # the actions that `keys` counts
    shorter: tuple[str, ...] | None = None  # actions that do it in `fewest_keys`, if that is fewer


class ReviewedCombo(Struct):
    start: int
    end: int
    length: int  # the counter that it reached
    attack: int  # lines that it sent or blocked
    piece: int  # the index of the piece to look at
    ended: str  # why
    remedy: str  # what would have kept it; empty if the game ended first
    clearing: tuple[str, Cells] | None = None  # the piece and cells of the move that the remedy names


class Review(Struct):
    mode: str
    seat: int
    name: str
    bot: str  # whose moves are `best`
    accuracy: float  # from 0 to 100
    grades: dict[Grade, int]
    finesse_faults: int
    moments: list[int]  # the indices of the pieces that cost most, worst first; at most three
    combos: list[ReviewedCombo]
    pieces: list[ReviewedPiece]
    graph: list[Point]
