# Part of seat.pyx: a lock, with its combo, attack and points, and the garbage that rises.

cdef int lock_piece(Seat seat) except -1 nogil:
    cdef State* state = &seat.board.state
    cdef const Rules* rules = seat.board.rules
    cdef Totals* totals = &state.totals
    cdef Locked lock
    cdef int64_t room = rules.garbage.cap
    settle_piece(seat, &lock)
    cdef Progression progression = after_lines(&rules.levels, state.progression, lock.lines)
    lock.levels_gained = progression.level - lock.level if state.set_level == NO_ONE else 0
    if lock.lines:
        send_attack(seat, &lock)
        state.last_clear, state.hard_run = lock, state.hard_run + 1 if lock.hard else 0
    totals.pieces += 1
    totals.recent[totals.pieces % RECENT_LOCKS] = state.now
    totals.lines += lock.lines
    totals.max_combo, state.progression = max(totals.max_combo, lock.combo), progression
    if rules.scoring.form != ABSENT:
        score_lock(seat, &lock)
    cdef int kind = ON_LOCK | ON_CLEAR if lock.lines else ON_LOCK
    seat.news.stirred |= kind
    if is_heard(seat, kind) or (lock.packets.count and seat.news.takes_attacks):
        emit_lock(seat, &lock, kind)
    if not state.ending and state.combo.ends <= state.now:
        end_combo(seat)
    while rules.garbage.on_lock and not lock.lines and room and not state.ending and next_rise(seat) <= state.now:
        raise_pending_line(seat)
        room -= 1
    return 0 if state.ending or start_delays(&seat.board, &lock) else enter(seat)


cdef int emit_lock(Seat seat, const Locked* lock, int kind) except -1 with gil:
    cdef int i
    if lock.packets.count and seat.news.takes_attacks:
        seat.news.attacks.append((seat.index, [lock.packets.lines[i] for i in range(lock.packets.count)]))
        seat.news.has_attacks = True
    return seat.emit(seat.tables.lock_event(lock, seat.index), kind) if is_heard(seat, kind) else 0


cdef int settle_piece(Seat seat, Locked* lock) except -1 nogil:
    # Fixes the piece and clears, and fills in all of the lock but its levels and its attack.
    cdef State* state = &seat.board.state
    cdef const ComboRule* rule = &seat.board.rules.combo
    lock.spin = spin_of(seat) if state.motion.last_move == TURNED else 0
    lock.time, lock.piece, lock.at, lock.level = state.now, state.piece, state.at, level_of(state)
    lock.last_move, lock.kick_x, lock.kick_y = state.motion.last_move, state.motion.kick_x, state.motion.kick_y
    lock.soft_dropped, lock.hard_dropped = state.motion.soft_dropped, state.motion.hard_dropped
    lock.held_dropped, lock.soft_steps = state.motion.held_dropped, state.motion.soft_steps
    lock.previous_lines, lock.previous_spin = state.last_clear.lines, state.last_clear.spin
    lock.attack = lock.blocked = lock.packets.count = 0
    lock_and_clear(&seat.board, lock)
    seat.changes += 1
    count_combo(seat, lock.lines)
    lock.combo, lock.combo_lines = state.combo.counter * (lock.lines > 0), state.combo.lines * (lock.lines > 0)
    lock.combo_ends = state.combo.ends if rule.form != ABSENT else NEVER
    lock.perfect, lock.back_to_back = state.grid.top == 0, state.hard_run
    lock.hard = lock.lines > 0 and (
        lock.spin > 0 or lock.first_lines >= rule.hard_lines or (lock.perfect and rule.hard_perfect)
    )
    return 0


cdef int spin_of(Seat seat) except -1 nogil:
    cdef const Board* board = &seat.board
    cdef const State* state = &board.state
    if board.rules.spin_form != TABLE:
        return call_classify(seat)
    cdef int cells = board.rules.pieces[state.piece].shape.cell_count
    return declared_spin(
        &board.rules.spins, &state.grid, pose_of(board), cells, state.at, state.motion.kick_x, state.motion.kick_y
    )


cdef int call_classify(Seat seat) except -1 with gil:
    return seat.tables.spin_number(str.__str__(seat.rules.spins.classify(seat.new_field(), seat.kick)))


cdef int count_combo(Seat seat, int lines) except -1 nogil:
    cdef Combo* combo = &seat.board.state.combo
    cdef const ComboRule* rule = &seat.board.rules.combo
    cdef int64_t now = seat.board.state.now, gain
    combo.counter += lines > 0
    combo.lines += lines
    if not combo.counter:
        return 0
    if rule.form == ABSENT:
        combo.ends = NEVER if lines else now
        return 0
    if not lines:
        gain = -rule.penalty
    elif rule.form == TABLE:
        gain = entry(rule.base, combo.counter) + lines * entry(rule.per_line, combo.counter)
    else:
        gain = call_gain(seat, lines)
    combo.ends = (now if lines and combo.counter == 1 else combo.ends) + gain
    combo.longest = max(combo.longest, combo.ends - now)
    return 0


