"""Numbers that depend on a level, a count or the time, as declared rules state them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from ...core.errors import quoted
from ...core.specs import require_whole

N = TypeVar("N", int, int | Decimal)
# One number for every index; a list, from index 0, whose last entry repeats; or each value by its first index.
Steps = int | Sequence[int] | Mapping[int, int]
Amount = int | Decimal
Amounts = Amount | Sequence[Amount] | Mapping[int, Amount]
LAST_STEP = 1000
DECIMALS = 4  # of an amount, so that it is a whole number of ten-thousandths
LONGEST_TIME = 10**9


def entry(steps: N | Sequence[N] | Mapping[int, N], index: int) -> N:
    """The value at an index. Below a mapping's first index it is 0."""
    if isinstance(steps, int | Decimal):
        return steps
    if isinstance(steps, Mapping):
        first = max((first for first in steps if first <= index), default=None)
        return 0 if first is None else steps[first]
    return steps[max(0, min(index, len(steps) - 1))]


def dense(steps: N | Sequence[N] | Mapping[int, N]) -> tuple[N, ...]:
    """The same steps as a list."""
    if isinstance(steps, int | Decimal):
        return (steps,)
    if not isinstance(steps, Mapping):
        return tuple(steps)
    values: list[N] = []
    for index in range(max(steps) + 1):
        values.append(steps.get(index, values[-1] if values else 0))
    return tuple(values)


def require_steps(name: str, steps: object, low: int, high: int, *, decimals: bool = False) -> None:
    require = require_amount if decimals else require_whole
    if isinstance(steps, str) or not isinstance(steps, Mapping | Sequence):
        require(name, steps, low, high)
        return
    if not 1 <= len(steps) <= LAST_STEP + 1:
        raise ValueError(f"{name} must have 1 to {LAST_STEP + 1} entries, not {len(steps)}")
    for index, value in steps.items() if isinstance(steps, Mapping) else enumerate(steps):
        require_whole(f"each key of {name}", index, 0, LAST_STEP)
        require(f"{name}[{index}]", value, low, high)
    if low > 0 and isinstance(steps, Mapping) and 0 not in steps:
        raise ValueError(f"{name} must have an entry for 0")


def require_amount(name: str, value: object, low: int, high: int) -> None:
    exact = type(value) is int or (isinstance(value, Decimal) and value.is_finite())
    if not (
        exact
        and isinstance(value, int | Decimal)
        and low <= value <= high
        and value == round(value, DECIMALS)
    ):
        raise ValueError(
            f"{name} must be a whole number or a Decimal from {low} to {high}, "
            f"with at most {DECIMALS} decimals, not {quoted(value)}"
        )


def require_flags(owner: object, *names: str) -> None:
    for name in names:
        if not isinstance(value := getattr(owner, name), bool):
            raise TypeError(f"{name} must be true or false, not {quoted(value)}")


@dataclass(frozen=True)
class Ramp:
    """A change that builds up as a round goes on: `step` more for each `every` ms that have passed since `after`.

    >>> Ramp(5, every=1000, after=60_000)(63_500)
    15
    """

    step: Amount  # may be negative
    every: int = 1000
    after: int = 0
    times: int = 1_000_000  # the most steps that it takes

    def __call__(self, time: int) -> Amount:
        return self.step * min(self.times, max(0, time - self.after) // self.every)


def require_ramp(name: str, ramp: object, low: int, high: int, *, decimals: bool = False) -> None:
    if ramp is None:
        return
    if not isinstance(ramp, Ramp):
        raise TypeError(f"{name} must be a Ramp, not {quoted(ramp)}")
    (require_amount if decimals else require_whole)(f"{name}.step", ramp.step, low, high)
    require_whole(f"{name}.every", ramp.every, 1, LONGEST_TIME)
    require_whole(f"{name}.after", ramp.after, 0, LONGEST_TIME)
    require_whole(f"{name}.times", ramp.times, 0, Ramp.times)
