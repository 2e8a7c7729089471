"""The example rule set, which the engine knows nothing of."""

import runpy
from pathlib import Path
from types import SimpleNamespace

from support.scenarios import SINGLE, corner, events, locks, play, taps

SEGA = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "plugins/examples/sega.py")))


def sega(until, **seat):
    return play(seat, mode="sega", options={}, until=until, plugins=[SEGA])


def test_it_turns_one_way_and_only_below_the_ceiling():
    assert corner(sega(9, queue="T", inputs=taps(1, "ccw"))) == (3, 18)
    assert corner(sega(9, queue="T", inputs=taps(1, "soft_drop cw"))) == (3, 17)
    assert corner(sega(9, queue="T", inputs=taps(1, "soft_drop ccw"))) == (4, 17)


def test_its_delays_and_points():
    report = sega(2000, queue="IO", board=[SINGLE], inputs=taps(0, "soft_drop " * 19))
    assert (locks(report, "t"), events(report, "spawn")[1]["t"]) == ([500], 1700)
    assert report["seats"][0]["score"] == 100 * 10 + 19


def test_time_alone_brings_a_level():
    assert locks(sega(85_000, queue="IIIIII"), "level") == [0, 0, 0, 0, 0, 1, 1]
