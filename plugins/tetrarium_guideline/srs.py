"""The Super Rotation System, and the T-spins that it allows."""

from tetrarium import RotationSystem, SpinRule, SpinTable

T_SPIN = "T-spin"
MINI = "Mini T-spin"
Kicks = dict[str, list[tuple[int, int]]]


def both_ways(clockwise: Kicks) -> Kicks:
    """Each anticlockwise turn undoes a clockwise one, so its kicks are that one's, negated."""
    anticlockwise = {turn[::-1]: [(-x, -y) for x, y in kicks] for turn, kicks in clockwise.items()}
    return {turn: [(0, 0), *kicks] for turn, kicks in (clockwise | anticlockwise).items()}


USUAL_KICKS = {
    "0R": [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    "R2": [(1, 0), (1, -1), (0, 2), (1, 2)],
    "2L": [(1, 0), (1, 1), (0, -2), (1, -2)],
    "L0": [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
}
I_KICKS = {
    "0R": [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    "R2": [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    "2L": [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    "L0": [(1, 0), (-2, 0), (1, -2), (-2, 1)],
}
ROTATION = RotationSystem(
    "srs",
    both_ways(USUAL_KICKS),
    spawn_row=19,
    piece_kicks={"I": both_ways(I_KICKS)},
    description="The Super Rotation System. It has no half turn.",
)

T_SPINS = SpinRule(
    "t-spins",
    SpinTable(T_SPIN, MINI, far_kicks=[(1, 2)]),
    description="A T that turns into a spot with three corners filled.",
)
