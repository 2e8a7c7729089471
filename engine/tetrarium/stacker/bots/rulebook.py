"""Answers a bot's questions about the rules in force, by putting made-up clears to them."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any

from ...core.names import bare_id
from ...kernels.piece import Piece
from ...kernels.playfield import Field
from ..rules.events import Clear, Lock
from ..rules.inputs import Action
from ..rules.mode import RULE_KINDS
from ..rules.ruleset import RuleSet
from ..rules.steps import entry
from ..rules.tables import SpinTable
from ..sim.rule_tables import RuleTables

Table = tuple[tuple[int, ...], ...]
COUNTERS = range(1, 17)
TABLE_LIFE = 5000  # ms for which the attack rule's answers are reused
_TURNS = {Action.CW: 1, Action.HALF: 2, Action.CCW: 3}
_FRAME_RATE_SPAN = 10_000_000  # ms


class MatchRulebook:
    """The `Rulebook` of one match."""

    def __init__(self, rules: RuleSet) -> None:
        self.rule_set = rules
        self.width, self.previews, self.hold, self.pieces = (
            rules.width,
            rules.previews,
            rules.hold,
            rules.pieces,
        )
        settings = {kind.kind: setting for setting, kind in RULE_KINDS.items()}
        self.names: Mapping[str, str] = {
            settings[pin.kind]: bare_id(pin.id) for pin in rules.pins if pin.kind in settings
        }
        self.keys = set(rules.actions)
        # A turn that no piece can make may as well count as one whose key works.
        self.idle_turns = {
            key
            for key in _TURNS.keys() - self.keys
            if not any(_turns(each, key, self.width) for each in self.pieces.values())
        }
        self.frame_time = -(-_FRAME_RATE_SPAN // rules.frame_rate)  # in ms, rounded up
        self.has_delays = bool(rules.delays.entry or rules.delays.clear or rules.delays.entry_by_row)
        drops = Action.HARD_DROP in self.keys and not rules.handling.firm_drop
        self.lock_waits = not (drops or (Action.SOFT_DROP in self.keys and rules.locking.soft_drop_locks))
        self._tees = {name for name, piece in rules.pieces.items() if _is_tee(piece)}
        self.spinners = self._spinners()  # the pieces that may make a spin
        self.tallest = max(y + 1 for piece in rules.pieces.values() for pose in piece.poses for _, y in pose)
        self._lines = range(1, self.tallest + 1)
        self._attacks: dict[tuple[int, int], Table] = {}

    @cached_property
    def _tables(self) -> RuleTables:
        return RuleTables(self.rule_set)

    def spin(self, field: Field, kick: tuple[int, int]) -> str:
        return self._tables.spin(field, kick)

    def _spinners(self) -> set[str]:
        rule = self.rule_set.spins
        if isinstance(table := rule.classify, SpinTable) and not table.immobile:
            return self._tees if table.full or table.mini else set()
        return set() if rule.id == "none" else set(self.pieces)

    def lock_wait(self, level: int) -> int:
        """The ms that a piece lies on the stack before it locks, if `lock_waits` says that no key locks it."""
        locking = self.rule_set.locking
        delay: int = entry(locking.delay, level)
        return delay * _FRAME_RATE_SPAN // self.rule_set.frame_rate if locking.frames else delay

    def attack(self, lines: int, **clear: Any) -> int:
        return self.rule_set.attack.lines(self._lock(lines, **clear)) if lines else 0

    def points(self, lines: int, **clear: Any) -> int | Decimal:
        points = self.rule_set.scoring.points
        return 0 if points is None else points(self._lock(lines, **clear))

    def is_hard(self, lines: int, spin: str, perfect: bool = False) -> bool:
        """Whether such a clear keeps back-to-back going."""
        combo = self.rule_set.combo
        return lines > 0 and (lines >= combo.hard_lines or bool(spin) or (perfect and combo.hard_perfect))

    @cached_property
    def gains(self) -> Table:
        """For an `Outlook`."""
        counters = () if self.rule_set.combo.gain is None else COUNTERS
        return tuple(tuple(self._tables.gain(k, n) for n in self._lines) for k in counters)

    def attacks(self, now: int, level: int) -> Table:
        """For an `Outlook`."""
        time = now // TABLE_LIFE * TABLE_LIFE
        if (time, level) not in self._attacks:
            self._attacks = {key: table for key, table in self._attacks.items() if key[0] == time}
            self._attacks[time, level] = tuple(
                tuple(self.attack(n, combo=k, time=time, level=level) for n in self._lines) for k in COUNTERS
            )
        return self._attacks[time, level]

    def _lock(
        self, lines: int, *, spin: str = "", combo: int = 1, back_to_back: int = 0, perfect: bool = False,
        piece: str = "", time: int = 0, level: int = 0,
    ) -> Lock:  # fmt: skip
        piece = piece or next(iter(self.pieces))
        return Lock(
            t=time, seat=0, piece=piece, cells=self.pieces[piece].poses[0], lines=lines, rows=tuple(range(lines)),
            combo=combo if lines else 0, combo_ends=None if self.rule_set.combo.gain is None else time, level=level,
            last_move="turn" if spin else "fall", kick=(0, 0) if spin else None, spin=spin, perfect=perfect,
            previous=Clear(self.rule_set.combo.hard_lines, "") if back_to_back else None, soft_dropped=0,
            hard_dropped=0, hard=self.is_hard(lines, spin, perfect), back_to_back=back_to_back,
            combo_lines=lines + combo - 1 if lines else 0,
        )  # fmt: skip


def _turns(piece: Piece, key: Action, width: int) -> bool:
    """Whether the key turns the piece, from any rotation, in the middle of an empty field."""
    field = Field(width)
    return any(
        field.place(piece, rotation, x, field.height // 2) and field.turn(_TURNS[key]) is not None
        for rotation in range(4)
        for x in range(field.width)
    )


def _is_tee(piece: Piece) -> bool:
    return ((0, 0), (1, 0), (1, 1), (2, 0)) in piece.poses
