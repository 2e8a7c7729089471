"""What `plugins check` finds. The probe is run in this process; test_installing.py runs the command."""

import pytest

from tetrarium.tools import trials
from tetrarium_launcher.authoring.probe import _examine

HEADER = """from dataclasses import dataclass
from decimal import Decimal
from tetrarium import *
@hookimpl
def tetrarium_parts(): return [{listed}]
@hookimpl
def tetrarium_modes(): return [{modes}]
@dataclass(frozen=True)
class Mine(Part):
    id = "mine"
"""


@pytest.fixture
def problems(tmp_path, monkeypatch):
    monkeypatch.setattr(trials, "_MILLISECONDS", 6000)
    monkeypatch.setattr(trials, "_LONG_GAME", 16)

    def check(text, name="mine.py"):
        (tmp_path / name).write_text(text)
        probe = _examine("mine", str(tmp_path / name), True, tmp_path / "switches")
        assert probe.error or probe.findings
        return probe.error or "; ".join(finding.problem for finding in probe.findings if finding.problem)

    return check


def part(*lines, listed="Mine", modes=""):
    """The first of the lines is line 11."""
    return HEADER.format(listed=listed, modes=modes) + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    "plugin",
    [
        part(
            "def start(self, seat): seat.memory['by lines'] = {0: 0}",
            "def react(self, seat, event): seat.memory['by lines'][0] += 1",
        ),
        part(
            "def start(self, seat): seat.memory['pot'] = Decimal('0.5')",
            "def react(self, seat, event): seat.add_score(seat.memory['pot'] + 1)",
        ),
        part(
            "def start(self, seat): seat.set_board(['#.#.#.#.#.#.#.'])",
            modes="StackerMode('wide', 'Wide', settings={'width': 14}, parts=[Mine()])",
        ),
        part("def started(self, seat): return True", "def react(self, seat, event): self.started(seat)"),
        part("def start(self, seat): pass", modes="StackerMode('sprint', 'Mine', parts=[use('mine')])"),
    ],
    ids=["numbers as keys", "a decimal", "made for its mode", "a helper", "a built-in's id"],
)
def test_a_valid_part_passes(problems, plugin):
    assert problems(plugin) == ""


@pytest.mark.parametrize(
    ("plugin", "problem"),
    [
        (
            part("def raect(self, seat, event): pass"),
            "Mine.raect is never called (mine.py, line 11); did you mean react?",
        ),
        (
            part("def start(self, seat): pass", "def on_lock(self, seat, lock): pass"),
            "Mine.on_lock is never called (mine.py, line 12)",
        ),
        (
            part("def Start(self, seat): pass", listed="", modes="StackerMode('m', 'M', parts=[Mine()])"),
            "did you mean start?",
        ),
        (part("def wake(self): pass"), "Mine.wake must take (self, seat) (mine.py, line 11)"),
        (
            part("def react(self, seat, event):", "    seat.set_queue('?')"),
            "in this match (mine.py, line 12)",
        ),
        (part("def attack(self, seat, lines): return -1"), "not -1 (mine.py, line 11)"),
        (part(listed="Mine()"), "(mine.py, line 4)"),
        (part(modes="StackerMode('m', 'M', settings={'hold': 3})"), "(mine.py, line 7)"),
        (part(modes="StackerMode('m', 'M', requires=('m',))"), "can never be unlocked"),
        (
            part(
                "def start(self, seat): seat.set_alarm(90_000)",
                "def wake(self, seat): 1 / 0",
                modes="StackerMode('m', 'M', parts=[Mine()])",
            ),
            "division by zero (mine.py, line 12)",
        ),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_mistake_is_named_with_its_place(problems, plugin, problem):
    assert problem in problems(plugin)


def test_a_mode_that_is_lost_from_the_start_fails(problems):
    rows = "/".join(["....##"] * 25)
    pack = f'\n[modes.full]\ntitle = "Full"\nparts = [{{ id = "floor-cells", rows = "{rows}" }}]\n'
    assert problems(pack, "mine.toml") == (
        "it cannot be played: the round ends before a piece is placed (Topped out) (mine.toml, line 2)"
    )
