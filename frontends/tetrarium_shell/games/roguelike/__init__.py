"""How a roguelike is shown and played."""
