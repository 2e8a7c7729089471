"""The shell on a clock of the test's own, read through the terminal's painters."""

from pathlib import Path

from tetrarium.plugins.loader import load_plugins
from tetrarium.views.frames import KeyEvent
from tetrarium.views.key_names import key_for_character
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Board, Menu
from tetrarium_shell.context import Context
from tetrarium_shell.games.presenters import load_preferences
from tetrarium_shell.look.theme import scheme_of
from tetrarium_shell.shell import Shell
from tetrarium_tui.inks import Look
from tetrarium_tui.stage import Stage


def stored_preferences():
    return load_preferences(load_plugins().catalog)


def new_context(**arguments):
    installation = load_plugins()
    return Context(installation, load_preferences(installation.catalog), **arguments)


class Player:
    def __init__(self, first=None, size=(80, 24), look=None):
        self.shell = Shell(new_context(background_bots=False), first, menu=not isinstance(first, Path))
        self.now = 0
        self._look = look or Look()
        self.resize(*size)

    def resize(self, columns, rows):
        self.stage = Stage(columns, rows, self._look)
        self.wait(0)

    def wait(self, milliseconds):
        end = self.now + milliseconds
        while True:
            self.now = min(end, self.now + 250)
            self.frame = self.shell.frame(self.stage.room, self.now)
            if self.now == end:
                self.written = self.stage.show(self.frame.placed, scheme_of(self.frame.theme))
                return

    def keys(self, text):
        """Taps; or "+" before a name presses it, and "-" releases it."""
        for key in text.split():
            self.shell.key(KeyEvent(key.lstrip("+-"), Stroke(key[0] * (key[0] in "+-")), self.now))
        self.wait(0)

    def type(self, text):
        for letter in text:
            self.shell.key(KeyEvent(key_for_character(letter), Stroke.TAP, self.now, letter))
        self.wait(0)

    def click(self, text):
        """On the last place where the screen has this text."""
        above = self.text.rpartition(text)[0].split("\n")
        self.shell.point(len(above[-1]), len(above) - 1, click=True)
        self.wait(0)

    def select(self, label):
        for _ in range(300):
            menu = self.widgets(Menu)[-1]
            if menu.items[menu.selected].label.startswith(label):
                return
            self.keys("down")
        raise AssertionError(f"no {label!r} in\n{self.text}")

    def choose(self, *labels):
        for label in labels:
            self.select(label)
            self.keys("enter")

    def widgets(self, kind):
        return [placed.widget for placed in self.frame.placed if isinstance(placed.widget, kind)]

    @property
    def column(self):
        return min(x for x, _ in self.widgets(Board)[0].piece)

    @property
    def text(self):
        canvas = self.stage.canvas
        return "\n".join("".join(segment.text for segment in canvas.segments(y)) for y in range(canvas.rows))

    @property
    def words(self):
        return " ".join(self.text.split())
