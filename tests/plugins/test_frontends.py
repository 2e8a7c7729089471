"""A plugin's frontend: how it is chosen, what it is handed, and what happens when it fails."""

import io
import re
import shutil

import pytest

import tetrarium
from support.tour import visit
from tetrarium import Board, Text, plain_text
from tetrarium_shell.shell import Shell

FRONTEND = """
from tetrarium import *

def run(shell):
    {body}

@hookimpl
def tetrarium_frontends():
    return [Frontend("mine", run, {more})]
"""
WALK = 'shell.frame(Room(80, 24), now()); shell.key(KeyEvent.tap("k", now())); '


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    monkeypatch.setattr("tetrarium_gpu._run", unavailable)


def unavailable(shell):
    raise tetrarium.FrontendUnavailableError("there is no display")


@pytest.fixture
def mine(drop_in):
    return lambda body, more="": drop_in("own.py", FRONTEND.format(body=body, more=more))


@pytest.fixture
def plain(cli, drop_in, project, monkeypatch):
    """Types lines at the example, and gives the screens that it printed."""
    example = project / "plugins/examples/tetrarium-plain/tetrarium_plain.py"
    drop_in("plain.py", example.read_text(encoding="utf-8"))

    def play(command, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        done = cli("--frontend", "plain", *command.split())
        assert (done.status, done.err) == (0, "")
        return done.out.split("-" * 80 + "\n")[:-1]

    return play


def test_the_example_installs_as_a_package_and_plays_through_a_pipe(process, project, tmp_path):
    copy = shutil.copytree(project / "plugins/examples/tetrarium-plain", tmp_path / "plain")
    assert process("plugins", "install", copy).status == 0
    assert process("plugins", "check", "tetrarium-plain").status == 0
    done = process("play", "tetraworld", "--seed", 1, "--frontend", "plain", stdin=b"k k\r\nk\r\n")
    assert (done.status, re.findall(r"Turn: (\d+)", done.out)) == (0, ["0", "2", "3"])


def test_the_example_walks_the_menus_and_fills_in_a_field(plain):
    first, _, _, typed, back = plain("", "down enter", "down down down", "type example.org", "enter escape")
    assert "> Free for all" in first
    assert re.search(r"> Server +example.org", typed)
    assert "> Online" in back


def test_the_example_plays_falling_blocks_and_pauses(plain):
    *_, dropped, paused = plain("play sprint --seed 1", "wait 2", ", space", "escape")
    assert dropped.count("|OO.") == 2
    assert paused.startswith("Paused\n> Resume")


def test_the_example_plays_another_plugins_kind_of_game(plain, drop_in, project):
    example = project / "plugins/examples/tetrarium-sliding/tetrarium_sliding.py"
    drop_in("sliding.py", example.read_text(encoding="utf-8"))
    before, after = (screen.split() for screen in plain("play sliding --seed 1", "left"))
    gap = before.index(".")
    assert after[gap : gap + 2] == [before[gap + 1], "."]


def test_the_end_of_the_input_saves_the_game(plain):
    plain("play tetraworld", "k k")
    assert "Turn: 2" in plain("play tetraworld")[0]


def test_a_failure_names_the_frontend_and_saves_the_game(cli, mine, plain):
    mine(WALK + "1 / 0")
    done = cli("play", "tetraworld", "--frontend", "mine")
    assert done.status == 1
    assert 'frontend "mine" of plugin own failed: ZeroDivisionError' in done.err
    assert "Turn: 1" in plain("play tetraworld")[0]


@pytest.mark.parametrize("ending", ["return", "raise KeyboardInterrupt"])
def test_a_frontend_that_stops_early_loses_nothing(cli, mine, plain, ending):
    mine(WALK + ending)
    cli("play", "tetraworld", "--frontend", "mine")
    assert "Turn: 1" in plain("play tetraworld")[0]


def test_auto_takes_a_plugins_frontend_only_if_it_asks(cli, mine):
    mine("print('ran')")
    done = cli()
    assert (done.status, done.out, "needs a terminal" in done.err) == (1, "", True)
    assert cli("--frontend", "own:mine").out == "ran\n"
    mine("print('ran at last')", "preference=-1")
    assert cli().out == "ran at last\n"


def test_the_setting_picks_a_plugins_frontend_and_is_passed_over_once_that_has_gone(cli, mine, home):
    mine("print('ran')")
    (home / "settings.toml").write_text('[general]\nfrontend = "mine"\n', encoding="utf-8")
    assert (cli().out, cli().err) == ("ran\n", "")
    done = cli("--safe-mode")
    assert 'general.frontend is passed over: unknown frontend "mine"' in done.err
    assert "needs a terminal" in done.err


def test_an_unknown_frontend_is_refused_with_the_likeliest(cli, mine):
    mine("pass")
    assert "did you mean mine?" in cli("--frontend", "mnie").refusal


def test_completion_offers_a_plugins_frontend(process, mine):
    mine("pass")
    asking = {
        "_TETRARIUM_COMPLETE": "bash_complete",
        "COMP_WORDS": "tetrarium --frontend m",
        "COMP_CWORD": "2",
    }
    assert process(env=asking).out == "plain,mine\n"


def test_the_shell_has_all_that_its_protocol_promises():
    promised = [name for name in vars(tetrarium.Shell) if not name.startswith("_")]
    assert "frame" in promised
    assert [name for name in promised if not hasattr(Shell, name)] == []


def test_a_board_is_drawn_top_row_first():
    board = Board(3, 3, 3, b"#.#......", 0, (), "T", piece=((1, 2),), ghost=((1, 0),), pending=2, name="Ann")
    assert plain_text(board).split("\n") == ["Ann, 2 coming", "|.@.|", "|...|", "|#:#|"]


@pytest.mark.parametrize(
    ("screen", "shown"),
    [
        ("pyramid", r"> \w+"),
        ("results", r"Pieces.*\d"),
        ("help-playing", r"\[Playing\]"),
        ("tetraworld", r"#[.]*&"),
        ("tetraworld-legend", r"& +You"),
    ],
)
def test_screens_as_plain_text(screen, shown):
    texts = [plain_text(placed.widget) for placed in visit(screen).frame.foreground()]
    assert re.search(shown, "\n".join(texts), re.S)


def test_plain_text_cannot_steer_a_terminal():
    text = plain_text(Text("one\x1b[2J\ntwo\rthree"))
    assert [line.isprintable() for line in text.split("\n")] == [True, True]
