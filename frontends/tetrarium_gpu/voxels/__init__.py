"""Draws voxels in perspective. Only `overlay` is loaded before a view is shown, as the rest needs NumPy."""
