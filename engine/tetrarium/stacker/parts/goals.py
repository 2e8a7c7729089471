"""Ways to win."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from ...kernels.playfield import Field
from ...views.arena import SeatView
from ...views.widgets import Meter, clock
from ..rules.control import RoundControl, SeatControl
from ..rules.events import Clear, ComboEnd, Event, Exit, Lock
from ..rules.part import Part, parameter


@dataclass(frozen=True)
class LastStanding(Part):
    """The last seat or team alive wins."""

    id = "last-standing"
    judges_after = (Exit,)

    def judge(self, round: RoundControl) -> None:
        entrants = round.entrants
        if len({e.team for e in entrants if e.playing}) <= 1 < len({e.team for e in entrants}):
            round.finish()


@dataclass(frozen=True)
class ClearLines(Part):
    """Clear this many lines to win."""

    id = "clear-lines"
    reacts_to = (Clear,)

    lines: int = parameter(40, 1, 100_000, help="lines to clear")

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock) and seat.stats.lines >= self.lines:
            seat.win(f"Cleared {self.lines} lines")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(Meter.counting("Lines", seat.stats.lines, self.lines))


@dataclass(frozen=True)
class Survive(Part):
    """Stay alive for this long to win."""

    id = "survive"

    time: int = parameter(120_000, 1000, help="ms to last")

    def start(self, seat: SeatControl) -> None:
        seat.set_alarm(self.time)

    def wake(self, seat: SeatControl) -> None:
        seat.win(f"Lasted {clock(self.time)}")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(Meter.countdown("Left", seat.time, self.time))


@dataclass(frozen=True)
class PlacePieces(Part):
    """Place this many pieces to win."""

    id = "place-pieces"
    reacts_to = (Lock,)

    pieces: int = parameter(100, 1, 100_000, help="pieces to place")

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock) and seat.stats.pieces >= self.pieces:
            seat.win(f"Placed {self.pieces} pieces")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(Meter.counting("Pieces", seat.stats.pieces, self.pieces))


@dataclass(frozen=True)
class SendLines(Part):
    """Send this many lines to win. What is spent on blocking does not count."""

    id = "send-lines"
    reacts_to = (Clear,)

    lines: int = parameter(30, 1, 100_000, help="lines to send")

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock) and seat.stats.sent >= self.lines:
            seat.win(f"Sent {self.lines} lines")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(Meter.counting("Sent", seat.stats.sent, self.lines))


@dataclass(frozen=True)
class ReachCombo(Part):
    """Take the combo counter this high to win."""

    id = "reach-combo"
    reacts_to = (Clear,)

    combo: int = parameter(10, 1, 100, help="the counter to reach")

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock) and event.combo >= self.combo:
            seat.win(f"Reached a combo of {self.combo}")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(Meter.counting("Best", seat.stats.max_combo, self.combo))


@dataclass(frozen=True)
class MakeCombos(Part):
    """Finish several combos of this length or more to win. A combo counts when it ends."""

    id = "make-combos"
    reacts_to = (ComboEnd,)

    combo: int = parameter(3, 1, 100, help="the least length that counts")
    times: int = parameter(2, 1, 1000, help="how many are needed")

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, ComboEnd) and event.combo >= self.combo:
            seat.memory["made"] = seat.memory.get("made", 0) + 1
            if seat.memory["made"] >= self.times:
                seat.win(f"Made {self.times} combos of {self.combo} or more")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(Meter.counting(f"{self.combo}-combos", seat.memory.get("made", 0), self.times))


@dataclass(frozen=True)
class EveryCombo(Part):
    """Finish a combo of each exact length up to this one to win."""

    id = "every-combo"
    reacts_to = (ComboEnd,)

    up_to: int = parameter(6, 1, 9, help="the longest that is needed")

    def start(self, seat: SeatControl) -> None:
        seat.memory["missing"] = list(range(1, self.up_to + 1))

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, ComboEnd) and event.combo in seat.memory["missing"]:
            seat.memory["missing"].remove(event.combo)
            if not seat.memory["missing"]:
                seat.win(f"Made every combo from 1 to {self.up_to}")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        missing = seat.memory["missing"]
        return view.with_goal(
            Meter("Need", "".join(map(str, missing)), self.up_to - len(missing), self.up_to)
        )


@dataclass(frozen=True)
class Dig(Part):
    """Start on rows of garbage, and clear them all to win."""

    id = "dig"
    reacts_to = (Clear,)

    rows: int = parameter(9, 1, 18, help="rows to dig through")
    holes: int = parameter(1, 1, 31, help="holes in each")

    def start(self, seat: SeatControl) -> None:
        for _ in range(self.rows):
            columns = list(range(seat.field.width))
            seat.raise_row(
                [columns.pop(seat.random.below(len(columns))) for _ in columns[1 : self.holes + 1]]
            )
        seat.report(self.rows)

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock) and event.lines:
            seat.report(left := _garbage_rows(seat))
            if not left:
                seat.win("Reached the bottom")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_goal(Meter.counting("Dug", max(0, self.rows - _garbage_rows(seat)), self.rows))


def _garbage_rows(seat: SeatControl) -> int:
    return sum("#" in row for row in seat.field.rows())


@dataclass(frozen=True)
class EmptyField(Part):
    """Leave the field empty to win."""

    id = "empty-field"
    reacts_to = (Clear,)

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock) and event.perfect:
            seat.win("Emptied the field")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        return view.with_counter("Cells", sum(len(row) - row.count(".") for row in seat.field.rows()))


@dataclass(frozen=True)
class Puzzles(Part):
    """Empty each board in turn with its own pieces. A piece that sticks out above the board loses."""

    id = "puzzles"
    reacts_to = (Lock,)

    stages: str = parameter(
        "I ###....###", help='"PIECES ROWS HINT" for each, joined by ";", with "/" between rows'
    )

    def start(self, seat: SeatControl) -> None:
        self._set_up(seat, 0)

    def _check_fit(self, width: int, pieces: Collection[str]) -> None:
        for number, stage in enumerate(self.stages.split(";")):
            try:
                if len(stage.split()) < 2:
                    raise ValueError("it needs pieces, a space and rows")
                queue, board, _ = self._stage(number)
                Field(width).load(board.split("/"))
                if strange := [name for name in queue if name not in pieces]:
                    raise ValueError(f"there is no piece {strange[0]!r} in this match")
            except ValueError as error:
                raise ValueError(f"puzzle {number + 1}: {error}") from None

    def _stage(self, number: int) -> list[str]:
        return [*self.stages.split(";")[number].split(maxsplit=2), ""][:3]

    def _set_up(self, seat: SeatControl, number: int) -> None:
        pieces, board, _ = self._stage(number)
        seat.memory.update(stage=number, pieces=len(pieces), rows=board.count("/") + 1)
        seat.set_board(board.split("/"))
        seat.set_queue(pieces)

    def react(self, seat: SeatControl, event: Event) -> None:
        if not isinstance(event, Lock):
            return
        memory = seat.memory
        memory["pieces"] -= 1
        memory["rows"] -= event.lines
        if not event.perfect:
            if not memory["pieces"] or seat.field.top > memory["rows"]:
                seat.lose(f"That piece left puzzle {memory['stage'] + 1} unsolvable")
        elif memory["stage"] < self.stages.count(";"):
            self._set_up(seat, memory["stage"] + 1)
        else:
            seat.win("Solved every puzzle")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        stage, coming = seat.memory["stage"], seat.memory["pieces"] - (seat.field.piece is not None)
        view = replace(
            view, queue=replace(view.queue, pieces=view.queue.pieces[:coming]), note=self._stage(stage)[2]
        )
        return view.with_goal(Meter.counting("Puzzle", stage + 1, self.stages.count(";") + 1))
