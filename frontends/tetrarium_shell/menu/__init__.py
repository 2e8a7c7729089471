"""The main menu, and the screens under it that know of every game."""
