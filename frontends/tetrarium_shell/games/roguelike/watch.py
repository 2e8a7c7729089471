"""Shows a roguelike that nobody is playing."""

from tetrarium.roguelike.run import Run
from tetrarium.views.frames import Placed, Room
from tetrarium.views.key_names import key_for_character
from tetrarium.views.screen import Screen

from ...context import Context
from ...look.cues import Tune
from ..viewer import Viewer
from .camera import Camera
from .screens import help_screen


class RunViewer(Viewer):
    def __init__(self, context: Context, run: Run) -> None:
        self._context, self._run, self._camera = context, run, Camera(context)

    @property
    def lively(self) -> bool:
        return self._camera.lively

    def key(self, name: str) -> None:
        keys = self._context.preferences.section("tetraworld_keys")
        if name == key_for_character(keys["view"]):
            self._camera.change_view()
        elif name in (key_for_character(keys["turn"]), "leftstick"):
            self._camera.turn()

    def lay_out(self, room: Room, now: int) -> list[Placed]:
        self._context.tune = Tune.DEPTHS
        keys = self._context.preferences.section("tetraworld_keys")
        self._camera.controls = (
            (keys["turn"], "turn in 4D"),
            (keys["view"], "flat slices"),
            ("Drag", "look round"),
        )
        return self._camera.lay_out(self._run, room, now)

    def help(self) -> Screen:
        return help_screen(self._run, self._context, self._camera.solid)
