"""What a seat reports. `t` is the round's time in milliseconds."""

from msgspec import Struct

Cell = tuple[int, int]


class Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    t: int
    seat: int


class Spawn(Event, frozen=True, kw_only=True, tag="spawn"):
    piece: str


class Clear(Struct, frozen=True):
    lines: int
    spin: str


class Lock(Event, frozen=True, kw_only=True, tag="lock"):
    """A piece locked. Attack rules see it before `attack` and `blocked` are filled in."""

    piece: str
    cells: tuple[Cell, ...]  # before rows cleared
    lines: int
    rows: tuple[int, ...]  # those that cleared
    combo: int  # the counter if this lock cleared, else 0
    combo_ends: int | None  # as this lock left it; None if no timed combo was running or begun
    level: int  # from 0, before this lock
    last_move: str  # "spawn", "shift", "fall" or "turn"
    kick: Cell | None  # if the last move was a turn
    spin: str  # what the spin rule made of that turn, or ""
    perfect: bool  # it left the field empty
    previous: Clear | None  # this seat's last lock that cleared
    soft_dropped: int  # rows
    hard_dropped: int
    attack: int = 0  # before blocking
    blocked: int = 0


class ComboEnd(Event, frozen=True, kw_only=True, tag="combo_end"):
    combo: int


class Garbage(Event, frozen=True, kw_only=True, tag="garbage"):
    """One line rose. A solid one has no hole."""

    hole: int | None


class Progress(Event, frozen=True, kw_only=True, tag="progress"):
    """A part's word to the referee."""

    progress: int


class Exit(Event, frozen=True, kw_only=True):
    """The seat has stopped playing."""

    reason: str


class TopOut(Exit, frozen=True, kw_only=True, tag="top_out"):
    pass


class Loss(Exit, frozen=True, kw_only=True, tag="loss"):
    """It met a loss condition, or forfeited."""


class Win(Exit, frozen=True, kw_only=True, tag="win"):
    """It reached its goal."""
