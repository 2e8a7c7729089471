"""League versus: kicks, spins, attacks as packets, and garbage."""

from decimal import Decimal

import pytest

from support.scenarios import SINGLE, WELL, corner, events, locks, play, taps
from tetrarium import Lock, Part, StackerMode, hookimpl
from tetrarium_guideline.modern import GRAVITY, SEASON_1, SEASON_2, log

BASE = "#.########"


def clear(lines, c=0, b=0, spin="", t=0, **more):
    """`c` and `b` count the clears, and the hard clears, that came before."""
    return Lock(
        **{
            "t": t, "seat": 0, "piece": "T", "cells": (), "lines": lines, "rows": (), "combo": c + 1,
            "combo_ends": None, "level": 0, "last_move": "fall", "kick": None, "spin": spin, "perfect": False,
            "previous": None, "soft_dropped": 0, "hard_dropped": 0, "back_to_back": b,
            "hard": bool(lines >= 4 or spin),
        } | more
    )  # fmt: skip


def test_singles_in_a_row():
    sent = [SEASON_2(clear(1, c)) for c in range(17)]
    assert (sent[:7], sent.index(3)) == ([0, 0, 1, 1, 1, 1, 2], 16)


@pytest.mark.parametrize(
    ("lock", "packets"),
    [
        (clear(3, c=2, spin="T-spin"), (9,)),
        (clear(4, c=3, b=3), (8,)),
        (clear(2, spin="Mini spin"), (1,)),
        (clear(1, b=1, spin="Mini T-spin"), (1,)),
        (clear(4, garbage=1), (5,)),
        (clear(3, garbage=3), (2,)),
        (clear(4, perfect=True), (4, 5)),
        (clear(4, t=180_999), (4,)),
        (clear(4, t=305_000, garbage=4), (9,)),
        (clear(1, b=4), ()),
        (clear(1, b=5), (1, 1, 2)),
        (clear(2, b=9), (3, 3, 2, 1)),
    ],
)
def test_packets(lock, packets):
    assert SEASON_2.packets(lock) == packets


def test_the_first_seasons_bonus():
    assert SEASON_1(clear(4, c=3, b=3)) == 11
    whole = [int(1 + log(1 + 0.8 * b)) for b in range(200)]
    assert [whole.index(n) for n in range(2, 7)] == [3, 8, 24, 67, 185]
    assert SEASON_1.packets(clear(1, b=9, perfect=True)) == (10,)


def test_the_logarithms_are_the_same_on_every_platform():
    for number in [1 + Decimal(step) * n for step in ("0.8", "1.25") for n in range(1, 200)]:
        exact = number.ln() * 10_000
        assert log(float(number)) * 10_000 == int(exact)
        assert 1e-6 < exact % 1 < 1 - 1e-6


def test_gravity_grows_after_two_minutes():
    speeds = [GRAVITY.interval.speed(time, 0) for time in (0, 120_999, 130_000)]
    assert [Decimal(rows) / every for rows, every in speeds] == [
        Decimal("0.02"),
        Decimal("0.02"),
        Decimal("0.055"),
    ]
    assert corner(versus({"queue": "T"}, until=833, gravity="modern"))[1] == 21
    assert corner(versus({"queue": "T"}, until=834, gravity="modern"))[1] == 20


def versus(*seats, until=3000, mode="modern-versus", plugins=(), **options):
    seats = (*seats, {}) if len(seats) == 1 else seats
    return play(*seats, mode=mode, options={"gravity": 0, **options}, until=until, plugins=plugins)


def quads(*times):
    keys = [key for time in times for key in taps(time, "cw hard_drop")]
    return {
        "board": ["OOOOO.OOOO"] * 4 * len(times) + [BASE],
        "queue": "I" * len(times) + "OOO",
        "inputs": keys,
    }


def test_a_half_turn_on_the_floor_kicks_up():
    assert corner(versus({"queue": "T", "inputs": taps(1, "soft_drop " * 21 + "half")})) == (3, 0)
    assert locks(versus({"queue": "T", "inputs": taps(1, "soft_drop " * 21 + "half hard_drop")}), "kick") == [
        (0, 1)
    ]


def test_any_piece_that_cannot_move_is_a_mini():
    seat = {"board": ["#####..###", "####..####", BASE], "queue": "S"}
    report = versus(seat | {"inputs": taps(1, "cw" + " soft_drop" * 21 + " cw hard_drop")})
    assert (locks(report, "spin"), locks(report, "lines"), locks(report, "attack")) == (
        ["Mini spin"],
        [2],
        [1 + 1],  # as it removes garbage
    )


def test_all_clears_keep_back_to_back_and_a_plain_clear_ends_it():
    seat = {"board": [SINGLE], "queue": "I", "inputs": [[1, "hard_drop"]]}
    assert (locks(versus(seat), "hard"), locks(versus(seat), "packets")) == ([True], [(5,)])
    report = versus(quads(1, 2, 3))
    assert (locks(report, "back_to_back"), locks(report, "attack")) == ([0, 1, 2], [4, 6, 7])


def test_garbage_travels_20_frames_and_at_most_8_lines_rise_in_their_packets():
    def risen(time):
        return events(versus(quads(0, 0, 0), {"queue": "OO", "inputs": [[time, "hard_drop"]]}), "garbage", 1)

    assert risen(333) == []
    holes = [line["hole"] for line in risen(334)]
    assert (len(holes), len(set(holes[:4])), len(set(holes[4:]))) == (8, 1, 1)


def test_an_opening_packet_cancels_twice_its_size_and_sends_no_extra():
    report = versus(quads(0, 0, 0), quads(10))
    assert (locks(report, "blocked", 1), locks(report, "packets", 1)) == ([4], [()])
    assert [seat["pending"] for seat in report["seats"]] == [0, 17 - 8]
    report = versus(quads(0), {**quads(10), "board": [WELL] * 4 + [BASE]})
    assert locks(report, "packets", 1) == [(1,)]


def test_the_oldest_garbage_is_cancelled_first():
    class Flood(Part):
        def start(self, seat):
            seat.add_garbage(8, solid=True)
            seat.add_garbage(2)

    class Plugin:
        @hookimpl
        def tetrarium_modes(self):
            return [StackerMode("flood", "Flood", preset="modern", parts=[Flood()])]

    seat = quads(1)
    seat["inputs"] += [[500, "hard_drop"]]
    lines = events(versus(seat, mode="flood", plugins=[Plugin()]), "garbage")
    assert [line["hole"] is None for line in lines] == [False, False]


@pytest.mark.parametrize(
    ("targets", "received"), [("rotate", [0, 4 + 7, 6]), ("spread", [0, 9, 8]), ("payback", [4, 0, 17 - 4])]
)
def test_targets(targets, received):
    third = quads(0) if targets == "payback" else {}
    report = versus(quads(1, 2, 3), {}, third, targets=targets)
    assert [seat["received"] for seat in report["seats"]] == received


def test_a_random_target_gets_whole_packets():
    def received(seed):
        options = {"gravity": 0, "targets": "random"}
        report = play(quads(1), {}, {}, mode="modern-versus", options=options, until=9, seed=seed)
        return tuple(seat["received"] for seat in report["seats"])

    assert set(map(received, range(6))) == {(0, 4, 0), (0, 0, 4)}
