"""The review of a replay: its keys, grades, combos and command."""

from pathlib import Path

import pytest

import tetrarium
from tetrarium.plugins.loader import load_plugins
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.stacker.review.reviewer import Reviewer
from tetrarium.stacker.review.tape import Tape
from tetrarium.stacker.rules.inputs import parse_key
from tetrarium.stacker.rules.setup import SeatSetup, Setup
from tetrarium.stacker.sim.match import Match
from tetrarium_bots import simple

SAMPLES = Path(__file__).parents[1] / "samples"
WELL = ("####..####",) * 8


def review_of(match, seat=0):
    reviewer = Reviewer(Tape.of(match), seat, threads=2)
    assert list(reviewer.working()) == list(range(1, reviewer.total + 1))
    return reviewer.review()


def played(mode, queue, script, board=()):
    """The script is keys, and ms to wait."""
    catalog = load_plugins().catalog
    options = catalog.get(tetrarium.Mode, mode).resolve_options(
        catalog, {"gravity": 0} if mode == "practice" else {}
    )
    match = Match(catalog, Setup(mode, 1, options, (SeatSetup("You", board=board, queue=queue),)))
    match.advance(0)
    for word in script.split():
        match.advance(match.time + int(word)) if word.isdecimal() else match.apply(0, parse_key(word))
    return review_of(match)


def bot_game(mode, bot, pieces, **options):
    runner = bot_match(load_plugins().catalog, mode, 3, options, bot, 100)
    runner.finish(600 * pieces)
    return runner.match


@pytest.mark.parametrize(
    ("script", "keys", "shorter"),
    [
        ("+left 400 -left", 1, None),
        ("left left left left", 4, ("wall_left",)),
        ("left right", 2, ()),
        ("cw cw hold right", 1, None),  # the turns were another piece's
        ("+soft_drop 200 -soft_drop", 0, None),
    ],
)
def test_keys_are_counted_against_the_fewest(script, keys, shorter):
    review = played("marathon", "OO", f"{script} hard_drop")
    (piece,) = review.pieces
    assert (piece.keys, piece.shorter, review.finesse_faults) == (keys, shorter, shorter is not None)


def test_a_piece_that_plugs_the_well_is_the_moment_that_cost_most():
    review = played("practice", "OOOO", "hard_drop 300 left hard_drop", WELL)
    piece = review.pieces[1]
    assert (review.moments, piece.grade in ("mistake", "blunder"), "covered" in piece.why) == (
        [1],
        True,
        True,
    )
    assert {x for x, _ in piece.best} == {4, 5}


@pytest.mark.parametrize(
    ("mode", "ending", "ended", "remedy"),
    [
        (
            "marathon",
            "wall_left hard_drop",
            "Piece 3 cleared nothing.",
            "Piece 3 could have cleared: O in columns 5-6.",
        ),
        ("practice", "wall_left hard_drop 9000", "after 1 piece with no clear", "Piece 3 could have cleared"),
        ("practice", "9000 hard_drop", "The timer ran out.", "s too late."),
        ("practice", "100", "The game ended.", ""),
    ],
)
def test_a_combo_says_why_it_ended_and_what_would_have_kept_it(mode, ending, ended, remedy):
    (combo,) = played(mode, "OOOOOOOOOO", f"hard_drop 100 hard_drop {ending}", WELL).combos
    assert combo.length == 2
    assert ended in combo.ended
    assert remedy in combo.remedy


def test_the_experts_game_comes_out_nearly_clean():
    review = review_of(bot_game("free-for-all", "expert", 50, opponents=1, opponent_bot="greedy"))
    assert len(review.pieces) > 20
    assert sum(piece.grade.is_fault for piece in review.pieces) <= 2


def test_the_rookies_hasty_pieces_are_the_ones_marked(monkeypatch):
    hasty, choose = set(), simple.own_choice

    def noting(situation, weights, outlook):
        choice = choose(situation, weights, outlook)
        if choice != choose(situation, simple.DELLACHERIE, outlook):
            hasty.add(situation.placed)
        return choice

    monkeypatch.setattr(simple, "own_choice", noting)
    pieces = review_of(bot_game("marathon", "rookie", 100)).pieces
    marked = {index for index, piece in enumerate(pieces) if piece.grade.is_fault}
    assert len(marked & hasty) > len(marked - hasty)
    assert len(marked & hasty) >= len(hasty) / 4


@pytest.mark.parametrize("mode", ["classic", "master", "cascade", "cheese"])
def test_the_best_move_is_on_the_board_that_was_played_on(mode):
    match = bot_game(mode, "greedy", 14)
    review = review_of(match)
    assert len(review.pieces) == match.seats[0].pieces > 0
    assert all(piece.fewest_keys <= piece.keys for piece in review.pieces)
    assert all((piece.grade == "best") == (piece.best == piece.cells) for piece in review.pieces)
    assert len({piece.grade for piece in review.pieces}) > 1


def test_the_command_reviews_any_seat_against_any_bot(cli):
    cli("run", "free-for-all", "-o", "opponents=1", "--seed", 1, "--limit", 6, "--record", "duel.replay")
    assert cli("review", "duel.replay", "--seat", 1, "--json").json["seat"] == 1
    assert "accuracy against expert" in cli("review", "duel.replay").out
    assert "--seat must be from 0 to 1" in cli("review", "duel.replay", "--seat", 2).refusal
    assert "nobody" in cli("review", "duel.replay", "--bot", "nobody").refusal
    cli("run", "sprint", "--bot", "greedy", "--seed", 1, "--limit", 6, "--record", "solo.replay")
    assert cli("review", "solo.replay", "--bot", "greedy", "--json").json["accuracy"] == 100


def test_the_command_takes_an_old_online_replay_and_an_empty_game_but_no_other_machine(cli):
    assert cli("review", SAMPLES / "online-1.replay", "--json").json["pieces"]
    tetrarium.start("sprint", seed=1).save("empty.replay")
    assert "placed no piece" in cli("review", "empty.replay").out
    assert "not a game of falling blocks" in cli("review", SAMPLES / "tetraworld-1.replay").refusal
