"""Tells a bot what the player of its seat would know."""

from functools import cached_property

from ...kernels.random import Random
from ...kernels.weights import Outlook
from ..rules.bot import Situation
from ..rules.events import Lock
from ..rules.stats import MINUTE
from ..sim.match import Match
from ..sim.seat import Seat

Table = tuple[tuple[int, ...], ...]
_COUNTERS = range(1, 17)
_TABLE_LIFE = 5000  # ms for which the attack rule's answers are reused


class SituationBuilder:
    """Asks the rules in force what each clear would earn, once for all of a match's bots."""

    def __init__(self, match: Match) -> None:
        self._rules = match.rules
        self._opponents = len(match.seats) - 1
        self._aim = match.mode.aim
        pieces = match.rules.pieces.values()
        self._lines = range(1, 2 + max(y for piece in pieces for pose in piece.poses for _, y in pose))
        self._attacks: dict[tuple[int, int], Table] = {}

    def situation(self, seat: Seat, random: Random, now: int) -> Situation:
        state, rules = seat.state, seat.rules
        outlook = Outlook(
            queue=tuple(rules.pieces[name] for name in state.piece_queue.queue[: rules.previews]),
            pieces=tuple(rules.pieces.values()),
            combo=state.combo.counter,
            combo_time=state.combo.time_left(now),
            pending=state.pending.lines,
            beat=MINUTE // seat.setup.bpm,
            penalty=None if rules.combo.gain is None else rules.combo.penalty,
            gains=self._gains,
            attacks=self._attacks_at(now // _TABLE_LIFE * _TABLE_LIFE, seat.level),
        )
        room = rules.visible_rows - state.spawn_drop
        return Situation(seat.field.copy(), outlook, now, room, self._opponents, self._aim, random)

    @cached_property
    def _gains(self) -> Table:
        gain = self._rules.combo.gain
        return (
            () if gain is None else tuple(tuple(gain(k, lines) for lines in self._lines) for k in _COUNTERS)
        )

    def _attacks_at(self, time: int, level: int) -> Table:
        if (time, level) not in self._attacks:
            self._attacks = {key: table for key, table in self._attacks.items() if key[0] == time}
            self._attacks[time, level] = tuple(
                tuple(
                    self._rules.attack.lines(self._plain_clear(time, level, k, lines))
                    for lines in self._lines
                )
                for k in _COUNTERS
            )
        return self._attacks[time, level]

    def _plain_clear(self, time: int, level: int, combo: int, lines: int) -> Lock:
        name, piece = next(iter(self._rules.pieces.items()))
        return Lock(
            t=time, seat=0, piece=name, cells=piece.poses[0], lines=lines, rows=tuple(range(lines)), combo=combo,
            combo_ends=None if self._rules.combo.gain is None else time, level=level, last_move="fall",
            kick=None, spin="", perfect=False, previous=None, soft_dropped=0, hard_dropped=0,
        )  # fmt: skip
