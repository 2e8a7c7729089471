from collections import Counter

import pytest

from support.scenarios import SINGLE, events, locks, play, singles
from tetrarium import Draw, Field, Random
from tetrarium_cultris.combos import COMBO, step
from tetrarium_cultris.randomizer import RANDOMIZER


def sequence(seed, count, names="IJLOSTZ"):
    draw = Draw(dict.fromkeys(names), Random(seed, "pieces"), {}, Field())
    return [RANDOMIZER.deal(draw) for _ in range(count)]


def test_the_randomizers_gaps_match_the_published_figures():
    pieces, last_seen, gaps = sequence(1, 200_000), {}, Counter()
    for index, name in enumerate(pieces):
        gaps[min(29, index - last_seen.get(name, index))] += 100 / len(pieces)
        last_seen[name] = index
    assert [gaps[gap] for gap in range(1, 7)] == pytest.approx(
        [2.70, 11.43, 13.35, 12.23, 10.43, 8.75], abs=0.25
    )
    assert gaps[29] == pytest.approx(0.59, abs=0.06)
    assert list(Counter(pieces).values()) == pytest.approx([len(pieces) / 7] * 7, rel=0.02)


def test_a_sequence_opens_with_anything_but_s_and_z_unless_there_is_nothing_else():
    assert {sequence(seed, 1)[0] for seed in range(300)} == set("IJLOT")
    assert set(sequence(1, 20, "SZ")) == set("SZ")


def test_a_long_combo_sends_by_the_table_until_its_time_runs_out():
    report = play(singles(*range(10, 170, 10)))
    assert locks(report, "attack") == [0, 1, 1, 1, 2, 2, 3, 5, 7, 9, 11, 11, 11, 11, 0, 1]
    assert locks(report, "combo_ends")[:5] == [3610, 5310, 6010, 6260, 6220]
    assert [event["combo"] for event in events(report, "combo_end")] == [14, 2]


def test_past_fourteen_each_step_takes_a_tenth_of_a_second_more():
    assert [COMBO.gain(counter, 2) for counter in (14, 15, 16)] == [-1220, -1320, -1420]
    assert step(30).lines == 11


def test_a_lock_that_clears_nothing_can_end_the_combo():
    report = play({"board": [SINGLE], "queue": "IO", "inputs": [[0, "hard_drop"], [3300, "hard_drop"]]})
    assert locks(report, "combo_ends") == [3600, 3200]
    assert events(report, "combo_end")[0]["t"] == 3300


@pytest.mark.parametrize(
    ("start", "attacks"),
    [
        (59_900, [0, 1, 1, 1, 2]),
        (60_000, [0, 1, 1, 1, 3]),
        (150_000, [1, 2, 2, 2, 4]),
        (240_000, [2, 3, 3, 3, 5]),
    ],
)
def test_attacks_grow_with_the_round(start, attacks):
    assert locks(play(singles(*range(start, start + 5)), start=start, until=start + 9), "attack") == attacks


@pytest.mark.parametrize(("start", "interval"), [(0, 360), (140_000, 260), (900_000, 31)])
def test_gravity_quickens(start, interval):
    def row(until):
        return play({"queue": "I"}, options={}, start=start, until=until)["seats"][0]["piece"]["cells"][0][1]

    assert [row(start + interval - 1), row(start + interval)] == [19, 18]
