"""The NES rules, frame by frame."""

import math
from collections import Counter
from fractions import Fraction

import pytest

import tetrarium
from support.scenarios import SINGLE, WELL, built_in_catalog, corner, events, locks, play, taps
from tetrarium import Draw, Field, InputError, LevelRule, Random, Randomizer
from tetrarium_retro.classic import ODDS

RATE = Fraction("60.0988")
BASE = "#.########"


def at(frame):
    return math.ceil(frame * 1000 / RATE)


def frame_of(time):
    return math.floor(time * RATE / 1000)


def classic(until, queue="OO", level=0, options=None, **seat):
    """`until` and the inputs' times are in frames."""
    seat["inputs"] = [[at(frame), key] for frame, key in seat.get("inputs", ())]
    options = {"start_level": level, **(options or {})}
    return play({"queue": queue, **seat}, mode="classic", options=options, until=at(until))


def cells(report):
    return sorted(map(tuple, report["seats"][0]["piece"]["cells"]))


def dropped(frame, rows=19):
    """Taps that take a piece down so many rows. One more than it can fall locks it."""
    return taps(frame, "soft_drop " * rows)


@pytest.mark.parametrize(
    ("piece", "keys", "expected"),
    [
        ("T", "", [(4, 19), (5, 18), (5, 19), (6, 19)]),
        ("T", "cw cw", [(4, 19), (5, 19), (5, 20), (6, 19)]),
        ("L", "cw", [(4, 20), (5, 18), (5, 19), (5, 20)]),
        ("S", "ccw", [(5, 19), (5, 20), (6, 18), (6, 19)]),
        ("Z", "cw cw", [(4, 19), (5, 18), (5, 19), (6, 18)]),
        ("I", "", [(3, 19), (4, 19), (5, 19), (6, 19)]),
        ("I", "ccw", [(5, 18), (5, 19), (5, 20), (5, 21)]),
        ("O", "cw", [(4, 18), (4, 19), (5, 18), (5, 19)]),
        ("T", "half hold hard_drop wall_left", [(4, 19), (5, 18), (5, 19), (6, 19)]),
        ("I", "cw right right right right cw", [(9, 18), (9, 19), (9, 20), (9, 21)]),
    ],
)
def test_pieces_turn_as_drawn_and_never_kick(piece, keys, expected):
    assert cells(classic(2, piece, inputs=taps(1, keys), spawn_turns={piece: 1})) == expected


@pytest.mark.parametrize(("level", "frames"), [(0, 48), (8, 8), (9, 6), (12, 5), (13, 4), (18, 3), (19, 2)])
def test_the_first_piece_hangs_and_then_falls_without_drift(level, frames):
    lock = events(classic(96 + 18 * frames, level=level), "lock")
    assert [frame_of(each["t"]) for each in lock] == [96 + 18 * frames]  # 18 falls, and one that fails


def test_a_held_direction_shifts_on_frames_0_16_22_and_28():
    def column(frame):
        return corner(classic(10 + frame, inputs=[(10, "+left")], handling={"das": 0, "arr": 0}))[0]

    assert [column(frame) for frame in (0, 15, 16, 21, 22, 27, 28)] == [3, 3, 2, 2, 1, 1, 0]


def test_a_blocked_shift_charges_fully_and_the_charge_outlasts_the_key_and_the_delay():
    inputs = [*taps(1, "left " * 4), (2, "+left"), (3, "-left"), *dropped(4), (8, "+right")]
    assert corner(classic(14, inputs=inputs)) == (4, 18)  # it spawns ten frames after the lock
    assert [corner(classic(frame, inputs=inputs))[0] for frame in (15, 20, 21)] == [5, 5, 6]


def test_charge_does_not_build_in_the_delay():
    inputs = [*dropped(4), (5, "+right")]
    assert [corner(classic(frame, inputs=inputs))[0] for frame in (29, 30)] == [4, 5]


def test_right_beats_left_and_down_stops_both():
    assert corner(classic(20, inputs=[(1, "+right"), (2, "+left")]))[0] == 7
    assert corner(classic(40, inputs=[(1, "+left"), (2, "+soft_drop")])) == (3, 18)


