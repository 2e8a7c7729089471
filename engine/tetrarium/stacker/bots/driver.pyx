"""Asks a bot where each piece goes, and keeps its pace."""

from copy import deepcopy
from functools import partial

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcmp

from ...kernels.bits cimport lowest_bit
from ...kernels.playfield cimport Field
from ...kernels.splitmix cimport draw_below
from ..sim.clock cimport LAST_TIME, NEVER
from ..sim.match_loop cimport MatchLoop, deadline_of
from ..sim.news cimport ON_ANY
from ..sim.rule_tables cimport HOLD
from ..sim.seat cimport Seat
from ..sim.state cimport RECENT_LOCKS, State
from ..sim.timers cimport Timers, make_timers, next_slot, next_time, set_timer
from .situation cimport SituationBuilder
from .steering cimport NO_KEY, Steering

from ...kernels.placement import Placement
from ...kernels.placements import keys_to
from ...kernels.random import Random
from ..rules.bot import Bot
from ..rules.inputs import CODED_KEYS, Forfeit
from ..rules.stats import MINUTE
from .moves import nearest, with_kick
from .seated import SeatedBot
from .steering import freedom_of
from .thinking import BackgroundThinker, BotError, BotTask


cdef enum:
    SLOWEST_TAP = 45  # ms between steering keys
    TAPS_A_BEAT = 12

cdef object THINK_AT_ONCE = BotTask.run


