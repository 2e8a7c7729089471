"""Playing and watching games."""
