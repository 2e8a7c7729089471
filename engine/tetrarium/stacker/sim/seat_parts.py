"""A seat's parts at work. The seat calls them only at the moments that they have asked for."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ...core.timers import NEVER
from ..rules.control import SeatControl
from ..rules.events import Clear, ComboEnd, Event, Exit, Garbage, Lock, Loss, Progress, Spawn, TopOut, Win
from ..rules.inputs import Action
from ..rules.ruleset import BoundPart
from .control import Kept, PartControl
from .workload import STOPPED, WAKE_COST

if TYPE_CHECKING:
    from .seat_base import SeatBase

KINDS = (
    Spawn,
    Lock,
    Clear,
    ComboEnd,
    Garbage,
    Progress,
    TopOut,
    Loss,
    Win,
)  # in the order of news.pxd's bits
ON_PRESS = 1 << len(KINDS)  # no event, as only the built-in parts that have `_pressed` hear of it


def bits_of(kinds: tuple[type, ...]) -> int:
    return sum(1 << number for number, kind in enumerate(KINDS) if issubclass(kind, kinds))


def kinds_heard(part: BoundPart) -> int:
    reacts = bits_of(part.reacts_to) if "react" in part.methods else 0
    return reacts | ON_PRESS * ("_pressed" in part.methods)


class SeatParts:
    def __init__(
        self, seat: "SeatBase", parts: Sequence[BoundPart], seed: int, kept: Sequence[Kept] | None
    ) -> None:
        self._seat = seat
        self._parts = [
            (part, PartControl(seat, seed, number, kept[number] if kept else None))
            for number, part in enumerate(parts)
        ]
        self._reactions = [
            (kinds_heard(part), part.methods["react"], control)
            for part, control in self._parts
            if "react" in part.methods
        ]

    def kept(self) -> list[Kept]:
        """Their state, as a value that later play does not change."""
        return [control.kept() for _, control in self._parts]

    def methods(self, name: str) -> list[tuple[Callable[..., Any], SeatControl]]:
        return [(part.methods[name], control) for part, control in self._parts if name in part.methods]

    def react(self, event: Event, kind: int) -> None:
        for kinds, react, control in self._reactions:
            if kinds & kind and (self._seat.playing or isinstance(event, Exit)):
                react(control, event)

    def pressed(self, action: Action) -> None:
        for pressed, control in self.methods("_pressed"):
            pressed(control, action)

    def rewritten(self, action: Action) -> Action | None:
        result: Action | None = action
        for rewrite, control in self.methods("rewrite"):
            result = result and rewrite(control, result)
        return result

    def amended(self, attack: int) -> int:
        for amend, control in self.methods("attack"):
            attack = amend(control, attack)
        return attack

    def first_alarm(self) -> int:
        return min([control.alarm for _, control in self._parts], default=NEVER)

    def wake(self, now: int) -> None:
        """Wakes the first part that is due."""
        for part, control in self._parts:
            if control.alarm <= now:
                control.alarm = NEVER
                if part.built_in and not self._seat.afford(WAKE_COST):
                    self._seat.leave(Loss, f"{STOPPED}{part.culprit} wakes too often")
                elif "wake" in part.methods:
                    part.methods["wake"](control)
                return
