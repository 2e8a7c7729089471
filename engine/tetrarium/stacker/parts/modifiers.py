"""Twists that any mode can add."""

from dataclasses import dataclass

from ...views.arena import SeatView
from ...views.widgets import Meter, Standing, Tone
from ..rules.control import MAX_LEVEL, SeatControl
from ..rules.events import Event, Lock
from ..rules.inputs import Action
from ..rules.part import Part, parameter


@dataclass(frozen=True)
class TimedGarbage(Part):
    """Garbage arrives at a steady rate, and can be blocked."""

    id = "timed-garbage"

    lines: int = parameter(1, 1, 40, help="lines each time")
    every: int = parameter(6000, 100, help="ms between arrivals")

    def start(self, seat: SeatControl) -> None:
        seat.set_alarm(self.every)

    def wake(self, seat: SeatControl) -> None:
        seat.add_garbage(self.lines)
        seat.set_alarm(seat.time + self.every)


@dataclass(frozen=True)
class Levels(Part):
    """The level, which gravity and scoring may follow, rises with the lines cleared."""

    id = "levels"
    reacts_to = (Lock,)

    first: int = parameter(0, 0, MAX_LEVEL, help="the level to start on, from 0")
    every: int = parameter(10, 1, 1000, help="lines a level")

    def start(self, seat: SeatControl) -> None:
        seat.set_level(min(MAX_LEVEL, self.first + seat.start_level))

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock):
            seat.set_level(min(MAX_LEVEL, self.first + seat.start_level + seat.stats.lines // self.every))

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_counter("Level", seat.level + 1)


@dataclass(frozen=True)
class Harmless(Part):
    """Clears send nothing."""

    id = "harmless"

    def attack(self, seat: SeatControl, lines: int) -> int:
        return 0


@dataclass(frozen=True)
class SolidFloor(Part):
    """Start on rows that never clear."""

    id = "solid-floor"

    rows: int = parameter(5, 1, 17, help="how many")

    def start(self, seat: SeatControl) -> None:
        for _ in range(self.rows):
            seat.raise_row(())


@dataclass(frozen=True)
class FloorCells(Part):
    """Start with some cells filled."""

    id = "floor-cells"

    rows: str = parameter(
        ".#......#.", help='from the top, joined by "/"; they are cut or padded to the width'
    )

    def start(self, seat: SeatControl) -> None:
        width = seat.field.width
        seat.set_board(row.ljust(width, ".")[:width] for row in self.rows.split("/")[-seat.field.height :])


_SWAPS = (Action.LEFT, Action.RIGHT), (Action.WALL_LEFT, Action.WALL_RIGHT), (Action.CW, Action.CCW)
_OPPOSITES = dict(_SWAPS) | {second: first for first, second in _SWAPS}


@dataclass(frozen=True)
class SwapDirections(Part):
    """Left and right, and the two turns, change places on every second piece."""

    id = "swap-directions"

    def rewrite(self, seat: SeatControl, action: Action) -> Action:
        return _OPPOSITES.get(action, action) if seat.stats.pieces % 2 else action


@dataclass(frozen=True)
class Nibble(Part):
    """A filled cell vanishes after each piece."""

    id = "nibble"
    reacts_to = (Lock,)

    def react(self, seat: SeatControl, event: Event) -> None:
        if not isinstance(event, Lock):
            return
        rows = seat.field.rows()
        filled = [(x, y) for y, row in enumerate(rows) for x, kind in enumerate(row) if kind not in ".="]
        if filled:
            x, y = filled[seat.random.below(len(filled))]
            rows[y] = f"{rows[y][:x]}.{rows[y][x + 1 :]}"
            seat.set_board(rows)


@dataclass(frozen=True)
class Mirror(Part):
    """The stack is flipped from left to right after each piece."""

    id = "mirror"
    reacts_to = (Lock,)

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock):
            seat.set_board(row[::-1] for row in seat.field.rows())


@dataclass(frozen=True)
class Invisible(Part):
    """Pieces vanish as they lock. The ghost still shows, and so does the stack at the end."""

    id = "invisible"

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        board = view.board
        if board.standing in (Standing.OUT, Standing.WON):
            return view
        return view.with_board(cells=b"." * len(board.cells), standing=Standing.SAFE)


@dataclass(frozen=True)
class SpeedLimit(Part):
    """Each piece that is locked above this pace lowers the spawn by a row."""

    id = "speed-limit"
    reacts_to = (Lock,)

    bpm: int = parameter(60, 1, 1000, help="the highest pace that is free")

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock) and seat.bpm > self.bpm:
            seat.lower_spawn(1)

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(
            Meter(
                "Pace",
                f"{seat.bpm}/{self.bpm}",
                seat.bpm,
                self.bpm,
                Tone.BAD if seat.bpm > self.bpm else Tone.GOOD,
            )
        )
