import subprocess
import sys

import pytest

from support.display import wait_for
from support.shell import Player

HEADER = "from dataclasses import dataclass\nfrom tetrarium import *\n"


def hook(name, listed, arguments=""):
    return f"{HEADER}@hookimpl\ndef tetrarium_{name}({arguments}):\n    return {listed}\n"


def listed(done, name):
    return next(plugin for plugin in done.json if plugin["name"] == name)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "No module named 'no_such_module' (faulty.py, line 1)"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("def broken(:", "SyntaxError"),
        (hook("modes", "[]", "app"), "hooks take no arguments"),
        (hook("mode", "[]"), "did you mean tetrarium_modes"),
        (hook("modes", "[]").replace("@hookimpl", ""), "must be marked"),
        (hook("modes", "42"), "must return a list"),
        (hook("modes", "['sprint']"), "must list instances of Mode"),
        (hook("modes", "1 / 0"), "ZeroDivisionError"),
        (hook("modes", "[StackerMode('a', 'Mine')] * 2"), "offered twice by faulty"),
        (hook("modes", "[StackerMode('My Mode', 'Mine')]"), "lower-case words"),
        (hook("modes", "[StackerMode('mine', 'Mine', settings={'rotation': 'ars'})]"), '"ars"'),
        (hook("modes", "[StackerMode('mine', 'Mine', parts=[use('survive', tme=5)])]"), "did you mean time"),
        (hook("modes", "[StackerMode('mine', 'Mine', adjustable=['gravty'])]"), "did you mean gravity"),
        (hook("attack_rules", "[AttackRule('mine', 3)]"), "lines must be a function"),
        (hook("piece_sets", "[PieceSet('mine', [Shape('X', '###/###/###')])]"), "1 to 5 cells"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_broken_plugin_is_named_with_its_cause_and_harms_nothing(cli, drop_in, source, cause):
    before = cli("modes", "--json").json
    drop_in("faulty.py", source)
    after = cli("modes", "--json")
    assert after.json == before
    assert "plugin faulty is broken" in after.err
    plugin = listed(cli("plugins", "list", "--json"), "faulty")
    assert plugin["status"] == "broken"
    assert cause in plugin["error"]


def test_a_plugin_that_needs_a_broken_one_is_broken_too(cli, drop_in):
    drop_in("a.py", hook("modes", "[StackerMode('mine', 'Mine', settings={'attack': 'theirs'})]"))
    rule = hook("attack_rules", "[AttackRule('theirs', lambda lock: 1)]")
    drop_in("b.py", rule)
    assert listed(cli("plugins", "list", "--json"), "a")["status"] == "ok"
    drop_in("b.py", rule + hook("modes", "[StackerMode('bad', 'Bad', preset='none')]"))
    assert listed(cli("plugins", "list", "--json"), "a")["status"] == "broken"


def test_a_plugin_changes_no_existing_game_and_no_json(cli, drop_in):
    arguments = "run", "free-for-all", "--bot", "greedy", "--seed", 1, "--limit", 20, "--json"
    before = cli(*arguments).json
    drop_in("chatty.py", "print('hello')\n" + hook("randomizers", "[Randomizer('aaa', lambda draw: 'I')]"))
    assert cli(*arguments).json == before


def test_the_newest_revision_plays(cli, drop_in):
    rules = "[Randomizer('mine', lambda draw: 'O', revision=2), Randomizer('mine', lambda draw: 'S')]"
    drop_in("mine.py", hook("randomizers", rules))
    result = cli("run", "practice", "--bot", "greedy", "--limit", 31, "-o", "randomizer=mine", "--json").json
    assert result["seats"][0]["lines"] == 20


@pytest.mark.parametrize(
    "arguments",
    [
        "--help",
        "plugins --help",
        "--safe-mode modes",
        "score --lines 1",
        "plugins disable nosy",
        "plugins remove nosy",
    ],
)
def test_some_commands_run_no_third_party_code(cli, drop_in, tmp_path, arguments):
    drop_in("nosy.py", "open('ran', 'w').close()")
    assert cli(*arguments.split()).status == 0
    assert not (tmp_path / "ran").exists()


def test_disabling_and_enabling(cli, drop_in):
    drop_in("My_Mode.PY", hook("modes", "[StackerMode('mine', 'Mine')]"))
    for command, status in (("disable", "disabled"), ("enable", "ok")):
        assert cli("plugins", command, "my-mode").status == 0
        assert listed(cli("plugins", "list", "--json"), "My_Mode")["status"] == status
    assert "built in" in cli("plugins", "disable", "cultris").refusal


def test_a_plugin_that_crashes_the_interpreter_is_skipped_until_it_is_changed(process, drop_in):
    drop_in("crash.py", "import os; os._exit(9)")
    assert process("modes").status == 9
    assert "hung or crashed" in listed(process("plugins", "list", "--json"), "crash")["error"]
    drop_in("crash.py", "")
    assert listed(process("plugins", "list", "--json"), "crash")["status"] == "ok"


def test_a_plugin_that_hangs_is_skipped_at_the_next_start(process, drop_in, tmp_path):
    drop_in("hang.py", "import time\nopen('began', 'w').close()\ntime.sleep(600)")
    with subprocess.Popen([sys.executable, "-m", "tetrarium_launcher", "modes"]) as hung:
        wait_for((tmp_path / "began").exists)
        hung.kill()
    assert "plugin hang is broken: it hung or crashed" in process("modes").err


FAILING = {
    "raises": (hook("attack_rules", "[AttackRule('mine', lambda lock: 1 // 0)]"), "ZeroDivisionError"),
    "returns nonsense": (
        hook("attack_rules", "[AttackRule('mine', lambda lock: 'many')]"),
        "must return a whole number",
    ),
}


@pytest.mark.parametrize(("source", "cause"), FAILING.values(), ids=FAILING)
def test_a_failure_in_play_ends_the_match_and_names_the_plugin_and_the_log(cli, drop_in, home, source, cause):
    drop_in("faulty.py", source)
    done = cli("run", "practice", "--bot", "greedy", "-o", "attack=mine")
    assert (done.status, done.err.count("\n")) == (1, 1)
    assert all(part in done.err for part in ("plugin faulty", cause, str(home / "errors.log")))
    assert "Traceback" in (home / "errors.log").read_text()

    player = Player()
    player.choose("Free for all", "More")
    player.select("Attack")
    player.keys("left left enter")
    player.wait(30_000)
    assert 'attack rule "mine" of plugin faulty' in player.words
    player.keys("enter")
    assert "Start" in player.words


def test_a_view_that_cannot_be_drawn_is_the_plugins_failure(drop_in):
    part = "class Odd(Part):\n    def show(self, seat, view):\n        return view.with_goal('half')\n"
    drop_in("odd.py", HEADER + part + hook("modes", "[StackerMode('odd', 'Odd', parts=[Odd()])]"))
    player = Player()
    player.choose("Odd", "Start")
    assert "plugin odd" in player.words


@pytest.mark.parametrize("choice", ["1 // 0", "Placement(0, 0, 30, ())"])
def test_a_bot_that_fails_forfeits_and_the_match_goes_on(cli, drop_in, choice):
    drop_in("clumsy.py", hook("bots", f"[Bot('clumsy', lambda situation: {choice})]"))
    done = cli("run", "free-for-all", "--bot", "clumsy", "--limit", 10, "--json")
    assert 'bot "clumsy" of plugin clumsy' in done.err
    assert (done.json["outcome"], done.json["time"]) == ("lost", 10_000)


def test_the_plugins_screen_switches_a_plugin_at_once(drop_in):
    drop_in("mine.py", hook("modes", "[StackerMode('mine', '[red]Mine[/]\\x1b[2J')]"))
    drop_in("faulty.py", "1 / 0")
    player = Player(size=(80, 50))
    assert "[red]Mine[/]\\x1b[2J" in player.words
    assert "1 broken plugin" in player.words
    player.choose("Plugins")
    assert "ZeroDivisionError" in player.words
    player.choose("mine")
    player.keys("escape")
    assert "Mine" not in player.words
