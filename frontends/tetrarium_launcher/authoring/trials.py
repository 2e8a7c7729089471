"""Tries each of a plugin's specs, and draws what it shows in every frontend."""

from collections.abc import Callable
from functools import partial

from tetrarium.core.catalog import Catalog, pin_of
from tetrarium.core.errors import TetrariumError
from tetrarium.core.specs import Spec
from tetrarium.plugins.extensions import Frontend, MenuItem
from tetrarium.tools.trials import try_in_a_game
from tetrarium.views.frames import Frame, Room
from tetrarium.views.screen import Command
from tetrarium_shell.games.checking import lay_out_game
from tetrarium_shell.layout.frame import TooSmallError
from tetrarium_shell.scene import ScreenScene


def try_spec(catalog: Catalog, spec: Spec) -> str | None:
    """Raises what is wrong. Returns the hash of the game that was played, if the spec takes part in games."""
    if catalog.get(type(spec), catalog.name(spec)).revision != spec.revision:
        catalog = catalog.pinned(catalog.recorded([pin_of(spec)]))
    if not isinstance(spec, MenuItem):
        return try_in_a_game(catalog, spec, lambda game: _draw(catalog, partial(lay_out_game, game)))
    scene = ScreenScene(spec.open())
    for command in Command:
        _draw(catalog, partial(scene.frame, now=0))
        scene.command(command)
    return ""


def _draw(catalog: Catalog, frame_for: Callable[[Room], Frame]) -> None:
    for frontend in catalog.all(Frontend):
        try:
            frontend.rehearse(frame_for)
        except TooSmallError as error:
            raise TetrariumError(
                f"it does not fit the {frontend.id} frontend's usual size: it {error}"
            ) from None
