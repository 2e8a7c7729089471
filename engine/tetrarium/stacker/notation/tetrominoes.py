"""The seven pieces as fumen and the Tetris Bot Protocol give them: by a centre and clockwise quarter turns."""

from collections.abc import Iterable

Cell = tuple[int, int]  # x from the left and y from the floor, both from 0
Cells = tuple[Cell, ...]

WIDTH = 10
_UNTURNED = {
    "I": ((-1, 0), (0, 0), (1, 0), (2, 0)),
    "O": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "T": ((-1, 0), (0, 0), (1, 0), (0, 1)),
    "S": ((-1, 0), (0, 0), (0, 1), (1, 1)),
    "Z": ((1, 0), (0, 0), (0, 1), (-1, 1)),
    "J": ((-1, 0), (0, 0), (1, 0), (-1, 1)),
    "L": ((-1, 0), (0, 0), (1, 0), (1, 1)),
}
KINDS = tuple(_UNTURNED)


def _turned(cells: Cells, turns: int) -> Cells:
    for _ in range(turns):
        cells = tuple((y, -x) for x, y in cells)
    return tuple(sorted(cells))


_POSES = {kind: [_turned(cells, turns) for turns in range(4)] for kind, cells in _UNTURNED.items()}


def cells_at(kind: str, turns: int, x: int, y: int) -> Cells:
    """A piece's cells, sorted."""
    return tuple((x + right, y + up) for right, up in _POSES[kind][turns])


def centres(kind: str, cells: Iterable[Cell]) -> dict[int, Cell]:
    """Where the piece's centre is, for each number of turns in which it can cover just these cells."""
    wanted, found = tuple(sorted(cells)), {}
    for turns, pose in enumerate(_POSES[kind] if wanted else ()):
        x, y = wanted[0][0] - pose[0][0], wanted[0][1] - pose[0][1]
        if cells_at(kind, turns, x, y) == wanted:
            found[turns] = x, y
    return found


def lettered(row: str) -> str:
    """A field's row in their letters, where all that is no tetromino is garbage, G."""
    return "".join(cell if cell == "." or cell in _UNTURNED else "G" for cell in row)
