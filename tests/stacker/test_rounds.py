import pytest

from support.scenarios import built_in_catalog, play, taps
from tetrarium import Mode, StackerMode
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.view import SeatViewer

MODES = [mode.id for mode in built_in_catalog().all(Mode) if isinstance(mode, StackerMode)]


def topping_out(time, **seat):
    return {"queue": "O" * 11, "inputs": taps(time, "hard_drop " * 10), **seat}


def standings(report):
    return (
        report["outcome"],
        [seat["place"] for seat in report["seats"]],
        [seat["score"] for seat in report["seats"]],
    )


def test_places_follow_the_order_of_falling_and_score_seats_less_place():
    report = play(topping_out(20), topping_out(10), {})
    assert standings(report) == ("lost", [2, 3, 1], [1, 0, 2])
    assert report["time"] == 20


def test_falling_in_the_same_millisecond_is_a_draw():
    assert standings(play(topping_out(10), topping_out(10))) == ("draw", [1, 1], [1, 1])


def test_a_team_wins_with_its_fallen():
    report = play(topping_out(5, team=1), {"team": 1}, topping_out(9, team=2), mode="teams")
    assert standings(report) == ("won", [1, 1, 2], [2, 2, 1])


def test_a_round_that_is_cut_short_is_unfinished():
    assert play({}, {})["outcome"] == "unfinished"


@pytest.mark.parametrize("bpm", [40, 100, 333, 600])
def test_a_bot_keeps_its_pace_with_beats_that_vary_by_a_tenth(bpm):
    runner = bot_match(built_in_catalog(), "practice", 1, {}, "greedy", bpm)
    runner.finish(90_000)
    assert runner.match.result().seats[0].pieces == pytest.approx(1.5 * bpm, rel=0.03)
    drops = [time for time, _, key in runner.match.log if key.action == "hard_drop"]
    beats = {(b - a) * bpm / 60_000 for a, b in zip(drops, drops[1:], strict=False)}  # noqa: RUF007
    assert 0.89 <= min(beats) < 0.95 < 1.05 < max(beats) <= 1.11


@pytest.mark.parametrize("options", [{"gravity": 40}, {"width": 6}, {"rotation": "srs", "width": 32}])
def test_greedy_copes_with_other_rules(options):
    runner = bot_match(built_in_catalog(), "practice", 2, options, "greedy", 200)
    runner.finish(30_000)
    assert runner.match.result().seats[0].pieces >= 95


def test_how_time_is_sliced_and_watched_makes_no_difference():
    whole, sliced = (bot_match(built_in_catalog(), "free-for-all", 5, {}, "greedy", 150) for _ in range(2))
    whole.finish(20_000)
    viewer = SeatViewer(sliced.match.seats[0])
    for time in range(0, 20_000, 7):
        sliced.advance(time)
        viewer.view(time)
    sliced.finish(20_000)
    assert (sliced.match.log, sliced.match.digest()) == (whole.match.log, whole.match.digest())


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_goes_on_from_a_snapshot_to_the_same_hash(mode):
    runner = bot_match(built_in_catalog(), mode, 3, {}, "greedy", 180)
    match = runner.match
    runner.advance(7777)
    done, snapshot = len(match.log), match.snapshot()
    runner.finish(20_000)

    twin = Match(built_in_catalog(), match.setup)
    twin.restore(snapshot)
    twin.play(match.log[done:], match.time)
    assert twin.result() == match.result()


def test_the_view_follows_a_piece_that_garbage_lifts_out_of_the_spawn_zone():
    match = bot_match(built_in_catalog(), "practice", 1, {"gravity": 0}, "idle", 100).match
    match.advance(0)
    for _ in range(8):
        match.seats[0].raise_row([0])
    board = SeatViewer(match.seats[0]).view(0).board
    assert max(y for _, y in board.piece) == board.height - 1
