"""Answers a bot's questions about the rules in force, by putting made-up clears to them."""

from decimal import Decimal
from functools import cached_property
from typing import Any

from ...core.names import bare_id
from ...kernels.playfield import Field
from ..rules.events import Clear, Lock
from ..rules.mode import RULE_KINDS
from ..rules.ruleset import RuleSet

Table = tuple[tuple[int, ...], ...]
_COUNTERS = range(1, 17)
_TABLE_LIFE = 5000  # ms for which the attack rule's answers are reused
_QUAD = 4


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
        self.names = {settings[pin.kind]: bare_id(pin.id) for pin in rules.pins if pin.kind in settings}
        self.has_spins = rules.spins.id != "none"
        tallest = max(y + 1 for piece in rules.pieces.values() for pose in piece.poses for _, y in pose)
        self._lines = range(1, tallest + 1)
        self._attacks: dict[tuple[int, int], Table] = {}

    def spin(self, field: Field, kick: tuple[int, int]) -> str:
        name: str = self.rule_set.spins.classify(field, kick)
        return name

    def attack(self, lines: int, **clear: Any) -> int:
        return self.rule_set.attack.lines(self._lock(lines, **clear)) if lines else 0

    def points(self, lines: int, **clear: Any) -> int | Decimal:
        points = self.rule_set.scoring.points
        return 0 if points is None else points(self._lock(lines, **clear))

    def is_hard(self, lines: int, spin: str) -> bool:
        """Whether such a clear keeps back-to-back going."""
        return lines >= _QUAD or (lines > 0 and bool(spin))

    @cached_property
    def gains(self) -> Table:
        """For an `Outlook`."""
        gain = self.rule_set.combo.gain
        return () if gain is None else tuple(tuple(gain(k, n) for n in self._lines) for k in _COUNTERS)

    def attacks(self, now: int, level: int) -> Table:
        """For an `Outlook`."""
        time = now // _TABLE_LIFE * _TABLE_LIFE
        if (time, level) not in self._attacks:
            self._attacks = {key: table for key, table in self._attacks.items() if key[0] == time}
            self._attacks[time, level] = tuple(
                tuple(self.attack(n, combo=k, time=time, level=level) for n in self._lines) for k in _COUNTERS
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
            previous=Clear(_QUAD, "") if back_to_back else None, soft_dropped=0, hard_dropped=0,
        )  # fmt: skip
