"""Keys a second from Python, through the public kernel API: left, clockwise, right and anticlockwise."""

from collections.abc import Iterator

from ..rigs.clock import seconds_for
from ..rigs.peers import botris_on
from ..rigs.scenes import BOARDS, field_of
from ..samples import Sample, Terms, aside, rate, require, require_equal

_FOUR_KEYS = "field.shift(-1); field.turn(1); field.shift(1); field.turn(-1)"


def measure(terms: Terms) -> Iterator[Sample]:
    field = field_of(BOARDS["caves"], "T")
    start = field.position
    ours = seconds_for(_FOUR_KEYS, {"field": field}, terms.size(0.1, 0.001))
    require_equal("the four keys", (field.position, field.shift(-1), field.turn(1)), (start, True, (0, 0)))
    yield rate("keys", 4e-6 / ours, "M/s")
    if terms.peers:
        theirs = botris_on(BOARDS["caves"])
        require(theirs["returned"], "botris-interface's piece did not come back to its spawn")
        yield aside("botris-interface", 4e-6 / theirs["keys"], "M/s")
        yield aside("against botris-interface", theirs["keys"] / ours)
