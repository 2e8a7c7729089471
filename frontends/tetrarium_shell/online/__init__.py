"""Online play: the screens from the menu to a room, and its rounds."""

from tetrarium.views.menu import Entry

from ..context import Context


def menu_entries(context: Context) -> list[Entry]:
    return []
