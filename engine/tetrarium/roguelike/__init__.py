"""The 4D machine. It knows no creature's name, and never reads a clock or a file."""
