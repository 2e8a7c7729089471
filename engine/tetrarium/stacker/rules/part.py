"""Parts: the goals, loss conditions and modifiers that modes are composed of."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ClassVar

from ...core.options import Number, Option, Toggle, Whole, Words
from ...core.specs import Spec
from ...views.arena import SeatView
from .control import RoundControl, SeatControl
from .events import Clear, Event
from .inputs import Action

Kinds = tuple[type[Event | Clear], ...]
_HIGHEST = 10**7  # of a number among a part's parameters, unless it says otherwise


@dataclass(frozen=True)
class Part:
    """A goal, a way to lose or a twist: one of the things that a falling-block mode is composed of.

    Subclass it as a frozen dataclass, give it an `id`, and override the methods that it needs. Its fields are
    its parameters, and the first line of its docstring is what players are told. One instance serves every
    seat, so it keeps no state of its own: that goes in `seat.memory`. A seat's parts are called in the order in
    which the mode declares them.

    >>> from dataclasses import dataclass
    >>> @dataclass(frozen=True)
    ... class Deadline(Part):
    ...     "Lose when the time is up."
    ...     id = "deadline"
    ...     time: int = parameter(60_000, low=1000, help="ms allowed")
    ...     def start(self, seat: SeatControl) -> None:
    ...         seat.set_alarm(self.time)
    ...     def wake(self, seat: SeatControl) -> None:
    ...         seat.lose("Too slow")
    >>> StackerMode("rush", "Rush", parts=[ClearLines(10), Deadline(30_000)]).parts[1]
    Deadline(time=30000)
    """

    id: ClassVar[str]  # lower-case words joined by hyphens
    revision: ClassVar[int] = 1  # raise it whenever play changes, and keep listing the old class
    # The kinds of event that `react` is called for, and that `judge` is called after. `Clear` stands for a lock that
    # clears. Naming only those that it needs makes play faster.
    reacts_to: ClassVar[Kinds] = (Event,)
    judges_after: ClassVar[Kinds] = (Event,)

    def start(self, seat: SeatControl) -> None:
        """Called once, before the countdown, to set up the board, the memory or an alarm."""

    def rewrite(self, seat: SeatControl, action: Action) -> Action | None:
        """Gives the action that a key performs, or None to ignore the key. It must not change the seat."""
        return action

    def attack(self, seat: SeatControl, lines: int) -> int:
        """Gives the lines that a clear attacks with. `lines` is what the rules and earlier parts made it.

        `seat.last_clear` is the lock, and `seat.pending` what it could cancel. A changed attack goes as one packet.
        """
        return lines

    def react(self, seat: SeatControl, event: Event) -> None:
        """Called after each of the seat's events. After a `Lock`, the next piece has not yet spawned."""

    def wake(self, seat: SeatControl) -> None:
        """Called at the time that was given to `seat.set_alarm`."""

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        """Gives what the player sees: the view, or a changed copy. It must not change the seat."""
        return view

    def sum_up(self, seat: SeatControl) -> str:
        """Gives a few words for the results and records, such as a grade. It must not change the seat."""
        return ""

    def judge(self, round: RoundControl) -> None:
        """Decides for the whole round, which no other method can see.

        It is called at the start, after any seat's lock, report or exit, and at `round.set_alarm`'s time.
        """

    def _pressed(self, seat: SeatControl, action: Action) -> None:
        """A built-in part hears here of each press or tap, before it acts. It may change only its memory."""

    def _check_fit(self, width: int, pieces: Collection[str]) -> None:
        """A built-in part raises ValueError here if its parameters cannot be played under these rules."""


def parameter(
    default: Any = dataclasses.MISSING, low: int = 0, high: int = _HIGHEST, *, help: str = ""
) -> Any:
    """Declares a field of a `Part`, with a range and a line of help for the options form.

    The default's type is the field's: a whole number, a Decimal, a bool or text. `low` and `high` bound what a
    player or a rule pack may give for a number.
    """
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
    option = option_for(field, field.default)
    if option is None:
        raise TypeError(f"{part.__name__}.{field.name} must default to a whole number, Decimal, bool or text")
    return option


def option_for(field: dataclasses.Field[Any], default: object) -> Option | None:
    """A parameter as an option, if its default is of a kind that one can hold."""
    note = field.metadata.get("help", "")
    bounds = field.metadata.get("low", 0), field.metadata.get("high", _HIGHEST)
    match default:
        case bool():
            return Toggle(field.name, default, help=note)
        case int():
            return Whole(field.name, default, *bounds, step=100 if default >= 1000 else 1, help=note)
        case Decimal():
            return Number(field.name, default, *bounds, help=note)
        case str():
            return Words(field.name, default, 4000, help=note)
    return None


def events_for(part: Part, method: str, name: str) -> Kinds:
    """A subclass that has the method afresh hears everything, unless it too gives the attribute of that name."""
    owner = next(owner for owner in type(part).__mro__ if name in vars(owner) or method in vars(owner))
    kinds = getattr(part, name) if name in vars(owner) else (Event,)
    if not (
        isinstance(kinds, tuple) and all(isinstance(k, type) and issubclass(k, Event | Clear) for k in kinds)
    ):
        raise TypeError(f"{name} must be a tuple of kinds of Event, such as (Lock,)")
    return kinds


@dataclass(frozen=True)
class PartUse:
    """A part that a mode names by its id, as `use` gives it."""

    id: str  # a bare id, or `plugin:id`
    parameters: Mapping[str, object]  # checked against the part's own when the mode is loaded


def use(part_id: str, /, **parameters: object) -> PartUse:
    """Stands for a part by its id, which is how a mode names another plugin's part without importing it.

    >>> use("clear-lines", lines=20)
    PartUse(id='clear-lines', parameters={'lines': 20})
    """
    return PartUse(part_id, parameters)
