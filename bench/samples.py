"""What a part is told, and what it answers."""

from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")


class Terms(NamedTuple):
    quick: bool = False  # only enough work to check the answers
    peers: bool = False
    cobra: str | None = None
    pufferlib: str | None = None
    cold_clear: str | None = None

    def size(self, usual: T, quick: T) -> T:
        return quick if self.quick else usual


class Sample(NamedTuple):
    name: str
    value: float
    unit: str
    better: Literal["higher", "lower", ""]  # neither, for a peer's figure or one derived from others


def rate(name: str, value: float, unit: str) -> Sample:
    return Sample(name, value, unit, "higher")


def cost(name: str, value: float, unit: str) -> Sample:
    return Sample(name, value, unit, "lower")


def aside(name: str, value: float, unit: str = "×") -> Sample:
    return Sample(name, value, unit, "")


class BenchError(Exception):
    """A benchmark got a wrong answer, or could not run."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise BenchError(complaint)


def require_equal(what: str, got: object, expected: object) -> None:
    require(got == expected, f"{what} gave {got}, not {expected}")
