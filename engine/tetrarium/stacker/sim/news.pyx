"""Where the seats of a round put what happens to them, for the referee, the bots and whoever called."""

cimport cython


@cython.final
cdef class News:
    """An event is made into an object only for a caller that wants it, or a part that reacts to it."""

    def __cinit__(self):
        self.events, self.attacks, self.wanted = [], [], ON_ANY

    cdef int begin(self, int wanted) except -1:
        # Every call that plays must pass here first, and through `end` whatever happens.
        if self.busy:
            raise RuntimeError("a game cannot be played or restored by its own rules, or by two threads at once")
        self.busy, self.wanted = True, wanted
        return 0

    cdef list end(self):
        events, self.events, self.busy, self.wanted = self.events, [], False, ON_ANY
        return events
