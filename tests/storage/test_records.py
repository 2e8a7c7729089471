import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from support.scenarios import built_in_catalog
from support.shell import Player
from tetrarium.plugins.loader import load_plugins
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.storage import archive as archive_module
from tetrarium.storage.archive import Archive
from tetrarium.views.screen import Play
from tetrarium.views.timeline import Timeline
from tetrarium.views.widgets import Board


def keep(home, mode="sprint", bpm=600, seed=1, bot="greedy", **options):
    runner = bot_match(built_in_catalog(), mode, seed, options, bot, bpm)
    runner.finish(100_000)
    return Archive(home, built_in_catalog()).keep(runner.match)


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
    player.keys("escape")
    player.choose("Records")
    assert [len(track.values) for track in player.widgets(Timeline)[0].tracks] == [1, 1, 1]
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
    assert len(Archive(home, built_in_catalog()).records.latest(99)) == 8


def adopt_sample(home, name):
    home.mkdir(exist_ok=True)
    return Path(shutil.copy(Path(__file__).parents[1] / "samples" / name, home / "records.db"))


def test_the_sample_database_opens(cli, home):
    adopt_sample(home, "records-1.db")
    assert cli("records", "--json").json["challenges"]["challenge-piece-of-cake"] == "won"


def listed(cli, mode):
    return [(game["variant"], game["headline"]) for game in cli("records", mode, "--json").json["bests"]]


SPRINTS = [("", "0:10.24"), ("", "0:20.94"), ("", "1:01.24"), ("", "0 lines"), ("width=8", "0:08.34")]


@pytest.mark.parametrize("sample", ["records-1-sprints.db", "records-2.db"])
def test_stored_sprints_are_ranked_by_time_and_none_is_lost(cli, home, sample):
    path = adopt_sample(home, sample)
    before = path.read_bytes()
    assert (listed(cli, "sprint"), listed(cli, "ultra")) == (SPRINTS, [("", "50,243 points")])
    assert path.read_bytes() == before, "reading changed the file"
    stored = Archive(home, built_in_catalog()).records.latest(99)
    new, warnings = keep(home, bpm=400)
    assert (listed(cli, "sprint"), warnings) == ([SPRINTS[0], ("", new.headline), *SPRINTS[1:]], [])
    assert Archive(home, built_in_catalog()).records.latest(99) == [new, *stored]


def test_a_sprint_with_more_points_loses_to_a_faster_one_that_was_stored(cli, home):
    with closing(sqlite3.connect(adopt_sample(home, "records-1-sprints.db"))) as database, database:
        database.execute("UPDATE games SET merit = 99999 WHERE seed = '2'")  # the slowest
    assert listed(cli, "sprint") == SPRINTS


CLASSIC = (
    '[modes.classic]\ntitle = "Classic"\nparts = [{ id = "clear-lines", lines = 4 }]\nbest = "fastest"\n'
)


def test_a_plugins_records_outlive_it_and_pass_to_no_other(cli, home, drop_in):
    adopt_sample(home, "records-1-sprints.db")
    keep(home)  # converts the file while the plugin is away
    assert (listed(cli, "?:classic"), listed(cli, "classic")) == ([("", "0:01.08")], [])
    archive = Archive(home, built_in_catalog())  # which has since got a mode of that name
    assert (archive.best("classic"), "classic" in archive.beaten()) == (None, False)

    pack = drop_in("mine.toml", CLASSIC)
    catalog = load_plugins().catalog
    runner = bot_match(catalog, "classic", 1, {}, "greedy", 100)
    runner.finish(100_000)
    new, _ = Archive(home, catalog).keep(runner.match)
    both = [("", "0:01.08"), ("", new.headline)]
    assert listed(cli, "classic") == listed(cli, "mine:classic") == both

    pack.rename(pack.with_name("another.toml"))
    assert (listed(cli, "classic"), listed(cli, "mine:classic")) == ([], both)
