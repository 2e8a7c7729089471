from collections.abc import Iterable

from .piece import Piece
from .playfield import Field

def perft(field: Field, queue: Iterable[Piece]) -> int: ...
