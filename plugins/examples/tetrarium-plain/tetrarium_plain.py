"""A frontend of plain lines, for a pipe or a screen reader: `tetrarium --frontend plain`.

Each line that you type is a list of keys, such as `down down enter`, and is answered with the screen. Two
words begin lines of another kind: `type TEXT` fills in a field, and `wait SECONDS` lets the game run. The end
of the input quits.
"""

import re
import sys
import time
from collections.abc import Callable

from tetrarium import Frame, Frontend, KeyEvent, Room, Shell, hookimpl, now, plain_text

ROOM = Room(80, 40)


def text_of(frame: Frame) -> str:
    texts = (plain_text(placed.widget) for placed in frame.foreground())
    return "\n".join(filter(None, texts))


def wait(shell: Shell, seconds: float) -> None:
    """A game runs only while it is asked for frames."""
    end = now() + 1000 * seconds
    while now() < end and not shell.done:
        time.sleep(0.02)
        shell.frame(ROOM, now())


def obey(shell: Shell, line: str) -> None:
    if typed := re.fullmatch(r"type (.*)", line):
        shell.paste(typed[1], now())
    elif seconds := re.fullmatch(r"wait +([0-9]*\.?[0-9]+)", line):
        wait(shell, float(seconds[1]))
    else:
        for key in line.split():
            shell.key(KeyEvent.tap(key, now()))
            shell.frame(ROOM, now())


def run(shell: Shell) -> None:
    while not shell.done:
        print(text_of(shell.frame(ROOM, now())), "-" * ROOM.columns, sep="\n", flush=True)
        line = sys.stdin.readline()
        if not line:
            return
        obey(shell, line.strip())


def rehearse(frame_for: Callable[[Room], Frame]) -> None:
    text_of(frame_for(ROOM))


@hookimpl
def tetrarium_frontends() -> list[Frontend]:
    return [Frontend("plain", run, rehearse, taps_only=True, description="Lines of plain text.")]
