"""What `tetrarium plugins check` asks of a game's presenter."""

from itertools import product

from tetrarium.core.game import Game
from tetrarium.core.machine import Recording, machine_of
from tetrarium.plugins.loader import Installation
from tetrarium.storage.playback import Playback
from tetrarium.tools.trials import watch_inputs
from tetrarium.views.frames import Frame, Room

from ..context import Context
from .presenters import load_preferences, presenter_for
from .viewer import PageViewer


def lay_out_game(game: Game, room: Room) -> Frame:
    """Any game as it stands. Raises TooSmallError, or a PluginError if any of its presenter's methods fails."""
    presenter = presenter_for(game.catalog, game.mode)
    context = Context(Installation(game.catalog, []), load_preferences(game.catalog))
    viewer = presenter.viewer(context, game)
    if isinstance(viewer, PageViewer):  # the others are our own
        again = machine_of(game.catalog, game.mode).game(game.catalog, game.setup, game.revision)
        viewer.notice(Playback(again, Recording(game.setup, game.log, game.time)).seek(game.time))
        watch_inputs(again)
        for binding, pressed in product(presenter.bindings, (True, False)):
            if binding.action in presenter.view_actions:
                viewer.look(binding.action)
            elif (given := presenter.input_for(binding.action, pressed)) is not None:
                viewer.notice(again.apply(0, given))
        presenter.help()
        presenter.summary(game.result())
        presenter.table(game.result())
    return Frame(viewer.lay_out(room, 0), animated=False, wake=None)
