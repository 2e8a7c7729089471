"""The window's own CPU time a frame: the game, its bots, layout, painting and the OpenGL calls."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..rigs.display import window_of
from ..rigs.probe import COUNTDOWN, DUEL, MELEE, Note, Probe
from ..samples import Sample, Terms, aside, cost, require


def _watch(arguments: list[str], seconds: float, rasterise: bool) -> tuple[Note, Note]:
    with tempfile.TemporaryDirectory() as folder:
        probe = Probe(Path(folder), arguments)
        with window_of(probe.command, rasterise) as window:
            window.wait_until(lambda: len(probe.notes(COUNTDOWN)) > 1 and probe.notes(COUNTDOWN + seconds))
            require(window.is_drawn() or not rasterise, "the window is blank")
        notes = probe.notes(COUNTDOWN)
    require(notes[-1].boards >= 2, "the window shows no opponent")
    return notes[0], notes[-1]


def _frame_time(first: Note, last: Note) -> float:
    return 1000 * (last.cpu - first.cpu) / (last.frames - first.frames)


def measure(terms: Terms) -> Iterator[Sample]:
    seconds = terms.size(4, 0.5)
    for name, arguments in terms.size([("duel", DUEL), ("Melee", MELEE)], [("Melee", MELEE)]):
        first, last = _watch(arguments, seconds, rasterise=False)
        yield cost(f"{name}: CPU time a frame, rasterising aside", _frame_time(first, last), "ms")
        yield aside(f"{name}: boards shown", last.boards, "")
    drawn = _watch(MELEE, seconds / 2, rasterise=True)
    yield cost("Melee: CPU time a frame, with Mesa's software rasteriser", _frame_time(*drawn), "ms")
