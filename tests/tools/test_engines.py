"""Outside engines in our games."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from support.display import wait_for
from support.scenarios import built_in_catalog
from tetrarium import InputError
from tetrarium.online.protocol.messages import RoomForm
from tetrarium.online.server.rules import RoomRules
from tetrarium.stacker.bots.runner import Runner, bot_match
from tetrarium.stacker.bots.thinking import BackgroundThinker
from tetrarium.stacker.rules.setup import SeatSetup, Setup
from tetrarium.stacker.sim.match import Match
from tetrarium.storage.engines import read_engine
from tetrarium.tools.tbp import host, link
from tetrarium.tools.tbp.engines import Engine

STAND_IN = str(Path(__file__).with_name("stand_in.py"))


def command(*quirks):
    return [sys.executable, "-I", "-S", STAND_IN, str(Path("the log").absolute()), *quirks]


def flags(*quirks):
    return "--engine", f"outside={shlex.join(command(*quirks))}", "--engine-time", 0


def heard(kind=None):
    lines = Path("the log").read_text().split("\n")[:-1] if Path("the log").exists() else []
    return [message for message in map(json.loads, lines) if kind in (None, message["type"])]


def all_ended():
    def is_running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return heard("born") and not any(is_running(pid) for born in heard("born") for pid in born["pids"])


def catalog_with(*quirks):
    catalog = built_in_catalog().copy()
    Engine("outside", tuple(command(*quirks)), 0).add_to(catalog)
    return catalog


@pytest.fixture(autouse=True)
def little_grace(monkeypatch):
    monkeypatch.setattr(link, "_GRACE", 0.2)


@pytest.mark.parametrize(
    "quirks", [("slow-start", "chatter"), ("misa", "child")], ids=lambda quirks: quirks[0]
)
def test_an_engine_plays_a_whole_game_from_one_start(cli, quirks):
    game = "sprint", "--bot", "outside", "--seed", 1, "--limit", 15, "--record", "a.replay", "--json"
    result = cli("run", *game, *flags(*quirks)).json
    (seat,), (start,) = result["seats"], heard("start")
    assert (result["outcome"], seat["pieces"] > 20, seat["lines"] > 4) == ("unfinished", True, True)
    assert sorted(start["queue"] + start["randomizer"]["bag_state"]) == sorted("IOTSZJL")
    assert [message["type"] for message in heard()[1:4]] == ["rules", "start", "suggest"]
    wait_for(all_ended)
    assert cli("replay", "a.replay", "--json").json == result


def test_an_engine_starts_afresh_after_garbage_and_its_replay_needs_no_engine(cli):
    options = "-o", "opponent_bot=outside", "--bot", "combo", "--bpm", 300, "--seed", 1, "--limit", 20
    result = cli("run", "guideline-versus", *options, *flags(), "--record", "a.replay", "--json").json
    assert "Forfeit" not in result["seats"][1]["reason"]
    assert any("G" in row for start in heard("start")[1:] for row in start["board"])
    assert cli("replay", "a.replay", "--json").json == result


def test_an_engine_starts_afresh_when_its_first_move_was_not_played(cli):
    result = cli("run", "sprint", "--bot", "outside", "--limit", 3, *flags("second-best"), "--json").json
    assert (result["outcome"], heard("play")) == ("unfinished", [])
    assert len(heard("start")) == len(heard("suggest")) > 3


@pytest.mark.parametrize(
    ("seat", "options"),
    [
        ({"board": ("=" * 10,) * 2}, {}),
        ({"queue": "TTI"}, {}),
        ({}, {"previews": "1"}),
        ({}, {"randomizer": "cultris"}),
        ({}, {"gravity": "1"}),
    ],
    ids=str,
)
def test_an_engine_plays_on_where_the_game_is_not_quite_its_own(seat, options):
    catalog = catalog_with()
    seats = (SeatSetup("", bot="outside", bpm=100, **seat),)
    runner = Runner(catalog, Match(catalog, Setup("sprint", 1, options, seats)))
    runner.finish(10_000)
    assert (runner.bot_failures, runner.match.result().seats[0].pieces > 14) == ([], True)


@pytest.mark.parametrize(
    ("quirk", "cause"),
    [
        ("crash", "exited with status 1, after saying"),
        ("hang", 'was late: no "suggestion" came'),
        ("no-move", "found no move"),
        ("flood", "flooded us"),
        ("endless-line", "flooded us"),
        ("prose", 'answered nonsense: "thinking..."'),
        ("no-list", "`moves` must be a list"),
        ("no-kind", "nonsense for a move"),
        ("afloat", "suggested no legal move"),
        ("refuse", 'refused the game: "unsupported_rules"'),
    ],
)
def test_an_engine_that_fails_forfeits_and_is_ended(cli, monkeypatch, quirk, cause):
    monkeypatch.setattr(host, "_SEARCHING", 0.01)
    if quirk == "hang":
        monkeypatch.setattr(host, "_ANSWERING", 0.05)
    done = cli("run", "guideline-versus", "--bot", "outside", *flags(quirk), "--record", "a.replay", "--json")
    assert (done.json["outcome"], cause in done.json["seats"][0]["reason"]) == ("lost", True), done.err
    assert (cause in done.err, "\x1b" in done.err) == (True, False)
    assert all_ended()
    assert cli("replay", "a.replay", "--json").json == done.json


def test_an_engine_and_its_child_are_ended_even_if_we_are_killed():
    arguments = "run", "sprint", "--bot", "outside", *map(str, flags("hang", "child"))
    with subprocess.Popen([sys.executable, "-m", "tetrarium_launcher", *arguments]) as ours:
        wait_for(lambda: heard("suggest"))
        ours.kill()
    wait_for(all_ended)


def test_on_a_screen_an_engine_is_stopped_while_the_game_waits(monkeypatch):
    monkeypatch.setattr(host, "_PONDERING", 0.01)
    runner = bot_match(catalog_with(), "sprint", 1, {}, "outside", 100)
    runner.thinker = thinker = BackgroundThinker()
    runner.advance(1)
    wait_for(lambda: heard("stop"))
    runner.advance(700)
    wait_for(lambda: len(heard("start")) == 2)
    runner.close()
    thinker.close()
    wait_for(all_ended)


def test_an_engine_is_ended_if_its_game_is_left_in_the_countdown():
    runner = bot_match(catalog_with("misa"), "sprint", 1, {}, "outside", 100)
    wait_for(heard)
    runner.close()
    wait_for(all_ended)


@pytest.mark.parametrize(
    "option", ["hold=off", "previews=0", "width=8", "rotation=cultris", "combo=cultris", "clearing=groups"]
)
def test_rules_that_the_protocol_cannot_express_are_refused_by_name(cli, option):
    assert f"({option})" in cli("run", "sprint", "-o", option, "--bot", "outside", *flags()).refusal
    assert not heard()


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("outside", "NAME=COMMAND"),
        ("outside=", "must be a command"),
        ("out side=x", "an engine's name"),
        ("outside='x", "no closing quotation"),
        ("greedy=x", "has the name of"),
        ("outside=no-such-engine; echo >shell", 'cannot start "no-such-engine;"'),
    ],
)
def test_a_wrong_flag_is_refused(cli, flag, cause):
    assert cause in cli("run", "sprint", "--bot", "outside", "--engine", flag).refusal
    assert not Path("shell").exists()


def test_a_backslash_is_part_of_a_path_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert read_engine("CC", r'"C:\My bots\cc.exe" -c D:\a#1') == (
        "cc",
        (r"C:\My bots\cc.exe", "-c", r"D:\a#1"),
    )


def test_the_settings_name_engines_and_a_flag_overrides_one(cli, home):
    home.mkdir()
    lines = "[engines]", f"Kept_1 = {json.dumps(command())}", 'outside = "no-such-engine"', "wrong = 3"
    (home / "settings.toml").write_text("\n".join(lines))
    for bot in ("kept_1", "outside"):
        done = cli("run", "sprint", "--bot", bot, "--limit", 1, *flags(), "--json")
        assert (done.json["seats"][0]["pieces"], done.err.count("\n")) == (1, 1)
        assert "line 4: engine wrong must be a command" in done.err


def test_a_tournament_tells_of_forfeits_and_stops_at_the_same_game_with_any_number_of_jobs(cli, process):
    duels = "tournament", "outside", "idle", "--mode", "guideline-versus", "--seed", 1, *flags("crash")
    alone = cli(*duels, "--sprt", "--margin", 800, "--json", "--jobs", 1)
    (test,), (winner, loser) = alone.json["tests"], alone.json["standings"]
    assert (test["verdict"], test["games"], winner["wins"], loser["forfeits"]) == ("second", 12, 12, 12)
    assert (loser["elo_high"] < 0 < winner["elo_low"], alone.err.count("panicked")) == (True, 1)
    assert process(*duels, "--sprt", "--margin", 800, "--json", "--jobs", 2).json == alone.json


def test_a_server_starts_no_engine_for_a_guest():
    with pytest.raises(InputError, match="a server runs no engine"):
        RoomRules(catalog_with(), RoomForm("guideline-versus", {"opponent_bot": "outside"}, fill=2))
