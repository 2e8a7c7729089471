"""Online play: the screens from the menu to a room, and its rounds."""

from tetrarium.views.menu import Entry
from tetrarium.views.screen import Open

from ..context import Context


def menu_entries(context: Context) -> list[Entry]:
    def open_entrance() -> Open:
        from .entrance import EntranceScreen  # the menu does not wait for the network's libraries

        return Open(EntranceScreen(context))

    return [Entry("Online", open_entrance, "Join a server, or host one for your friends.")]
