import pytest

from support.scenarios import SINGLE, WELL, corner, drawn, events, locks, play, quad, singles, taps

DOWN = "soft_drop " * 20


def sprint(seat, until=1000, **options):
    return play(seat, mode="sprint", options={"gravity": 0} | options, until=until)


def test_each_bag_holds_every_piece_once():
    dealt = locks(
        sprint({"inputs": taps(1, "wall_left hard_drop hard_drop wall_right hard_drop " * 7)}), "piece"
    )
    assert [sorted(dealt[start : start + 7]) for start in (0, 7, 14)] == [sorted("IJLOSTZ")] * 3


def test_hold_swaps_once_a_piece():
    def after(keys):
        seat = sprint({"queue": "TIOLJSZ", "inputs": taps(1, keys)})["seats"][0]
        return seat["piece"]["kind"], seat["hold"], seat["queue"][0]

    assert after("hold") == after("hold hold") == ("I", "T", "O")
    assert after("hold hard_drop hold") == ("T", "O", "L")


def test_there_is_no_half_turn():
    assert corner(sprint({"queue": "T", "inputs": taps(1, "half")})) == (3, 19)


def test_moves_restart_the_lock_delay_fifteen_times():
    shuffle = [[100 * step, "left" if step % 2 else "right"] for step in range(1, 40)]
    report = sprint({"queue": "O", "inputs": taps(0, DOWN) + shuffle}, until=2500, gravity=1000)
    assert locks(report, "t") == [1500 + 500]


@pytest.mark.parametrize(
    ("board", "keys", "spin", "lines"),
    [
        ("...#...... ###...#### ####.#####", f"cw {DOWN} cw", "T-spin", 2),
        (".#########", f"wall_left {DOWN} cw", "Mini T-spin", 1),
        ("##........ #......... #.######## #..####### #.########", f"{DOWN} wall_left cw", "T-spin", 3),
        ("###...#### ####.#####", f"cw {DOWN} cw", "", 2),
        ("###...#### ####.#####", "cw cw", "", 2),
    ],
)
def test_t_spins(board, keys, spin, lines):
    (lock,) = events(
        sprint({"board": drawn(board), "queue": "T", "inputs": taps(1, f"{keys} hard_drop")}), "lock"
    )
    assert (lock["spin"], lock["lines"]) == (spin, lines)


def test_spins_score_under_the_guideline_rule_and_not_under_the_score_table():
    seat = {
        "board": drawn("...#...... ###...#### ####.#####"),
        "queue": "T",
        "inputs": taps(1, f"cw {DOWN} cw hard_drop"),
    }
    assert sprint(seat)["seats"][0]["score"] == 1200 + 18
    assert sprint(seat, scoring="score-table")["seats"][0]["score"] == 300


def test_a_streak_has_no_timer_and_ends_at_the_first_miss():
    inputs = [[1, "hard_drop"], [15_000, "hard_drop"], *taps(15_001, "wall_left hard_drop hard_drop")]
    report = sprint({"board": [SINGLE] * 3, "queue": "IIOI", "inputs": inputs}, until=16_000)
    assert (locks(report, "combo"), set(locks(report, "combo_ends"))) == ([1, 2, 0, 1], {None})


def test_versus_garbage_waits_for_a_lock_and_shares_its_hole():
    attacker = quad(10) | {"board": [WELL] * 5}
    report = play(attacker, {"inputs": [[5000, "hard_drop"]]}, mode="guideline-versus")
    rises = events(report, "garbage", 1)
    assert ([rise["t"] for rise in rises], len({rise["hole"] for rise in rises})) == ([5000] * 4, 1)


@pytest.mark.parametrize(
    ("mode", "field", "value"),
    [("sprint", "lines", 40), ("marathon", "lines", 150), ("ultra", "time", 120_000)],
)
def test_each_solo_mode_ends_at_its_goal(cli, mode, field, value):
    result = cli("run", mode, "--bot", "greedy", "--bpm", 400, "--seed", 1, "--json").json
    assert result["outcome"] == "won"
    assert value <= result["seats"][0][field] < value + 4


def test_the_level_is_the_modes_own_or_one_for_every_ten_lines():
    assert locks(play(singles(*range(1, 13))), "level")[9:] == [0, 1, 1]
    assert locks(
        play(singles(1, 2), options={"parts": "levels", "levels.first": 7, "levels.every": 1, "gravity": 0}),
        "level",
    ) == [7, 8]
