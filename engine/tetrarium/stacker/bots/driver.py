"""Asks a bot where each piece goes, and keeps its pace."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

from ...core.catalog import Catalog
from ...core.timers import NEVER
from ...kernels.placement import Placement
from ...kernels.placements import keys_to
from ...kernels.playfield import Field
from ...kernels.random import Random
from ..rules.bot import Bot
from ..rules.inputs import Action, Key
from ..rules.stats import MINUTE
from ..sim.seat import Seat
from .moves import freedom_of, nearest, with_kick
from .seated import SeatedBot
from .situation import SituationBuilder
from .steering import Steering
from .thinking import BackgroundThinker, BotError, BotTask

_SLOWEST_TAP = 45  # ms between steering keys
_TAPS_A_BEAT = 12


class Driver:
    """Steers when a piece spawns and drops it on the beat. It asks again if the way has been shut."""

    def __init__(
        self,
        catalog: Catalog,
        seat: Seat,
        seed: int,
        situations: SituationBuilder,
        thinker: Callable[[BotTask], None],
    ) -> None:
        bot = catalog.get(Bot, seat.setup.bot)
        self.thinker = thinker
        self.due = NEVER
        self._seat = seat
        self._situations = situations
        self._bot = SeatedBot(bot, catalog.culprit(bot), situations.rules)
        self._steering = Steering(seat, situations.rules)
        self._mean_beat = MINUTE * 1000 // seat.setup.bpm  # in microseconds, so that no pace is rounded
        self._beats = Random(seed, f"beats {seat.index}")
        self._chance = Random(seed, f"bot {seat.index}")
        self._memory: dict[str, Any] = {}
        self._carry = 0
        self._task: BotTask | None = None  # while the bot thinks
        self._asked_at: Field | None = None  # as it stood when the bot was last asked about this piece
        self._target: Placement | None = None
        self._holding = False  # the spawn that comes next is from the hold

    def new_piece(self, now: int) -> None:
        self.due = now
        if self._holding:
            self._holding, self._asked_at = False, self._seat.field
            return
        # Without the ±10 %, two equal bots would cancel each other's attacks for ever.
        length = self._mean_beat * (900 + self._beats.below(201)) // 1000
        whole, self._carry = divmod(length + self._carry, 1000)
        stats = self._seat.stats
        if stats.pieces and self._situations.rules.has_delays:  # which are part of the beat
            whole = max(1, whole - (now - stats.recent[-1]))
        tap_time = min(_SLOWEST_TAP, whole // _TAPS_A_BEAT, (self._seat.gravity() or NEVER) // 3)
        self._steering.begin(now + whole, max(1, tap_time))
        self._task = self._asked_at = self._target = None

    def act(self, now: int) -> Key | None:
        """The key to press now, if any. Sets `due`, which is `now` again if more must follow at once."""
        self.due = NEVER
        if not self._seat.playing or not self._seat.has_piece:
            return None
        if self._asked_at is None:
            self._ask(now)
            # A new piece's first key comes a tap later, which gives a bot on another thread time to think.
            at_once = self._steering.must_hurry(now)
        elif at_once := self._task is None or self._task.done:
            if self._asked_at.to_bytes() == self._seat.field.to_bytes() and self._can_go_on(now):
                return self._steer(now)
            self._ask(now)
        if at_once and self._task is not None and self._task.done:
            return self.act(now)
        self.due = now + self._steering.tap_time
        return None

    def close(self) -> None:
        """Ends the bot's session, if it has one."""
        self._bot.close()

    def _ask(self, now: int) -> None:
        real_time = isinstance(self.thinker, BackgroundThinker)
        self._asked_at, self._target = self._seat.field, None
        situation = self._situations.situation(
            self._seat,
            self._chance,
            now,
            memory=self._memory,
            real_time=real_time,
            time_left=max(0, self._steering.beat - now),
        )
        self._steering.try_again()
        self._task = BotTask(partial(self._bot.choose, situation), self._bot.session is not None)
        self.thinker(self._task)

    def _can_go_on(self, now: int) -> bool:
        """Takes the bot's answer. False if that can no longer be played."""
        if self._task is not None:
            self._target, self._task = self._task.choice(), None
        target, field = self._target, self._seat.field
        assert self._asked_at is not None
        if target is None:
            return True
        if target.hold:
            if not (self._seat.rules.hold and self._seat.piece_queue.may_hold):
                raise BotError(f"{self._bot.culprit} asked to hold when that is not allowed")
            return True
        rules = self._situations.rules
        if target.spin and target.kick is None:
            target = with_kick(field, freedom_of(self._seat, rules), rules, target)
            target = self._target = target if target.kick is not None else target._replace(spin="")
        if self._steering.find_way(now, target):
            return True
        if not keys_to(self._asked_at, target) and not self._seat.instant:
            raise BotError(f"{self._bot.culprit} asked for a placement that its piece cannot reach")
        if self._asked_at.position != field.position:
            return False
        self._target = nearest(field, freedom_of(self._seat, rules), rules, target)  # asking again is no use
        return self._steering.find_way(now, self._target)

    def _steer(self, now: int) -> Key | None:
        if self._target is None:
            return None
        if self._target.hold:
            key = self._steering.key_for(Action.HOLD)
            self._target, self._holding = self._target._replace(hold=False), key is not None
            return key
        key = self._steering.key(now)
        self.due = self._steering.due
        return key

    def snapshot(self) -> Any:
        """Between two calls of `act`, with no bot thinking on another thread."""
        steering = self._steering.snapshot()
        chance = self._beats.state, self._chance.state, self._carry
        plan = self._task, self._asked_at, self._target, self._holding
        return self.due, steering, chance, plan, deepcopy(self._memory) if self._memory else None

    def restore(self, snapshot: Any) -> None:
        self.due, steering, chance, plan, memory = snapshot
        self._steering.restore(steering)
        self._beats.state, self._chance.state, self._carry = chance
        self._task, self._asked_at, self._target, self._holding = plan
        self._memory = deepcopy(memory) if memory else {}
