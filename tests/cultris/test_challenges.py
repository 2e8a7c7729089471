"""Each challenge is won and lost through real inputs, and shows its twist."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from support.scenarios import SINGLE, WELL, built_in_catalog, corner, events, locks, play, quad, singles, taps
from tetrarium import Bot, Field, Mode, PieceSet, RotationSystem, keys_to, placements
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.stacker.rules.ruleset import compile_pieces
from tetrarium.stacker.sim.view import SeatViewer
from tetrarium_cultris.puzzles import STAGES

CHALLENGES = [
    mode.removeprefix("challenge-") for mode in built_in_catalog().ids(Mode) if mode.startswith("challenge-")
]


def solution(field, queue, rows, allowed=lambda keys: True):
    """The placements that empty a board, by trying them all."""
    if not queue:
        return None if field.top else []
    field = field.copy()
    if field.piece is None:
        field.spawn(queue[0])
    for place in placements(field):
        if max(y for _, y in place.cells) < rows and allowed(keys_to(field, place)):
            after = field.copy()
            after.place(queue[0], *place[:3])
            if (rest := solution(after, queue[1:], rows - len(after.lock()), allowed)) is not None:
                return [place, *rest]
    return None


@cache
def solved(stage, left_out=()):
    catalog = built_in_catalog()
    rotation = catalog.get(RotationSystem, "cultris")
    kicks = {"*": [kick for kick in rotation.kicks["*"] if not ("down" in left_out and kick[1])]}
    kicks |= dict.fromkeys(["02", "20", "RL", "LR"] * ("half" in left_out), ())
    pieces = compile_pieces(catalog.get(PieceSet, "tetrominoes"), replace(rotation, kicks=kicks), 10)
    queue, board = stage.split()[:2]
    field = Field()
    field.load(board.split("/"))
    return solution(
        field, [pieces[name] for name in queue], field.top, lambda keys: not set(keys) & set(left_out)
    )


def run(name, bot, bpm, seed=1, prefix="challenge-", limit=1_200_000, **options):
    catalog = built_in_catalog().copy()
    if bot == "solver":
        moves = iter([place for stage in STAGES for place in solved(stage)])
        catalog.add("tests", [Bot(bot, lambda situation: next(moves))])
    runner = bot_match(catalog, prefix + name, seed, options, bot, bpm)
    runner.finish(limit)
    return runner.match.result()


WINNERS = {
    "shepherd": ("combo", 10, 1),
    "ruggu": ("solver", 200),
    "the-whole-six-combos": ("combo", 100, 3),
    "april-11th-1954": ("combo", 55),
    "lying": ("combo", 100, 3),
}
LOSERS = {
    "easy-as-1-2-3": ("greedy", 20, "Time ran out"),
    "veyron": ("greedy", 70, "got there first"),
    "shepherd": ("greedy", 100, "in your care"),
    "ruggu": ("idle", 100, "unsolvable"),
    "gouts-us-appezoll": ("greedy", 10, "got there first"),
    "easy-as-pie": ("greedy", 30, "Time ran out"),
    "speed": ("greedy", 70, "below 80 BPM"),
    "quickstart": ("greedy", 40, "Time ran out"),
    "hungry": ("greedy", 20, "Time ran out"),
    "maserati": ("greedy", 90, "Time ran out"),
}


@pytest.mark.parametrize("name", CHALLENGES)
def test_it_can_be_won_at_no_more_than_200_bpm(name):
    assert run(name, *WINNERS.get(name, ("combo", 200))).outcome == "won"


@pytest.mark.parametrize("name", CHALLENGES)
def test_it_is_lost_by_its_own_condition(name):
    bot, bpm, reason = LOSERS.get(name, ("idle", 100, "Topped out"))
    result = run(name, bot, bpm)
    assert (result.outcome, reason in result.reason) == ("lost", True), result.reason


def attempt(name, *seats, until=100, **rest):
    return play(*seats, mode=f"challenge-{name}", options={}, until=until, **rest)


def board(report, seat=0):
    return report["seats"][seat]["board"]


@pytest.mark.parametrize(
    ("name", "measure", "value"),
    [
        ("piece-of-cake", "lines", 25), ("om-nom-nom-nom", "lines", 20), ("shi-tai-ye", "lines", 10),
        ("maserati", "lines", 40), ("grande-finale", "lines", 100), ("veyron", "pieces", 100), ("wtf", "pieces", 60),
        ("return-to-sender", "sent", 30), ("uber-l33t", "sent", 250), ("who-can", "time", 90_000),
        ("battle-royale", "time", 90_000), ("fast", "time", 120_000), ("speed", "time", 180_000),
        ("travolta-fever", "time", 90_000),
    ],
)  # fmt: skip
def test_it_ends_at_its_goal(name, measure, value):
    assert (
        value <= getattr(run(name, "combo", 200).seats[0], measure) < value + (15 if measure == "sent" else 4)
    )


@pytest.mark.parametrize(
    ("name", "interval"),
    [
        ("wtf", 1500), ("easy-as-abc", 750), ("easy-as-1-2-3", 750), ("ruggu", 700), ("winterbottom", 600),
        ("shepherd", 300), ("shi-tai-ye", 200), ("fast", 120), ("lying", 80), ("travolta-fever", 35),
    ],
)  # fmt: skip
def test_fixed_gravity(name, interval):
    rows = [
        corner(attempt(name, {"queue": "O"}, {}, until=until))[1]
        for until in (2 * interval - 1, 2 * interval)
    ]
    assert rows == [17, 16]


@pytest.mark.parametrize(
    ("name", "count", "bpm", "harmless"),
    [
        ("easy-as-abc", 2, 40, False), ("veyron", 1, 80, True), ("unbreakable", 1, 60, False),
        ("gouts-us-appezoll", 3, 60, True), ("return-to-sender", 2, 60, True), ("quickstart", 1, 100, True),
        ("melee", 65, 60, False), ("shepherd", 1, 60, True),
    ],
)  # fmt: skip
def test_its_opponents(name, count, bpm, harmless):
    opponents = run(name, "idle", 100, limit=25_000).seats[1:]
    assert [seat.bpm for seat in opponents] == pytest.approx([bpm] * count, rel=0.12)
    assert any(seat.sent + seat.blocked for seat in opponents) != harmless


@pytest.mark.parametrize(("name", "holes"), [("winterbottom", 8), ("hungry", 1), ("gouts-us-appezoll", 1)])
def test_nine_rows_of_cheese_the_same_for_all(name, holes):
    report = attempt(name, {}, *[{}] * (name == "gouts-us-appezoll"))
    assert [row.count(".") for row in board(report)] == [holes] * 9
    assert board(report) == board(report, -1)


@pytest.mark.parametrize(
    ("name", "lines", "every"),
    [("battle-royale", 1, 6000), ("grande-finale", 4, 10_000), ("uber-l33t", 4, 6500)],
)
def test_timed_garbage_is_pending(name, lines, every):
    assert [attempt(name, {}, until=until)["seats"][0]["pending"] for until in (every - 1, every)] == [
        0,
        lines,
    ]


@pytest.mark.parametrize(("name", "length"), [("easy-as-1-2-3", 3), ("easy-as-pie", 5)])
def test_a_combo_counts_when_it_ends(name, length):
    seat = singles(*range(length), *range(6210, 6210 + length))
    report = attempt(name, seat, until=30_000)
    assert [event["combo"] for event in events(report, "combo_end")] == [length] * 2
    assert (
        events(report, "win")[0]["t"]
        == events(report, "combo_end")[1]["t"]
        > locks(report, "t")[2 * length - 1]
    )


def test_the_whole_six_wants_exact_lengths():
    match = bot_match(built_in_catalog(), "challenge-the-whole-six-combos", 1, {}, "greedy", 100)
    ended = {event.combo for event in match.advance(60_000) if type(event).__name__ == "ComboEnd"}
    (goal,) = SeatViewer(match.match.seats[0]).view(60_000).goals
    assert 0 < len(ended) < 6
    assert goal.value == "".join(str(length) for length in range(1, 7) if length not in ended)


def test_who_can_stands_on_thirteen_rows_that_never_clear():
    report = attempt("who-can", {"queue": "O", "inputs": taps(1, "hard_drop")})
    assert (locks(report, "lines"), min(locks(report, "cells")[0])) == ([0], (4, 13))


def test_shepherd_stretches_combos_and_sends_solid_lines_at_once():
    report = attempt("shepherd", singles(10, 20), singles(30, 40))
    assert locks(report, "combo_ends")[0] == 10 + 4 * 3600 + 1500
    assert [(rise["t"], rise["hole"]) for rise in events(report, "garbage", 1)] == [(20, None)] * 3
    assert report["seats"][0]["received"] == 0


def test_unbreakable_garbage_has_no_hole():
    assert board(attempt("unbreakable", quad(1), {}, until=1501), 1) == ["#" * 10]


def test_wtf_and_lying_deal_awkward_pieces():
    def dealt(name):
        runner = bot_match(built_in_catalog(), f"challenge-{name}", 1, {}, "greedy", 200)
        return Counter(event.piece for event in runner.advance(18_000) if type(event).__name__ == "Lock")

    assert set(dealt("lying")) == {"S", "Z"}
    assert sum(dealt("wtf")[name] for name in "SZO") > 0.5 * dealt("wtf").total()


def test_ruggu_has_fifteen_boards_that_teach_tucks_and_kicks():
    assert (len(STAGES), sum(len(solved(stage)) for stage in STAGES) <= 75) == (15, True)
    for left_out in ("soft_drop", "down", "half"):
        assert any(solved(stage, (left_out,)) is None for stage in STAGES[:12])


def test_kajitani_feeds_the_slowest_every_two_seconds():
    quick = {"inputs": [[t, key] for t in range(300, 3000, 900) for key in ("wall_left", "hard_drop")]}
    assert [seat["received"] for seat in attempt("kajitani", quick, {}, quick, until=4000)["seats"]] == [
        0,
        2,
        0,
    ]


@pytest.mark.parametrize(("pace", "row"), [(900, 16), (1000, 18)])
def test_april_11th_lowers_the_spawn_for_each_hasty_piece(pace, row):
    seat = {"queue": "OOO", "inputs": [[pace, "hard_drop"], [2 * pace, "hard_drop"]]}
    assert corner(attempt("april-11th-1954", seat, {}, until=2 * pace))[1] == row


def test_speed_allows_five_seconds_from_the_tenth():
    assert run("speed", "idle", 100).time == 15_000


def test_hello_cleveland_swaps_directions_on_every_second_piece():
    report = attempt("hello-cleveland", {"queue": "OOO", "inputs": taps(1, "left hard_drop " * 3)}, {})
    assert [min(cells)[0] for cells in locks(report, "cells")] == [3, 5, 3]


def test_om_nom_eats_a_cell_a_piece():
    assert "".join(board(attempt("om-nom-nom-nom", {"inputs": taps(1, "hard_drop " * 3)}))).count("#") == 9


def test_angular_momentum_mirrors_the_players_stack_alone():
    seat = {"queue": "J", "inputs": taps(1, "wall_left hard_drop")}
    report = attempt("angular-momentum", seat, seat)
    assert (board(report), board(report, 1)) == ([".........#", ".......###"], ["#.........", "###......."])


def test_empty_house_starts_with_two_cells():
    assert board(attempt("empty-house", {})) == [".#......#."]


def test_shi_tai_ye_hides_the_stack_but_not_the_ghost():
    runner = bot_match(built_in_catalog(), "challenge-shi-tai-ye", 1, {}, "greedy", 200)
    runner.advance(1000)
    shown = SeatViewer(runner.match.seats[0]).view(1000).board
    assert (set(shown.cells), len(shown.ghost), runner.match.seats[0].field.top > 0) == ({ord(".")}, 4, True)


def test_survivor_quickens_by_its_formula():
    report = play({}, mode="survivor", until=12_000)
    assert [rise["t"] for rise in events(report, "garbage")] == [4500, 4500 + 3820, 8320 + 3466]


def test_slowest_link_quickens_too():
    report = play({}, singles(10), mode="slowest-link", until=5000)
    assert [rise["t"] for rise in events(report, "garbage")] == [2250, 2250 + 2222]


def test_a_cheese_race_that_nobody_finishes_goes_to_the_fewest_pieces():
    report = play({"inputs": taps(1, "hard_drop")}, {}, mode="cheese", until=200_000)
    assert (report["time"], [seat["place"] for seat in report["seats"]]) == (120_000, [2, 1])


def test_clewett_counts_quads_until_a_smaller_clear():
    seat = {"board": [WELL] * 4 + [SINGLE], "queue": "II", "inputs": taps(1, "cw hard_drop hard_drop")}
    report = play(seat | {"board": [SINGLE] + [WELL] * 4}, mode="clewett")
    assert (report["outcome"], report["seats"][0]["score"]) == ("lost", 1)
    assert run("clewett", "combo", 200, prefix="", limit=60_000).seats[0].score >= 5


@pytest.mark.parametrize(
    ("name", "measure", "value"), [("ten", "max_combo", 10), ("microfortnight", "time", 60_000)]
)
def test_record_modes_end_at_their_goal(name, measure, value):
    result = run(name, "combo", 200, prefix="")
    assert (result.outcome, getattr(result.seats[0], measure)) == ("won", value)
