"""Turns a bot's placements into paced keys."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from ...core.catalog import Catalog
from ...core.specs import guarded
from ...core.timers import NEVER
from ...kernels.piece import Placement
from ...kernels.placements import keys_to
from ...kernels.random import Random
from ..rules.bot import Bot
from ..rules.inputs import Action, Key
from ..rules.stats import MINUTE
from ..sim.seat import Seat
from .situation import SituationBuilder
from .thinking import BotError, BotTask

_SLOWEST_TAP = 45  # ms between steering keys
_TAPS_A_BEAT = 12
_MOST_KEYS_AT_ONCE = 200


class Driver:
    """Steers when a piece spawns and hard-drops on the beat. It plans again if the way has been shut."""

    def __init__(
        self,
        catalog: Catalog,
        seat: Seat,
        seed: int,
        situations: SituationBuilder,
        thinker: Callable[[BotTask], None],
    ) -> None:
        bot = catalog.get(Bot, seat.setup.bot)
        self._seat = seat
        self._culprit = catalog.culprit(bot)
        self._choose = guarded(self._culprit, bot.choose, "a Placement or None", _is_choice)
        self._brief = partial(situations.situation, seat, Random(seed, f"bot {seat.index}"))
        self._thinker = thinker
        self._random = Random(seed, f"beats {seat.index}")
        self._mean_beat = MINUTE * 1000 // seat.setup.bpm  # in microseconds, so that no pace is rounded
        self._tap_time = _SLOWEST_TAP
        self._carry = 0
        self._beat = NEVER
        self._task: BotTask | None = None
        self._planned_on = seat.field  # as it was when the bot was asked
        self._keys_at_once = 0
        self.due = NEVER

    def new_piece(self, now: int) -> None:
        # Without the ±10 %, two equal bots would cancel each other's attacks for ever.
        length = self._mean_beat * (900 + self._random.below(201)) // 1000
        whole, self._carry = divmod(length + self._carry, 1000)
        self._beat = now + whole
        self._tap_time = max(
            1, min(_SLOWEST_TAP, whole // _TAPS_A_BEAT, (self._seat.gravity() or NEVER) // 3)
        )
        self._task = None
        self._keys_at_once = 0
        self.due = now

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
        """Lowering waits for the beat, as a grounded piece would lock early, unless gravity is there first."""
        if keys[0] == Action.HARD_DROP:
            return self._beat
        rows = next(index for index, key in enumerate(keys) if key != Action.SOFT_DROP)
        if not rows:
            return now
        gravity = self._seat.gravity()
        return min(self._beat, now + (rows - 1) * gravity) if gravity else self._beat

    def _path(self, now: int) -> list[str] | None:
        field, task = self._seat.field, self._task
        if task is not None and task.done and self._planned_on.changes == field.changes:
            target = task.choice()
            if target is None:
                return None
            if keys := keys_to(field, target):
                return keys
            if not keys_to(self._planned_on, target):
                raise BotError(f"{self._culprit} asked for a placement that its piece cannot reach")
        if task is None or task.done:
            self._planned_on, self._task = field.copy(), BotTask(partial(self._choose, self._brief(now)))
            self._thinker(self._task)
        # A new piece's first key comes a tap later, which gives a bot on another thread time to think.
        if task is not None and self._task is not None and self._task.done:
            return self._path(now)
        self.due = now + self._tap_time
        return None

    def _key_for(self, wanted: Action) -> Key | None:
        """A part may have swapped the keys about."""
        for action in chain([wanted], Action):
            if self._seat.rewritten(action) is wanted:
                return Key(action)
        self.due = NEVER
        return None


def _is_choice(value: object) -> bool:
    if not isinstance(value, Placement):
        return value is None
    return all(type(number) is int and abs(number) < 1000 for number in value[:3])
