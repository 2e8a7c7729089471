"""Parts that belong to no one game."""
