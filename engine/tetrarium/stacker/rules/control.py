"""What a part is handed: the controls of its seat, and those of the round."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any, Protocol, runtime_checkable

from msgspec import Struct

from ...kernels.piece import Piece
from ...kernels.playfield import Field
from ...kernels.random import Random
from .events import Lock
from .stats import Stats, live_bpm

MAX_LEVEL = 1000


@runtime_checkable
class SeatControl(Protocol):
    """What a `Part` may know of its seat, and the ways in which it may change it.

    A seat is one board in a round. Times are in milliseconds since the first piece spawned. A method that is
    given a value out of its range raises ValueError, which is reported as the part's failure.
    """

    @property
    def memory(self) -> dict[str, Any]:
        """This part's own state on this seat, empty at first: numbers, text, and lists and dicts of them."""

    @property
    def random(self) -> Random:
        """This part's own stream of chance. Every seat with the same parts gets the same numbers."""

    @property
    def time(self) -> int:
        """The present time. It is 0 during the countdown."""

    @property
    def field(self) -> Field:
        """A copy of the cells and the falling piece. Use `set_board` to change the real ones."""

    @property
    def pieces(self) -> Mapping[str, Piece]:
        """The match's pieces by name, for trying out on a `Field`."""

    @property
    def stats(self) -> Stats:
        """A copy of the seat's totals so far."""

    @property
    def bpm(self) -> int:
        """The pace of the last ten pieces, in pieces a minute."""

    @property
    def level(self) -> int:
        """The level, from 0: as the level rule has it, unless a part has called `set_level`."""

    @property
    def start_level(self) -> int:
        """The setting `start_level`."""

    @property
    def back_to_back(self) -> int:
        """How many hard clears there have been since the last clear that was not one."""

    @property
    def pending(self) -> int:
        """The lines of garbage that have arrived and not yet risen."""

    @property
    def last_clear(self) -> Lock | None:
        """The latest lock that cleared. In `Part.attack` it is the one that attacks."""

    @property
    def combo(self) -> int:
        """How many clears the running combo has had; 0 if none is running."""

    def set_alarm(self, time: int) -> None:
        """Has the part's `wake` called at this time, or in a millisecond if that is later.

        A part has one alarm on each seat, so this replaces any that is set.
        """

    def add_garbage(self, lines: int, *, solid: bool = False, delay: int | None = None) -> None:
        """Adds pending lines, which the player can still block.

        `solid` ones have no hole. `delay` is the ms before they may rise, in place of the garbage rule's.
        """

    def raise_row(self, holes: Iterable[int]) -> None:
        """Pushes a row in from below at once, with holes in these columns. With no holes it is solid."""

    def set_board(self, rows: Iterable[str]) -> None:
        """Replaces the cells with rows as `Field.rows` gives them, top row first.

        The seat tops out if they overlap the falling piece.
        """

    def set_queue(self, pieces: str) -> None:
        """Replaces the coming pieces with these, such as "IOT". The randomizer deals again after them."""

    def set_hold(self, piece: str) -> None:
        """Puts the piece with this name in the hold, or empties that if the name is empty."""

    def set_gravity(self, interval: int | None) -> None:
        """Sets the ms that a piece takes to fall a row. 0 stops it falling, and None goes back to the rule."""

    def set_level(self, level: int) -> None:
        """Sets the level that gravity and scoring see. It then no longer rises with the lines cleared."""

    def lower_spawn(self, rows: int) -> None:
        """Makes new pieces appear this many rows lower from now on. A negative number undoes that."""

    def report(self, progress: int) -> None:
        """Tells the referee a number, which `Part.judge` finds in the seat's `Entrant.progress`."""

    def add_score(self, points: int | Decimal) -> None:
        """Adds to the seat's score, exactly. The points may be negative."""

    def win(self, reason: str) -> None:
        """Stops the seat as a winner, which ends the round. The reason is shown with the results."""

    def lose(self, reason: str) -> None:
        """Puts the seat out of the round. The reason is shown with the results."""


class Entrant(Struct, frozen=True):
    """A seat as the referee knows it, in `RoundControl.entrants`."""

    seat: int  # its index, from 0
    team: int  # without teams, each seat has a number of its own
    opponent: bool  # one of the mode's own bots, as against a player
    pieces: int = 0  # placed so far
    lines: int = 0  # cleared so far
    progress: int = 0  # what a part last gave to `SeatControl.report`
    recent: tuple[int, ...] = (0,)  # the times of its last locks
    left_at: int | None = None  # when it won or went out, on the round's clock
    won: bool = False  # it reached its goal
    at_fault: bool = False  # it met a loss condition, which ranks below topping out at the same moment

    def bpm_at(self, time: int) -> int:
        """The pace of its last ten pieces at a time such as `round.time`, in pieces a minute."""
        return live_bpm(self.recent, time)

    @property
    def playing(self) -> bool:
        """Whether it has neither won nor gone out."""
        return self.left_at is None

    @property
    def lost(self) -> bool:
        """Whether it has gone out."""
        return self.left_at is not None and not self.won


@runtime_checkable
class RoundControl(Protocol):
    """What `Part.judge` may know of the whole round, and do to it."""

    time: int  # ms since the first piece spawned
    alarm_rang: bool  # this call is for the part's alarm

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        """Every seat, in order, whether it still plays or not."""

    @property
    def memory(self) -> dict[str, Any]:
        """This part's own state for the round, empty at first: numbers, text, and lists and dicts of them."""

    def set_alarm(self, time: int) -> None:
        """Has the part's `judge` called at this time, with `alarm_rang` set. It replaces any earlier alarm."""

    def send_garbage(self, entrant: Entrant, lines: int) -> None:
        """Attacks a seat with one line or more, as an opponent would."""

    def disqualify(self, entrant: Entrant, reason: str) -> None:
        """Puts a seat out, if it still plays. The reason is shown with the results."""

    def finish(self, rank_by: Callable[[Entrant], Any] = lambda entrant: 0) -> None:
        """Ends the round. Seats that are still playing are placed by `rank_by`, lowest first."""
