import signal

import psutil
import pytest

from support.display import wait_for
from support.terminal import ENTER, ESCAPE, LEFT, Terminal
from tetrarium.views.strokes import Stroke
from tetrarium_tui.keyboard import KeyDecoder

PRACTICE = "play", "practice", "--seed", 1, "-o", "gravity=0"
AT_THE_LEFT_WALL = r"│░░"


def test_a_round_from_the_menu_to_a_rematch_in_a_terminal_with_no_releases():
    with Terminal() as terminal:
        terminal.expect("› Free for all")
        terminal.send(ENTER)
        terminal.expect("Tap keys")
        terminal.send(ENTER)
        terminal.expect("░░")
        terminal.send(",")
        terminal.expect(AT_THE_LEFT_WALL)
        terminal.send(" " * 25)
        terminal.expect("skip to the results")
        terminal.send(ENTER)
        terminal.expect(r"› ?4 +You")
        terminal.send(ENTER)
        terminal.expect("Time +0:00")
        terminal.send(ESCAPE)
        terminal.expect("Paused")


def test_a_held_key_repeats_until_its_release_and_ctrl_c_quits():
    with Terminal(*PRACTICE, releases=True) as terminal:
        terminal.expect("░░")
        terminal.send("\x1b[1;1:1D")
        terminal.expect(AT_THE_LEFT_WALL)
        terminal.send("\x1b[1;1:3D\x1b[32;1;32u\x1b[32;1:3u")
        terminal.expect("Time +0:02")
        assert "│░░" not in terminal.text
        assert "wall" not in terminal.text
        terminal.send("\x1b[99;5u")
        assert terminal.exit_status() == 0
        assert terminal.restored


@pytest.mark.parametrize("ending", ["\x03", signal.SIGTERM, signal.SIGINT])
def test_the_terminal_is_restored(ending):
    with Terminal(*PRACTICE) as terminal:
        terminal.expect("░░")
        (terminal.send if isinstance(ending, str) else terminal.process.send_signal)(ending)
        terminal.exit_status()
        assert terminal.restored


def test_closing_the_terminal_ends_the_program_and_keeps_the_game(home):
    with Terminal(*PRACTICE) as terminal:
        terminal.expect("░░")
        terminal.send(" ")
        terminal.expect("BPM +[1-9]")
        terminal.hang_up()
        terminal.process.wait(20)
    assert len(list((home / "replays").iterdir())) == 1


def test_a_failure_of_our_own_restores_the_terminal_and_names_the_log():
    fault = "import tetrarium_tui.stage as stage; stage.paint = None"
    with Terminal(*PRACTICE, prelude=fault) as terminal:
        assert terminal.exit_status() == 1
        assert terminal.restored
        assert b"errors.log" in terminal.output


def test_resizing_down_to_nothing_and_back():
    with Terminal(*PRACTICE) as terminal:
        terminal.expect("░░")
        terminal.resize(1, 1)
        terminal.resize(30, 8)
        terminal.expect("Too small")
        terminal.resize(100, 30)
        terminal.expect("Paused")


def test_without_our_driver_textuals_own_gives_tap_keys():
    with Terminal(*PRACTICE, prelude="import sys; sys.modules['tetrarium_tui.driver'] = None") as terminal:
        terminal.expect("░░")
        terminal.send(LEFT * 5)
        terminal.expect(AT_THE_LEFT_WALL)
        terminal.expect("wall")


@pytest.mark.parametrize(
    ("report", "key", "stroke", "text"),
    [
        ("\x1b[122;65;90u", "z", Stroke.PRESS, "Z"),  # Caps Lock
        ("\x1b[44:60;2:3u", "comma", Stroke.RELEASE, ""),  # Shift came down in between
        ("\x1b[119::122;;119u", "z", Stroke.PRESS, "w"),  # AZERTY
        ("\x1b[121::122;1:3u", "z", Stroke.RELEASE, ""),  # QWERTZ
        ("\x1b[7~", "home", Stroke.PRESS, ""),
        ("\x1b[8~", "end", Stroke.PRESS, ""),
        ("\x1b[57427~", "num_5", Stroke.PRESS, ""),
        ("\x1b[57358u", "caps_lock", Stroke.PRESS, ""),
        ("\x1b[57444;9u", "left_super", Stroke.PRESS, ""),
        ("\x1b[57413;;43u", "num_add", Stroke.PRESS, "+"),
        ("\x1b[57440u", "", Stroke.PRESS, ""),  # a media key
        pytest.param(f"\x1b[0;;{':'.join(['12354'] * 40)}u", "", Stroke.PRESS, "あ" * 40, id="phrase"),
        ("\x1b[D", "left", Stroke.PRESS, ""),
        ("\x1b[120;1:2;120u", "", Stroke.TAP, "x"),  # a repeat
    ],
)
def test_keys_are_named_by_where_they_sit_however_the_input_is_split(report, key, stroke, text):
    for cut in range(len(report)):
        decoder = KeyDecoder()
        decoder.feed("\x1b[?31u", 0)
        (event,) = decoder.feed(report[:cut], 7) + decoder.feed(report[cut:], 7)
        assert event[:4] == (key, stroke, 7, text)


@pytest.mark.parametrize("stop", ["\x1a", "SIGTSTP", "SIGSTOP"])
def test_the_game_goes_on_and_the_terminal_is_restored_after_a_stop(stop):
    with Terminal(*PRACTICE) as terminal:
        terminal.expect("░░")
        if stop == "SIGSTOP":
            terminal.process.send_signal(signal.SIGSTOP)
            wait_for(lambda: psutil.Process(terminal.process.pid).status() == psutil.STATUS_STOPPED)
            terminal.screen.reset()  # as a shell's prompt would spoil it
            terminal.process.send_signal(signal.SIGCONT)
        else:  # with no shell to continue it, it comes back at once
            terminal.process.send_signal(signal.SIGTSTP) if stop == "SIGTSTP" else terminal.send(stop)
            terminal.expect("Paused")
        wait_for(lambda: terminal.text and terminal.output.count(b"\x1b[?u") == 2)
        terminal.send(ENTER)
        terminal.expect("(?s)░░.*help")
        terminal.send(",")
        terminal.expect(AT_THE_LEFT_WALL)
        terminal.send("\x03")
        assert terminal.exit_status() == 0
        assert terminal.restored


def test_a_release_that_is_on_its_way_does_not_reach_the_prompt():
    with Terminal(*PRACTICE, releases=True) as terminal:
        terminal.expect("░░")
        terminal.in_flight = "\x1b[99;5:3u"
        terminal.send("\x1b[99;5u")
        assert terminal.exit_status() == 0
        assert terminal.output.index(b"\x1b[=0;1u") < terminal.output.index(b"\x1b[?1049l")
        assert terminal.unread == b""
