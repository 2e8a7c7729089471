"""Placement lists a second from Python, for each of the seven pieces in turn."""

from collections.abc import Iterator

from tetrarium import placements

from ..rigs.clock import seconds_for
from ..rigs.peers import botris_on
from ..rigs.scenes import BOARDS, field_of, pieces
from ..samples import Sample, Terms, aside, rate, require_equal

_FOUND = {"empty": 162, "caves": 225}


def measure(terms: Terms) -> Iterator[Sample]:
    for board, expected in _FOUND.items():
        field = field_of(BOARDS[board])
        found = sum(len(placements(field)) for piece in pieces().values() if field.spawn(piece))
        require_equal(f"placements on {board}", found, expected)
        statement = "; ".join(f"field.spawn({name}); placements(field)" for name in pieces())
        names = {"placements": placements, "field": field, **pieces()}
        ours = seconds_for(statement, names, terms.size(0.1, 0.001))
        yield rate(board, 7e-6 / ours, "M lists/s")
        if terms.peers:
            theirs = botris_on(BOARDS[board])
            yield aside(f"{board}: botris-interface", 7e-6 / theirs["lists"], "M lists/s")
            yield aside(f"{board}: against botris-interface", theirs["lists"] / ours)
            yield aside(f"{board}: its placements, against ours", theirs["found"] / found)
