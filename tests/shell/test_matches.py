"""Matches to several wins, offline."""

import pytest

from support.shell import Player
from tetrarium.views.widgets import Board, Headline, Table
from tetrarium_shell.games.stacker.series import PlaySeries


def lose(player):
    player.wait(1800)
    player.keys("space " * 40)
    player.wait(1500)


def duel(**options):
    return Player(
        PlaySeries("free-for-all", {"opponents": 1, "opponent_bot": "idle", **options}, 1, first_to=2)
    )


def test_the_start_screen_offers_a_match_only_with_two_sides_and_remembers_it():
    player = Player()
    player.choose("Free")
    player.select("First to")
    player.keys("right right right enter")
    assert "Match 0–0" in player.words
    again = Player()
    again.choose("Free")
    assert "First to ‹ 3 ›" in again.words or "First to 3" in again.words
    again.select("Opponents")
    again.type("0")
    again.keys("enter")
    assert "First to" not in again.words
    again.keys("enter")
    assert again.widgets(Board)
    assert "Match" not in again.words


def test_the_score_shows_during_and_between_rounds_until_the_match_is_decided():
    player = duel()
    lose(player)
    assert player.widgets(Headline) == [
        Headline("0:1", "first to 2, match point", player.widgets(Headline)[0].tone)
    ]
    assert [row[1:3] for row in player.widgets(Table)[0].rows] == [("Idle", "1"), ("You", "0")]
    player.keys("enter")
    assert "Match 0–1" in player.words
    assert [board.name for board in player.widgets(Board)] == ["You ○○", "Idle ●○"]
    lose(player)
    assert "Idle wins the match" in player.words
    player.keys("enter")
    assert "Match 0–0" in player.words


def test_a_team_wins_together():
    player = Player(PlaySeries("teams", {"opponents": 3, "opponent_bot": "rookie"}, 1, first_to=1))
    lose(player)
    player.keys("enter")
    player.wait(20_000)
    wins = {(row[1][0], row[2]) for row in player.widgets(Table)[0].rows}
    assert sorted(count for _, count in wins) == ["0", "1"]
    assert f"Team {max(wins, key=lambda each: each[1])[0]} wins the match" in player.words


@pytest.mark.parametrize(("key", "score"), [("escape", "0–1"), ("enter", "0–0")])
def test_the_restart_key_asks_before_it_throws_the_match_away(key, score):
    player = duel()
    lose(player)
    player.keys("enter r")
    assert "Paused" in player.words
    player.keys(key)
    assert f"Match {score}" in player.words
