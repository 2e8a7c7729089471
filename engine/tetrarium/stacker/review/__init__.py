"""Goes over a game that has been played: its course, its placements, its keys and its combos."""
