"""The bots' search: one piece deep, with a beam, and the path of keys to its choice."""

from collections.abc import Iterator

from tetrarium import Outlook, best_placement, keys_to
from tetrarium_bots.combo import TIDY
from tetrarium_bots.simple import DELLACHERIE

from ..rigs.clock import seconds_for
from ..rigs.scenes import BOARDS, field_of, pieces
from ..samples import Sample, Terms, cost, rate, require_equal


def measure(terms: Terms) -> Iterator[Sample]:
    field, seconds = field_of(BOARDS["slots"], "T"), terms.size(0.2, 0.001)
    ahead = Outlook(queue=[pieces()["S"]], pieces=list(pieces().values()))
    for name, arguments, expected in (
        ("one piece, Dellacherie's features", (field, DELLACHERIE, Outlook(), 0), ((2, 6, 2), -13750, 40)),
        ("a beam with a budget of 3,000", (field, TIDY, ahead, 3000), ((2, 6, 2), -4524, 1950)),
    ):
        placement, value, nodes = best_placement(*arguments)
        require_equal(name, (placement[:3], value, nodes), expected)
        each = seconds_for("search(*arguments)", {"search": best_placement, "arguments": arguments}, seconds)
        yield cost(name, 1e6 * each, "µs")
        yield rate(f"{name}: boards weighed", nodes / each / 1e6, "M/s")
    names = {"keys_to": keys_to, "field": field, "placement": placement}
    yield cost(
        "the keys to that placement", 1e6 * seconds_for("keys_to(field, placement)", names, seconds), "µs"
    )
    require_equal("its keys", len(keys_to(field, placement) or ()), 21)
