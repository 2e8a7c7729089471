"""Uses a fuzzer's file as a player would. Data holds no code, so even a plugin's failure is a fault of ours."""

import shutil
from contextlib import contextmanager

from support.shell import Player
from tetrarium.core.errors import InputError


@contextmanager
def fresh(home):
    """An empty data folder, in which no failure may have been logged by the end."""
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    yield
    assert not (logs := [path.read_text(encoding="utf-8") for path in home.rglob("*.log")]), logs[0][-3000:]


def accepted(cli, *arguments):
    """Runs a command, which may refuse its input but not fail."""
    try:
        return cli("--debug", *arguments).status == 0
    except InputError:
        return False


def shown(first, keys, pause=0):
    """Opens a mode or a replay on a screen, and presses keys. False if it is refused."""
    try:
        player = Player(first, size=(120, 50))
    except InputError:
        return False
    try:
        for key in keys.split():
            player.wait(pause)
            player.type(key) if len(key) == 1 else player.keys(key)
    finally:
        player.shell.quit()
    return True
