from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from ...kernels.playfield cimport Field
from .clock cimport NEVER
from .news cimport News
from .pending cimport Pending, packet_at
from .rule_tables cimport RuleTables
from .state cimport Board, Ending


cdef class SeatBase:
    cdef readonly int64_t deadline
    cdef readonly uint64_t steps    # grows whenever anything may have changed
    cdef uint64_t changes           # and this when the cells have
    cdef News news
    cdef readonly int index
    cdef int hears                  # the kinds of event that its parts react to
    cdef bint rewrites, amends      # some part has a `rewrite`, or an `attack`
    cdef bint failed                # `failure` is waiting to be raised
    cdef Pending garbage
    cdef Board board

    cdef uint64_t seed
    cdef int part_count
    cdef readonly RuleTables tables
    cdef readonly object setup, spawn_turns
    cdef tuple roster               # its BoundParts
    cdef object failure

    # The state that is not plain C. All of it is None until it is needed, and `has_objects` is then set.
    cdef bint has_objects, has_other_points
    cdef bytes script               # the numbers of the pieces that come before any is dealt
    cdef const uint8_t* script_pieces
    cdef Py_ssize_t script_length
    cdef object parts, kept_parts   # a SeatParts, or what one is to be made from
    cdef object deal_memory, other_points, reason

    cdef int take_state(self, SeatBase other) except -1
    cdef int drop_objects(self) except -1 with gil
    cdef object live_parts(self)
    cdef int use_script(self, bytes script) except -1
    cdef Field new_field(self)
    cdef int number_of(self, name) except -1
    cdef int raise_failure(self) except -1 with gil
    cdef int emit(self, event, int kind) except -1
    cdef int emit_exit(self) except -1 with gil
    cdef int stop(self, Ending ending) except -1 nogil
    cdef int stop_for(self, Ending ending, str reason) except -1
    cdef int push_up(self, uint32_t holes) except -1 nogil
    cdef bint can_afford(self, int64_t cost) noexcept nogil
    cdef int add_points(self, int64_t points) except -1 nogil
    cdef int add_other_points(self, points) except -1
    cdef int64_t fall_time(self) except -1


cdef inline bint is_heard(SeatBase seat, int kind) noexcept nogil:
    return (seat.hears | seat.news.wanted) & kind


cdef inline void alert_bot(SeatBase seat) noexcept nogil:
    cdef uint64_t* spawned = seat.news.spawned
    spawned[seat.index // 64] |= <uint64_t>1 << seat.index % 64


cdef inline int64_t next_rise(SeatBase seat) noexcept nogil:
    # When the oldest pending line may rise.
    return max(packet_at(&seat.garbage, 0).ready_at, seat.board.state.rests_until) if seat.garbage.count else NEVER
