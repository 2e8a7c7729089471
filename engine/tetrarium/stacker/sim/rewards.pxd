"""What a lock earns by an `AttackTable` and a `ScoreTable`. `rules.tables` says what each field means."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from ...kernels.grid cimport MAX_HEIGHT, Position
from .steps cimport UNIT, Ramp, Steps, entry, ramp_at


cdef enum:
    MAX_ATTACK = 1000
    MAX_FACTOR = 100
    MAX_PACKETS = 8
    HARD_LINES = 4
    LISTED_SPINS = 20  # no spin, and all that the tables can name. The number after them stands for any other

cdef enum Move:
    SPAWNED
    SHIFTED
    FELL
    TURNED

cdef struct Packets:
    int count
    int lines[MAX_PACKETS]

cdef struct Locked:
    # A `Lock` event. A spin is its number in `Tables.spin_names`.
    int64_t time, combo_ends  # NEVER if no timer runs
    int64_t combo, combo_lines, level, back_to_back, levels_gained
    int64_t soft_dropped, held_dropped, soft_steps
    uint64_t rows
    Position at
    int piece, hard_dropped, garbage
    int lines, first_lines, chain_length
    Move last_move
    int kick_x, kick_y, spin
    int previous_lines, previous_spin
    bint perfect, hard
    int attack, blocked
    Packets packets
    uint8_t chain[MAX_HEIGHT]

cdef struct AttackTable:
    # Amounts are in UNITs, up to `factor_ramp`.
    Steps lines[LISTED_SPINS + 1]  # by spin
    Steps back_to_back, combo_factor, combo_least
    Ramp factor_ramp
    Steps combo, chain, ramp_combo
    Ramp ramp
    int64_t dig, perfect, surge_from, surge_packets
    bint perfect_apart

cdef struct ScoreTable:
    # Amounts are in UNITs, but for `chain`.
    Steps lines[LISTED_SPINS + 1]
    Steps perfect, chain
    int64_t back_to_back, combo, flat_combo, soft_drop, held_drop, hard_drop
    bint by_level, level_after


cdef inline int64_t for_chain(Steps table, const Locked* lock) noexcept nogil:
    cdef int64_t total = 0
    cdef int i
    for i in range(lock.chain_length):
        total += entry(table, i + 1) * lock.chain[i]
    return total


cdef inline int packet_lines(const Packets* packets) noexcept nogil:
    cdef int total = 0, i
    for i in range(packets.count):
        total += packets.lines[i]
    return total


cdef inline void add_packet(Packets* packets, int64_t lines) noexcept nogil:
    lines = min(lines, MAX_ATTACK - packet_lines(packets))
    if lines > 0 and packets.count < MAX_PACKETS:
        packets.lines[packets.count] = <int>lines
        packets.count += 1


cdef inline void add_surge(Packets* packets, int64_t surge, int64_t count) noexcept nogil:
    cdef int64_t share = (2 * surge + count) // (2 * count)
    while count > 1:
        add_packet(packets, min(share, surge))
        surge -= min(share, surge)
        count -= 1
    add_packet(packets, surge)


cdef inline void declared_attack(const AttackTable* table, const Locked* lock, Packets* packets) noexcept nogil:
    cdef int64_t unit = UNIT, factor = min(MAX_FACTOR * unit, unit + ramp_at(&table.factor_ramp, lock.time))
    cdef int64_t worth = entry(table.lines[min(lock.spin, LISTED_SPINS)], lock.first_lines)
    worth += entry(table.back_to_back, lock.back_to_back) * lock.hard
    worth = max(worth * entry(table.combo_factor, lock.combo), entry(table.combo_least, lock.combo) * unit)
    # No factor is under 1, so to cut the worth down to the most that is sent changes nothing, and it cannot overflow.
    cdef int64_t lines = min(worth, MAX_ATTACK * unit * unit) * factor // (unit * unit * unit)
    lines += entry(table.combo, lock.combo) + for_chain(table.chain, lock)
    if table.ramp.every and lock.time >= table.ramp.after:
        lines += ramp_at(&table.ramp, lock.time) + entry(table.ramp_combo, lock.combo)
    if lock.garbage and (lock.spin or lock.first_lines >= HARD_LINES):
        lines += table.dig
    packets.count = 0
    if not lock.hard and 0 < table.surge_from < lock.back_to_back:
        add_surge(packets, (lock.back_to_back - 1) * factor // unit, table.surge_packets)
    add_packet(packets, lines + table.perfect * (lock.perfect and not table.perfect_apart))
    add_packet(packets, table.perfect * (lock.perfect and table.perfect_apart))


cdef inline int64_t declared_points(const ScoreTable* table, const Locked* lock) noexcept nogil:
    # In UNITs. -1 if they might not fit in 64 bits, or need more decimals: the table must then be called.
    cdef int64_t earlier = max(0, lock.combo - 1), levels = 1 + lock.level + lock.levels_gained * table.level_after
    cdef int64_t points = entry(table.lines[min(lock.spin, LISTED_SPINS)], lock.first_lines)
    if (earlier | levels | lock.soft_dropped | lock.held_dropped) >> 16:
        return -1
    if lock.hard and lock.back_to_back:
        if points >> 40 or points * table.back_to_back % UNIT:
            return -1
        points = points * table.back_to_back // UNIT
    points += entry(table.perfect, lock.first_lines) * lock.perfect
    points += table.combo * earlier + for_chain(table.chain, lock) * UNIT
    if points >> 44:
        return -1
    points = (points * levels if table.by_level else points) + table.flat_combo * earlier
    points += table.soft_drop * lock.soft_dropped + table.held_drop * lock.held_dropped
    return points + table.hard_drop * lock.hard_dropped
