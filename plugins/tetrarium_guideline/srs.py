"""The Super Rotation System, and the T-spins that it allows."""

from tetrarium import Field, RotationSystem, SpinRule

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


def classify(field: Field, kick: tuple[int, int]) -> str:
    cells = field.cells
    for x, y in cells:
        arms = [(dx, dy) for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)) if (x + dx, y + dy) in cells]
        if len(arms) == 3 and len(cells) == 4:  # the centre of a T
            point_x, point_y = map(sum, zip(*arms, strict=True))
            corners = [(dx, dy) for dx in (-1, 1) for dy in (-1, 1) if field.filled(x + dx, y + dy)]
            in_front = sum(dx * point_x + dy * point_y > 0 for dx, dy in corners)
            if len(corners) >= 3:
                return T_SPIN if in_front == 2 or (abs(kick[0]), abs(kick[1])) == (1, 2) else MINI
    return ""


T_SPINS = SpinRule("t-spins", classify, description="A T that turns into a spot with three corners filled.")
