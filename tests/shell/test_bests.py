"""When a round is stored, what is said of it, and what a pause shows."""

import pytest

from support.shell import Player
from tetrarium.views.screen import Play
from tetrarium.views.widgets import Board, Pieces

ONE_PIECE = {"parts": "place-pieces", "place-pieces.pieces": 1}


def begun(mode, options=()):
    player = Player(Play(mode, dict(options), seed=1))
    player.wait(1900)
    return player


def test_a_win_is_stored_by_the_time_that_it_is_shown(cli):
    player = begun("maserati", ONE_PIECE)
    player.keys("space")
    player.wait(1)
    assert player.widgets(Board), "the results came at once"
    assert "You win" in player.words
    assert [best["outcome"] for best in cli("records", "--json").json["bests"]] == ["won"]
    player.wait(2000)
    assert "A new best" in player.words
    player.keys("enter")
    player.wait(3000)
    player.keys("space")
    player.wait(2000)
    assert "Your best: 0:00.10" in player.words
    assert len(cli("records", "maserati", "--json").json["bests"]) == 2


def test_a_win_that_could_not_be_stored_is_reported_even_if_its_results_are_skipped(home):
    home.write_text("a file, where the folder should be")
    player = begun("maserati", ONE_PIECE)
    player.keys("space")
    player.wait(1)
    player.shell.quit()
    assert ["not saved" in warning for warning in player.shell.context.warnings] == [True, False]


@pytest.mark.parametrize(
    ("mode", "options", "announced"),
    [
        ("sprint", {}, False),
        ("marathon", {}, False),
        ("ultra", {}, False),
        ("practice", {}, False),  # a combo of 0
        ("survivor", {"opponents": 1, "opponent_bot": "idle"}, False),
        ("survivor", {}, True),  # alone, it can only be lost
        ("survivor", {"parts": "time-limit"}, True),
    ],
)
def test_a_loss_is_a_new_best_only_with_some_merit_and_no_goal(cli, mode, options, announced):
    player = begun(mode, options)
    player.keys("space " * 30)
    player.wait(2000)
    assert "Game over" in player.words
    assert ("best:" in player.words) == announced
    assert len(cli("records", mode, "--json").json["bests"]) == 1


def shrink(player):
    player.resize(10, 5)
    player.resize(80, 24)


def ask_for_help(player):
    player.type("?")
    assert not player.widgets(Board)
    player.keys("escape")


def shown(player):
    """How many kinds of cell, falling cells, and waiting pieces are on the screen."""
    boards, boxes = player.widgets(Board), player.widgets(Pieces)
    kinds = {kind for board in boards for kind in board.cells} - {ord(".")}
    return len(kinds), sum(len(b.piece + b.ghost) for b in boards), sum(len(box.pieces) for box in boxes)


@pytest.mark.parametrize("pause", [lambda player: player.keys("escape"), shrink, ask_for_help])
@pytest.mark.parametrize(("mode", "hidden"), [("sprint", True), ("ultra", True), ("marathon", False)])
def test_a_pause_hides_the_pieces_of_a_timed_game(mode, hidden, pause):
    player = begun(mode)
    player.keys("space c")
    assert shown(player) == (1, 8, 6)
    pause(player)
    assert "Paused" in player.words
    assert shown(player) == ((0, 0, 0) if hidden else (1, 8, 6))
    player.keys("escape")
    assert shown(player) == (1, 8, 6)


def test_losing_the_focus_stops_no_clock(cli):
    player = begun("sprint", ONE_PIECE)
    player.shell.lose_focus(player.now)
    player.wait(3000)
    player.shell.gain_focus()
    player.keys("space")
    player.wait(1)
    assert cli("records", "--json").json["bests"][0]["headline"] == "0:03.10"
