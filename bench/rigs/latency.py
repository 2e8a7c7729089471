"""How long a falling-block game in a terminal takes to answer a key, whatever it looks like.

The piece is tapped left and right in turn. The cells that then flip between two looks, key after key, are
its own and its ghost's, and a key is answered when they have all flipped. Other boards' output does not count.
"""

import random
from collections import Counter
from itertools import pairwise

from ..samples import require
from .pty import Terminal

_KEYS = b"\x1b[D", b"\x1b[C"
_GAP = 0.06, 0.09  # seconds; uneven, so that keys fall anywhere in a frame
_STEADY = 0.8  # of the keys

Cell = tuple[int, int]


def tap(terminal: Terminal, count: int) -> list[float]:
    """Returns when each key was sent, and last when the listening ended."""
    chance, times = random.Random(1), []
    for number in range(count):
        times.append(terminal.send(_KEYS[number % 2]))
        terminal.listen(chance.uniform(*_GAP))
    return [*times, terminal.send(b"")]


def latencies(terminal: Terminal, times: list[float]) -> list[float]:
    looks = _looks_at(terminal, times)
    flips = Counter(
        cell
        for before, now, after in zip(looks, looks[1:], looks[2:], strict=False)
        for cell in now
        if before.get(cell) == after.get(cell) != now[cell]
    )
    watched = [cell for cell, count in flips.items() if count >= _STEADY * (len(looks) - 2)]
    require(watched, "nothing on the screen followed the keys")
    waiting = [
        (sent, until, [look.get(cell) for cell in watched])
        for (sent, until), (earlier, look) in zip(pairwise(times), pairwise(looks), strict=True)
        if any(earlier.get(cell) != look.get(cell) for cell in watched)
    ]
    found: dict[float, float] = {}
    for stamp, screen in terminal.screens():
        for sent, until, wanted in waiting:
            if sent < stamp <= until and [screen.buffer[y].get(x) for x, y in watched] == wanted:
                found.setdefault(sent, stamp - sent)
    require(len(found) >= _STEADY * (len(times) - 1), f"only {len(found)} of {len(times) - 1} keys showed")
    return list(found.values())


def _looks_at(terminal: Terminal, times: list[float]) -> list[dict[Cell, object]]:
    """The screen at each of these times."""
    looks: list[dict[Cell, object]] = []
    next_stamps = [*(stamp for stamp, _ in terminal.chunks[1:]), float("inf")]
    for (_, screen), until in zip(terminal.screens(), next_stamps, strict=True):
        while len(looks) < len(times) and times[len(looks)] < until:
            looks.append({(x, y): look for y, row in screen.buffer.items() for x, look in row.items()})
    return looks
