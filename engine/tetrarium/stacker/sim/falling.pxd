"""Moves the falling piece down: gravity, the two drops and the lock delay."""

from libc.stdint cimport int64_t

from ...kernels.grid cimport landing_row
from .clock cimport NEVER, after, time_of
from .rewards cimport FELL, Move
from .rule_tables cimport TABLE, GravityRule
from .state cimport NO_ONE, Board, Motion, can_move, clock_of, is_grounded, level_of, pose_of
from .steps cimport LONGEST_TIME, Ramp, entry, ramp_at


cdef struct Speed:
    int64_t rows, every  # so many rows in so many ms or frames; 0 for either is no gravity
    bint frames


cdef inline int64_t ramped(int64_t value, const Ramp* ramp, int64_t time) noexcept nogil:
    if value <= 0:
        return 0
    return max(1, min(<int64_t>LONGEST_TIME, value + ramp_at(ramp, time)))


cdef inline Speed speed_of(const Board* board) noexcept nogil:
    cdef const GravityRule* rule = &board.rules.gravity
    cdef int64_t now = board.state.now, level = level_of(&board.state)
    if board.state.set_gravity != NO_ONE:
        return Speed(1, board.state.set_gravity, False)
    if rule.form != TABLE:
        return Speed(1, board.ask_gravity(board.seat, now, level), False)
    return Speed(
        ramped(entry(rule.rows, level), &rule.rows_ramp, now),
        ramped(entry(rule.every, level), &rule.every_ramp, now),
        rule.frames,
    )


cdef inline int64_t fall_interval(const Board* board) noexcept nogil:
    # About how many ms the piece takes to fall a row; 0 if it does not fall.
    cdef Speed speed = speed_of(board)
    if not (speed.rows and speed.every):
        return 0
    return max(1, (time_of(clock_of(board, speed.frames), speed.every) - board.start) // speed.rows)


cdef inline void restart_gravity(Board* board, int64_t carry) noexcept nogil:
    cdef Motion* motion = &board.state.motion
    cdef Speed speed = speed_of(board)
    cdef int64_t ticks
    motion.hanging = motion.instant = False
    if not (speed.rows and speed.every):
        motion.fall_at = motion.lock_at = NEVER
        return
    carry = min(carry, speed.every - 1)
    if speed.rows == 1:  # as below, with no division
        ticks, motion.fall_rows, motion.fall_carry = speed.every - carry, 1, 0
    else:
        ticks = (speed.every - carry + speed.rows - 1) // speed.rows
        carry += ticks * speed.rows
        motion.fall_rows, motion.fall_carry = carry // speed.every, carry % speed.every
        motion.instant = speed.rows >= speed.every * max(2, board.rules.visible_rows)
    motion.fall_at = after(clock_of(board, speed.frames), board.state.now, ticks)


cdef inline void start_lock_delay(Board* board) noexcept nogil:
    cdef Motion* motion = &board.state.motion
    cdef int64_t delay
    if motion.lock_at == NEVER and motion.fall_at != NEVER:
        delay = entry(board.rules.locking.delay, level_of(&board.state))
        motion.lock_at = after(clock_of(board, board.rules.locking.frames), board.state.now, delay)


cdef inline void check_ground(Board* board) noexcept nogil:
    # Starts the lock delay if the piece has come to rest.
    if not board.rules.locking.after_fall and is_grounded(board):
        start_lock_delay(board)


cdef inline void note_move(Board* board, Move move) noexcept nogil:
    cdef Motion* motion = &board.state.motion
    motion.last_move = move
    if board.state.at.y < motion.lowest:
        motion.lowest, motion.resets, motion.lock_at = board.state.at.y, 0, NEVER
    elif move == FELL:
        if board.rules.locking.fall_resets:
            motion.lock_at = NEVER
    elif motion.lock_at != NEVER and motion.resets < board.rules.locking.resets:
        motion.resets += 1
        motion.lock_at = NEVER
    check_ground(board)


cdef inline int lower(Board* board, int64_t most) noexcept nogil:
    # Returns the rows that it moved.
    cdef int y = board.state.at.y, rows
    if most == 1:
        rows = can_move(board, 0, -1)
    else:
        rows = <int>min(most, y - landing_row(&board.state.grid, pose_of(board), board.state.at.x, y))
    board.state.at.y -= rows
    return rows


cdef inline void sink(Board* board) noexcept nogil:
    if board.state.motion.instant and lower(board, NEVER):
        note_move(board, FELL)


cdef inline void fall_by_gravity(Board* board) noexcept nogil:
    cdef int64_t rows = board.state.motion.fall_rows
    restart_gravity(board, board.state.motion.fall_carry)
    if lower(board, NEVER if board.state.motion.instant else rows):
        note_move(board, FELL)
    else:
        start_lock_delay(board)


cdef inline bint lies_idle(const Board* board) noexcept nogil:
    # Whether a fall could only fail, and change nothing but the time of the next. Such falls set no deadline:
    # at a row each ms there would be hundreds in one lock delay.
    return board.state.motion.lock_at != NEVER and board.rules.gravity.form == TABLE and is_grounded(board)


cdef inline void pass_idle_falls(Board* board, int64_t until) noexcept nogil:
    # Lets those up to a time go by, so that the next keeps to their rhythm.
    cdef const GravityRule* rule = &board.rules.gravity
    cdef Motion* motion = &board.state.motion
    cdef int64_t now = board.state.now, every
    cdef bint steady = not (rule.frames or rule.every_ramp.every or rule.rows_ramp.every)
    while motion.fall_at <= until:
        board.state.now = motion.fall_at
        restart_gravity(board, motion.fall_carry)
        if steady and motion.fall_at <= until and speed_of(board).rows == 1:
            every = speed_of(board).every
            motion.fall_at += (until - motion.fall_at) // every * every + every
    board.state.now = now


cdef inline bint soft_drop(Board* board, int64_t most) noexcept nogil:
    # True if it is to lock the piece.
    cdef Motion* motion = &board.state.motion
    cdef int rows = lower(board, most)
    cdef bint locks = not rows and board.rules.locking.soft_drop_locks
    motion.soft_steps += rows > 0 or locks
    if rows:
        motion.soft_dropped += rows
        motion.held_dropped += rows * (motion.soft_at != NEVER)
        restart_gravity(board, 0)
        note_move(board, FELL)
    return locks


cdef inline bint hard_drop(Board* board) noexcept nogil:
    # True if it is to lock the piece.
    cdef int rows = lower(board, NEVER)
    board.state.motion.hard_dropped += rows
    if rows and board.rules.keys.firm_drop:
        restart_gravity(board, 0)
        note_move(board, FELL)
    elif rows:
        board.state.motion.last_move = FELL
    return not board.rules.keys.firm_drop
