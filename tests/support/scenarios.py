"""Short ways to write scenarios and read their reports."""

from functools import cache

import tetrarium
from tetrarium.plugins.loader import load_plugins

SINGLE = "###....###"  # an I dropped straight from its spawn clears this row
WELL = "#####.####"  # an I turned clockwise drops into this column


@cache
def built_in_catalog():
    return load_plugins(third_party=False).catalog


def play(*seats, until=20_000, mode=None, options=None, plugins=(), **rest):
    """Gravity is off unless options are given."""
    scenario = {
        "mode": mode or ("practice" if len(seats) == 1 else "free-for-all"),
        "options": {"gravity": 0} if options is None else options,
        "seats": seats,
        "until": until,
    }
    return tetrarium.simulate(scenario | rest, plugins)


def events(report, kind, seat=0):
    return [event for event in report["events"] if (event["type"], event["seat"]) == (kind, seat)]


def locks(report, name, seat=0):
    return [lock[name] for lock in events(report, "lock", seat)]


def corner(report, seat=0):
    """The falling piece's leftmost column and lowest row."""
    return tuple(map(min, zip(*report["seats"][seat]["piece"]["cells"], strict=True)))


def drawn(text):
    return text.split()


def taps(time, keys):
    return [[time, key] for key in keys.split()]


def singles(*times):
    return {
        "board": [SINGLE] * len(times),
        "queue": "I" * len(times),
        "inputs": [[t, "hard_drop"] for t in times],
    }


def quad(time):
    return {"board": [WELL] * 4, "queue": "IO", "inputs": taps(time, "cw hard_drop")}
