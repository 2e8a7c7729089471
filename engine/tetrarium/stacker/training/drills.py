"""Drills: a run of made-up boards against the clock. A board that is missed comes again."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec.structs import replace

from ...views.arena import SeatView
from ...views.widgets import Meter, Tone
from ..rules.control import SeatControl
from ..rules.events import Event, Lock, Spawn
from ..rules.inputs import Action
from ..rules.part import Kinds, Part, parameter

if TYPE_CHECKING:
    from .stages import Maker, Stage

_MOST_TRIES = 300  # at making one stage
_MOST_MISSES = 10  # on one stage


@dataclass(frozen=True)
class Drill(Part):
    """Solve every board. After two misses on one, its solution is outlined."""

    id = "drill"
    reacts_to: ClassVar[Kinds] = (Lock,)
    _noun = "Board"
    _guided_after = 2  # misses

    boards: int = parameter(5, 1, 100, help="how many to solve")

    def _make(self, maker: "Maker", number: int) -> "Stage | None":
        raise NotImplementedError

    def _fault(self, seat: SeatControl, lock: Lock, last: bool) -> str:
        """Why a lock misses the stage, if it does. `last` says that no piece is left."""
        raise NotImplementedError

    def _solves(self, seat: SeatControl, lock: Lock) -> bool:
        """Whether a lock ends the stage with pieces to spare."""
        return False

    def start(self, seat: SeatControl) -> None:
        """All the stages are made now, so that play never waits for one."""
        from .stages import Maker

        maker, stages = Maker(seat.pieces, seat.field.width, seat.random), []
        seat.memory.update(stages=[], solved=0, misses=0)
        for number in range(self.boards):
            stage = next(filter(None, (self._make(maker, number) for _ in range(_MOST_TRIES))), None)
            if stage is None:
                seat.lose("No board of this drill can be solved under these rules")
                return
            stages.append(stage._asdict() | {"way": [_flat(cells) for cells in stage.way]})
        seat.memory["stages"] = stages
        self._set_up(seat, 0, "")

    def _set_up(self, seat: SeatControl, tries: int, note: str) -> None:
        stage = _stage_of(seat)
        seat.memory.update(tries=tries, note=note, placed=0, on_way=True)
        seat.set_board(stage["board"])
        seat.set_queue(stage["queue"])

    def react(self, seat: SeatControl, event: Event) -> None:
        if not isinstance(event, Lock):
            return
        memory, stage = seat.memory, _stage_of(seat)
        memory["on_way"] &= _flat(event.cells) == list(stage["way"][memory["placed"]])
        memory["placed"] += 1
        early, last = self._solves(seat, event), memory["placed"] == len(stage["queue"])
        if not early and (fault := self._fault(seat, event, last)):
            memory["misses"] += 1
            if memory["tries"] + 1 < _MOST_MISSES:
                self._set_up(seat, memory["tries"] + 1, fault)
            else:
                seat.lose(f"Missed {self._noun.lower()} {memory['solved'] + 1} {_MOST_MISSES} times")
        elif early or last:
            memory["solved"] += 1
            seat.report(self.boards - memory["solved"])
            if memory["solved"] < self.boards:
                self._set_up(seat, 0, "")
            else:
                seat.win(f"Solved all {self.boards}")

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        from .marks import BRIGHT, marked

        memory = seat.memory
        view = view.with_goal(Meter.counting(f"{self._noun}s", memory["solved"], self.boards))
        view = view.with_counter("Misses", memory["misses"], Tone.BAD if memory["misses"] else Tone.PLAIN)
        if memory["solved"] == len(memory["stages"]):
            return view
        way = _stage_of(seat)["way"][memory["placed"] :]
        shown = view.queue.pieces[: max(0, len(way) - (seat.field.piece is not None))]
        view = replace(view, queue=replace(view.queue, pieces=shown), note=memory["note"])
        if way and memory["on_way"] and memory["tries"] >= self._guided_after:
            cells = zip(way[0][::2], way[0][1::2], strict=True)
            view = replace(view, board=marked(view.board, dict.fromkeys(cells, BRIGHT)))
        return view

    def sum_up(self, seat: SeatControl) -> str:
        misses = seat.memory["misses"]
        return f"{misses or 'no'} miss{'es' * (misses != 1)}"


def _stage_of(seat: SeatControl) -> dict[str, Any]:
    stage: dict[str, Any] = seat.memory["stages"][seat.memory["solved"]]
    return stage


def _flat(cells: tuple[tuple[int, int], ...]) -> list[int]:
    """As a memory can hold them."""
    return [number for cell in sorted(cells) for number in cell]


class Finesse(Drill):
    """Put each piece on its outline with the fewest presses of shifts and turns."""

    reacts_to = (Spawn, Lock)
    _noun = "Piece"
    _guided_after = 0

    def _make(self, maker: "Maker", number: int) -> "Stage | None":
        return maker.target()

    def _pressed(self, seat: SeatControl, action: Action) -> None:
        from ..rules.finesse import count_of

        seat.memory["spare"] = seat.memory.get("spare", 0) - count_of([action])

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Spawn):
            from ..rules.finesse import count_of, shortest_keys, spelt

            flat = _stage_of(seat)["way"][0]
            keys = shortest_keys(seat.field, zip(flat[::2], flat[1::2], strict=True), tuple(Action)) or []
            seat.memory.update(spare=count_of(keys), keys=spelt(keys))
        super().react(seat, event)

    def _fault(self, seat: SeatControl, lock: Lock, last: bool) -> str:
        memory = seat.memory
        if not memory["on_way"]:
            return f"Wrong place. Try: {memory['keys']}"
        return f"Too many keys. Try: {memory['keys']}" if memory["spare"] < 0 else ""


def well_drill(wide: int) -> type[Drill]:
    class Well(Drill):
        """Clear with every piece."""

        def _make(self, maker: "Maker", number: int) -> "Stage | None":
            return maker.well(wide)

        def _fault(self, seat: SeatControl, lock: Lock, last: bool) -> str:
            return "" if lock.lines else "That piece cleared nothing"

    return Well


class Digging(Drill):
    """Clear all the garbage before the pieces run out."""

    def _make(self, maker: "Maker", number: int) -> "Stage | None":
        return maker.cheese(min(3 + number // 2, 5))

    def _solves(self, seat: SeatControl, lock: Lock) -> bool:
        return b"#" not in seat.field.to_bytes()

    def _fault(self, seat: SeatControl, lock: Lock, last: bool) -> str:
        return "Out of pieces" * last


class TSpins(Drill):
    """Finish the slot, and spin the T in for two lines."""

    def _make(self, maker: "Maker", number: int) -> "Stage | None":
        return maker.t_slot(min(1 + number // 3, 3))

    def _fault(self, seat: SeatControl, lock: Lock, last: bool) -> str:
        return "No T-spin double" * (last and not (lock.spin and lock.lines >= 2))


class PerfectClears(Drill):
    """Empty the board with the pieces that are given."""

    def _make(self, maker: "Maker", number: int) -> "Stage | None":
        return maker.perfect_clear(min(3 + number // 2, 6))

    def _solves(self, seat: SeatControl, lock: Lock) -> bool:
        return lock.perfect

    def _fault(self, seat: SeatControl, lock: Lock, last: bool) -> str:
        cells = sum(len(row) - row.count(".") for row in seat.field.rows())
        to_come = len(lock.cells) * (len(_stage_of(seat)["queue"]) - seat.memory["placed"])
        return "Too high to clear" if seat.field.top * seat.field.width > cells + to_come else ""
