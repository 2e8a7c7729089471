"""Counts the pieces in a seven-piece bag, as a player can."""

from ...stacker.notation.tetrominoes import KINDS
from ...stacker.rules.bot import Situation


class BagCount:
    def __init__(self, is_bag: bool) -> None:
        self._is_bag = is_bag
        self._dealt: dict[int, str] = {}  # the last bags' pieces, by their place in the game from 0
        self._count = 0

    def see(self, situation: Situation) -> None:
        assert situation.field.piece is not None
        falling = situation.placed + (situation.held is not None)
        if situation.can_hold:  # or it may have come from the hold
            self._dealt[falling] = situation.field.piece.name
        self._dealt.update(enumerate((piece.name for piece in situation.outlook.queue), falling + 1))
        self._count = falling + 1 + len(situation.outlook.queue)
        self._dealt = {at: name for at, name in self._dealt.items() if -14 <= at - self._count < 0}
        # A set queue at the start puts the bags out of step with the count.
        self._is_bag &= len({(at // len(KINDS), name) for at, name in self._dealt.items()}) == len(
            self._dealt
        )

    def randomizer(self) -> dict[str, object]:
        """As `start` gives it: with what the bag holds after the last preview, if that is known."""
        taken = [self._dealt.get(at) for at in range(self._count - self._count % len(KINDS), self._count)]
        if not self._is_bag or None in taken:
            return {"type": "unknown"}
        return {"type": "seven_bag", "bag_state": [kind for kind in KINDS if kind not in taken]}
