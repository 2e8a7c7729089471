"""The rules of TGM 1, frame by frame."""

import math
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import pytest

from support.scenarios import SINGLE, WELL, corner, events, locks, play, taps
from tetrarium import Draw, Field, Random
from tetrarium_retro.grades import Grades, grade_for
from tetrarium_retro.master import RANDOMIZER

RATE = Fraction("59.84")
BASE = "#.########"


def at(frame):
    return math.ceil(frame * 1000 / RATE)


def frames(report, kind):
    return [math.floor(event["t"] * RATE / 1000) for event in events(report, kind)]


def master(until, queue="OOOO", level=0, options=None, **seat):
    """`until` and the inputs' times are in frames."""
    seat["inputs"] = [[at(frame), key] for frame, key in seat.get("inputs", ())]
    options = {"start_level": level, **(options or {})}
    return play({"queue": queue, **seat}, mode="master", options=options, until=at(until))


def cells(report):
    return sorted(map(tuple, report["seats"][0]["piece"]["cells"]))


@pytest.mark.parametrize(
    ("level", "frame", "rows"),
    [
        (0, 63, 0),
        (0, 64, 1),
        (30, 128, 3),
        (170, 16, 9),
        (200, 64, 1),
        (251, 5, 5),
        (400, 3, 15),
        (500, 0, 18),
    ],
)
def test_gravity_in_256ths_of_a_row(level, frame, rows):
    assert corner(master(frame, level=level))[1] == 18 - rows


def test_lock_entry_and_clear_delays():
    report = master(170, "IOO", 500, board=[SINGLE], inputs=[(100, "cw")])
    assert (frames(report, "lock"), frames(report, "spawn")) == ([30, 131], [0, 101, 161])


def test_only_falling_restarts_the_lock_delay():
    assert frames(master(60, level=500, inputs=[(20, "left")]), "lock") == [30]
    assert frames(master(60, level=500, board=[".....#...."], inputs=[(20, "left")]), "lock") == [50]


def test_down_falls_a_row_a_frame_and_locks_on_contact_and_never_slows_gravity():
    assert frames(master(25, inputs=[(1, "+soft_drop")]), "lock") == [19]
    assert corner(master(3, level=400, inputs=[(0, "+soft_drop")]))[1] == 18 - 1 - 15


def test_charge_builds_in_the_entry_delay_but_not_in_a_clear():
    assert corner(master(63, level=500, inputs=[(31, "+left")]))[0] == 0
    clearing = {"board": [SINGLE], "options": {"delays": "classic"}}  # whose entry delay is shorter than DAS
    assert corner(master(34, "IO", 500, inputs=[(0, "soft_drop"), (2, "+left")], **clearing))[0] == 4
    assert corner(master(35, "IO", 500, inputs=[(0, "soft_drop"), (2, "+left")], **clearing))[0] == 3


@pytest.mark.parametrize("key", ["+cw", "cw"])
def test_a_piece_enters_turned(key):
    report = master(50, "OT", inputs=[(0, "+soft_drop"), (25, "-soft_drop"), (30, key)])
    assert cells(report) == [(3, 19), (4, 18), (4, 19), (4, 20)]


def test_a_piece_that_cannot_enter_turned_enters_unturned():
    report = master(0, "T", board=["....#....."] + ["." * 10] * 20, inputs=[(-5, "+cw")])
    assert cells(report) == [(3, 19), (4, 18), (4, 19), (5, 19)]


@pytest.mark.parametrize(
    ("piece", "block", "expected"),
    [
        ("T", (4, 20), (3, 18)),  # above its centre: it cannot turn
        ("L", (4, 18), (3, 18)),
        ("L", (3, 20), (4, 18)),  # the first blocked cell is an outer one: it kicks right
        ("J", (3, 18), (4, 18)),
    ],
)
def test_the_centre_column_forbids_kicks(piece, block, expected):
    x, y = block
    board = ["." * x + "#" + "." * (9 - x)] + ["." * 10] * y
    report = master(1, piece, board=board, inputs=[(1, "cw")])
    assert corner(report) == expected
    assert len({y for _, y in cells(report)}) == (2 if x == 4 else 3)


