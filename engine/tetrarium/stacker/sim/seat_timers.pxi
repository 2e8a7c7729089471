# Part of seat.pyx: the start of a round, what is due when, and keys.

cdef void clear_board(Board* board, uint64_t seed) noexcept nogil:
    cdef State* state = &board.state
    memset(board.cells.kinds, EMPTY, state.grid.top * state.grid.width)
    memset(state, 0, sizeof(State))
    state.grid.width, state.grid.height, state.at = board.rules.width, MAX_HEIGHT, board.rules.pieces[0].spawns[0]
    state.now = board.start - COUNTDOWN
    state.spawn_at = state.totals.recent[0] = board.start
    state.entry_at = state.cleared_at = state.blocked_until = state.alarm = state.combo.ends = NEVER
    state.motion.soft_at = state.motion.fall_at = state.motion.lock_at = state.charge.shift_at = NEVER
    state.guard_until = state.rests_until = state.paid_until = state.charge.cut_until = -NEVER
    state.blocked = state.set_gravity = state.set_level = state.queue.held = NO_ONE
    state.motion.fall_rows = state.combo.longest = 1
    state.queue.may_hold, state.last_hole = True, NO_HOLE
    state.charge.left, state.progression.level = board.handling.das, board.rules.levels.start
    state.dealer.random, state.holes = stream_of(seed, b"pieces", 6), stream_of(seed, b"holes", 5)


cdef int set_up(Seat seat) except -1 with gil:
    if seat.setup.board:
        seat.set_board(seat.setup.board)
    if seat.setup.queue:
        seat.set_queue(seat.setup.queue)
    for start, control in seat.part_methods("start"):
        start(control)
    return 0


cdef inline int64_t next_deadline(Seat seat) noexcept nogil:
    cdef const State* state = &seat.board.state
    if state.ending:
        return NEVER
    if state.spawn_at != NEVER:
        return state.spawn_at
    cdef int64_t due = min(piece_deadline(&seat.board), state.combo.ends, state.alarm, next_timed_rise(seat))
    return min(due, state.entry_at, state.blocked_until, state.cleared_at)


cdef inline int64_t next_timed_rise(Seat seat) noexcept nogil:
    return NEVER if seat.board.rules.garbage.on_lock else next_rise(seat)


cdef inline int finish_step(Seat seat) except -1 nogil:
    seat.steps += 1
    seat.deadline = next_deadline(seat)
    return seat.raise_failure() if seat.failed else 0


cdef inline bint pass_falls(Seat seat, int64_t until) noexcept nogil:
    # A fall that is due before the deadline is an idle one. False if there is none by that time.
    if seat.board.state.motion.fall_at > until or not seat.board.state.falling or seat.board.state.ending:
        return False
    pass_idle_falls(&seat.board, until)
    return True


cdef int fire_timer(Seat seat) except -1 nogil:
    # Runs the first timer that is due, in the order that the rules give them within a millisecond.
    cdef Board* board = &seat.board
    cdef State* state = &board.state
    cdef int64_t now = state.now
    if state.ending:
        return 0
    if state.spawn_at <= now:
        state.spawn_at = NEVER
        return enter(seat)
    if next_timed_rise(seat) <= now:
        return raise_pending_line(seat)
    if state.combo.ends <= now:
        return end_combo(seat)
    if state.alarm <= now:
        return wake_part(seat)
    if state.cleared_at <= now:
        state.cleared_at = NEVER
        wait(board, not board.rules.keys.charge_in_entry)
    elif state.entry_at <= now:
        state.entry_at = NEVER
        wait(board, False)
        return enter(seat)
    elif state.blocked_until <= now:
        if state.charge.shift_at <= now and move_out(seat, 0, state.charge.direction, 0):
            count_repeat(board, now)
        elif not move_out(seat, 0, 0, -1):
            return seat.stop(TOPPED_OUT)
    elif state.falling and step_piece(board):
        return lock_by_itself(seat)
    return 0


cdef int wake_part(Seat seat) except -1 with gil:
    seat.live_parts().wake(seat.board.state.now)
    seat.note_alarms()
    return 0


cdef int lock_by_itself(Seat seat) except -1 nogil:
    if seat.can_afford(SELF_LOCK_COST + PART_COST * seat.part_count):
        seat.board.state.guard_until = seat.board.state.now + seat.board.handling.drop_guard
        return lock_piece(seat)
    return stop_overwork(seat)


cdef int stop_overwork(Seat seat) except -1 with gil:
    return seat.stop_for(LOSS, f"{workload.STOPPED}{seat.rules.culprits['locking']} locks pieces too fast")


cdef int call_rewrites(Seat seat, int key) except -2 with gil:
    action = seat.live_parts().rewritten(ACTIONS[key])
    return NO_ACTION if action is None else ACTIONS.index(action)


cdef int call_pressed(Seat seat, int action) except -1 with gil:
    seat.live_parts().pressed(ACTIONS[action])
    return 0


cdef inline int take_key(Seat seat, int key, int stroke) except -1 nogil:
    cdef Board* board = &seat.board
    cdef State* state = &board.state
    cdef int action
    skip_blocked_shifts(board)
    # A release undoes what its press did, even if a part would now rewrite it otherwise.
    if stroke != TAP and state.pressed[key]:
        action, state.pressed[key] = state.pressed[key] - 1, 0
        hold_key(board, action, False)
    action = NO_ACTION if stroke == RELEASE else seat.action_for(key)
    if action == NO_ACTION:
        return 0
    if stroke == PRESS:
        state.pressed[key] = action + 1
    if seat.hears & ON_PRESS:
        call_pressed(seat, action)
    if steer(board, action, stroke):
        return lock_piece(seat)
    if state.blocked != NO_ONE:
        if direction_of(action) or quarters_of(action):
            move_out(seat, quarters_of(action), direction_of(action), 0)
    elif not state.falling:
        if stroke == TAP:  # some terminals cannot hold a key
            state.tapped_turn = quarters_of(action) or state.tapped_turn
            state.tapped_hold |= action == HOLD
    elif action == HARD_DROP and state.now >= state.guard_until:
        return lock_piece(seat) if hard_drop(board) else 0
    elif action == HOLD and state.queue.may_hold:
        return spawn(seat, swapped(seat, state.piece), 0)
    return 0
