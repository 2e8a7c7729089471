"""Seeded storms of keys, clicks and resizes."""

import random

import pytest

from support.display import Window, wait_for
from support.shell import Player
from support.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP, Terminal
from tetrarium_gpu.brush import Brush
from tetrarium_gpu.glyphs import Glyphs
from tetrarium_gpu.painters import paint
from tetrarium_gpu.viewport import Viewport
from tetrarium_shell.look.theme import scheme_of
from tetrarium_shell.menu.home import HomeScreen

# A storm must neither open a socket nor end itself.
FENCE = """
from tetrarium_shell.menu.home import HomeScreen
entries = HomeScreen.entries
HomeScreen.entries = lambda self: [entry for entry in entries(self) if entry.label not in ("Online", "Quit")]
"""
KEYS = "up down down down left right enter enter escape space z x c r tab backspace +left -left +down -down pad_y"


@pytest.mark.parametrize("seed", range(6))
def test_the_shell_and_the_painters_of_both_frontends(home, monkeypatch, seed):
    monkeypatch.setattr(HomeScreen, "entries", HomeScreen.entries)  # so that the fence is taken down again
    exec(FENCE, {})
    chance, player, viewport = random.Random(seed), Player(), Viewport(1280, 720)
    glyphs = Glyphs(lambda pixels, place: None)
    for _ in range(400):
        player.keys(chance.choice(KEYS.split()))
        if chance.random() < 0.1:
            player.type(chance.choice("?19.-eé字"))
        if chance.random() < 0.1:
            player.shell.point(chance.uniform(-5, 90), chance.uniform(-2, 30), click=chance.random() < 0.5)
        if chance.random() < 0.08:
            odd = chance.randint(1, 99), chance.randint(1, 30)
            columns, rows = chance.choice([(1, 1), (80, 24), (80, 24), (200, 60), odd])
            player.resize(columns, rows)
            viewport = Viewport(8 * columns, 16 * rows)
            glyphs.clear()
        player.wait(chance.choice([0, 20, 700]))
        if chance.random() < 0.3:
            frame = player.shell.frame(viewport.room, player.now)
            for placed in frame.placed:
                paint(
                    Brush(glyphs, viewport.unit, scheme_of(frame.theme)),
                    viewport.box_of(placed.rect),
                    placed,
                    0,
                )
    assert not player.shell.done
    assert not (home / "errors.log").exists()


def test_a_real_terminal(home):
    chance = random.Random(1)
    keys = [
        UP,
        DOWN,
        DOWN,
        LEFT,
        RIGHT,
        ENTER,
        ENTER,
        f"{ESCAPE}[27u",
        *" zx?é",
        "\x1b[<0;40;9M",
        "\x1b[<2;4;9M",
        "\x1b[99",
    ]
    with Terminal(prelude=FENCE) as terminal:
        terminal.expect("Free for all")
        for _ in range(60):
            terminal.send("".join(chance.choices(keys, k=4)))
            if chance.random() < 0.3:
                terminal.resize(*chance.choice([(1, 1), (80, 24), (33, 9), (120, 40)]))
            assert terminal.text  # reading it lets the program write on
        terminal.resize(31, 7)
        terminal.expect("Too small")
        terminal.send("~\x03")
        assert terminal.exit_status() == 0
    assert not (home / "errors.log").exists()


def test_the_terminal_is_resized_while_its_size_is_being_read():
    meanwhile = """
import signal, termios
from textual.drivers.linux_driver import LinuxDriver
read_size = LinuxDriver._get_terminal_size
def read_too_early(driver):
    size = read_size(driver)
    if size == (1, 1):
        termios.tcsetwinsize(1, (7, 31))
        signal.raise_signal(signal.SIGWINCH)
    return size
LinuxDriver._get_terminal_size = read_too_early
"""
    with Terminal(prelude=meanwhile) as terminal:
        terminal.expect("Free for all")
        terminal.resize(1, 1)
        terminal.screen.resize(7, 31)
        terminal.expect("Too small")


def test_a_real_window(display, home):
    chance = random.Random(2)
    keys = "Up Down Down Left Right Return Return Escape space z x question Tab"
    with Window(display, "--frontend", "gpu", prelude=FENCE) as window:
        window.tool("xdotool", "search", "--name", "Tetrarium", "windowfocus")
        for _ in range(25):
            window.tool("xdotool", "key", "--delay", "25", *chance.choices(keys.split(), k=5))
            window.resize(*chance.choice([(1, 1), (640, 400), (300, 700), (900, 500)]))
        window.resize(210, 110)
        wait_for(lambda: window.shows_a_notice(210, 110))
        assert window.process.poll() is None
    assert not (home / "errors.log").exists()
