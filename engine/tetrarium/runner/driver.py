"""Turns a bot's placements into paced keys."""

from collections.abc import Callable

from ..agenda import NEVER
from ..errors import PluginError
from ..kernels.piece import Placement
from ..kernels.placements import keys_to
from ..kernels.random import Random
from ..stacker.bot import Situation
from ..stacker.inputs import Action, Key
from ..stacker.seat import Seat
from ..stacker.stats import MINUTE

_SLOWEST_TAP = 45  # ms between steering keys
_TAPS_A_BEAT = 12
_MOST_KEYS_AT_ONCE = 200


class Driver:
    """Steers when a piece spawns and hard-drops on the beat. It plans again if the way has been shut."""

    def __init__(self, seat: Seat, culprit: str, choose: Callable[..., Placement | None], seed: int) -> None:
        self._seat = seat
        self._culprit = culprit
        self._choose = choose
        self._random = Random(seed, f"bot {seat.index}")
        self._mean_beat = MINUTE * 1000 // seat.setup.bpm  # in microseconds, so that no pace is rounded
        self._tap_time = max(1, min(_SLOWEST_TAP, self._mean_beat // 1000 // _TAPS_A_BEAT))
        self._carry = 0
        self._beat = NEVER
        self._target: Placement | None = None
        self._planned_on = -1  # the field's change counter when the target was chosen
        self._keys_at_once = 0
        self.due = NEVER

    def new_piece(self, now: int) -> None:
        # Without the ±10 %, two equal bots would cancel each other's attacks for ever.
        length = self._mean_beat * (900 + self._random.below(201)) // 1000
        whole, self._carry = divmod(length + self._carry, 1000)
        self._beat = now + whole
        self._planned_on = -1
        self._keys_at_once = 0
        self.due = now + self._tap_time

    def act(self, now: int) -> Key | None:
        """The key to press now, if any. Sets `due`, which is `now` again if more must follow at once."""
        self.due = NEVER
        if not self._seat.playing or self._seat.field.piece is None:
            return None
        keys = self._path(now)
        if keys is None:
            return None
        if now >= self._beat:
            self._keys_at_once += 1
            if self._keys_at_once <= _MOST_KEYS_AT_ONCE:  # parts may be keeping the piece from its place
                self.due = now
        elif (wait := self._wait_before(keys, now)) > now:
            self.due = wait
            return None
        else:
            self.due = min(self._beat, now + self._tap_time)
        return self._key_for(Action(keys[0]))

    def _wait_before(self, keys: list[str], now: int) -> int:
        """Lowering waits for the beat, as a grounded piece would lock early, unless gravity gets there first."""
        if keys[0] == Action.HARD_DROP:
            return self._beat
        rows = next(index for index, key in enumerate(keys) if key != Action.SOFT_DROP)
        if not rows:
            return now
        gravity = self._seat.gravity()
        return min(self._beat, now + (rows - 1) * gravity) if gravity else self._beat

    def _path(self, now: int) -> list[str] | None:
        field = self._seat.field
        if self._planned_on == field.changes:
            if self._target is None:
                return None
            if keys := keys_to(field, self._target):
                return keys
        self._planned_on = field.changes
        self._target = self._choose(self._situation(now))
        if self._target is None:
            return None
        if keys := keys_to(field, self._target):
            return keys
        raise PluginError(f"{self._culprit} asked for a placement that its piece cannot reach")

    def _key_for(self, wanted: Action) -> Key | None:
        """A part may have swapped the keys about."""
        for action in (wanted, *Action):
            if self._seat.rewritten(action) is wanted:
                return Key(action)
        self.due = NEVER
        return None

    def _situation(self, now: int) -> Situation:
        seat = self._seat
        state, rules = seat.state, seat.rules
        return Situation(
            field=seat.field.copy(),
            queue=tuple(rules.pieces[name] for name in state.dealer.queue[: rules.previews]),
            time=now,
            combo=state.combo.counter,
            combo_time=state.combo.time_left(now),
            pending=state.pending.lines,
            bpm=seat.setup.bpm,
        )
