"""A round on one clock: seats and their referee, jumping from one deadline to the next."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free

from .clock cimport LAST_TIME
from .log cimport Entry, Log, code_of
from .news cimport ON_ANY, ON_EXIT, News
from .referee cimport Referee
from .rule_tables cimport RuleTables
from .seat cimport Seat
from .timers cimport make_timers, next_slot, next_time, set_timer

from ..rules.inputs import Forfeit, Incoming, Key
from ..rules.setup import LONGEST_COUNTDOWN


cdef int64_t COUNTDOWN = LONGEST_COUNTDOWN
cdef int64_t SLICE = 100_000  # ms of play between looks for Ctrl+C


cdef class MatchLoop:
    """Within a millisecond every seat's timers run, then inputs as they come, then the referee judges.

    With `like`, it starts as a copy of that match.
    """

    def __cinit__(self, RuleTables tables not None, setup, MatchLoop like=None):
        self.tables, self.setup, self.online, self.news, self.owed = tables, setup, setup.online, News(), []
        self.news.busy = True
        if like is None:
            self.seats = tuple([Seat(tables, setup, index, self.news) for index in range(len(setup.seats))])
        else:
            self.seats = tuple([Seat(tables, None, (<Seat>seat).index, self.news, seat) for seat in like.seats])
        self.referee = Referee(setup, self.seats, None if like is None else like.referee)
        self.members, self.count = <void**>PySequence_Fast_ITEMS(self.seats), len(self.seats)
        self.start, self.news.takes_attacks = self.referee.start, self.count > 1
        self.time, self.log = (self.start - COUNTDOWN, Log()) if like is None else (like.time, like.log.copy())
        make_timers(&self.timers, self.count)
        set_timers(self)
        self.news.busy = False

    def __dealloc__(self):
        free(self.timers.due)

    @property
    def over(self):
        return self.referee.over

    @property
    def deadline(self):
        """When a timer is next due."""
        return deadline_of(self)

    def advance(self, int64_t time, /):
        """Runs the clock on to `time`, whose timers run but which stays open for inputs."""
        self.news.begin(ON_ANY)
        try:
            run_far(self, time)
        finally:
            events = self.news.end()
        return events

    def apply(self, seat, given, /):
        """Gives a seat an input at the present time."""
        self.news.begin(ON_ANY)
        try:
            self.take_input(seat, given)
        finally:
            events = self.news.end()
        return events

    def close(self):
        """Completes the present millisecond, for a match that is to stop there."""
        self.news.begin(ON_ANY)
        try:
            self.complete()
        finally:
            events = self.news.end()
        return events

    def play(self, entries, int64_t until, bint quietly=False):
        """Applies logged inputs, each at its time, and stops after the millisecond `until`.

        It returns the events on the way, unless it is to play `quietly`.
        """
        cdef Log log = (<Log>entries).copy() if type(entries) is Log else Log(entries)
        cdef Entry entry
        cdef Py_ssize_t number
        self.news.begin(0 if quietly else ON_ANY)
        try:
            for number in range(log.length):
                entry = log.entry(number)
                if entry.time > until:
                    continue
                run_far(self, entry.time)
                if entry.code >= 0 and 0 <= entry.seat < self.count:
                    self.take_key(entry.seat, entry.code)
                else:
                    self.take_input(entry.seat, log.input_of(entry.code))
            run_far(self, until)
            self.complete()
        finally:
            events = self.news.end()
        return events

    def snapshot(self):
        """A match that stands as this one does."""
        return MatchLoop(self.tables, self.setup, self)

    def restore(self, MatchLoop snapshot not None, /):
        """Raises ValueError if the snapshot is of a match with other rules or seats."""
        cdef int index
        if snapshot.count != self.count or snapshot.tables.outline != self.tables.outline:
            raise ValueError("that snapshot is of a game with other seats or rules")
        self.news.begin(ON_ANY)
        try:
            self.referee.take_state(snapshot.referee)
            for index in range(self.count):
                (<Seat>self.members[index]).take_state(snapshot.seats[index])
            self.time, self.log = snapshot.time, snapshot.log.copy()
        finally:
            set_timers(self)
            self.news.end()

    cdef int restart(self, uint64_t seed) except -1 nogil:
        # The log and the setup are left as they were.
        cdef int index
        for index in range(self.count):
            (<Seat>self.members[index]).restart(seed)
        self.time = self.start - COUNTDOWN
        set_timers(self)
        return self.referee.restart(seed)

    cdef int run_to(self, int64_t time) except -1 nogil:
        cdef int index
        while self.time < time:
            if self.news.stirred or self.referee.alarm <= self.time:
                self.judge()
            if self.referee.over:
                break
            self.time = min(time, deadline_of(self))
            while next_time(&self.timers) <= self.time:
                index = next_slot(&self.timers)
                (<Seat>self.members[index]).run_to(self.time)
                note_deadline(self, index)
            if self.news.has_attacks:
                send_attacks(self)
        return 0

    cdef int press(self, int seat, int code) except -1 nogil:
        # A key that is not logged.
        (<Seat>self.members[seat]).press(self.time, code)
        note_deadline(self, seat)
        return send_attacks(self) if self.news.has_attacks else 0

    cdef int judge(self) except -1 nogil:
        # Called when a millisecond is complete, so that seats that fall in the same one tie.
        cdef int stirred, index
        while (self.news.stirred or self.referee.alarm <= self.time) and self.start <= self.time:
            if self.referee.over:
                break
            stirred, self.news.stirred = self.news.stirred, 0
            if stirred & self.referee.minds or self.referee.alarm <= self.time:
                consult_parts(self, stirred)
            elif stirred & ON_EXIT:
                self.referee.conclude()
            for index in range(self.count if self.referee.over else 0):
                (<Seat>self.members[index]).end_round(self.time, self.referee.contenders[index].place, self.count)
                note_deadline(self, index)
        return 0

    cdef int take_key(self, int seat, int code) except -1:
        if not self.referee.over:
            self.log.add(self.time, seat, code)
            self.press(seat, code)
        return 0

    cdef int take_input(self, seat, given) except -1:
        cdef int index = seat
        if not 0 <= index < self.count:
            raise IndexError(f"there is no seat {index}")
        if isinstance(given, Key):
            return self.take_key(index, code_of(given))
        if not isinstance(given, (Incoming, Forfeit)):
            raise TypeError(f"a match cannot take {given!r}")
        if not self.referee.over:
            self.log.add_input(self.time, index, given)
            deliver(self, index, given)
        return 0

    cdef int complete(self) except -1:
        cdef int index
        self.judge()
        for index in range(self.count):
            (<Seat>self.members[index]).run_to(self.time)
            note_deadline(self, index)
        return 0


cdef inline void note_deadline(MatchLoop self, int index) noexcept nogil:
    set_timer(&self.timers, index, (<Seat>self.members[index]).deadline)


cdef void set_timers(MatchLoop self) noexcept nogil:
    cdef int index
    for index in range(self.count):
        note_deadline(self, index)


cdef int run_far(MatchLoop self, int64_t time) except -1:
    time = min(time, LAST_TIME)
    while self.time + SLICE < time and not self.referee.over:
        self.run_to(min(time, max(self.time + SLICE, deadline_of(self))))
        PyErr_CheckSignals()
    return self.run_to(time)


cdef int deliver(MatchLoop self, int index, given) except -1:
    (<Seat>self.seats[index]).give(self.time, given)
    note_deadline(self, (<Seat>self.seats[index]).index)
    return send_attacks(self) if self.news.has_attacks else 0


cdef int send_attacks(MatchLoop self) except -1 with gil:
    # All of one moment's attacks are dealt among the seats that are then left, before any arrives.
    cdef list locks = self.news.attacks, dealt = []
    self.news.attacks, self.news.has_attacks = [], False
    for sender, packets in locks:
        dealt += self.referee.deal(sender, packets)
    if not self.online:  # where the server offers them, and they come back as inputs
        for _, target, lines in dealt:
            deliver(self, target, Incoming(lines))
    return 0


cdef int consult_parts(MatchLoop self, int stirred) except -1 with gil:
    for seat, order in self.referee.consult(self.time, stirred):
        if self.online and isinstance(order, Incoming):
            self.owed.append((seat, order.lines))
        else:
            deliver(self, seat, order)
    return 0
