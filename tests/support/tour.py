"""The way to every screen that needs no server. Run as a script, it draws each in a window and reports on it."""

import json
import os
import tempfile

from support.shell import Player
from tetrarium.views.screen import Open, Play
from tetrarium_shell.look.theme import scheme_of
from tetrarium_shell.screens.message import MessageScreen

_ROUND = Play("free-for-all", {"opponent_bot": "idle"}, seed=1)
_ROAM = Play("tetraworld", seed=1)
_WELL = Play("hyperwell", seed=1)
_PLAYED = "wait:1800 comma space period space z left space wait:700"
_LOST = "wait:1800 " + "space wait:100 " * 16 + "enter wait:60000"
_OVERFLOWED = "wait:2500 " + "space wait:400 " * 16 + "wait:600000"
# What is opened first, and then keys, "wait:MS", "type:TEXT" and "choose:LABEL".
SCREENS = {
    "title": (None, "wait:500"),
    "group": (None, "choose:More choose:Guideline"),
    "review": (_ROUND, f"{_LOST} type:v wait:3000"),
    "drills": (None, "choose:Training"),
    "options": (None, "choose:Free"),
    "pyramid": (None, "choose:Challenges"),
    "calculator": (None, "choose:Score"),
    "plugins": (None, "choose:Plugins"),
    "settings": (None, "choose:Settings"),
    "general": (None, "choose:Settings choose:General"),
    "keys": (None, "choose:Settings choose:Keys"),
    "help": (None, "type:?"),
    "help-playing": (None, "choose:How"),
    "help-combos": (None, "choose:How right"),
    "message": (Open(MessageScreen("That cannot be done", "For a reason.")), ""),
    "countdown": (_ROUND, ""),
    "round": (_ROUND, _PLAYED),
    "pause": (_ROUND, f"{_PLAYED} escape"),
    "results": (_ROUND, _LOST),
    "records": (_ROUND, f"{_LOST} escape choose:Records"),
    "replay": (_ROUND, f"{_LOST} escape choose:Records enter wait:700"),
    "guideline": (Play("marathon", seed=1), "wait:1800 c space wait:700"),
    "training": (Play("training", seed=1), "g g comma space h h"),
    "training-queue": (Play("training", seed=1), "q type:[t]iol"),
    "drill": (Play("drill-t-spins", seed=1), "wait:1800"),
    "split-screen": (Play("free-for-all", {"players": 2, "opponents": 0}, seed=1), "wait:1800"),
    "melee": (Play("free-for-all", {"opponents": 65}, seed=1), "wait:2500"),
    "tetraworld": (_ROAM, "type:kkk"),
    "cistern": (Play("tetraworld", {"level": 4}, seed=5), "type:e wait:2000"),
    "tetraworld-help": (_ROAM, "type:?"),
    "tetraworld-legend": (_ROAM, "type:? right"),
    "tetraworld-things": (_ROAM, "type:? left"),
    "tetraworld-keys": (None, "choose:Settings choose:Tetraworld's"),
    "travel": (_ROAM, "type:t"),
    "inventory": (_ROAM, "tab"),
    "summary": (_ROAM, "type:kQ down enter"),
    "tetraworld-replay": (_ROAM, "type:kQ down enter escape choose:Records enter"),
    "hyperwell": (_WELL, "wait:2500 space wait:500"),
    "hyperwell-replay": (_WELL, f"{_OVERFLOWED} escape choose:Records enter wait:700"),
    "master": (Play("master", seed=1), "wait:4000"),
    "classic-replay": (
        Play("classic", {"start_level": 19}, seed=1),
        "wait:60000 escape choose:Records enter",
    ),
}


def visit(name, **arguments):
    first, steps = SCREENS[name]
    player = Player(first, **arguments)
    for step in steps.split():
        verb, _, rest = step.rpartition(":")
        doers = {"": player.keys, "type": player.type, "choose": player.choose}
        player.wait(int(rest)) if verb == "wait" else doers[verb](rest)
    return player


def _blank_widgets(renderer, player):
    """Those under whose rectangle the window shows nothing but its backdrop."""
    import arcade
    from PIL import ImageChops

    viewport = renderer.viewport
    frame, pictures = player.shell.frame(viewport.room, player.now), []
    for placed in ([], frame.placed):
        renderer.draw(placed, scheme_of(frame.theme))
        pictures.append(arcade.get_image(0, 0, *viewport.size).convert("RGB"))
    drawn = ImageChops.difference(*pictures).convert("L").point(lambda level: level > 20)
    boxes = [(each.widget, viewport.box_of(each.rect)) for each in frame.placed]
    return len(boxes), [
        repr(widget)
        for widget, box in boxes
        if getattr(widget, "text", "shapes").strip()
        and not drawn.crop((box.x, box.y, box.right, box.bottom)).getbbox()
    ]


def _report():
    import arcade

    from tetrarium_gpu.renderer import Renderer

    renderer, report = Renderer(arcade.Window(1280, 720, antialiasing=False, visible=True).ctx), {}
    for name in SCREENS:
        os.environ["TETRARIUM_HOME"] = tempfile.mkdtemp(dir=".")
        player, report[name] = visit(name), []
        for size in ((588, 350), (1280, 720)):
            renderer.resize(*size)
            report[name].append(_blank_widgets(renderer, player))
    print(json.dumps(report))


if __name__ == "__main__":
    _report()
