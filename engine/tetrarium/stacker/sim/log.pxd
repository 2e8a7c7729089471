cimport cython
from libc.stdint cimport int32_t, int64_t


cdef enum:
    PAGE = 512  # entries

cdef struct Entry:
    int64_t time
    int32_t seat
    int32_t code  # a key's code, or -1 - i for `others[i]`


@cython.final
cdef class Log:
    cdef tuple pages  # the full ones, as bytes. They never change, so copies share them
    cdef Entry* rest
    cdef Py_ssize_t length, room
    cdef list others  # the inputs that are not keys. It only grows, so copies share it too

    cdef int add(self, int64_t time, int seat, int code) except -1
    cdef int add_input(self, int64_t time, int seat, given) except -1
    cdef Entry entry(self, Py_ssize_t number) noexcept
    cdef object input_of(self, int code)
    cpdef Log copy(self)


cdef int code_of(key) except -1
