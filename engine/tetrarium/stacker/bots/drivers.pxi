# Part of driver.pyx: plays a match on, with each bot's keys at their times.

@cython.final
cdef class Drivers:
    """`drivers` has a Driver for each seat that a bot plays, by its index. Their faults go into `failures`."""

    cdef MatchLoop match
    cdef list drivers  # for each seat; None for a person's
    cdef list failures
    cdef Timers timers

    def __cinit__(self, MatchLoop match not None, drivers, list failures not None):
        self.match, self.failures = match, failures
        self.drivers = [<Driver?>drivers[index] if index in drivers else None for index in range(match.count)]
        make_timers(&self.timers, match.count)
        for index in drivers:
            if match.seats[index].has_piece:
                drivers[index].new_piece(match.time)
        self.look_again()

    def __dealloc__(self):
        free(self.timers.due)

    def look_again(self):
        """For when the match and the drivers have been restored."""
        cdef int index
        self.match.news.spawned = [0, 0]
        for index in range(self.match.count):
            if self.drivers[index] is not None:
                set_timer(&self.timers, index, (<Driver>self.drivers[index]).due)

    def play(self, int64_t time, seat=None, given=None, bint quietly=False):
        """Runs on to `time`, and applies any input of a person. Returns the events, unless it plays `quietly`."""
        self.match.news.begin(0 if quietly else ON_ANY)
        try:
            self.run_to(min(time, LAST_TIME))
            if seat is not None:
                self.match.take_input(seat, given)
                self.hear()
        finally:
            events = self.match.news.end()
        return events

    cdef int run_to(self, int64_t time) except -1:
        cdef MatchLoop match = self.match
        while match.time < time and not match.referee.over:
            while next_time(&self.timers) <= match.time:
                self.drive(next_slot(&self.timers))
            match.run_to(min(time, deadline_of(match), next_time(&self.timers)))
            self.hear()
            PyErr_CheckSignals()
        return 0

    cdef int drive(self, int index) except -1:
        cdef Driver driver = self.drivers[index]
        cdef int code = NO_KEY
        try:
            code = driver.next_key(self.match.time)
        except BotError as error:
            self.failures.append(error)
            self.match.take_input(index, Forfeit(f"Forfeit: {error}"))
        finally:
            set_timer(&self.timers, index, driver.due)
        if code != NO_KEY:
            self.match.take_key(index, code)
        return self.hear()

    cdef int hear(self) except -1:
        # Tells each driver of a new piece, or that its seat has stopped.
        cdef uint64_t* spawned = self.match.news.spawned
        cdef Driver driver
        cdef int word, index
        for word in range(2):
            while spawned[word]:
                index = 64 * word + lowest_bit(spawned[word])
                spawned[word] &= spawned[word] - 1
                driver = self.drivers[index]
                if driver is not None and driver.seat.board.state.ending:
                    driver.close()
                elif driver is not None:
                    driver.new_piece(self.match.time)
                    set_timer(&self.timers, index, driver.due)
        return 0
