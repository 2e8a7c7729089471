"""Times work by the CPU time that it takes, which other programs disturb less than the clock on the wall."""

import time
from collections.abc import Callable, Iterator, Mapping
from timeit import Timer
from typing import TypeVar

from ..samples import Sample, Terms, aside, cost

T = TypeVar("T")
_UNROLLED = 20
_TRIES = 5


def timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.process_time()
    answer = work()
    return time.process_time() - began, answer


def seconds_for(statement: str, names: Mapping[str, object], seconds: float) -> float:
    """The time that a statement takes, with `names` as local variables: the best of a few long runs."""
    setup = "; ".join(f"{name} = given[{name!r}]" for name in names)
    timer = Timer(f"{statement}\n" * _UNROLLED, setup, time.process_time, {"given": names})
    loops = 1
    while (first := timer.timeit(loops)) < seconds / _TRIES:
        loops *= 2
    return min(first, *timer.repeat(_TRIES - 1, loops)) / loops / _UNROLLED


def call_costs(name: str, statement: str, names: Mapping[str, object], terms: Terms) -> Iterator[Sample]:
    """The mean cost of the calls in a statement, and what is left after that of a call that does nothing."""
    from tetrarium import Field

    seconds = terms.size(0.1, 0.001)
    whole = 1e9 * seconds_for(statement, names, seconds) / statement.count("(")
    empty = 1e9 * seconds_for("field.remove_piece()", {"field": Field()}, seconds)
    yield cost(name, whole, "ns a call")
    yield aside("  less Python's call: " + name, whole - empty, "ns")
