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


GAME = """import tetrarium as t
class Count(t.BasicGame):
    def begin(self): return {"n": 0}
    def moves(self): return ["up"]
    def play(self, given):
        self.state["n"] += 1
        if self.state["n"] == 3: self.end(t.Outcome.WON, "Three")
        return []
class Look(t.Presenter):
    bindings = [t.Binding("up", "Up", ["up"])]
    def input_for(self, action, pressed): return action
    def widgets(self, view): return [t.Text(str(view))]
@t.hookimpl
def tetrarium_modes(): return [t.Mode("count", "Count", machine="count")]
@t.hookimpl
def tetrarium_machines(): return [t.Machine("count", Count)]
@t.hookimpl
def tetrarium_presenters(): return [Look("count")]
"""


@pytest.mark.parametrize(
    ("right", "wrong", "problem"),
    [
        ("return []", "return", "return [] if there are no events (mine.py, line 5); as mode count"),
        ("return []", "return 'up'", "must return a list of events or None"),
        ('return ["up"]', "return [(1, 2)]", "play((1, 2)) took an input that no replay or save can hold"),
        ("return action", "return action, pressed", "took an input that no replay or save can hold"),
        ('return ["up"]', "return []", "the game's `moves` lists none"),
        ('return {"n": 0}', 'return {"n": 0, 1: 2}', "dicts with text keys"),
        ('return {"n": 0}', 'self.state = {"n": 0}', "`begin` must return the first state"),
        ('return {"n": 0}', 'self.set_alarm(9); return {"n": 0}', "`real_time = True`"),
        ("t.Text(str(view))", "'hello'", 'not "hello" (mine.py, line 11)'),
    ],
)
def test_a_beginners_mistake_in_a_game_is_told_once_with_its_cure(problems, right, wrong, problem):
    assert problems(GAME.replace(right, wrong)).count(problem) == 1


def test_a_machine_and_its_presenter_are_played_through_their_mode(tmp_path):
    (tmp_path / "mine.py").write_text(GAME)
    mode, machine, presenter = _examine("mine", str(tmp_path / "mine.py"), True, tmp_path / "off").findings
    assert mode.digest
    assert mode.digest == machine.digest == presenter.digest


@pytest.mark.parametrize(("fault", "problem"), [("Board", "line 4"), ("Slices", "line 4"), ("Grid", "")])
def test_a_frontend_rehearses_both_games(problems, fault, problem):
    found = problems(f"""import tetrarium as t
def rehearse(frame_for):
    for placed in frame_for(t.Room(80, 24)).placed:
        assert type(placed.widget).__name__ != "{fault}"
@t.hookimpl
def tetrarium_frontends(): return [t.Frontend("mine", print, rehearse)]
""")
    assert problem in found if problem else found == ""
