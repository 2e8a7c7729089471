"""A figure over several rounds, and whether two builds really differ in it."""

import statistics
from dataclasses import dataclass, field
from math import sqrt

FEWEST_ROUNDS = 7  # with fewer, not even a clean sweep is unlikely enough
_SMALLEST_CHANGE = 0.05
_UNLIKELY = 3.09  # standard deviations: once in a thousand


@dataclass
class Figure:
    part: str
    name: str
    unit: str
    better: str
    values: list[float] = field(default_factory=list)

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    @property
    def spread(self) -> float | None:
        """The width of the middle half, as a share of the median."""
        if len(self.values) < 2 or not self.median:
            return None
        low, _, high = statistics.quantiles(self.values, method="inclusive")
        return (high - low) / abs(self.median)


def verdict(new: Figure, old: Figure) -> str:
    """Says "worse" or "better" if the change is both large and, by a rank-sum test, unlikely to be chance."""
    if not new.better or abs(new.median - old.median) <= _SMALLEST_CHANGE * abs(old.median):
        return ""
    m, n = len(new.values), len(old.values)
    lead = sum((a > b) - (a < b) for a in new.values for b in old.values) / 2
    if abs(lead) < _UNLIKELY * sqrt(m * n * (m + n + 1) / 12):
        return ""
    return "better" if (lead > 0) == (new.better == "higher") else "worse"
