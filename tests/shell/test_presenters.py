"""The built-in games answer the public methods of a Presenter, as a plugin's do."""

import subprocess
import sys

import pytest

from tetrarium.core.game import Mode
from tetrarium.core.machine import Player, machine_of
from tetrarium.plugins.loader import load_plugins
from tetrarium.views.frames import Room
from tetrarium.views.presenter import presenter_of
from tetrarium.views.screen import Page, is_drawable
from tetrarium_shell.layout.page import lay_out_page


@pytest.mark.parametrize(("name", "action"), [("marathon", "hard_drop"), ("tetraworld", "right")])
def test_a_built_in_game_can_be_played_by_the_public_methods_alone(name, action):
    catalog = load_plugins().catalog
    mode = catalog.get(Mode, name)
    game, presenter = (
        machine_of(catalog, mode).start(catalog, mode, {}, 1, Player("Ada")),
        presenter_of(catalog, mode),
    )
    game.advance(game.start + 100)
    before = presenter.widgets(game.view())
    assert action in [binding.action for binding in presenter.bindings]
    game.apply(0, presenter.input_for(action, pressed=True))
    assert presenter.widgets(game.view()) != before
    for widgets in (before, *presenter.help().values()):
        assert is_drawable(Page(widgets))
        assert lay_out_page(Page(widgets), Room(80, 80))


def test_the_menu_and_the_settings_do_not_wait_for_numpy(project):
    code = (
        "import sys; sys.path.insert(0, sys.argv[1]); from support.shell import Player;"
        "Player().choose('Settings', 'Tetraworld'); Player().choose('Tetraworld'); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, project / "tests"], text=True) == "False\n"
