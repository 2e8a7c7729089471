"""Playing and watching a roguelike."""
