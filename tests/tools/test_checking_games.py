"""What `plugins check` makes of a game's state, and of its display."""

import pytest

from tetrarium_launcher.authoring.probe import _examine

GAME = """import tetrarium as t
class Count(t.BasicGame):
    real_time = True
    def begin(self):
        self.set_alarm(500)
        return {"n": [0], "woken": 0}
    def moves(self): return ["up"]
    def wake(self): self.state["woken"] += 1
    def play(self, given):
        self.state["n"][0] += 1
        if len(self.log) == 3: self.end(t.Outcome.WON, "Four")
        return [given]
class Shown(t.Display):
    def page(self, view, room, now): return t.Page((t.Text(self.keys["up"]),))
    def notice(self, events): pass
    def look(self, action): self.zoomed = True
class Look(t.Presenter):
    bindings = [t.Binding("up", "Up", ["up"]), t.Binding("zoom", "Zoom", ["z"])]
    view_actions = ["zoom"]
    def new_display(self, keys, effects): return Shown(keys, effects)
@t.hookimpl
def tetrarium_modes(): return [t.Mode("count", "Count", machine="count")]
@t.hookimpl
def tetrarium_machines(): return [t.Machine("count", Count)]
@t.hookimpl
def tetrarium_presenters(): return [Look("count")]
"""


def problems_in(source, folder):
    (folder / "mine.py").write_text(source)
    report = _examine("mine", str(folder / "mine.py"), True, folder / "off")
    return report.error or " ".join(finding.problem for finding in report.findings if finding.problem)


def test_a_game_with_a_display_and_no_widgets_passes(tmp_path):
    assert problems_in(GAME, tmp_path) == ""


@pytest.mark.parametrize(
    ("right", "wrong", "problem"),
    [
        ("[0] += 1", "[0] += 1 / 2", '`state["n"][0]` is the float 0.5'),
        ('"woken": 0', '"woken": 0, "speed": (1.5,)', '`state["speed"][0]` is the float 1.5'),
        ('"woken"] += 1', '"woken"] /= 2', '`state["woken"]` is the float'),
        ("self.set_alarm(500)", "self.score = 1.0", "`score` is the float"),
        ("self.set_alarm(500)", "self.set_alarm(1000 / 3)", "`deadline` is the float"),
        ('t.Page((t.Text(self.keys["up"]),))', "[]", "`page` must give a Page"),
        ("events): pass", "events): 1 / 0", "ZeroDivisionError"),
        ("self.zoomed = True", "self.wake = 'soon'", "`wake` must give a whole number"),
        ("Shown(keys, effects)", "Shown", "`new_display` must give a Display"),
        ('view_actions = ["zoom"]', 'view_actions = ["zom"]', "did you mean zoom?"),
    ],
)
def test_a_mistake_is_named(tmp_path, right, wrong, problem):
    assert problem in problems_in(GAME.replace(right, wrong), tmp_path)
