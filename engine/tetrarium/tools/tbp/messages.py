"""The protocol's messages, each a line of JSON, and the position that both sides keep."""

from typing import Annotated, Any, Literal, NamedTuple, get_args

import msgspec
from msgspec import Meta, Struct

from ...kernels.piece import Placement
from ...stacker.notation.tetrominoes import WIDTH, Cells, cells_at, centres, lettered

HEIGHT = 40
LONGEST_LINE = 1_000_000  # bytes
Kind = Literal["I", "O", "T", "S", "Z", "J", "L"]
Orientation = Literal["north", "east", "south", "west"]
Spin = Literal["none", "mini", "full"]
_ORIENTATIONS = get_args(Orientation)
_EMPTY_ROW = "." * WIDTH


class Location(Struct, frozen=True):
    type: Kind
    orientation: Orientation
    x: int
    y: int

    @property
    def cells(self) -> Cells:
        return cells_at(self.type, _ORIENTATIONS.index(self.orientation), self.x, self.y)


class Move(Struct, frozen=True):
    location: Location
    spin: Spin = "none"


def spin_of(placement: Placement) -> Spin:
    return "none" if not placement.spin else "mini" if "mini" in placement.spin.lower() else "full"


def move_for(kind: Any, placement: Placement) -> Move:
    x, y = centres(kind, placement.cells)[placement.rotation]
    return Move(Location(kind, _ORIENTATIONS[placement.rotation], x, y), spin_of(placement))


class Start(Struct):
    board: Annotated[
        list[Annotated[list[Any], Meta(min_length=WIDTH, max_length=WIDTH)]], Meta(max_length=HEIGHT)
    ]
    queue: list[Kind]
    hold: Kind | None = None
    combo: Annotated[int, Meta(ge=0)] = 0
    back_to_back: bool = False


def encode(kind: str, **fields: object) -> bytes:
    return msgspec.json.encode({"type": kind, **fields}) + b"\n"


def decode(line: bytes | str) -> dict[str, Any]:
    """Raises ValueError unless the line is an object with a `type`."""
    try:
        message = msgspec.json.decode(line, type=dict[str, Any])
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(message.get("type"), str):
        raise ValueError("it has no type")
    return message


class Position(NamedTuple):
    """All that a bot knows of its game. Each side works out the next from the move that is played."""

    rows: tuple[str, ...]  # from the floor to the highest filled one
    queue: str  # the falling piece first
    hold: str
    combo: int  # clears in a row
    back_to_back: bool

    @classmethod
    def from_start(cls, start: Start) -> "Position":
        rows = ["".join("." if cell is None else str(cell)[:1] or "." for cell in row) for row in start.board]
        return cls(
            _trimmed(list(map(lettered, rows))),
            "".join(start.queue),
            start.hold or "",
            start.combo,
            start.back_to_back,
        )

    def as_start(self) -> dict[str, object]:
        rows = [*self.rows, *[_EMPTY_ROW] * (HEIGHT - len(self.rows))]
        board = [[None if cell == "." else cell for cell in row] for row in rows]
        return {
            "board": board, "queue": list(self.queue), "hold": self.hold or None, "combo": self.combo,
            "back_to_back": self.back_to_back,
        }  # fmt: skip

    @property
    def swapped(self) -> str:
        """The piece that holding would bring in, if it is known."""
        return self.hold or self.queue[1:2]

    def after(self, move: Move) -> "Position":
        """Raises ValueError if the piece is not at hand, or does not fit."""
        kind, hold, queue = move.location.type, self.hold, self.queue[1:]
        if not self.queue or kind not in (self.queue[0], self.swapped):
            raise ValueError(f"no {kind} piece is at hand")
        if kind != self.queue[0]:
            hold, queue = self.queue[0], queue if self.hold else queue[1:]
        rows = [*self.rows, *[_EMPTY_ROW] * (HEIGHT - len(self.rows))]
        for x, y in move.location.cells:
            if not (0 <= x < WIDTH and 0 <= y < HEIGHT and rows[y][x] == "."):
                raise ValueError(f"its {kind} piece does not fit")
            rows[y] = rows[y][:x] + kind + rows[y][x + 1 :]
        left = [row for row in rows if "." in row]
        if lines := HEIGHT - len(left):
            return Position(_trimmed(left), queue, hold, self.combo + 1, lines >= 4 or move.spin != "none")
        return Position(_trimmed(left), queue, hold, 0, self.back_to_back)


def _trimmed(rows: list[str]) -> tuple[str, ...]:
    while rows and rows[-1] == _EMPTY_ROW:
        rows.pop()
    return tuple(rows)
