"""The Tetris Bot Protocol, both ways: outside engines in our games, and our bots for other hosts."""
