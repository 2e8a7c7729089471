"""How a run came out, in words."""

from tetrarium.roguelike.setup import RunResult


def run_summary(result: RunResult) -> str:
    return (
        f"Cleared {result.levels} level{'s' * (result.levels != 1)} in {result.turns} turns."
        + f" {result.reason}." * bool(result.reason)
    )
