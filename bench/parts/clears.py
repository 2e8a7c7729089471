"""Locking pieces and clearing rows under a stack, and garbage rising."""

from collections.abc import Iterator

from ..rigs.clock import call_costs
from ..rigs.scenes import BOARDS, field_of, pieces
from ..samples import Sample, Terms, require_equal


def measure(terms: Terms) -> Iterator[Sample]:
    field = field_of(BOARDS["tower"])
    names = {"field": field, "square": pieces()["O"], "bar": pieces()["I"], "hole": [0]}
    squares = "; ".join(f"field.place(square, 0, {x}, 10); field.lock()" for x in range(0, 10, 2))
    quad = "field.rise(hole); " * 4 + "field.place(bar, 1, 0, 0); field.lock()"
    for name, statement in (("five locks and a double", squares), ("four lines of garbage and a quad", quad)):
        before = field.changes
        yield from call_costs(name, statement, names, terms)
        require_equal(name, ("/".join(field.rows()), field.changes > before), (BOARDS["tower"], True))