@cython.final
cdef class Driver:
    """Steers when a piece spawns and drops it on the beat. It asks again if the way has been shut."""

    cdef public object thinker
    cdef readonly int64_t due
    cdef Seat seat
    cdef SituationBuilder situations
    cdef Steering steering
    cdef object bot
    cdef object choose      # the bot's own function, if it needs no session
    cdef bint has_delays
    cdef int64_t mean_beat  # in microseconds, so that no pace is rounded
    cdef int64_t carry
    cdef uint64_t beats
    cdef object chance, memory
    cdef object task        # while the bot thinks, or if it has failed
    cdef Field asked_at     # as it stood when the bot was last asked about this piece
    cdef object target
    cdef bint holding       # the spawn that comes next is from the hold

    def __cinit__(self, catalog, Seat seat not None, seed, SituationBuilder situations not None, thinker):
        bot = catalog.get(Bot, seat.setup.bot)
        self.seat, self.situations, self.thinker, self.due, self.memory = seat, situations, thinker, NEVER, {}
        self.steering, self.has_delays = Steering(seat, situations.rules), situations.rules.has_delays
        self.bot = SeatedBot(bot, catalog.culprit(bot), situations.rules)
        self.choose = bot.choose if bot.session is None else None
        self.mean_beat = max(0, MINUTE * 1000 // seat.setup.bpm)
        self.beats, self.chance = Random(seed, f"beats {seat.index}").state, Random(seed, f"bot {seat.index}")

    cpdef new_piece(self, int64_t now):
        cdef const State* state = &self.seat.board.state
        self.due = now
        if self.holding:
            self.holding, self.asked_at = False, self.seat.new_field()
            return
        # Without the ±10 %, two equal bots would cancel each other's attacks for ever.
        cdef int64_t length = self.mean_beat * (900 + <int64_t>draw_below(&self.beats, 201)) // 1000 + self.carry
        cdef int64_t whole = length // 1000, gravity = self.seat.fall_time() or NEVER
        self.carry = length % 1000
        if state.totals.pieces and self.has_delays:  # which are part of the beat
            whole = max(1, whole - (now - state.totals.recent[state.totals.pieces % RECENT_LOCKS]))
        self.steering.begin(now + whole, max(1, min(whole // TAPS_A_BEAT, gravity // 3, SLOWEST_TAP)))
        self.task = self.target = self.asked_at = None

    def act(self, int64_t now, /):
        """The key to press now, if any. Sets `due`, which is `now` again if more must follow at once."""
        cdef int code = self.next_key(now)
        return None if code == NO_KEY else CODED_KEYS[code]

    def close(self):
        """Ends the bot's session, if it has one."""
        self.bot.close()

    def snapshot(self):
        """Between two calls of `act`, with no bot thinking on another thread."""
        steering, memory = Steering(self.seat, None, self.steering), deepcopy(self.memory) if self.memory else None
        plan = self.task, self.asked_at, self.target, self.holding
        return self.due, steering, self.beats, self.chance.state, self.carry, plan, memory

    def restore(self, snapshot, /):
        self.due, steering, self.beats, self.chance.state, self.carry, plan, memory = snapshot
        if not isinstance(steering, Steering):
            raise TypeError("that is not a snapshot of a bot")
        self.steering.take_state(steering)
        self.task, self.asked_at, self.target, self.holding = plan
        self.memory = deepcopy(memory) if memory else {}

    cdef int next_key(self, int64_t now) except -2:
        cdef bint at_once = True
        self.due = NEVER
        while at_once:
            if self.seat.board.state.ending or not self.seat.board.state.falling:
                return NO_KEY
            if self.asked_at is None:
                self.ask(now)
                # A new piece's first key comes a tap later, which gives a bot on another thread time to think.
                at_once = self.steering.must_hurry(now)
            elif self.has_answer():
                if self.cells_are_as_asked() and self.can_go_on(now):
                    return self.steer(now)
                self.ask(now)
            at_once = at_once and self.has_answer()
        self.due = now + self.steering.tap_time
        return NO_KEY

    cdef bint has_answer(self) except -1:
        return self.task is None or self.task.done

    cdef bint cells_are_as_asked(self) noexcept:
        cdef const State* state = &self.seat.board.state
        if self.asked_at is None:
            return False
        return not memcmp(self.asked_at.grid.rows, state.grid.rows, sizeof(state.grid.rows))

    cdef int ask(self, int64_t now) except -1:
        cdef bint here = self.thinker is THINK_AT_ONCE
        cdef bint real_time = not here and isinstance(self.thinker, BackgroundThinker)
        self.asked_at, self.target, self.task = self.seat.new_field(), None, None
        time_left = max(0, self.steering.beat - now)
        situation = self.situations.build(self.seat, self.chance, now, self.memory, time_left, real_time)
        self.steering.try_again()
        if not here or self.choose is None:
            self.task = BotTask(partial(self.bot.choose, situation), self.choose is None)
            self.thinker(self.task)
            return 0
        # The same with no task, which would take as long as a simple bot's choice does.
        try:
            choice = self.choose(situation)
            if is_plain_placement(choice):
                self.target = choice
                return 0
            self.task = BotTask(partial(self.bot.checked, choice))
        except (Exception, SystemExit) as error:
            self.task = BotTask(partial(self.bot.blame, error))
        self.task.run()
        return 0

    cdef bint can_go_on(self, int64_t now) except -1:
        # Takes the bot's answer. False if that can no longer be played.
        if self.task is not None:
            self.target, self.task = self.task.choice(), None
        target, rules = self.target, self.situations.rules
        if target is None:
            return True
        if target.hold:
            if not (self.situations.has_hold and self.seat.board.state.queue.may_hold):
                raise BotError(f"{self.bot.culprit} asked to hold when that is not allowed")
            return True
        if target.spin and target.kick is None:
            target = with_kick(self.seat.field, freedom_of(self.seat, rules), rules, target)
            target = self.target = target if target.kick is not None else target._replace(spin="")
        if self.steering.find_way(now, target):
            return True
        asked_at, field = <object>self.asked_at, self.seat.field
        if not keys_to(asked_at, target) and not self.seat.instant:
            raise BotError(f"{self.bot.culprit} asked for a placement that its piece cannot reach")
        if asked_at.position != field.position:
            return False
        self.target = nearest(field, freedom_of(self.seat, rules), rules, target)  # asking again is no use
        if not self.steering.find_way(now, self.target):
            self.target = None
        return True

    cdef int steer(self, int64_t now) except -2:
        cdef int code
        if self.target is None:
            return NO_KEY
        if self.target.hold:
            code = self.steering.code_for(HOLD)
            self.target, self.holding = self.target._replace(hold=False), code != NO_KEY
            return code
        code = self.steering.next_key(now)
        self.due = self.steering.due
        return code


cdef bint is_plain_placement(choice) except -1:
    # The usual answer, which needs no closer look.
    cdef int i
    if type(choice) is not Placement or len(<tuple>choice) != 4 or choice.kick is not None:
        return False
    for i in range(3):
        number = (<tuple>choice)[i]
        if type(number) is not int or not 0 <= number < 1000:
            return False
    return True


include "drivers.pxi"
