import json
import subprocess
import sys

import pytest

from tetrarium_launcher import main

SCENARIO = """# Un scénario
mode = "practice"
until = 500
options = { gravity = 0 }

[[seats]]
board = ["###....###"]
queue = "IO"
handling = { das = 100 }
inputs = [[100, "hard_drop"], [200, "+left"]]
"""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play free-for-al", "did you mean free-for-all"),
        ("plya", "did you mean play"),
        ("play practice -o gravty=1", "did you mean gravity"),
        (
            "play practice -o gravity=fast",
            "gravity must be a whole number from 0 to 60000, cultris, guideline, ",
        ),
        ("play practice -o rotation=sr", "did you mean srs"),
        ("play practice -o width=33", "from 4 to 32"),
        ("play practice -o width", "KEY=VALUE"),
        ("play practice -o opponents=2", 'unknown option "opponents"'),
        ("play practice -o parts=timed-garbage -o timed-garbage.every=5", "timed-garbage.every must be"),
        ("play practice --frontend web", "choose from gpu, tui"),
        ("play practice --seed 18446744073709551616", "from 0 to 18446744073709551615"),
        ("run practice --bot gredy", "did you mean greedy"),
        ("run practice --bot idle --bpm 601", "from 10 to 600"),
        ("run practice --bot idle --limit nan", "limit must be"),
        ("run practice --bot nobody", "nobody"),
        ("perft I --width 33", "4 to 32"),
        ("perft IX", 'unknown piece "X"'),
        ("perft I --board ##/..", "must have 10 cells"),
        ("simulate nowhere.toml", "cannot read nowhere.toml"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    assert cause in cli(*arguments.split()).refusal


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("until = 500", "untill = 500", "did you mean until"),
        ("until = 500", "until = 99999999999", "until must be"),
        ("until = 500", "until = ", "line 3"),
        ("until = 500", "until =\xa0500", "a plain space"),
        ('"IO"', "\u201cIO\u201d", "straight quotes"),
        ("# Un scénario", "```toml", "remove the code fence"),
        ('mode = "practice"', "", "mode is missing"),
        ("[100, ", '["soon", ', 'seats[0].inputs[0][0] must be a whole number, not "soon"'),
        ('"+left"', '"jump"', 'seats[0].inputs[1]: unknown action "jump"'),
        ("das = 100", "das = -1", "das must be a whole number from 0 to 1000"),
        ('"IO"', '"IQ"', 'seats[0].queue: unknown piece "Q"'),
        ("###....###", "###", "seats[0].board: row 1"),
        ('queue = "IO"', "team = 2", "has no teams"),
        ('"IO"', '"\\u001b[2J"', "\\x1b"),
    ],
)
def test_a_malformed_scenario_is_named_with_its_cause(cli, tmp_path, old, new, cause):
    (tmp_path / "bad.toml").write_text(SCENARIO.replace(old, new), encoding="utf-8")
    refusal = cli("simulate", "bad.toml").refusal
    assert "bad.toml" in refusal
    assert cause in refusal


@pytest.mark.parametrize(
    "saved",
    [
        SCENARIO.encode("utf-8-sig"),
        SCENARIO.replace("\n", "\r\n\r\n").encode("utf-16"),
        SCENARIO.replace("mode", "Mode")
        .replace("hard_drop", "HARD_DROP")
        .replace("das", "DAS")
        .replace("IO", "io")
        .encode(),
        SCENARIO.replace("500", '"500"').encode(),
    ],
    ids=["mark", "windows", "letter case", "quoted number"],
)
def test_a_scenario_as_people_save_it(cli, tmp_path, saved):
    (tmp_path / "clean.toml").write_text(SCENARIO, encoding="utf-8")
    (tmp_path / "scénario.TOML").write_bytes(saved)
    assert cli("simulate", "scénario.TOML").json == cli("simulate", "clean.toml").json


def test_a_comment_above_a_score_input_is_its_only_fault(cli, tmp_path):
    fields = {
        "clearedLines": 1,
        "currentZeroBasedLevel": 0,
        "callerBaseLineScores": [0, 100, 300, 500, 800],
        "precedingEligibleClearWasTetris": False,
        "callerBackToBackTetrisMultiplier": 1.5,
        "callerComboBonusPoints": 0,
    }
    (tmp_path / "input.json").write_text(f"// a single\n{json.dumps(fields, indent=2)}")
    done = cli("score", "input.json")
    assert "line 1: not valid JSON" in done.refusal
    assert "remove the comment" in done.refusal
    assert json.loads(done.out.splitlines()[1])["totalCallerModelPoints"] == 100


def test_run_repeats_for_a_seed_and_only_for_it(cli):
    def result(seed):
        return cli("run", "teams", "--bot", "greedy", "--seed", seed, "--limit", 20, "--json").json

    assert result(2**64 - 1) == result(2**64 - 1)
    assert result(2**64 - 1)["hash"] != result(0)["hash"]


COMMAND = """import tetrarium
@tetrarium.hookimpl
def tetrarium_commands():
    return [tetrarium.Subcommand("modes", lambda host: print("theirs"))]
"""


def test_a_command_that_came_later_yields_its_name_to_a_plugins(cli, drop_in, monkeypatch):
    drop_in("mine.py", COMMAND)
    assert "sprint" in cli("modes").out
    monkeypatch.setattr(main, "RELEASED_COMMANDS", main.RELEASED_COMMANDS - {"modes"})
    assert cli("modes").out == cli("mine:modes").out == "theirs\n"
    assert "sprint" in cli("core:modes").out
    assert "sprint" in cli("--safe-mode", "modes").out


def test_run_and_modes_print_tables_for_people(cli):
    assert "Greedy 3" in cli("run", "free-for-all", "--bot", "idle").out
    assert "guideline-versus" in cli("modes").out
    assert "opponent_bpm" in cli("modes", "teams").out


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_a_window_that_cannot_open_names_the_terminal(process):
    done = process("--frontend", "gpu", env={"DISPLAY": ""})
    assert (done.status, done.err.count("\n")) == (1, 1)
    assert "--frontend tui" in done.err


@pytest.mark.parametrize(
    "arguments", [["--help"], ["score", "--lines", "1"], ["run", "practice", "--bot", "idle"]]
)
def test_commands_with_no_screen_load_no_toolkit(arguments):
    program = (
        f"import sys; from tetrarium_launcher.main import run_command; run_command({arguments});"
        "sys.exit(', '.join({'textual', 'arcade', 'pyglet', 'numpy'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
