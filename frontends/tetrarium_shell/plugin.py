"""The built-in plugin that lists the presenters of the built-in machines. Most commands load it, so it is light."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tetrarium.plugins.marker import hookimpl
from tetrarium.views.presenter import Presenter

from .games.roguelike.presenter import RoguelikePresenter
from .games.stacker.presenter import StackerPresenter

if TYPE_CHECKING:
    from tetrarium.views.menu import Entry

    from .context import Context


class _OnlineStackerPresenter(StackerPresenter):
    """Online play is built on the screens of falling blocks, so it is joined to them here, above both."""

    def menu_entries(self, context: Context) -> list[Entry]:
        from tetrarium.views.menu import Entry
        from tetrarium.views.screen import Open

        def enter() -> Open:
            from .online.entrance import EntranceScreen  # the menu does not wait for the network's libraries

            return Open(EntranceScreen(context))

        return [Entry("Online", enter, "Join a server, or host one for your friends.")]


@hookimpl
def tetrarium_presenters() -> list[Presenter]:
    return [_OnlineStackerPresenter("stacker"), RoguelikePresenter("roguelike")]
