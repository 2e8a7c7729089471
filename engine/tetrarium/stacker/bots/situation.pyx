"""Tells a bot what the player of its seat would know."""

cimport cython
from cpython.object cimport PyObject_GenericSetAttr
from libc.stdint cimport int64_t
from libc.string cimport memset

from ...kernels.playfield cimport Field
from ..sim.clock cimport NEVER
from ..sim.match_loop cimport MatchLoop
from ..sim.rewards cimport AttackTable, Locked, Packets, declared_attack, packet_lines
from ..sim.rule_tables cimport ABSENT, TABLE, Rules
from ..sim.seat cimport Seat
from ..sim.state cimport NO_ONE, State, level_of
from .steering cimport freedom_for, idle_turns_of

from ...kernels.weights import Outlook
from ..rules.bot import Situation
from ..rules.stats import MINUTE
from .lookout import Lookout
from .rulebook import COUNTERS, TABLE_LIFE, MatchRulebook


cdef int USUAL_BPM = 100, A_MINUTE = MINUTE, LIFE = TABLE_LIFE
# One is built for every piece, and their own constructors would take longer than the rest of its play.
cdef object new_tuple = tuple.__new__, new_object = object.__new__
cdef object SAFE_HEIGHT = Outlook().safe_height, SHAFT = Outlook().shaft


@cython.final
cdef class SituationBuilder:
    """One for all of a match's bots, so that the rules are asked only once what each clear would earn."""

    def __cinit__(self, MatchLoop match not None, rules=None):
        self.tables, self.seats, self.lookouts = match.tables, match.seats, [None] * match.count
        self.rules = rules = rules or MatchRulebook(match.tables.rules)
        self.idle_turns, self.tallest, self.has_hold = idle_turns_of(rules), rules.tallest, rules.hold
        self.usual = dict.fromkeys(Situation.__dataclass_fields__)
        self.usual.update(opponents=match.count - 1, aim=(<object>match).mode.aim, rules=rules)

    def situation(self, Seat seat not None, random, int64_t now, *, memory=None, time_left=0, real_time=False):
        """The keywords are the fields that belong to the bot."""
        return self.build(seat, random, now, {} if memory is None else memory, time_left, real_time)

    cdef object build(self, Seat seat, random, int64_t now, memory, int64_t time_left, bint real_time):
        cdef const State* state = &seat.board.state
        cdef dict known = self.usual.copy()
        cdef Field field = seat.new_field()
        field.sinks = state.motion.instant
        known["field"], known["outlook"], known["time"] = field, outlook_of(self, seat, now), now
        known["visible_rows"], known["random"] = seat.board.rules.visible_rows - state.spawn_drop, random
        known["held"] = None if state.queue.held == NO_ONE else seat.tables.pieces[state.queue.held]
        known["can_hold"], known["back_to_back"] = self.has_hold and state.queue.may_hold, state.hard_run
        known["incoming"], known["time_left"] = incoming_of(seat, now) if seat.garbage.count else (), time_left
        known["level"], known["placed"], known["seat"] = level_of(state), state.totals.pieces, seat.index
        known["real_time"], known["memory"], known["_lookout"] = real_time, memory, lookout_of(self, seat)
        situation = new_object(Situation)
        PyObject_GenericSetAttr(situation, "__dict__", known)
        return situation


cdef tuple incoming_of(Seat seat, int64_t now):
    return tuple([(max(0, ready_at - now), lines) for ready_at, lines in seat.incoming])


cdef object lookout_of(SituationBuilder self, Seat seat):
    cdef int freedom = freedom_for(seat, self.idle_turns)
    cdef tuple last = self.lookouts[seat.index]
    if last is None or last[0] is not seat or <int>last[1] != freedom:
        last = self.lookouts[seat.index] = seat, freedom, Lookout(seat, self.seats, self.rules, freedom)
    return last[2]


cdef object outlook_of(SituationBuilder self, Seat seat, int64_t now):
    cdef const State* state = &seat.board.state
    cdef const Rules* rules = seat.board.rules
    cdef int bpm = seat.setup.bpm or USUAL_BPM, i
    cdef list queue = []
    for i in range(min(state.queue.count, rules.previews)):
        queue.append(seat.tables.pieces[state.queue.coming[i]])
    if self.gains is None:
        self.gains = self.rules.gains
    cdef int64_t combo_time = 0 if state.combo.ends == NEVER else max(0, state.combo.ends - now)
    penalty = None if rules.combo.form == ABSENT else <object>rules.combo.penalty
    cdef tuple fields = (
        tuple(queue), seat.tables.pieces, state.combo.counter, combo_time, seat.garbage.lines, A_MINUTE // bpm,
        penalty, self.gains, attacks_at(self, now, level_of(state)), SAFE_HEIGHT, SHAFT,
    )
    return new_tuple(Outlook, fields)


cdef object attacks_at(SituationBuilder self, int64_t now, int64_t level):
    cdef const Rules* rules = &self.tables.c
    cdef const AttackTable* table = &rules.attack
    cdef Locked lock
    cdef Packets packets
    cdef int lines, counter
    if rules.attack_form != TABLE:
        return self.rules.attacks(now, level)
    now = now // LIFE * LIFE if table.ramp.every or table.factor_ramp.every else 0
    if self.attacks is None or now != self.attacks_time:
        memset(&lock, 0, sizeof(lock))
        rows = []
        for counter in COUNTERS:
            row = []
            for lines in range(1, self.tallest + 1):
                lock.time, lock.combo, lock.first_lines = now, counter, lines
                lock.hard = lines >= rules.combo.hard_lines
                declared_attack(table, &lock, &packets)
                row.append(packet_lines(&packets))
            rows.append(tuple(row))
        self.attacks, self.attacks_time = tuple(rows), now
    return self.attacks
