"""How a clear looks while the clear delay runs."""

from ...kernels.playfield import Field
from ..rules.ruleset import RuleSet
from .readings import Clearing


def cells_while_clearing(rules: RuleSet, clearing: Clearing, now: int) -> bytes:
    """Each clear of the chain in turn, with its rows wiped from the middle outwards."""
    field, width = Field(rules.width), rules.width
    field.load(clearing.rows)
    name, rotation, x, y = clearing.piece
    field.place(rules.pieces[name], rotation, x, y)
    full = bytearray(field.to_bytes())
    for x, y in field.cells:
        full[y * width + x] = ord(name)
    stages = [(field.lock(collapse=False), full)]
    while rules.clearing != "rows" and (rows := field.settle(sticky=rules.clearing == "groups")):
        full = bytearray(field.to_bytes())
        for y in rows:
            full[y * width : (y + 1) * width] = b"#" * width
        stages.append((rows, full))
    steps = (width + 1) // 2 + 1
    done = max(0, now - clearing.since) * len(stages) * steps // (clearing.until - clearing.since)
    stage, wiped = divmod(min(done, len(stages) * steps - 1), steps)
    rows, cells = stages[stage]
    for y in rows:
        for x in range(width):
            if abs(2 * x + 1 - width) < 2 * wiped:
                cells[y * width + x] = ord(".")
    return bytes(cells)
