"""Moves the falling piece by keys, and by the timers of those that are held."""

from libc.stdint cimport int64_t

from ...kernels.grid cimport Pose, Position, try_turn
from .auto_shift cimport count_repeat, cut_repeats, hold_direction, pass_repeats, pause_charge, shift_clock
from .clock cimport NEVER, after
from .falling cimport fall_by_gravity, lies_idle, note_move, restart_gravity, sink, soft_drop
from .rewards cimport SHIFTED, SPAWNED, TURNED
from .rule_tables cimport PRESS, SOFT_DROP, TAP, WALL_LEFT, WALL_RIGHT, direction_of, quarters_of
from .state cimport Board, Charge, Motion, can_move, clock_of, is_grounded, pose_of


cdef inline int64_t piece_deadline(const Board* board) noexcept nogil:
    # When the piece next moves or locks by itself. A key held against an obstacle sets none.
    cdef const Motion* motion = &board.state.motion
    cdef int64_t due = motion.fall_at
    if not board.state.falling:
        return NEVER
    if motion.lock_at != NEVER or motion.soft_at < due:
        due = motion.lock_at if lies_idle(board) else min(due, motion.lock_at if is_grounded(board) else motion.soft_at)
        if board.rules.locking.soft_drop_locks:
            due = min(due, motion.soft_at)
    if board.state.charge.shift_at < due and can_move(board, board.state.charge.direction, 0):
        return board.state.charge.shift_at
    return due


cdef inline bint step_piece(Board* board) noexcept nogil:
    # Does the first thing that is due. True if that is to lock the piece.
    cdef Motion* motion = &board.state.motion
    cdef int64_t now = board.state.now
    skip_blocked_shifts(board)
    cdef bint grounded = is_grounded(board)
    cdef bint soft_due = motion.soft_at <= now and (not grounded or board.rules.locking.soft_drop_locks)
    # An instant soft drop comes before each cell of a shift, so that the piece falls into a well.
    if soft_due and not grounded and board.handling.soft_drop == 0:
        soft_drop(board, NEVER)
    elif board.state.charge.shift_at <= now and shift(board, board.state.charge.direction):
        count_repeat(board, now)
    elif soft_due:
        motion.soft_at = next_soft_drop(board)
        # It is never slower than the gravity that it takes the place of.
        return soft_drop(board, motion.fall_rows if motion.fall_at <= now else 1)
    elif grounded and motion.lock_at <= now:
        return True
    else:
        fall_by_gravity(board)
    return False


cdef inline int64_t next_soft_drop(const Board* board) noexcept nogil:
    return after(clock_of(board, board.rules.keys.soft_frames), board.state.now, board.handling.soft_drop)


cdef inline void skip_blocked_shifts(Board* board) noexcept nogil:
    cdef const Charge* charge = &board.state.charge
    if charge.shift_at <= board.state.now and board.state.falling and not can_move(board, charge.direction, 0):
        pass_repeats(board)


cdef inline void wait(Board* board, bint waiting) noexcept nogil:
    # Holds the charge still through a delay, or lets it go on.
    board.state.motion.waiting = waiting
    pause_charge(board, waiting or (board.rules.keys.soft_drop_alone and board.state.motion.soft_held))


cdef inline void start_piece(Board* board, int64_t hang_until) noexcept nogil:
    cdef Motion* motion = &board.state.motion
    motion.lock_at = motion.lowest = NEVER
    motion.soft_dropped = motion.held_dropped = motion.soft_steps = motion.hard_dropped = 0
    if board.rules.keys.soft_drop_repress:
        motion.soft_at = NEVER
    cut_repeats(board)
    restart_gravity(board, 0)
    if hang_until > motion.fall_at:
        motion.fall_at, motion.hanging, motion.instant = hang_until, True, False
    note_move(board, SPAWNED)
    sink(board)


cdef inline bint steer(Board* board, int action, int stroke) noexcept nogil:
    # A tap or a press. True if it is to lock the piece. Held keys count with no piece too, so that charge can build.
    cdef Motion* motion = &board.state.motion
    if stroke == PRESS:
        hold_key(board, action, True)
    if not board.state.falling:
        return False
    if direction_of(action):
        press_direction(board, direction_of(action), stroke)
    elif quarters_of(action):
        turn(board, quarters_of(action))
    elif action == SOFT_DROP:
        if motion.hanging:
            restart_gravity(board, 0)
            sink(board)
        if stroke == TAP or not (board.rules.keys.soft_drop_waits or motion.soft_at == NEVER):
            return soft_drop(board, 1)
    elif action == WALL_LEFT or action == WALL_RIGHT:
        while shift(board, -1 if action == WALL_LEFT else 1):
            if motion.soft_at <= board.state.now and board.handling.soft_drop == 0 and not is_grounded(board):
                soft_drop(board, NEVER)
    return False


cdef inline void hold_key(Board* board, int action, bint pressed) noexcept nogil:
    cdef Motion* motion = &board.state.motion
    cdef bint alone = board.rules.keys.soft_drop_alone
    if direction_of(action):
        hold_direction(board, direction_of(action), pressed)
        if alone and pressed:
            motion.soft_at, motion.held_dropped = NEVER, 0
    elif action == SOFT_DROP:
        motion.soft_at = next_soft_drop(board) if pressed and not (alone and board.state.charge.held) else NEVER
        motion.soft_held, motion.held_dropped = pressed, 0
        wait(board, motion.waiting)


cdef inline void press_direction(Board* board, int direction, int stroke) noexcept nogil:
    cdef Charge* charge = &board.state.charge
    if charge.paused or shift(board, direction if stroke == TAP else charge.direction):
        return
    if stroke == PRESS and board.rules.keys.wall_charge:
        charge.shift_at = after(shift_clock(board), board.state.now, 1)


cdef inline void turn(Board* board, int quarters) noexcept nogil:
    cdef Charge* charge = &board.state.charge
    cdef Motion* motion = &board.state.motion
    cdef const Pose* old = pose_of(board)
    cdef Position was = board.state.at
    if try_turn(&board.state.grid, board.rules.pieces[board.state.piece].shape, &board.state.at, quarters) < 0:
        return
    # A kick is the move of the box that the piece turns in.
    motion.kick_x = board.state.at.x - pose_of(board).left - was.x + old.left
    motion.kick_y = board.state.at.y - pose_of(board).bottom - was.y + old.bottom
    cut_repeats(board)
    note_move(board, TURNED)
    # Within a frame a piece turns, then shifts, then falls: a charged shift gets in before it sinks.
    if motion.instant and charge.shift_at <= after(shift_clock(board), board.state.now, 1):
        if shift(board, charge.direction):
            count_repeat(board, charge.shift_at)
    sink(board)


cdef inline bint shift(Board* board, int direction) noexcept nogil:
    if not can_move(board, direction, 0):
        return False
    board.state.at.x += direction
    note_move(board, SHIFTED)
    sink(board)
    return True
