"""Where a piece comes to rest, and how it gets there."""

from typing import Any, NamedTuple, Self


class _Place(NamedTuple):
    rotation: int
    x: int
    y: int
    cells: tuple[tuple[int, int], ...]


class Placement(_Place):
    """Where a piece comes to rest, and how it gets there.

    `rotation` is in quarter turns clockwise, `x` and `y` are the piece's leftmost column and lowest row, and `cells`
    are the (x, y) that it covers. A placement unpacks as these four.

    Three keywords say how it is reached. With `hold`, the hold key comes first, and the piece is the one that this
    brings in. `spin` is the spin rule's name for it, such as "T-spin". `kick` is the offset that the last move takes,
    if that is to be a turn. A bot may give a `spin` and leave the kick to be found.

    >>> place = Placement(0, 3, 0, ((3, 0), (4, 0), (4, 1), (5, 0)))
    >>> rotation, x, y, cells = held = place._replace(hold=True)
    >>> held.hold, held == place
    (True, False)
    """

    hold: bool = False
    spin: str = ""
    kick: tuple[int, int] | None = None

    def __new__(
        cls,
        rotation: int,
        x: int,
        y: int,
        cells: tuple[tuple[int, int], ...],
        *,
        hold: bool = False,
        spin: str = "",
        kick: tuple[int, int] | None = None,
    ) -> Self:
        self = tuple.__new__(cls, (rotation, x, y, cells))
        if hold or spin or kick is not None:
            vars(self).update(hold=hold, spin=spin, kick=kick)
        return self

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | vars(self) | changes)

    __replace__ = _replace

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a placement cannot be changed: use _replace({name}=...)")

    def __eq__(self, other: object) -> bool:
        way = (other.hold, other.spin, other.kick) if isinstance(other, Placement) else (False, "", None)
        return tuple.__eq__(self, other) is True and (self.hold, self.spin, self.kick) == way

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        way = {name: value for name, value in vars(self).items() if value}
        return (
            f"Placement({', '.join(f'{name}={value!r}' for name, value in (self._asdict() | way).items())})"
        )
