"""What a seat reports, to its parts, its rules and the referee."""

from msgspec import Struct

HARD_LINES = 4  # that make a clear a hard one, unless the combo rule says otherwise


class Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    """Something that has happened on a seat, as `Part.react` is told. Tell the kinds apart with `isinstance`."""

    t: int  # the round's time, in ms
    seat: int  # its index, from 0


class Spawn(Event, frozen=True, kw_only=True, tag="spawn"):
    """A new piece has appeared, from the queue or from the hold."""

    piece: str  # its name


class Clear(Struct, frozen=True):
    """An earlier lock that cleared, as `Lock.previous` remembers it."""

    lines: int  # how many it cleared
    spin: str  # its spin's name, or ""


class Lock(Event, frozen=True, kw_only=True, tag="lock"):
    """A piece has locked, and any full rows have cleared.

    An attack rule sees it before `attack`, `blocked` and `packets` are filled in. Where cells fall after a clear
    and clear again, one lock tells of the whole chain.
    """

    piece: str  # its name
    cells: tuple[tuple[int, int], ...]  # the x and y of each, before rows cleared
    lines: int  # how many rows cleared, those of a chain too
    rows: tuple[int, ...]  # which ones the piece itself filled, from 0 at the floor
    combo: int  # the counter if this lock cleared, else 0
    combo_ends: int | None  # as this lock left it; None if no timed combo was running or begun
    level: int  # from 0, before this lock
    last_move: str  # "spawn", "shift", "fall" or "turn"
    kick: tuple[int, int] | None  # the offset that was taken, if the last move was a turn
    spin: str  # what the spin rule made of that turn, or ""
    perfect: bool  # it left the field empty
    previous: Clear | None  # this seat's last lock that cleared
    soft_dropped: int  # rows that the piece fell by soft drop
    hard_dropped: int  # and by hard drop
    attack: int = 0  # lines that it attacks with, before blocking
    blocked: int = 0  # how many of those were spent on cancelling pending garbage
    packets: tuple[int, ...] = ()  # the rest, as it is sent
    chain: tuple[int, ...] = ()  # the lines of each further clear that falling cells made
    hard: bool | None = None  # it is a clear of the kind that back-to-backs count; in play, never None
    back_to_back: int = 0  # hard clears before this lock, since the last clear that was not one
    combo_lines: int = 0  # cleared in this combo, with these; 0 if this lock cleared none
    garbage: int = 0  # how many of `rows` held garbage
    levels_gained: int = 0  # by these lines, under the level rule
    held_dropped: int = 0  # those of `soft_dropped` since soft drop was last pressed, if it is still held
    soft_steps: int = 0  # times that soft drop moved the piece, or locked it


class ComboEnd(Event, frozen=True, kw_only=True, tag="combo_end"):
    """A combo has run out of time, or been broken."""

    combo: int  # the counter that it reached


class Garbage(Event, frozen=True, kw_only=True, tag="garbage"):
    """One pending line has risen."""

    hole: int | None  # its column; None for a solid line


class Progress(Event, frozen=True, kw_only=True, tag="progress"):
    """A part has called `SeatControl.report`."""

    progress: int  # what it reported


class Exit(Event, frozen=True, kw_only=True):
    """The seat has stopped playing. It is a `TopOut`, a `Loss` or a `Win`."""

    reason: str  # as it is shown with the results


class TopOut(Exit, frozen=True, kw_only=True, tag="top_out"):
    """The seat is out, as its stack has reached the top."""


class Loss(Exit, frozen=True, kw_only=True, tag="loss"):
    """The seat is out, as it has met a loss condition or forfeited."""


class Win(Exit, frozen=True, kw_only=True, tag="win"):
    """The seat has reached its goal."""
