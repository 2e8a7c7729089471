"""The falling-block machine. It holds no game's numbers, and never reads a clock or a file."""
