"""The screen that goes through a game's review on a board."""
