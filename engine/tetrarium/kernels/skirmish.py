"""What the search in `tactics` is told. It heeds the first four foes.

Its moves are 0 to 7 for a step or a bump, then WAIT, then THROW plus a direction.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

WAIT, THROW = 8, 9


class Fighter(NamedTuple):
    cell: int
    hit_points: int
    air: int
    air_capacity: int
    armour: int
    weapon: int  # the damage of a bump; with none, a bump swaps places
    missiles: int
    missile: int  # the damage of each


class Foe(NamedTuple):
    cell: int
    hit_points: int
    wait: int  # ticks until it acts
    ticks: int
    damage: int
    range: int  # within which it comes nearer
    reach: int  # within which it hits
    abilities: int
    armour: int
    worth: int  # the cost of each hit point that it is left with
    menace: int  # more of the same, if the player is left in water


class Errand(NamedTuple):
    route: Sequence[int]  # the cells after the player's own
    works_there: bool  # a turn must be spent at its end, which the search calls WAIT
    final: bool  # no creature matters after the turn in which its end is reached


class Costs(NamedTuple):
    step: int  # for each turn until the errand is done
    missile: int
    hit_points: Sequence[int]  # of losing the last, the last but one, and so on
    cells: Mapping[int, int]  # of ending a turn in each
