import json
import signal
import time

import pytest

from support.display import Window, wait_for
from tetrarium_shell.look.theme import CLASSIC

# A mode that writes down what happens, as pixels are a poor way to read a game.
WITNESS = """
import dataclasses, json, tetrarium

@dataclasses.dataclass(frozen=True)
class Witness(tetrarium.Part):
    def start(self, seat):
        seat.set_board(["###....###"])
        seat.set_queue("I" + "T" * 50)

    def react(self, seat, event):
        with open("events", "a") as file:
            print(json.dumps([type(event).__name__, sorted(getattr(event, "cells", []))]), file=file)

@tetrarium.hookimpl
def tetrarium_modes():
    return [tetrarium.StackerMode("witnessed", "Witnessed", settings={"gravity": 0}, parts=[Witness()])]
"""


@pytest.fixture
def seen(drop_in, tmp_path):
    drop_in("witness.py", WITNESS)
    log = tmp_path / "events"
    log.touch()

    def wait(kind, count=1):
        """The cells of the count-th event of this kind."""

        def found():
            return [
                cells for name, cells in map(json.loads, log.read_text().split("\n")[:-1]) if name == kind
            ]

        wait_for(lambda: len(found()) >= count, log.read_text)
        return found()[count - 1]

    return wait


def leftmost_purple(window):
    """Where the T is, in pixels. Sparks fly lower down."""
    red, green, blue = window.screenshot().crop((0, 0, 1280, 300)).split()
    from PIL import ImageChops

    purple = ImageChops.darker(ImageChops.subtract(red, green), ImageChops.subtract(blue, green))
    return purple.point(lambda level: 255 * (level > 60)).getbbox()[0]


def lit_part_of_the_dial(window):
    """In pixels."""
    colours = window.screenshot().crop((800, 200, 1100, 460)).getcolors(10**6)
    return sum(count for count, (red, green, blue) in colours if red < 200 < green < blue)


def test_a_game_from_a_combo_through_held_keys_to_a_rematch(display, seen):
    with Window(display, "play", "witnessed") as window:
        seen("Spawn")
        assert lit_part_of_the_dial(window) == 0
        window.keys("space")
        wait_for(lambda: lit_part_of_the_dial(window) > 1500)

        spawn = leftmost_purple(window)
        window.keys("+Left")
        wait_for(lambda: leftmost_purple(window) < spawn - 70)
        window.keys("-Left space space")
        assert (seen("Lock", 2)[0], seen("Lock", 3)[0]) == ([0, 0], [3, 0])

        window.keys("space " * 12)
        seen("TopOut")
        wait_for(lambda: window.count(CLASSIC.well) < 20_000)  # the results have taken the board's place
        window.keys("Return")
        assert seen("Spawn", 13) == []


@pytest.mark.parametrize("layout", ["fr", "de"])
def test_keys_keep_their_places_on_other_layouts_and_with_shift_or_caps_lock(display, seen, layout):
    z, comma, shift, caps_lock, space = "52", "59", "50", "66", "65"  # keycodes, named as on a US keyboard
    with Window(display, "play", "witnessed") as window:
        window.tool("setxkbmap", layout)
        try:
            seen("Spawn")
            window.keys(
                f"{space} {caps_lock} {z} {caps_lock} +{comma} +{shift} -{comma} -{shift} {space} {comma} {space}"
            )
            assert seen("Lock", 2) == [[0, 1], [1, 0], [1, 1], [1, 2]]
            assert seen("Lock", 3)[0] == [0, 3]
        finally:
            window.tool("setxkbmap", "us")


def test_free_for_all_starts_from_the_menu_and_a_tiny_window_shows_a_notice(display):
    with Window(display, "--frontend", "gpu") as window:
        window.keys("Return Return")
        wait_for(lambda: window.count(CLASSIC.warning) > 150)  # the tip
        window.resize(1, 1)
        window.resize(200, 100)
        wait_for(lambda: window.shows_a_notice(200, 100))


def test_too_old_an_opengl_is_said_plainly(display, process):
    done = process("--frontend", "gpu", env={"DISPLAY": display, "MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert done.status == 1
    assert "OpenGL 3.3" in done.err
    assert "--frontend tui" in done.err


def test_another_failure_is_not_blamed_on_opengl_and_debug_shows_its_cause(display):
    fault = "import tetrarium_gpu.speaker as speaker; speaker.Speaker = lambda: 1 / 0"
    error = Window(display, "--debug", "--frontend", "gpu", prelude=fault).process.communicate(timeout=40)[1]
    assert "OpenGL" not in error
    assert "in <lambda>" in error


def test_keys_keep_the_times_at_which_they_moved_while_the_program_was_busy(display, seen):
    with Window(display, "play", "witnessed") as window:
        seen("Spawn")
        window.keys("space")
        seen("Spawn", 2)
        window.process.send_signal(signal.SIGSTOP)
        window.keys("+Left")
        time.sleep(0.4)  # long enough to repeat to the wall
        window.keys("-Left")
        window.process.send_signal(signal.SIGCONT)
        window.keys("space")
        assert seen("Lock", 2)[0] == [0, 0]


# A screen that writes down what is typed, with something on the clipboard.
TYPIST = """
import pyglet
from tetrarium.views.screen import Typed
from tetrarium_shell.shell import Shell
Shell.takes_text = True
def command(self, given):
    with open("typed", "a", encoding="utf-8") as file:
        file.write(given.text if isinstance(given, Typed) else "")
Shell._command = command
from tetrarium_gpu.window import GameWindow
GameWindow.get_clipboard_text = lambda self: "pasted\\n"
"""


def test_a_paste_and_a_long_composed_phrase_arrive_whole(display, tmp_path, monkeypatch):
    phrase, typed = "きょうはありがとう" * 6, tmp_path / "typed"
    (tmp_path / "compose").write_text(f'<j> : "{phrase}"\n', encoding="utf-8")
    monkeypatch.setenv("XCOMPOSEFILE", str(tmp_path / "compose"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    typed.touch()
    with Window(display, "--frontend", "gpu", prelude=TYPIST) as window:
        window.keys("a ctrl+v j b")
        wait_for(lambda: typed.read_text("utf-8").endswith("b"))
    assert typed.read_text("utf-8") == f"apasted{phrase}b"


def test_a_still_game_is_drawn_again_when_its_window_comes_back(display):
    with Window(display, "play", "training") as window:  # its clock waits for a key
        for command, shown in (("windowunmap", False), ("windowmap", True)):
            window.tool("xdotool", "search", "--name", "Tetrarium", command)
            wait_for(lambda shown=shown: bool(window.screenshot().getbbox()) == shown)