def test_pieces_kick_off_the_wall_but_i_does_not():
    assert corner(master(1, "T", inputs=taps(1, "ccw left left left left cw"))) == (0, 18)
    assert corner(master(1, "I", inputs=taps(1, "cw right right right right cw"))) == (9, 17)


def test_a_charged_shift_follows_a_turn_before_the_piece_sinks():
    # The flat I lies across a well. Turned, it would sink into the well, unless it first slides on to the next.
    board = [".......#..", "#####..###", "#####..###", "#####.####"]
    turned = [(1, "cw")], [(-20, "+right"), (1, "cw")]
    plain, charged = (corner(master(1, "I", 500, board=board, inputs=inputs)) for inputs in turned)
    assert (plain, charged) == ((5, 0), (6, 1))


def test_at_98_two_pieces_and_a_double_make_101():
    inputs = [*taps(1, "left " * 4 + "soft_drop " * 17), *taps(40, "left " * 2 + "soft_drop " * 17)]
    inputs += [*taps(80, "soft_drop " * 19), *taps(160, "soft_drop " * 19)]
    report = master(170, level=98, board=["####..####"] * 2, inputs=inputs, options={"gravity": 0})
    assert locks(report, "level") == [98, 99, 99, 102]
    assert locks(report, "levels_gained") == [0, 0, 2, 0]


def test_four_lines_at_level_10_score_112():
    report = master(1200, "IO", 10, board=[WELL] * 4 + [BASE], inputs=[(1, "cw")])
    assert report["seats"][0]["score"] == 112


def test_combos_soft_drop_and_bravo():
    rows = ["####..####"] * 2 + [WELL] * 3 + [BASE]
    double, triple = math.ceil(502 / 4) * 2 * 3, math.ceil(506 / 4) * 3 * 7
    assert master(140, "OI", 500, board=rows, inputs=[(90, "cw")])["seats"][0]["score"] == double + triple
    bravo = master(30, "I", board=[SINGLE], inputs=[(1, "+soft_drop")])
    assert bravo["seats"][0]["score"] == (1 + 20) * 1 * 1 * 4


def test_level_999_wins():
    report = master(60, "I", 998, board=[SINGLE, BASE])
    assert (report["outcome"], locks(report, "levels_gained")) == ("won", [1])


@pytest.mark.parametrize(
    ("score", "grade"), [(399, "9"), (400, "8"), (12_000, "1"), (16_000, "S1"), (10**6, "S9")]
)
def test_grades(score, grade):
    assert grade_for(Decimal(score), 2) == grade


@pytest.mark.parametrize(("late", "short", "grade"), [(0, 0, "GM"), (1, 0, "S9"), (0, 1, "S9")])
def test_gm_needs_every_checkpoint(late, short, grade):
    seat = SimpleNamespace(memory={}, win=lambda reason: None)
    Grades().start(seat)
    for seat.level, seat.time, score in (
        (300, 255_000 + late, 12_000),
        (500, 450_000, 40_000 - short),
        (999, 810_000, 126_000),
    ):
        seat.stats = SimpleNamespace(score=score)
        Grades().react(seat, None)
    assert Grades().sum_up(seat) == f"grade {grade}"


def test_the_randomizer_opens_safely_and_seldom_repeats():
    def dealt(seed, count):
        draw = Draw(dict.fromkeys("IJLOSTZ"), Random(seed), {}, Field())
        return "".join(RANDOMIZER.deal(draw) for _ in range(count))

    assert {dealt(seed, 1) for seed in range(50)} == set("IJLT")
    pieces = dealt(1, 5000)
    recent = sum(pieces[n] in pieces[n - 4 : n] for n in range(4, len(pieces))) / len(pieces)
    assert 0.06 < recent < (4 / 7) ** 4 + 0.01
