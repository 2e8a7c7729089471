"""What a combo should yet earn, by its counter, the time on its timer and the rows that are left to clear.

The table is worked out from the rules and the bot's pace, for a player whose pieces clear at a fixed rate. It tells
the search what lies beyond its depth: that a large first clear buys time, or that a stack is high enough to fire.
"""

from libc.stdint cimport int64_t

from .grid cimport MAX_CELLS


cdef enum:
    COUNTERS = 16  # past this a combo earns, and gains, what it did last
    TICKS = 64
    FUEL_ROWS = 24

cdef struct ComboRules:
    int64_t worth[COUNTERS][MAX_CELLS]  # by the counter before the clear, and its lines less one
    int64_t gains[COUNTERS][MAX_CELLS]
    int64_t beat, penalty  # the penalty is -1 where a miss ends the combo, and there is no timer

cdef struct Forecast:
    int tick_bits  # a tick is 2 ** tick_bits ms
    int64_t running[COUNTERS][TICKS][FUEL_ROWS]
    int64_t waiting[MAX_CELLS][FUEL_ROWS]  # by the lines, less one, that the first clear could take


cdef inline int64_t at_time(const Forecast* forecast, int counter, int64_t time, int rows) noexcept nogil:
    cdef int bits = forecast.tick_bits
    time = max(0, min(time, (<int64_t>(TICKS - 1) << bits) - 1))
    cdef const int64_t* cell = &forecast.running[min(counter, COUNTERS - 1)][time >> bits][rows]
    cdef int64_t later = forecast.running[min(counter, COUNTERS - 1)][(time >> bits) + 1][rows]
    return cell[0] + ((later - cell[0]) * (time & (<int64_t>1 << bits) - 1) >> bits)


cdef inline int within_table(int64_t fuel) noexcept nogil:
    return max(0, min(fuel, 100 * (FUEL_ROWS - 1) - 1))


cdef inline int64_t running_worth(const Forecast* forecast, int counter, int time, int64_t fuel) noexcept nogil:
    # Fuel is in hundredths of a row.
    cdef int rows = within_table(fuel) // 100, part = within_table(fuel) % 100
    return (
        at_time(forecast, counter, time, rows) * (100 - part) + at_time(forecast, counter, time, rows + 1) * part
    ) // 100


cdef inline int64_t waiting_worth(const Forecast* forecast, int well_depth, int64_t fuel) noexcept nogil:
    cdef int rows = within_table(fuel) // 100, part = within_table(fuel) % 100
    cdef const int64_t* worths = forecast.waiting[max(1, min(well_depth, 4)) - 1]
    return (worths[rows] * (100 - part) + worths[rows + 1] * part) // 100


cdef inline int64_t after_clear(
    const Forecast* forecast, const ComboRules* rules, int counter, int64_t time, int rows, int lines
) noexcept nogil:
    lines = min(lines, rows)
    if not lines:
        return 0
    return rules.worth[counter][lines - 1] + at_time(
        forecast, counter + 1, time + rules.gains[counter][lines - 1], rows - lines
    )


cdef inline void fill_running(Forecast* forecast, const ComboRules* rules, int hits, int doubles) noexcept nogil:
    # The table must start as zeros. `hits` and `doubles` are percentages.
    cdef int64_t longest = 0, time, hit, miss
    cdef int counter, tick, rows
    for counter in range(COUNTERS):
        longest += max(0, rules.gains[counter][2] - rules.beat // 2)
    forecast.tick_bits = 0
    while longest >> forecast.tick_bits >= TICKS and forecast.tick_bits < 16:
        forecast.tick_bits += 1
    for rows in range(1, FUEL_ROWS):
        for counter in range(1, COUNTERS):
            for tick in range(TICKS):
                time, miss = (<int64_t>tick << forecast.tick_bits) - rules.beat, 0
                if rules.penalty >= 0:
                    if time <= 0:
                        continue
                    miss = at_time(
                        forecast, counter, min(time - rules.penalty, <int64_t>(tick - 1) << forecast.tick_bits), rows
                    )
                hit = (
                    after_clear(forecast, rules, counter, time, rows, 1) * (100 - doubles)
                    + after_clear(forecast, rules, counter, time, rows, 2) * doubles
                ) // 100
                forecast.running[counter][tick][rows] = (hit * hits + miss * (100 - hits)) // 100


cdef inline void fill_waiting(Forecast* forecast, const ComboRules* rules, int share, int opening) noexcept nogil:
    cdef int64_t single, best
    cdef int rows, lines
    for rows in range(FUEL_ROWS):
        single = best = after_clear(forecast, rules, 0, 0, rows, 1)
        for lines in range(1, MAX_CELLS + 1):
            # The well's rows come on top of the fuel.
            best = max(best, after_clear(forecast, rules, 0, 0, min(rows + lines - 1, FUEL_ROWS - 1), lines))
            forecast.waiting[lines - 1][rows] = (single + (best - single) * opening // 100) * share // 100


cdef inline void scale_running(Forecast* forecast, int share) noexcept nogil:
    cdef int counter, tick, rows
    for counter in range(COUNTERS):
        for tick in range(TICKS):
            for rows in range(FUEL_ROWS):
                forecast.running[counter][tick][rows] = forecast.running[counter][tick][rows] * share // 100
