"""Parts: the goals, loss conditions and modifiers that modes are composed of."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar

from ...core.options import Number, Option, Toggle, Whole, Words
from ...core.specs import Spec

if TYPE_CHECKING:
    from ...views.arena import SeatView
    from ..sim.control import SeatControl
    from ..sim.referee import RoundControl
    from .events import Event
    from .inputs import Action


@dataclass(frozen=True)
class Part:
    """Subclass this as a frozen dataclass, give it an `id`, and override what it needs.

    Its fields are its parameters. It keeps no state of its own: that goes in `seat.memory`. A seat's
    parts are called in the order in which they are declared.
    """

    id: ClassVar[str]
    revision: ClassVar[int] = 1

    def start(self, seat: SeatControl) -> None:
        """Before the countdown."""

    def rewrite(self, seat: SeatControl, action: Action) -> Action | None:
        """Gives the action that a key performs, or None to ignore it. It must not change the seat."""
        return action

    def attack(self, seat: SeatControl, lines: int) -> int:
        """Gives the lines that a clear attacks with, from what the rules and earlier parts made it."""
        return lines

    def react(self, seat: SeatControl, event: Event) -> None:
        """After each of the seat's events. After a lock, the next piece has not yet spawned."""

    def wake(self, seat: SeatControl) -> None:
        """At the time given to `seat.set_alarm`."""

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        """Gives what the player sees. It must not change the seat."""
        return view

    def judge(self, round: RoundControl) -> None:
        """For the referee: at the start, after any seat's lock or exit, and at `round.set_alarm`'s time."""

    def _check_fit(self, width: int, pieces: Collection[str]) -> None:
        """A built-in part raises ValueError here if its parameters cannot be played under these rules."""


def parameter(default: Any = dataclasses.MISSING, low: int = 0, high: int = 10**7, *, help: str = "") -> Any:
    """A part's field with a range and a line of help."""
    return dataclasses.field(default=default, metadata={"low": low, "high": high, "help": help})


@dataclass(frozen=True)
class PartSpec(Spec):
    """A part's class, as the catalog holds it."""

    kind = "part"

    build: type[Part]

    @classmethod
    def of(cls, part: type[Part]) -> PartSpec:
        if not hasattr(part, "id"):
            raise TypeError(f"part {part.__name__} must have an id")
        return cls(
            part.id,
            part,
            description=(inspect.getdoc(part) or "").partition("\n")[0],
            revision=part.revision,
            options=tuple(_option_for(part, field) for field in dataclasses.fields(part)),
        )


def _option_for(part: type[Part], field: dataclasses.Field[Any]) -> Option:
    default, note = field.default, field.metadata.get("help", "")
    bounds = field.metadata.get("low", 0), field.metadata.get("high", 10**7)
    match default:
        case bool():
            return Toggle(field.name, default, help=note)
        case int():
            return Whole(field.name, default, *bounds, step=100 if default >= 1000 else 1, help=note)
        case Decimal():
            return Number(field.name, default, *bounds, help=note)
        case str():
            return Words(field.name, default, 4000, help=note)
    raise TypeError(f"{part.__name__}.{field.name} must default to a whole number, Decimal, bool or text")


@dataclass(frozen=True)
class PartUse:
    id: str
    parameters: Mapping[str, object]


def use(part_id: str, /, **parameters: object) -> PartUse:
    """Stands for a part by its id, which is how a mode names another plugin's part."""
    return PartUse(part_id, parameters)