cdef int call_gain(Seat seat, int lines) except? -1 with gil:
    return seat.rules.combo.gain(seat.board.state.combo.counter, lines)


cdef int end_combo(Seat seat) except -1 nogil:
    cdef int64_t counter = seat.board.state.combo.counter
    seat.board.state.combo = Combo(NEVER, 0, 0, 1)
    return emit_combo_end(seat, counter) if is_heard(seat, ON_COMBO_END) else 0


cdef int emit_combo_end(Seat seat, int64_t counter) except -1 with gil:
    return seat.emit(ComboEnd(t=seat.board.state.now, seat=seat.index, combo=counter), ON_COMBO_END)


cdef int send_attack(Seat seat, Locked* lock) except -1 nogil:
    # Each packet first cancels what is pending, and the rest is sent.
    cdef const Rules* rules = seat.board.rules
    cdef Totals* totals = &seat.board.state.totals
    cdef Packets packets
    cdef int i, cancelled
    cdef bint doubled
    if rules.attack_form == TABLE:
        declared_attack(&rules.attack, lock, &packets)
    else:
        call_attack(seat, lock, &packets)
    if seat.amends:
        call_amends(seat, lock, &packets)
    for i in range(packets.count):
        doubled = totals.pieces < rules.garbage.opening and seat.garbage.lines >= totals.sent
        cancelled = cancel(&seat.garbage, &rules.garbage, packets.lines[i] * (1 + doubled))
        totals.blocked += cancelled
        totals.sent += max(0, packets.lines[i] - cancelled)
        add_packet(&lock.packets, packets.lines[i] - cancelled)
    lock.attack = packet_lines(&packets)
    lock.blocked = lock.attack - packet_lines(&lock.packets)
    return 0


cdef int call_attack(Seat seat, const Locked* lock, Packets* packets) except -1 with gil:
    packets.count = 0
    for lines in seat.rules.packets(seat.tables.lock_event(lock, seat.index)):
        add_packet(packets, lines)
    return 0


cdef int call_amends(Seat seat, const Locked* lock, Packets* packets) except -1 with gil:
    seat.board.state.last_clear = lock[0]
    cdef int lines = seat.live_parts().amended(packet_lines(packets))
    if lines != packet_lines(packets):
        packets.count = 0
        add_packet(packets, lines)
    return 0


cdef int score_lock(Seat seat, const Locked* lock) except -1 nogil:
    cdef const Rules* rules = seat.board.rules
    cdef int64_t points = declared_points(&rules.scoring.table, lock) if rules.scoring.form == TABLE else -1
    if points >= 0:
        seat.add_points(points)
    else:
        call_points(seat, lock)
    if rules.scoring.limit < 0:
        return 0
    if seat.has_other_points:
        return limit_other_points(seat)
    seat.board.state.totals.points = min(seat.board.state.totals.points, rules.scoring.limit)
    return 0


cdef int call_points(Seat seat, const Locked* lock) except -1 with gil:
    seat.add_score(seat.rules.scoring.points(seat.tables.lock_event(lock, seat.index)))
    return 0


cdef int limit_other_points(Seat seat) except -1 with gil:
    if seat.score > seat.rules.scoring.limit:
        seat.board.state.totals.points = seat.board.rules.scoring.limit
        seat.other_points, seat.has_other_points = None, False
    return 0


cdef int raise_pending_line(Seat seat) except -1 nogil:
    cdef State* state = &seat.board.state
    cdef const Rules* rules = seat.board.rules
    cdef int hole = packet_at(&seat.garbage, 0).hole
    if packet_at(&seat.garbage, 0).solid:
        hole = NO_HOLE
    elif rules.garbage.form == TABLE:
        hole = declared_hole(&rules.garbage, &state.holes, rules.width, hole, state.last_hole)
    else:
        hole = call_hole(seat, hole)
    packet_at(&seat.garbage, 0).hole = state.last_hole = hole
    take_lines(&seat.garbage, True, 1)
    state.rests_until = after(clock_of(&seat.board, rules.garbage.frames), state.now, rules.garbage.interval)
    if seat.push_up(0 if hole == NO_HOLE else <uint32_t>1 << hole) and is_heard(seat, ON_GARBAGE):
        return emit_garbage(seat, hole)
    return 0


cdef int call_hole(Seat seat, int previous) except -2 with gil:
    random, rule = Random(seat.board.state.holes), seat.rules.garbage
    hole = rule.hole(random, seat.board.rules.width, None if previous == NO_HOLE else previous)
    seat.board.state.holes = random.state
    return NO_HOLE if hole is None else <unsigned int>hole % seat.board.rules.width


cdef int emit_garbage(Seat seat, int hole) except -1 with gil:
    event = Garbage(t=seat.board.state.now, seat=seat.index, hole=None if hole == NO_HOLE else hole)
    return seat.emit(event, ON_GARBAGE)
