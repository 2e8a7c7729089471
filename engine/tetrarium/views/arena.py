"""What the player of a falling-block seat sees."""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from .widgets import Board, Counter, Meter, Pieces, Timer, Tone


class SeatView(Struct, frozen=True):
    """What the player of a falling-block seat sees in one frame.

    A Part's `show` is handed one, and returns it or a changed copy from one of the `with_` methods.
    """

    board: Board
    queue: Pieces  # the previews
    hold: Pieces | None  # None where the rules have no hold
    combo: Timer
    counters: tuple[Counter, ...]  # figures beside the board
    goals: tuple[Meter, ...] = ()  # progress towards each goal
    callout: tuple[tuple[str, Tone], ...] = ()  # what the last clear did
    note: str = ""  # a few words of advice
    actions: tuple[str, ...] = ()  # those that the rules have, such as "left" and "hold"
    delay: str = ""  # "clear" or "entry", while the next piece waits for that delay
    delay_left: int = 0  # ms until that piece comes

    def with_goal(self, meter: Meter) -> Self:
        """The view with one more meter, which stands in for any counter of the same label."""
        counters = tuple(counter for counter in self.counters if counter.label != meter.label)
        return replace(self, goals=(*self.goals, meter), counters=counters)

    def with_counter(self, label: str, value: object, tone: Tone = Tone.PLAIN) -> Self:
        """The view with one more labelled figure beside the board."""
        return replace(self, counters=(*self.counters, Counter(label, str(value), tone)))

    def with_board(self, **changes: Any) -> Self:
        """The view with some of its board's fields replaced, such as `ghost=()`."""
        return replace(self, board=replace(self.board, **changes))
