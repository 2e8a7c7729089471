"""Tries each of a plugin's specs, and draws what it shows in every frontend."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tetrarium.core.catalog import Catalog, pin_of
from tetrarium.core.errors import InputError, TetrariumError
from tetrarium.core.game import Mode
from tetrarium.core.machine import Machine, Trial, machine_of
from tetrarium.core.specs import Spec
from tetrarium.plugins.extensions import Frontend, MenuItem
from tetrarium.plugins.loader import Installation
from tetrarium.tools.trials import played, try_in_a_game
from tetrarium.views.frames import Frame, KeyEvent, Room
from tetrarium.views.presenter import Presenter, presenter_of
from tetrarium.views.screen import Command
from tetrarium_shell.context import Context
from tetrarium_shell.games.checking import lay_out_game
from tetrarium_shell.games.presenters import load_preferences
from tetrarium_shell.layout.frame import TooSmallError
from tetrarium_shell.scene import ScreenScene
from tetrarium_shell.shell import Shell


def try_spec(catalog: Catalog, spec: Spec) -> str | None:
    """Raises what is wrong. Returns the hash of the game that was played, if the spec takes part in games."""
    if catalog.get(type(spec), catalog.name(spec)).revision != spec.revision:
        catalog = catalog.pinned(catalog.recorded([pin_of(spec)]))
    if isinstance(spec, Frontend):
        return _try_frontend(catalog, spec)
    if isinstance(spec, Machine | Presenter):
        spec = _mode_using(catalog, spec) or spec
    if not isinstance(spec, MenuItem):
        return try_in_a_game(catalog, spec, lambda game: _draw(catalog, partial(lay_out_game, game)))
    scene = ScreenScene(spec.open())
    for command in Command:
        _draw(catalog, partial(scene.frame, now=0))
        scene.command(command)
    return ""


def _mode_using(catalog: Catalog, spec: Machine | Presenter) -> Mode | None:
    used_by = machine_of if isinstance(spec, Machine) else presenter_of
    for mode in catalog.all(Mode):
        with suppress(InputError):
            if catalog.full_name(used_by(catalog, mode)) == catalog.full_name(spec):
                return mode
    return None


def _try_frontend(catalog: Catalog, frontend: Frontend) -> str | None:
    """It draws the menu, the help, falling blocks and a roguelike. `run` needs a player, so it is not called."""
    if frontend.rehearse is Frontend.rehearse:
        return None
    shell = Shell(Context(Installation(catalog, []), load_preferences(catalog), background_bots=False))
    for key in ("?", "right", "right", "escape"):
        frontend.rehearse(partial(shell.frame, now=0))
        shell.key(KeyEvent.tap(key, 0))
    for machine in filter(catalog.is_built_in, catalog.all(Machine)):
        # A frontend that once passed must not fail because a later release has a new game.
        if not catalog.is_later_built_in(machine) and (mode := _mode_using(catalog, machine)):
            frontend.rehearse(partial(lay_out_game, played(Trial(catalog, mode.id))))
    return ""


def _draw(catalog: Catalog, frame_for: Callable[[Room], Frame]) -> None:
    for frontend in catalog.all(Frontend):
        try:
            frontend.rehearse(frame_for)
        except TooSmallError as error:
            raise TetrariumError(
                f"it does not fit the {frontend.id} frontend's usual size: it {error}"
            ) from None
