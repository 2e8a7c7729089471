"""What a level of rooms is generated from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    """What a level of rooms holds."""

    side: int
    gold: int
    room_volume: int = 700  # a space is divided until it is no larger than this
    loops: int = 0
    pits: int = 0
    trapdoors: int = 0
    rock_traps: int = 0
    spirals: int = 0  # the percentage of high doorways that have stairs in place of a ladder
    lock: bool = False  # and sharp rocks
    water: int = 0  # layers, from the bottom
