import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from support.scenarios import built_in_catalog
from support.shell import Player
from tetrarium.runner.runner import bot_match
from tetrarium.storage import archive as archive_module
from tetrarium.storage.archive import Archive
from tetrarium.views.screen import Play
from tetrarium.views.widgets import Board, Chart


def keep(home, mode="sprint", bpm=600, seed=1, bot="greedy", **options):
    runner = bot_match(built_in_catalog(), mode, seed, options, bot, bpm)
    runner.finish(100_000)
    return Archive(home).keep(built_in_catalog(), runner.match)


def test_bests_are_ranked_and_kept_apart_by_rules(cli, home):
    for how in ({"bpm": 300}, {"seed": 2**64 - 1}, {"bot": "idle"}, {"width": 8, "bpm": 100}):
        keep(home, **how)
    standard, changed = cli("records", "--json").json["bests"]
    assert (standard["seed"], standard["variant"], changed["variant"]) == (2**64 - 1, "", "width=8")
    assert cli("replay", standard["replay"], "--verify", "--json").json["seats"][0] == standard["stats"]
    assert len(cli("records", "sprint", "--json").json["bests"]) == 3
    assert "width=8" in cli("records").out


def test_wins_unlock_challenges_across_a_restart(cli, home):
    assert "win Piece of cake and Winterbottom" in cli("play", "challenge-april-11th-1954").refusal
    keep(home, "challenge-piece-of-cake")
    player = Player()
    player.choose("Challenges")
    assert "1 of 32 won" in player.words
    player.keys("up enter")
    assert "Locked: win Winterbottom" in player.words
    keep(home, "challenge-winterbottom", bot="combo")
    player.keys("enter")
    assert "Pace" in player.words
    assert cli("records", "--json").json["challenges"]["challenge-april-11th-1954"] == "open"


def test_run_sets_no_record(cli, home):
    assert cli("run", "sprint", "--bot", "greedy").status == 0
    assert not home.exists()


def lose_a_game(player):
    player.wait(1800)
    player.keys("space " * 20)
    player.wait(2000)


def test_a_game_is_kept_and_can_be_watched_and_raced():
    player = Player(Play("practice", seed=3))
    lose_a_game(player)
    assert "A new best" in player.words
    player.keys("escape")
    player.choose("Records")
    assert [len(chart.values) for chart in player.widgets(Chart)] == [1, 1]
    player.keys("enter")
    assert "take over" in player.words
    player.keys("escape")
    player.type("g")
    player.wait(1900)
    own, ghost = player.widgets(Board)
    assert (ghost.name, set(own.cells), len(set(ghost.cells)) > 1) == ("Your best", {ord(".")}, True)


def test_the_cap_on_replays_spares_bests_and_other_files(home, monkeypatch):
    monkeypatch.setattr(archive_module, "REPLAY_SPACE", 1)
    best = keep(home)[0]
    (home / "replays/mine.replay").write_text("copied here by hand")
    *_, last = (keep(home, bpm=300)[0] for _ in range(3))
    assert {path.name for path in home.glob("replays/*")} == {best.replay, last.replay, "mine.replay"}


def newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize("spoil", [lambda path: path.write_bytes(b"not a database" * 99), newer])
def test_a_damaged_or_newer_database_is_reported_and_left_and_play_goes_on(cli, home, spoil):
    home.mkdir()
    spoil(home / "records.db")
    before = (home / "records.db").read_bytes()
    player = Player(Play("practice"))
    lose_a_game(player)
    assert "not recorded" in player.words
    assert "records.db" in cli("records").err
    assert ((home / "records.db").read_bytes(), len(list(home.glob("replays/*")))) == (before, 1)


def test_a_folder_that_cannot_be_written_gives_a_warning(home):
    home.write_text("a file, where the folder should be")
    player = Player(Play("practice"))
    lose_a_game(player)
    assert "The replay was not saved" in player.words


def test_copies_that_run_at_once_lose_nothing(home):
    with ThreadPoolExecutor(4) as pool:
        assert [warnings for _, warnings in pool.map(lambda seed: keep(home, seed=seed), range(8))] == [
            []
        ] * 8
    assert len(Archive(home).records.latest(99)) == 8


def test_the_sample_database_opens(cli, home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples/records-1.db", home / "records.db")
    assert cli("records", "--json").json["challenges"]["challenge-piece-of-cake"] == "won"
