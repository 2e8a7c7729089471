from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

from ...kernels.playfield import Field
from ..rules.control import SeatControl
from ..rules.events import Lock, Loss, TopOut, Win
from ..rules.inputs import Action
from ..rules.ruleset import RuleSet
from ..rules.setup import SeatSetup
from ..rules.stats import Stats
from .readings import Clearing, Combo, PieceQueue
from .rule_tables import RuleTables

class SeatBase:
    # All of these are read-only, and what is not a number is a copy.
    tables: RuleTables
    rules: RuleSet
    setup: SeatSetup
    index: int
    start: int  # when its first piece spawns
    spawn_turns: Mapping[str, int]  # those in force
    now: int  # as far as it has been run
    deadline: int  # when it next changes by itself
    steps: int  # grows whenever anything may have changed
    playing: bool
    ended_at: int | None
    exit: TopOut | Loss | Win | None
    field: Field
    has_piece: bool
    kick: tuple[int, int] | None  # if the piece's last move was a turn
    instant: bool  # gravity keeps the piece on the stack
    blocked: str  # a piece that has spawned in the stack
    entry_at: int  # of the next piece, during a delay; else NEVER
    clearing: Clearing | None
    spawn_drop: int
    pressed: dict[Action, Action]  # each key that is down, and the action that it began
    piece_queue: PieceQueue
    combo: Combo
    hard_run: int  # hard clears since the last that was not one
    last_clear: Lock | None
    pending: int  # lines of garbage
    incoming: list[tuple[int, int]]  # when each packet of them may rise, and its lines
    next_rise: int
    level: int
    level_is_set: bool  # by a part
    progress: int  # what a part last reported
    stats: Stats
    pieces: int  # this and the next four are as in `stats`, and quicker to read
    lines: int
    sent: int
    score: Decimal
    recent: tuple[int, ...]

    def gravity(self) -> int: ...
    def part_methods(self, name: str, /) -> list[tuple[Callable[..., Any], SeatControl]]: ...
    def catch_up(self, time: int, /) -> None: ...
    def afford(self, cost: int, /) -> bool: ...
    def receive(self, lines: int, solid: bool = False, delay: int | None = None) -> None: ...
    def raise_row(self, holes: Iterable[int], /) -> bool: ...
    def set_board(self, rows: Iterable[str], /) -> None: ...
    def set_queue(self, names: Iterable[str], /) -> None: ...
    def set_hold(self, name: str, /) -> None: ...
    def set_gravity(self, interval: int | None, /) -> None: ...
    def set_level(self, level: int, /) -> None: ...
    def lower_spawn(self, rows: int, /) -> None: ...
    def note_alarms(self) -> None: ...
    def report(self, progress: int, /) -> None: ...
    def add_score(self, points: int | Decimal, /) -> None: ...
    def leave(self, how: type[TopOut | Loss | Win], reason: str) -> None: ...
