"""A virtual screen for the window, and real keys and screenshots on it."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

# What a desktop does to ask for scaling.
_SET_DPI = """
import ctypes, sys
from pyglet.libs.x11 import xlib
display = xlib.XOpenDisplay(sys.argv[1].encode())
text = f"Xft.dpi:\\t{sys.argv[2]}\\n".encode()
RESOURCE_MANAGER, STRING = 23, 31
data = ctypes.cast(text, ctypes.POINTER(ctypes.c_ubyte))
xlib.XChangeProperty(display, xlib.XDefaultRootWindow(display), RESOURCE_MANAGER, STRING, 8, 0, data, len(text))
xlib.XCloseDisplay(display)
"""


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def wait_for(condition, describe=lambda: "", seconds=40):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain\n{describe()}"
        time.sleep(0.02)
    return result


@contextmanager
def virtual_display(size=(1280, 720), dpi=None):
    if missing := [tool for tool in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(tool)]:
        unavailable(f"the window's tests need {', '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*size), "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            name = ":" + server.stdout.readline().strip()
            trial = [sys.executable, "-c", "import arcade; arcade.Window()"]
            if subprocess.run(
                trial, env=os.environ | {"DISPLAY": name}, capture_output=True, check=False
            ).returncode:
                unavailable("the window's tests need OpenGL 3.3 under Xvfb, such as Mesa's")
            if dpi:
                subprocess.run([sys.executable, "-c", _SET_DPI, name, str(dpi)], check=True)
            yield name
        finally:
            server.terminate()


class Window:
    def __init__(self, display, *arguments, prelude=""):
        self._display = display
        self._env = os.environ | {"DISPLAY": display}
        self.tool("xdotool", "mousemove", "5", "5")
        program = f"{prelude}\nfrom tetrarium_launcher.main import main; main()"
        command = [sys.executable, "-c", program, *map(str, arguments)]
        self.process = subprocess.Popen(command, env=self._env, stderr=subprocess.PIPE, text=True)

    def __enter__(self):
        wait_for(lambda: self.process.poll() is not None or len(self.screenshot().getcolors(10**6)) > 20)
        assert self.process.poll() is None, self.process.stderr.read()
        return self

    def __exit__(self, *failure):
        self.process.terminate()
        assert self.process.communicate(timeout=20)[1] == ""

    def tool(self, *command):
        return subprocess.run(command, env=self._env, check=True, capture_output=True, text=True).stdout

    def keys(self, text):
        """Names as xdotool has them, with "+" before one to press it and "-" to release it."""
        for key in text.split():
            self.tool("xdotool", {"+": "keydown", "-": "keyup"}.get(key[0], "key"), key.lstrip("+-"))

    def screenshot(self):
        from PIL import ImageGrab

        return ImageGrab.grab(xdisplay=self._display).convert("RGB")

    def count(self, colour):
        """How many pixels are close to a colour."""
        counts = self.screenshot().getcolors(10**6)
        return sum(n for n, each in counts if max(abs(a - b) for a, b in zip(each, colour, strict=True)) < 12)

    def resize(self, width, height):
        self.tool("xdotool", "search", "--name", "Tetrarium", "windowsize", str(width), str(height))

    def shows_a_notice(self, width, height):
        """Whether it has this size, and words in the colour of a warning."""
        picture = self.screenshot()
        left, top, right, bottom = picture.getbbox() or (0, 0, 0, 0)
        amber = sum(count for count, (red, _, blue) in picture.getcolors(10**6) if red > blue + 80)
        return (right - left, bottom - top) == (width, height) and amber > 50
