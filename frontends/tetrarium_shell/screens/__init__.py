"""The shell's own screens."""
