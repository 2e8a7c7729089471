"""Runs the real command line, and takes notes each time that a frontend asks the shell for a frame.

Run as a script: `probe.py NOTES STEP ARGUMENT...`. With a STEP in ms, each frame moves the game on that far,
frames come as fast as they can, and the round is restarted before it thins out.
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

MELEE = ["play", "free-for-all", "--seed=1", "-oopponents=65", "-oopponent_bot=casual", "-oopponent_bpm=60"]
DUEL = ["play", "free-for-all", "--seed=1", "-oopponents=1", "-oopponent_bot=combo"]
COUNTDOWN = 2.5  # seconds, with some to spare
_ROUND = 120_000
_NOTE_EVERY = 0.25


class Note(NamedTuple):
    clock: float
    cpu: float  # of every thread
    frames: int
    game_time: float  # seconds since the first frame
    boards: int  # on the screen


class Probe:
    def __init__(self, folder: Path, arguments: list[str], step: int = 0) -> None:
        self._path = folder / "notes"
        self._path.write_text("")
        self.command = [sys.executable, "-P", __file__, str(self._path), str(step), *arguments]

    def notes(self, since: float = 0) -> list[Note]:
        notes = [Note(*json.loads(line)) for line in self._path.read_text().split("\n")[:-1]]
        return [note for note in notes if note.game_time >= since]


def _run(path: str, step: int) -> None:
    from tetrarium.views.frames import Frame, KeyEvent, Room
    from tetrarium.views.strokes import Stroke
    from tetrarium.views.widgets import Board
    from tetrarium_launcher.main import main
    from tetrarium_shell.shell import Shell

    real_frame, frames, first, due = Shell.frame, 0, 0, 0.0

    def frame(self: Shell, room: Room, now: int) -> Frame:
        nonlocal frames, first, due
        first, frames = first or now, frames + 1
        if step:
            now = first + frames * step
            if frames % (_ROUND // step) == 0:
                self.key(KeyEvent("r", Stroke.TAP, now, "r"))
        shown = real_frame(self, room, now)
        if (clock := time.perf_counter()) >= due:
            due = clock + _NOTE_EVERY
            boards = sum(isinstance(placed.widget, Board) for placed in shown.placed)
            note = Note(clock, time.process_time(), frames, (now - first) / 1000, boards)
            print(json.dumps(note), file=notes, flush=True)
        return shown._replace(wake=0) if step else shown

    if os.environ.get("GALLIUM_NOOP") == "true":  # Mesa stands in for a GPU, so the window draws as for one
        from tetrarium_gpu import renderer

        vars(renderer)["is_software"] = lambda ctx: False
    Shell.frame = frame  # type: ignore[method-assign]
    with Path(path).open("a") as notes:
        main()


if __name__ == "__main__":
    _run(sys.argv.pop(1), int(sys.argv.pop(1)))
