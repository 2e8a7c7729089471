"""The timer by which a held direction repeats."""

from libc.stdint cimport int64_t

from .clock cimport NEVER, Clock, after, tick_at, time_of
from .state cimport Board, Charge, clock_of


cdef inline Clock shift_clock(const Board* board) noexcept nogil:
    return clock_of(board, board.rules.keys.shift_frames)


cdef inline void hold_direction(Board* board, int direction, bint pressed) noexcept nogil:
    cdef Charge* charge = &board.state.charge
    cdef int64_t now = board.state.now, since
    cdef bint was_leading = charge.held and charge.direction == direction
    cdef bint other_held = charge.held > was_leading
    charge.held = other_held + pressed
    if pressed:
        charge.pressed_at[direction > 0] = now
        charge.direction = 1 if other_held and board.rules.keys.right_wins else direction
        if not charge.paused:
            charge.shift_at = after(shift_clock(board), now, board.handling.das)
        elif not board.rules.keys.keep_charge:
            charge.left = board.handling.das
        return
    charge.direction = -direction
    if not other_held:
        stop_charge(board)
    elif was_leading and not (charge.paused or board.rules.keys.keep_charge):
        since = now if board.handling.recharge else charge.pressed_at[direction < 0]
        charge.shift_at = max(now, after(shift_clock(board), since, board.handling.das))
        if board.rules.cut_holds_resumed_shift:
            charge.shift_at = max(charge.shift_at, charge.cut_until)


cdef inline void stop_charge(Board* board) noexcept nogil:
    cdef Charge* charge = &board.state.charge
    if charge.shift_at != NEVER:
        charge.left = tick_at(shift_clock(board), charge.shift_at) - tick_at(shift_clock(board), board.state.now)
        charge.left, charge.shift_at = max(0, charge.left), NEVER


cdef inline void pause_charge(Board* board, bint paused) noexcept nogil:
    # Makes the charge stand still, or go on from where it stood.
    cdef Charge* charge = &board.state.charge
    if paused:
        stop_charge(board)
    elif charge.paused and charge.held:
        charge.shift_at = after(shift_clock(board), board.state.now, charge.left)
    charge.paused = paused


cdef inline void cut_repeats(Board* board) noexcept nogil:
    cdef Charge* charge = &board.state.charge
    charge.cut_until = board.state.now + board.handling.dcd
    charge.shift_at = max(charge.shift_at, charge.cut_until)


cdef inline void count_repeat(Board* board, int64_t at) noexcept nogil:
    if board.handling.arr:
        board.state.charge.shift_at = after(shift_clock(board), at, board.handling.arr)


cdef inline void pass_repeats(Board* board) noexcept nogil:
    # Lets the repeats that are due pass, so that the next keeps to their rhythm.
    cdef Clock clock = shift_clock(board)
    cdef int64_t due, step = 1 if board.rules.keys.wall_charge else board.handling.arr
    if board.handling.arr:
        due = tick_at(clock, board.state.charge.shift_at)
        due += ((tick_at(clock, board.state.now) - due) // step + 1) * step
        board.state.charge.shift_at = time_of(clock, due)
