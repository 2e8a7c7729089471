from dataclasses import dataclass

import pytest

import tetrarium
from support.scenarios import SINGLE, corner, events, locks, play, quad, singles, taps


def times(report, seat):
    return [event["t"] for event in events(report, "garbage", seat)]


def test_lines_rise_after_their_delay_and_in_step():
    report = play(quad(100), {"queue": "O"})
    assert times(report, 1) == [1600, 2100, 2600]
    assert [row.index(".") for row in report["seats"][1]["board"]] == [
        e["hole"] for e in events(report, "garbage", 1)
    ]


@pytest.mark.parametrize(("board", "keys"), [([], ""), (["##........", "." * 10, "." * 10], "wall_left")])
def test_a_rising_line_lifts_a_grounded_or_tucked_piece(board, keys):
    victim = {"board": board, "queue": "O", "inputs": taps(1, "soft_drop " * 18 + keys)}
    report = play(quad(100), victim)
    assert corner(report, 1) == (0 if keys else 4, 3)
    assert report["seats"][1]["alive"]


def test_being_lifted_does_not_restart_the_lock_delay():
    victim = {"queue": "O", "inputs": taps(1500, "soft_drop " * 18)}
    assert locks(play(quad(100), victim, options={"gravity": 5000}, until=2000), "t", 1) == [1900]


def test_a_rise_and_a_clear_in_one_millisecond_lose_no_cell():
    victim = {"board": ["#.........", SINGLE], "queue": "I", "inputs": [[1600, "hard_drop"]]}
    report = play(quad(100), victim, until=1600)
    assert [e["type"] for e in report["events"] if e["t"] == 1600] == ["garbage", "lock", "spawn"]
    assert [row.count("#") for row in report["seats"][1]["board"]] == [1, 9]


def test_an_attack_blocks_the_newest_lines_first():
    first, second = quad(100), quad(3000)
    report = play(first | {"team": 1}, second | {"team": 1}, singles(3100, 3200) | {"team": 2}, mode="teams")
    assert locks(report, "blocked", 2) == [0, 1]
    assert times(report, 2) == [1600, 2100, 2600, 4500, 5000]


def test_lines_are_dealt_round_the_opponents_from_the_next_seat_on():
    received = lambda report: [seat["received"] for seat in report["seats"]]  # noqa: E731
    assert received(play({}, singles(10, 20), {}, {})) == [0, 0, 1, 0]
    assert received(play({}, singles(10, 20, 30, 40, 50), {}, {})) == [1, 0, 2, 2]


def test_the_dead_and_team_mates_get_nothing():
    dead = {"queue": "O" * 11, "inputs": taps(1, "hard_drop " * 10), "team": 2}
    report = play(quad(100) | {"team": 1}, {"team": 1}, dead, {"team": 2}, mode="teams")
    assert [seat["received"] for seat in report["seats"]] == [0, 0, 0, 3]


@dataclass(frozen=True)
class Avalanche(tetrarium.Part):
    id = "avalanche"

    def attack(self, seat, lines):
        return 100

    @staticmethod
    @tetrarium.hookimpl
    def tetrarium_parts():
        return [Avalanche]


@pytest.mark.parametrize("garbage", ["cultris", "guideline"])
def test_a_hundred_lines_at_once_end_the_round_cleanly(garbage):
    options = {"gravity": 0, "parts": "avalanche", "garbage": garbage}
    report = play(
        singles(10), {"inputs": [[15_000, "hard_drop"]]}, options=options, plugins=[Avalanche], until=99_000
    )
    assert (report["outcome"], report["seats"][1]["alive"]) == ("won", False)
    assert report["events"][-1]["type"] == "top_out"
    assert len(report["seats"][1]["board"]) <= 40
