"""Rules stated as numbers. Each table is callable, and goes in the field where a rule's function would.

Play reads a table's fields and calls no Python for it. A table's `__call__` is the plain statement of its meaning.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ...core.errors import quoted
from ...core.specs import require_text, require_whole
from ...kernels.playfield import Field
from ...kernels.random import Random
from .events import HARD_LINES, Lock
from .steps import (
    LONGEST_TIME,
    Amount,
    Amounts,
    Ramp,
    Steps,
    entry,
    require_amount,
    require_flags,
    require_ramp,
    require_steps,
)

MAX_DELAY = 60_000
MAX_ATTACK = 1000
MAX_FACTOR = 100
MAX_PACKETS = 8  # in one attack
MAX_SPINS = 8  # that one table names
MAX_POINTS = 10**9
USUAL_FRAME_RATE = 60
_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)


class Declared:
    """A rule's function that is only data."""

    def validate(self) -> None:
        """Raises ValueError or TypeError, with a message that begins with the field's name, if it cannot work."""


@dataclass(frozen=True)
class GravityTable(Declared):
    """A `GravityRule.interval` as a table: the piece falls `rows` rows in `every` ms or frames, evenly spread.

    Both are by level. 0 for either turns off falling and automatic locking. Gravity that would cross the visible
    rows in one ms or frame is instant: the piece is then never in the air.

    Called, it gives the ms a row, to the nearest one and with 60 frames a second.

    >>> GravityTable(every=[1000, 800, 600])(0, 5)
    600
    >>> slow_then_20g = GravityTable(every=256, rows={0: 4, 500: 5120}, frames=True)
    """

    every: Steps = 1
    rows: Steps = 1
    _: KW_ONLY
    frames: bool = False  # `every` counts frames, not ms
    every_ramp: Ramp | None = None  # is added to `every`, which it never takes below 1
    rows_ramp: Ramp | None = None  # is added to `rows`, likewise

    def validate(self) -> None:
        require_steps("every", self.every, 0, LONGEST_TIME)
        require_steps("rows", self.rows, 0, LONGEST_TIME)
        require_flags(self, "frames")
        require_ramp("every_ramp", self.every_ramp, -MAX_DELAY, MAX_DELAY)
        require_ramp("rows_ramp", self.rows_ramp, -MAX_DELAY, MAX_DELAY)

    def speed(self, time: int, level: int) -> tuple[int, int]:
        """`rows` and `every` at a time and a level."""
        rows, every = entry(self.rows, level), entry(self.every, level)
        return _ramped(rows, self.rows_ramp, time), _ramped(every, self.every_ramp, time)

    def __call__(self, time: int, level: int) -> int:
        rows, every = self.speed(time, level)
        if self.frames:
            rows, every = rows * USUAL_FRAME_RATE, every * 1000
        return max(1, (2 * every + rows) // (2 * rows)) if rows and every else 0


def _ramped(value: int, ramp: Ramp | None, time: int) -> int:
    return value if ramp is None or not value else max(1, min(LONGEST_TIME, value + int(ramp(time))))


@dataclass(frozen=True)
class ComboTable(Declared):
    """A `ComboRule.gain` as a table: a clear adds `base` ms, and `per_line` for each line. Both are by the counter.

    >>> ComboTable(base={1: 2000, 2: 500}, per_line=100)(2, 4)
    900
    """

    base: Steps
    per_line: Steps = 0

    def validate(self) -> None:
        require_steps("base", self.base, -MAX_DELAY, MAX_DELAY)
        require_steps("per_line", self.per_line, -MAX_DELAY, MAX_DELAY)

    def __call__(self, counter: int, lines: int) -> int:
        return entry(self.base, counter) + lines * entry(self.per_line, counter)


@dataclass(frozen=True)
class SpinTable(Declared):
    """A `SpinRule.classify` as a table. Each field names a kind of spin, and "" leaves that kind out.

    A T-shaped piece with three of the four corners round its centre filled makes a `full` spin if both corners
    that it points to are filled, or if its kick was one of `far_kicks`. Otherwise it makes a `mini`. Failing
    those, any piece that cannot move in any direction makes an `immobile` one.

    >>> all_spins = SpinTable("T-spin", "Mini T-spin", immobile="Spin", far_kicks=[(1, 2)])
    """

    full: str = ""
    mini: str = ""
    _: KW_ONLY
    immobile: str = ""
    far_kicks: Sequence[tuple[int, int]] = ()  # as distances, without signs

    def validate(self) -> None:
        for name in ("full", "mini", "immobile"):
            require_text(name, getattr(self, name))
        if not isinstance(self.far_kicks, Sequence):
            raise TypeError(f"far_kicks must be a list of pairs, not {quoted(self.far_kicks)}")
        for kick in self.far_kicks:
            if not isinstance(kick, Sequence) or len(kick) != 2:
                raise ValueError(f"far_kicks must hold pairs such as (1, 2), not {quoted(kick)}")
            require_steps("far_kicks", kick, 0, 5)

    def __call__(self, field: Field, kick: tuple[int, int]) -> str:
        cells = field.cells
        if name := self._by_corners(field, kick):
            return name
        stuck = all(any(field.filled(x + dx, y + dy) for x, y in cells) for dx, dy in _SIDES)
        return self.immobile if stuck else ""

    def _by_corners(self, field: Field, kick: tuple[int, int]) -> str:
        cells = field.cells
        for x, y in cells:
            arms = [(dx, dy) for dx, dy in _SIDES if (x + dx, y + dy) in cells]
            if len(arms) == 3 and len(cells) == 4:  # the centre of a T
                point_x, point_y = map(sum, zip(*arms, strict=True))
                corners = [(dx, dy) for dx in (-1, 1) for dy in (-1, 1) if field.filled(x + dx, y + dy)]
                in_front = sum(dx * point_x + dy * point_y > 0 for dx, dy in corners)
                far = any((abs(kick[0]), abs(kick[1])) == tuple(each) for each in self.far_kicks)
                if len(corners) >= 3:
                    return self.full if in_front == 2 or far else self.mini
        return ""


@dataclass(frozen=True)
class HoleTable(Declared):
    """A `GarbageRule.hole` as a table: how messy garbage is.

    A line keeps the hole of the line before it with a chance of `keep` in `out_of`, or of `keep_between` if it
    begins a packet. Otherwise its hole is drawn afresh, from all the columns.

    >>> HoleTable(keep=1)(Random(1), 10, 7)
    7
    >>> seven_in_ten = HoleTable(keep=70, out_of=100)
    """

    keep: int = 0
    out_of: int = 1
    _: KW_ONLY
    keep_between: int = 0
    solid: bool = False  # lines have no holes

    def validate(self) -> None:
        require_whole("out_of", self.out_of, 1, 1_000_000)
        require_whole("keep", self.keep, 0, self.out_of)
        require_whole("keep_between", self.keep_between, 0, self.out_of)
        require_flags(self, "solid")

    def __call__(self, random: Random, width: int, previous: int | None) -> int | None:
        return self._draw(random, width, previous, self.keep)

    def first(self, random: Random, width: int, last: int | None) -> int | None:
        """The hole of a packet's first line. `last` is that of the last line to have risen."""
        return self._draw(random, width, last if self.keep_between else None, self.keep_between)

    def _draw(self, random: Random, width: int, previous: int | None, chance: int) -> int | None:
        if self.solid:
            return None
        if previous is not None and (random.below(self.out_of) if self.out_of > 1 else 0) < chance:
            return previous
        return random.below(width)


@dataclass(frozen=True)
class AttackTable(Declared):
    """An `AttackRule.lines` as a table.

    A clear is worth (`lines` or `spins` + `back_to_back`) × `combo_factor`, or `combo_least` if that is more.
    That is multiplied by 1 + `factor_ramp` and rounded down. The other fields then add to it.

    Tables "by lines" count from 0 lines, and those "by combo" take the counter, which is 1 for a first clear.

    >>> versus = AttackTable([0, 0, 1, 2, 4], spins={"*": [0, 2, 4, 6]}, back_to_back={1: 1}, perfect=10)
    """

    lines: Amounts = 0  # by lines
    _: KW_ONLY
    spins: Mapping[str, Amounts] = field(default_factory=dict)  # by name, or "*" for any other; then by lines
    back_to_back: Amounts = 0  # for a hard clear, by `Lock.back_to_back`
    combo_factor: Amounts = 1  # by combo
    combo_least: Amounts = 0  # by combo
    factor_ramp: Ramp | None = None
    combo: Steps = 0  # by combo
    chain: Steps = 0  # for each line of a chain's later clears, by their number: the first is 1
    ramp: Ramp | None = None
    ramp_combo: Steps = 0  # by combo, from the time at which `ramp` begins
    dig: int = 0  # for a spin, or four lines, that removes garbage
    perfect: int = 0  # for an emptied field
    perfect_apart: bool = False  # as a packet of its own, after the rest
    surge_from: int = 0  # a run whose last clear had this `back_to_back` or more sends that many when it ends
    surge_packets: int = 1  # split into so many, and before the rest

    def validate(self) -> None:
        for name in ("lines", "back_to_back", "combo_least"):
            require_steps(name, getattr(self, name), 0, MAX_ATTACK, decimals=True)
        _require_spins(self.spins, MAX_ATTACK)
        require_steps("combo_factor", self.combo_factor, 0, MAX_FACTOR, decimals=True)
        require_ramp("factor_ramp", self.factor_ramp, 0, MAX_FACTOR, decimals=True)
        require_ramp("ramp", self.ramp, 0, MAX_ATTACK)
        for name in ("combo", "chain", "ramp_combo"):
            require_steps(name, getattr(self, name), 0, MAX_ATTACK)
        for name in ("dig", "perfect", "surge_from"):
            require_whole(name, getattr(self, name), 0, MAX_ATTACK)
        require_whole("surge_packets", self.surge_packets, 1, MAX_PACKETS - 2)
        require_flags(self, "perfect_apart")

    def __call__(self, lock: Lock) -> int:
        return sum(self.packets(lock))

    def packets(self, lock: Lock) -> tuple[int, ...]:
        """The attack as it is sent: packets of a line or more, and at most 1000 lines in all."""
        hard, run = _hardness(lock)
        worth = _exact(_for_clear(self.lines, self.spins, lock))
        worth += _exact(entry(self.back_to_back, run)) * hard
        worth *= _exact(entry(self.combo_factor, lock.combo))
        lines = int(max(worth, _exact(entry(self.combo_least, lock.combo))) * self._factor(lock.t))
        lines += entry(self.combo, lock.combo) + _for_chain(self.chain, lock)
        if self.ramp is not None and lock.t >= self.ramp.after:
            lines += int(self.ramp(lock.t)) + entry(self.ramp_combo, lock.combo)
        if lock.garbage and (lock.spin or _first_clear(lock) >= HARD_LINES):
            lines += self.dig
        perfect = self.perfect * lock.perfect
        packets = [lines, perfect] if self.perfect_apart else [lines + perfect]
        if not hard and (surge := self.surge(run, lock.t)):
            count = self.surge_packets
            share = (2 * surge + count) // (2 * count)
            shares = [min(share, max(0, surge - share * number)) for number in range(count - 1)]
            packets = [*shares, surge - sum(shares), *packets]
        room, sent = MAX_ATTACK, []
        for packet in packets:
            sent.append(min(packet, room))
            room -= sent[-1]
        return tuple(filter(None, sent))

    def surge(self, run: int, time: int) -> int:
        """The lines that ending a run of so many hard clears sends, at a time."""
        return int((run - 1) * self._factor(time)) if 0 < self.surge_from < run else 0

    def _factor(self, time: int) -> int | Fraction:
        return _exact(min(MAX_FACTOR, 1 + self.factor_ramp(time)) if self.factor_ramp else 1)


def _exact(amount: int | Decimal | Fraction) -> int | Fraction:
    """Whole numbers stay so, as fractions are slow and a searching bot asks about hundreds of clears."""
    return amount if isinstance(amount, int) else Fraction(amount)


@dataclass(frozen=True)
class ScoreTable(Declared):
    """A `ScoringRule.points` as a table.

    A lock earns (`lines` or `spins`) × `back_to_back`, + `perfect` + `combo` + `chain`. With `by_level`, that is
    multiplied by the level + 1. The other fields then add to it.

    >>> classic = ScoreTable([0, 40, 100, 300, 1200], by_level=True, soft_drop=1)
    """

    lines: Amounts = 0  # by lines, from 0
    _: KW_ONLY
    spins: Mapping[str, Amounts] = field(default_factory=dict)  # by name, or "*" for any other; then by lines
    back_to_back: Amount = 1  # for a hard clear that follows a hard clear
    perfect: Amounts = 0  # for an emptied field, by lines
    combo: Amount = 0  # for each clear of the combo before this one
    chain: Steps = 0  # for each line of a chain's later clears, by their number: the first is 1
    by_level: bool = False
    level_after: bool = False  # the level is the one that the clear leads to
    flat_combo: Amount = 0  # as `combo`, whatever the level
    soft_drop: Amount = 0  # a row
    held_drop: Amount = 0  # a row of the soft drop that was held until the lock
    hard_drop: Amount = 0  # a row

    def validate(self) -> None:
        require_steps("lines", self.lines, 0, MAX_POINTS, decimals=True)
        _require_spins(self.spins, MAX_POINTS)
        require_amount("back_to_back", self.back_to_back, 0, MAX_FACTOR)
        require_steps("perfect", self.perfect, 0, MAX_POINTS, decimals=True)
        require_steps("chain", self.chain, 0, MAX_POINTS)
        for name in ("combo", "flat_combo", "soft_drop", "held_drop", "hard_drop"):
            require_amount(name, getattr(self, name), 0, MAX_POINTS)
        require_flags(self, "by_level", "level_after")

    def __call__(self, lock: Lock) -> Amount:
        hard, run = _hardness(lock)
        earlier = max(0, lock.combo - 1)
        points = _for_clear(self.lines, self.spins, lock) * (self.back_to_back if hard and run else 1)
        points += entry(self.perfect, _first_clear(lock)) * lock.perfect
        points += self.combo * earlier + _for_chain(self.chain, lock)
        if self.by_level:
            points *= 1 + lock.level + lock.levels_gained * self.level_after
        points += self.flat_combo * earlier + self.hard_drop * lock.hard_dropped
        points += self.soft_drop * lock.soft_dropped + self.held_drop * lock.held_dropped
        return int(points) if isinstance(points, Decimal) and points == int(points) else points


@dataclass(frozen=True)
class PlaceTable(Declared):
    """A `ScoringRule.round_points` as a table: points by place, from 1, and for each seat that is placed lower.

    >>> PlaceTable({1: 10, 2: 5, 3: 0}, per_seat=1)(2, 6)
    9
    """

    places: Steps = 0
    per_seat: int = 0

    def validate(self) -> None:
        require_steps("places", self.places, 0, MAX_POINTS)
        require_whole("per_seat", self.per_seat, 0, MAX_POINTS)

    def __call__(self, place: int, seats: int) -> int:
        return entry(self.places, place) + self.per_seat * (seats - place)


def _require_spins(spins: Any, high: int) -> None:
    if not isinstance(spins, Mapping) or len(spins) > MAX_SPINS:
        raise TypeError(f"spins must give a table for each of up to {MAX_SPINS} names, not {quoted(spins)}")
    for name, table in spins.items():
        if not (isinstance(name, str) and name):
            raise TypeError(f'spins must go by the names of spins, or "*", not {quoted(name)}')
        require_steps(f"spins[{quoted(name)}]", table, 0, high, decimals=True)


def _first_clear(lock: Lock) -> int:
    return lock.lines - sum(lock.chain)


def _for_clear(plain: Amounts, spins: Mapping[str, Amounts], lock: Lock) -> Amount:
    return entry(spins.get(lock.spin, spins.get("*", plain)) if lock.spin else plain, _first_clear(lock))


def _for_chain(table: Steps, lock: Lock) -> int:
    return sum(entry(table, number) * lines for number, lines in enumerate(lock.chain, 1))


def _hardness(lock: Lock) -> tuple[bool, int]:
    """Whether a lock is a hard clear, and its back-to-back. One that a caller built may give only `previous`."""
    if lock.hard is not None:
        return lock.hard, lock.back_to_back
    this, last = (
        bool(clear and clear.lines and (clear.lines >= HARD_LINES or clear.spin))
        for clear in (lock, lock.previous)
    )
    return this, lock.back_to_back or int(last)
