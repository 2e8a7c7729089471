"""The placement generator alone, with no Python in the loop, and Cobra on the same counts."""

import os
import re
import subprocess
from collections.abc import Iterator
from functools import partial

from tetrarium import perft

from ..rigs.clock import timed
from ..rigs.scenes import BOARDS, field_of, pieces
from ..samples import Sample, Terms, aside, rate, require_equal

_OVERHANGS = [
    ("srs", "slots", "TSZIL", 10_732_383),
    ("srs", "caves", "TSZIL", 22_736_616),
    ("srs", "tower", "TSZIL", 18_353_183),
]
_USUAL = [
    ("srs", "empty", "IOLJSZT", 2_647_076_135),
    *_OVERHANGS,
    ("cultris", "empty", "IOLJSZ", 67_575_369),
    ("cultris", "caves", "TSZIL", 30_887_907),
]
_QUICK = [("srs", "empty", "IOLJSZ", 67_002_200), *_OVERHANGS]


def _run_cobra(*command: str) -> tuple[float, int | None]:
    """Its CPU time and its count; None if it refuses, as a stock build does a board."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        assert process.stdout is not None
        nodes = re.search(r"Nodes: (\d+)", process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, int(nodes[1]) if nodes else None


def measure(terms: Terms) -> Iterator[Sample]:
    for rotation, board, queue, expected in terms.size(_USUAL, _QUICK):
        name = f"{queue}, {rotation}, {board}"
        ours, nodes = timed(partial(perft, field_of(BOARDS[board]), [pieces(rotation)[p] for p in queue]))
        require_equal(name, nodes, expected)
        yield rate(name, nodes / ours / 1e6, "M nodes/s")
        if terms.cobra and rotation == "srs":
            theirs, count = _run_cobra(terms.cobra, queue, *filter(None, [BOARDS[board]]))
            if count is not None or board == "empty":
                require_equal(f"Cobra's {name}", count, expected)
                theirs -= _run_cobra(terms.cobra, "O")[0]  # what it takes to start
                yield aside(f"{name}: Cobra", nodes / theirs / 1e6, "M nodes/s")
                yield aside(f"{name}: against Cobra", theirs / ours)
