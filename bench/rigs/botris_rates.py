"""Times botris-interface, in its own Python, on the work of the `keys` and `placements` parts.

Run as a script: `botris_rates.py BOARD`. It prints the seconds for a pass of each, and the answers.
"""

import json
import sys
import time
from timeit import Timer

from botris import _core as core

_UNROLLED = 20


def seconds_for(statement: str, **names: object) -> float:
    setup = "; ".join(f"{name} = given[{name!r}]" for name in names)
    timer = Timer(f"{statement}\n" * _UNROLLED, setup, time.process_time, {"given": names})
    loops = 1
    while timer.timeit(loops) < 0.02:
        loops *= 2
    return min(timer.repeat(5, loops)) / loops / _UNROLLED


def main(rows: list[str]) -> None:
    game, moves, kinds = core.Game(), core.constants.Movement, core.constants.PieceType
    for y, row in enumerate(reversed(rows)):
        for x, cell in enumerate(row):
            if cell != ".":
                game.board.set(x, y)
    piece = core.Piece(kinds.T)
    start = piece.hash()
    keys = seconds_for(
        "; ".join(f"game.process_movement(piece, {key})" for key in ("left", "cw", "right", "ccw")),
        game=game, piece=piece, left=moves.Left, right=moves.Right, cw=moves.RotateClockwise,
        ccw=moves.RotateCounterClockwise,
    )  # fmt: skip
    seven = {name: getattr(kinds, name) for name in "IOLJSZT"}
    generate = core.smeared_movegen.god_movegen
    statement = "; ".join(f"generate(board, {name})" for name in seven)
    lists = seconds_for(statement, generate=generate, board=game.board, **seven)
    found = sum(len(generate(game.board, kind)) for kind in seven.values())
    print(json.dumps({"keys": keys, "returned": piece.hash() == start, "lists": lists, "found": found}))


if __name__ == "__main__":
    main(sys.argv[1].split("/"))
