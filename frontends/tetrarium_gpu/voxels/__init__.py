"""Draws voxels in perspective. `picture` needs NumPy, so it is not loaded until a view is shown."""