def test_soft_drop_falls_every_two_frames_scores_if_held_and_needs_a_new_press():
    held = [(10, "+soft_drop")]
    assert [corner(classic(frame, inputs=held))[1] for frame in (11, 12, 13, 14)] == [18, 17, 17, 16]
    report = classic(80, inputs=held)
    assert (frame_of(locks(report, "t")[0]), report["seats"][0]["score"], corner(report)) == (48, 18, (4, 18))
    assert classic(80, inputs=[*held, (20, "-soft_drop"), (30, "+soft_drop")])["seats"][0]["score"] == 13


@pytest.mark.parametrize(("height", "delay"), [(0, 10), (1, 12), (4, 12), (5, 14), (9, 16), (13, 18)])
def test_the_entry_delay_grows_with_the_height(height, delay):
    report = classic(30, board=[BASE] * height, inputs=dropped(4, 19 - height))
    assert frame_of(events(report, "spawn")[1]["t"]) == 4 + delay


@pytest.mark.parametrize(("frame", "more"), [(4, 20), (5, 19), (6, 18), (7, 17)])
def test_a_clear_adds_17_to_20_frames(frame, more):
    report = classic(50, "IO", board=[SINGLE], inputs=dropped(frame, 20))
    assert frame_of(events(report, "spawn")[1]["t"]) == frame + 10 + more


@pytest.mark.parametrize(("start", "lines"), [(0, 10), (9, 100), (15, 100), (16, 110), (18, 130), (19, 140)])
def test_the_first_level_lasts_by_the_start(start, lines):
    assert built_in_catalog().get(LevelRule, "classic").first_lines[start] == lines


def test_four_lines_at_128_from_level_18_score_24000():
    class Refill(tetrarium.Part):
        def react(self, seat, event):
            if isinstance(event, tetrarium.Lock):
                seat.set_board([WELL] * 4 + [BASE])

    class Plugin:
        @tetrarium.hookimpl
        def tetrarium_modes(self):
            return [tetrarium.StackerMode("wells", "Wells", preset="classic", parts=[Refill()])]

    def score(quads):
        keys = [key for n in range(quads) for key in taps(1 + 600 * n, "cw" + " soft_drop" * 18)]
        seat = {"board": [WELL] * 4 + [BASE], "queue": "I" * 40, "inputs": keys}
        options = {"start_level": 18, "gravity": 0}
        return play(seat, mode="wells", options=options, plugins=[Plugin()], until=30_000)["seats"][0][
            "score"
        ]

    assert (score(32), score(33) - score(32)) == (32 * 22_800, 24_000)
    assert score(40) == 32 * 22_800 + 2 * 24_000 + 3 * 25_200 + 2 * 26_400 + 27_600


def test_a_blocked_spawn_ends_the_game_only_if_the_piece_stays():
    board = ["....#....."] * 19
    assert classic(47, board=board)["outcome"] == "unfinished"
    assert classic(48, board=board)["outcome"] == "lost"
    assert corner(classic(60, board=board, inputs=[(5, "right")])) == (5, 18)


def test_the_odds_are_those_of_the_cartridges_redraw():
    names, ids = "TJZOSLI", (2, 7, 8, 10, 11, 14, 18)
    for last, last_id in zip(names, ids, strict=True):
        drawn = Counter(
            names[(second + last_id) % 7] if first == 7 or names[first] == last else names[first]
            for first in range(8)
            for second in range(8)
        )
        assert drawn == dict.fromkeys(names, 10) | ODDS[last]


def test_pieces_come_by_those_odds():
    deal = built_in_catalog().get(Randomizer, "classic").deal
    draw = Draw(dict.fromkeys("IJLOSTZ"), Random(1), {}, Field())
    dealt = "".join(deal(draw) for _ in range(10_000))
    assert dealt.count("TZ") / dealt.count("T") == pytest.approx(12 / 64, abs=0.03)
    assert dealt.count("II") / dealt.count("I") == pytest.approx(2 / 64, abs=0.015)


def test_start_levels_go_up_to_19():
    with pytest.raises(InputError, match="start_level must be a whole number from 0 to 19"):
        classic(1, level=20)
