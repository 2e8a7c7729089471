"""An author's mypy accepts rules and parts that are right, and points at each that is wrong."""

import re
import subprocess
import sys

import pytest

SAMPLE = """
from dataclasses import dataclass
from decimal import Decimal

from tetrarium import *

def capped(lock: Lock, cap: int) -> int: return min(cap, lock.lines)
def timed(counter: int, lines: int, *, base: int) -> int: return base
def hole(random: Random, width: int, previous: int | None) -> int | None: return previous
def never_first(random: Random, width: int, previous: int) -> int: return previous
def first(draw: Draw) -> str: return min(draw.pieces)
def spin(field: Field, kick: tuple[int, int]) -> str: return ""
def choose(situation: Situation) -> Placement | None: return None
def half(lock: Lock) -> float: return lock.lines / 2
def run(shell: Shell) -> None: shell.key(KeyEvent.tap("escape", now()))

AttackRule("a", capped, options=(Whole("cap", 4),))
AttackRule("a", lambda lock: 0)
AttackRule("a", first)  # wrong
ComboRule("a", timed)
ComboRule("a", lambda counter: 1)  # wrong
GarbageRule("a", hole)
GarbageRule("a", never_first)  # wrong
GravityRule("a", lambda time, level, speed: 1)
GravityRule("a", capped)  # wrong
Randomizer("a", first)
Randomizer("a", lambda draw: 1)  # wrong
SpinRule("a", spin)
SpinRule("a", first)  # wrong
ScoringRule("a", capped, round_points=lambda place, seats: Decimal(1))
ScoringRule("a", half)  # wrong
ScoringRule("a", round_points=capped)  # wrong
Bot("a", choose)
Bot("a", spin)  # wrong
Frontend("a", run)
Frontend("a", choose)  # wrong

@dataclass(frozen=True)
class Mine(Part):
    id = "mine"
    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        stats: Stats = seat.stats
        board: Board = view.board
        queue: Pieces = view.queue
        combo: Timer = view.combo
        standing: Standing = board.standing
        seat.set_alarm("soon")  # wrong
        return view
    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock):
            previous: Clear | None = event.previous
    def wake(self) -> None: ...  # wrong
    def judge(self, round: SeatControl) -> None: ...  # wrong
"""


def test_mypy_refuses_exactly_the_wrong_lines(project, tmp_path, monkeypatch):
    pytest.importorskip("mypy")
    (tmp_path / "sample.py").write_text(SAMPLE, encoding="utf-8")
    monkeypatch.setenv("MYPYPATH", str(project / "engine"))  # mypy cannot follow an editable install
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "sample.py"]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    refused = {int(number) for number in re.findall(r"^sample.py:(\d+): error", said, re.M)}
    assert refused == {n for n, line in enumerate(SAMPLE.split("\n"), 1) if line.endswith("# wrong")}, said
