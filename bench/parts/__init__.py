"""Each module has `measure(terms)`, which does one round of its work and yields a sample of each figure."""

PARTS = (
    "collision", "kicks", "clears", "keys", "placements", "perft", "search", "matches", "replays",
    "sight", "levels", "turns", "terminal", "window", "startup", "rest", "memory", "server", "scaling", "strength",
    "danger", "stepping", "learning", "voxels",
)  # fmt: skip
# These take minutes, so they get one round unless more are asked for.
SLOW = ("rest", "memory", "server", "strength", "danger")
# These measure a process that they start.
OTHER_PROCESSES = ("voxels", "terminal", "window", "startup", "rest", "memory", "server")
