"""The rules that set a game's pace besides gravity and locking: delays, handling and levels."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from ...core.errors import quoted, unknown
from ...core.specs import Spec, require_whole
from .control import MAX_LEVEL
from .inputs import Action
from .steps import Steps, require_flags, require_steps
from .tables import MAX_DELAY


@dataclass(frozen=True)
class DelayRule(Spec):
    """The pauses between one piece and the next. The setting `delays` picks one.

    After a lock come the clear delay, once for each clear that it made, and then the entry delay.

    >>> DelayRule("arcade", entry=30, clear={0: 40, 500: 25}, frames=True).validate()
    """

    kind = "delay rule"

    entry: Steps = 0  # by level
    clear: Steps = 0  # by level
    _: KW_ONLY
    frames: bool = False  # the times count frames, not ms
    entry_by_row: Steps = 0  # is added to `entry`, by the row of the locked piece's `Field.centre`
    clear_beat: int = 1  # a clear delay goes on until the time is a multiple of this
    first_fall: int = 0  # the first piece hangs for this long, unless it is dropped

    def validate(self) -> None:
        super().validate()
        for name in ("entry", "clear", "entry_by_row"):
            require_steps(name, getattr(self, name), 0, MAX_DELAY)
        require_whole("clear_beat", self.clear_beat, 1, MAX_DELAY)
        require_whole("first_fall", self.first_fall, 0, MAX_DELAY)
        require_flags(self, "frames")


@dataclass(frozen=True)
class HandlingRule(Spec):
    """What the keys do, and how they repeat. The setting `handling` picks one.

    A time that is None is the player's own. A rule that gives `das` must give `arr` too, and sets aside the
    player's other preferences: the cut delay, the drop guard, recharging and spawn turns.

    A held direction's *charge* is the time that it has been held towards its next repeat.

    >>> HandlingRule("arcade", das=14, arr=1, soft_drop=1, frames=True, lacks=[Action.HARD_DROP]).validate()
    """

    kind = "handling rule"

    das: int | None = None  # from pressing left or right until it repeats
    arr: int | None = None  # between repeats; 0 goes straight to the wall
    soft_drop: int | None = None  # a row, while it is held; 0 is instant
    _: KW_ONLY
    frames: bool = False  # the times that are given count frames, not ms
    lacks: Sequence[Action | str] = ()  # actions that do nothing
    firm_drop: bool = False  # hard drop does not lock the piece
    entry_turn: bool = False  # a turn that is held, or tapped in the delay, turns a piece as it enters
    entry_hold: bool = False  # likewise for hold
    charge_in_entry: bool = True  # charge builds during the entry delay; if not, it stands still
    charge_in_clear: bool = True  # and during the clear delay
    keep_charge: bool = False  # charge outlasts its key: only a press that can shift a piece starts it afresh
    wall_charge: bool = False  # a blocked shift fills it
    right_wins: bool = False  # with both directions held; otherwise the later one does
    soft_drop_waits: bool = False  # a held soft drop takes its time before the first row too
    soft_drop_repress: bool = False  # it needs a new press for each piece
    soft_drop_alone: bool = False  # a held direction stops it, and while it is held nothing shifts

    def validate(self) -> None:
        super().validate()
        for name in ("das", "arr", "soft_drop"):
            if getattr(self, name) is not None:
                require_whole(name, getattr(self, name), 0, 1000)
        if (self.das is None) != (self.arr is None):
            raise ValueError("das and arr must be given together")
        if isinstance(self.lacks, str) or not isinstance(self.lacks, Sequence):
            raise TypeError(f"lacks must be a list of actions, not {quoted(self.lacks)}")
        for action in self.lacks:
            if action not in list(Action):
                raise ValueError(f"lacks: {unknown('action', action, Action)}")
        require_flags(self, *(name for name, kind in HandlingRule.__annotations__.items() if kind is bool))


@dataclass(frozen=True)
class LevelRule(Spec):
    """How the level rises from the setting `start_level`. The setting `levels` picks one.

    >>> LevelRule("brisk", lines=5, last=20, highest_start=15).validate()
    """

    kind = "level rule"

    lines: Steps = 10  # that it takes to leave a level, by level; with 0, lines do not count
    _: KW_ONLY
    first_lines: Steps | None = None  # in place of `lines` for the level that play starts on
    per_piece: bool = False  # each new piece after the first brings a level too
    stops: Sequence[int] = ()  # except on these levels
    last: int | None = None  # it rises no further
    highest_start: int = MAX_LEVEL  # that `start_level` may be

    @property
    def _last_start(self) -> int:
        return min(self.highest_start, MAX_LEVEL if self.last is None else self.last)

    def validate(self) -> None:
        super().validate()
        require_steps("lines", self.lines, 0, 100_000)
        if self.first_lines is not None:
            require_steps("first_lines", self.first_lines, 0, 100_000)
        require_flags(self, "per_piece")
        if not isinstance(self.stops, Sequence):
            raise TypeError(f"stops must be a list of levels, not {quoted(self.stops)}")
        if self.stops:
            require_steps("stops", self.stops, 0, MAX_LEVEL)
        if self.last is not None:
            require_whole("last", self.last, 0, MAX_LEVEL)
        require_whole("highest_start", self.highest_start, 0, MAX_LEVEL)
