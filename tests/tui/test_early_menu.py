"""The menu shows before Textual is loaded, and nothing that happens meanwhile is lost."""

import signal

import pytest

from support.terminal import ENTER, ESCAPE, Terminal

# Holds up the import of Textual until a key is waiting.
SLOW_TEXTUAL = """
import select, sys
class Gate:
    def find_spec(self, name, *rest):
        if name == "textual":
            select.select([0], [], [])
sys.meta_path.insert(0, Gate())
"""


def test_keys_that_come_before_textual_count_and_the_menu_is_not_wiped():
    with Terminal(prelude=SLOW_TEXTUAL) as terminal:
        terminal.expect("Practice")
        terminal.send(f"{ESCAPE}[27u{ENTER}")  # Escape leads to Quit
        assert terminal.exit_status() == 0
        assert terminal.restored
        assert terminal.output.count(b"\x1b[?1049h") == 1
        assert b"[27u" not in terminal.output


def test_a_signal_that_comes_before_textual_ends_the_program_cleanly():
    with Terminal(prelude=SLOW_TEXTUAL) as terminal:
        terminal.expect("Practice")
        terminal.process.send_signal(signal.SIGTERM)
        terminal.send("x")
        assert terminal.exit_status() == 128 + signal.SIGTERM
        assert terminal.restored


def test_the_terminal_is_given_back_if_textual_cannot_load():
    termios = pytest.importorskip("termios", reason="this platform has no ptys")
    with Terminal(prelude="import sys; sys.modules['textual'] = None") as terminal:
        assert terminal.exit_status() == 1
        assert b"errors.log" in terminal.output.partition(b"\x1b[?1049l\x1b[?25h")[2]
        assert termios.tcgetattr(terminal._slave) == terminal._modes_before
