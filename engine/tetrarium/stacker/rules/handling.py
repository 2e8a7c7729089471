"""How a player likes keys to repeat."""

from msgspec import Struct

from ...core.options import Toggle, Whole


class Handling(Struct, frozen=True, forbid_unknown_fields=True):
    das: int = 110
    arr: int = 40
    soft_drop: int = 33
    dcd: int = 0
    drop_guard: int = 0
    recharge: bool = False


_USUAL = Handling()
HANDLING_OPTIONS = (
    Whole("das", _USUAL.das, 0, 1000, step=5, help="ms from pressing left or right until it repeats"),
    Whole("arr", _USUAL.arr, 0, 1000, help="ms between repeats; 0 goes straight to the wall"),
    Whole("soft_drop", _USUAL.soft_drop, 0, 1000, help="ms a row while soft drop is held; 0 is instant"),
    Whole("dcd", _USUAL.dcd, 0, 1000, step=5, help="ms that repeats pause after a spawn or a turn"),
    Whole(
        "drop_guard", _USUAL.drop_guard, 0, 1000, step=5, help="ms without hard drop after a piece self-locks"
    ),
    Toggle("recharge", _USUAL.recharge, help="letting go of one direction makes the other charge afresh"),
)
