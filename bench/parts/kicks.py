"""Turning a piece, when the first kick fits and when only the last does."""

from collections.abc import Iterator

from ..rigs.clock import call_costs
from ..rigs.scenes import field_of, pieces
from ..samples import Sample, Terms, require_equal

_TRIPLE = "##......../#........./#.########/#..#######/#.########"
_TO_AND_FRO = "field.turn(1); field.turn(-1)"


def measure(terms: Terms) -> Iterator[Sample]:
    free, tucked = field_of("", "T"), field_of(_TRIPLE)
    tucked.place(pieces()["T"], 0, 1, 3)
    for name, field, kick in (("a free turn", free, (0, 0)), ("a turn by the fifth kick", tucked, (-1, -2))):
        yield from call_costs(name, _TO_AND_FRO, {"field": field}, terms)
        require_equal(name, field.turn(1), kick)
