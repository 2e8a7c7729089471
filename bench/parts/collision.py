"""Testing a piece against the stack."""

from collections.abc import Iterator

from ..rigs.clock import call_costs
from ..rigs.scenes import BOARDS, field_of, pieces
from ..samples import Sample, Terms, require_equal


def measure(terms: Terms) -> Iterator[Sample]:
    field = field_of(BOARDS["caves"])
    names = {"field": field, "piece": pieces()["T"]}
    field.place(pieces()["T"], 0, 1, 4)
    yield from call_costs("a shift inside the stack", "field.shift(1); field.shift(-1)", names, terms)
    require_equal("shifting to and fro", (field.position, field.can_shift(1)), ((0, 1, 4), True))
    yield from call_costs("a blocked shift", "field.shift(-1)", names, terms)
    require_equal("shifting into a wall", field.position, (0, 1, 4))
    yield from call_costs("a spawn or a drop", "field.spawn(piece); field.drop()", names, terms)
    require_equal("the drop", field.position, (0, 3, 7))
