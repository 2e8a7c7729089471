"""The training room and the drills."""
