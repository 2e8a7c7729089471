"""Bounds the work that a seat's timers may make for each millisecond of play.

A rule pack holds no code, so it may come from anyone, in a replay or a room. Work that keys make is bounded by
their number. Of the work that time alone makes, a piece's fall is bounded by the field; the rest is counted here.
"""

# Costs are in the ms of play that pay for them.
SELF_LOCK_COST = 80  # a piece that locks by itself: 750 a minute, with no parts
PART_COST = 3  # more, for each part that hears of that lock and of the next spawn
WAKE_COST = 2  # a built-in part's alarm; a plugin's own code is trusted
MOST_AHEAD = 10_000  # that the work may run ahead of the clock
MOST_WAITING_ATTACKS = 2000
STOPPED = "Stopped: "  # begins the reason with which a seat that is past a limit leaves
