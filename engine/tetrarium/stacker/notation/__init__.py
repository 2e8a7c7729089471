"""How other programs write down boards and pieces."""
