"""A match's inputs, in an array: a key takes 16 bytes, and is an object only while someone looks at it."""

from collections.abc import Sequence

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.tuple cimport PyTuple_GET_ITEM
from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcpy

from ...core.game import LogEntry
from ..rules.inputs import CODED_KEYS, KEY_CODES, Key


cdef tuple KEYS = tuple(CODED_KEYS)
cdef dict CODES = dict(KEY_CODES)
cdef object new_tuple = tuple.__new__  # a named tuple's own constructor is written in Python


@cython.final
cdef class Log:
    """A sequence of LogEntry that only its match can add to. Copying takes the same short time at any length."""

    def __cinit__(self, entries=()):
        self.pages, self.others = (), []
        for time, seat, given in entries:
            self.add_input(time, seat, given)

    def __dealloc__(self):
        PyMem_Free(self.rest)

    cdef int add(self, int64_t time, int seat, int code) except -1:
        cdef Py_ssize_t line = self.length % PAGE
        if line == self.room:
            make_room(self, 2 * line + 16)
        self.rest[line] = Entry(time, seat, code)
        if line == PAGE - 1:
            page = (PyBytes_FromStringAndSize(<char*>self.rest, PAGE * sizeof(Entry)),)
            self.pages += page
        self.length += 1
        return 0

    cdef int add_input(self, int64_t time, int seat, given) except -1:
        if isinstance(given, Key):
            return self.add(time, seat, code_of(given))
        self.others.append(given)
        return self.add(time, seat, -len(self.others))

    cdef Entry entry(self, Py_ssize_t number) noexcept:
        cdef Entry entry
        if number // PAGE == self.length // PAGE:
            return self.rest[number % PAGE]
        cdef const char* page = PyBytes_AS_STRING(<object>PyTuple_GET_ITEM(self.pages, number // PAGE))
        memcpy(&entry, page + number % PAGE * sizeof(Entry), sizeof(Entry))
        return entry

    cdef object input_of(self, int code):
        return KEYS[code] if code >= 0 else self.others[-1 - code]

    cpdef Log copy(self):
        cdef Log twin = Log.__new__(Log)
        make_room(twin, PAGE if self.length > PAGE else self.length + 16)
        if self.length:
            memcpy(twin.rest, self.rest, self.length % PAGE * sizeof(Entry))
        twin.pages, twin.others, twin.length = self.pages, self.others, self.length
        return twin

    def __len__(self):
        return self.length

    def __getitem__(self, index):
        if isinstance(index, slice):
            return [self[each] for each in range(self.length)[index]]
        cdef Py_ssize_t number = index
        if not -self.length <= number < self.length:
            raise IndexError(f"the log has {self.length} entries, so none is number {number}")
        cdef Entry entry = self.entry(number + self.length if number < 0 else number)
        return new_tuple(LogEntry, (entry.time, entry.seat, self.input_of(entry.code)))

    def __eq__(self, other):
        return list(self) == list(other) if isinstance(other, (Log, list)) else NotImplemented

    def __repr__(self):
        return f"Log({list(self)})"

    def columns(self, int64_t start, other_code):
        """The log as a file holds it: waits, seats and codes as bytes, and the inputs that are not keys.

        A wait is the ms since the input before, or since `start`, as a little-endian 32-bit number.
        `other_code(given)` gives the byte that stands for an input that is not a key.
        """
        cdef Py_ssize_t length = self.length, i
        cdef bytes waits = PyBytes_FromStringAndSize(NULL, 4 * length)
        cdef bytes seats = PyBytes_FromStringAndSize(NULL, length), codes = PyBytes_FromStringAndSize(NULL, length)
        cdef Entry entry
        cdef int byte
        others = []
        for i in range(length):
            entry = self.entry(i)
            if not 0 <= entry.time - start <= <int64_t>0xFFFFFFFFU:
                raise ValueError("a log's inputs must be in order, and under 49 days apart")
            for byte in range(4):
                PyBytes_AS_STRING(waits)[4 * i + byte] = <char>(entry.time - start >> 8 * byte)
            if entry.code < 0:
                others.append(self.input_of(entry.code))
                entry.code = other_code(others[-1])
            PyBytes_AS_STRING(seats)[i], PyBytes_AS_STRING(codes)[i] = <char>entry.seat, <char>entry.code
            start = entry.time
        return waits, seats, codes, others

    @staticmethod
    def from_columns(int64_t start, bytes waits not None, bytes seats not None, bytes codes not None, other_input):
        """Reads what `columns` gave. `other_input(code)` gives the next input whose code is no key's."""
        cdef Log log = Log.__new__(Log)
        cdef const unsigned char* wait = waits
        cdef Py_ssize_t i
        if not len(waits) == 4 * len(seats) == 4 * len(codes):
            raise ValueError("a log's columns must be of one length")
        for i in range(len(codes)):
            start += wait[4 * i] | wait[4 * i + 1] << 8 | wait[4 * i + 2] << 16 | <uint32_t>wait[4 * i + 3] << 24
            if <unsigned char>codes[i] < len(KEYS):
                log.add(start, <unsigned char>seats[i], <unsigned char>codes[i])
            else:
                log.add_input(start, <unsigned char>seats[i], other_input(<unsigned char>codes[i]))
        return log


cdef int code_of(key) except -1:
    code = CODES.get(key)
    if code is None:
        raise ValueError(f"{key!r} is not a key")
    return code


cdef int make_room(Log log, Py_ssize_t room) except -1:
    cdef Entry* rest = <Entry*>PyMem_Realloc(log.rest, room * sizeof(Entry))
    if rest == NULL:
        raise MemoryError
    log.rest, log.room = rest, room
    return 0


Sequence.register(Log)
