"""Online play: the screens from the menu to a room, and its rounds."""
