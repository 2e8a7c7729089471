"""The parts of a situation that cost something, worked out for the bot that asks."""

from ...kernels.placement import Placement
from ...kernels.playfield import Field
from ..rules.bot import Rival, Situation
from ..sim.seat import Seat
from .moves import moves_on
from .rulebook import MatchRulebook


class Lookout:
    """It may be asked on the bot's thread, so it changes no seat and calls no part."""

    def __init__(self, seat: Seat, seats: tuple[Seat, ...], rules: MatchRulebook, freedom: int) -> None:
        self._seat, self._seats, self._rules = seat, seats, rules
        self.freedom = freedom

    def after_hold(self, situation: Situation) -> Field | None:
        piece = situation.held or next(iter(situation.outlook.queue), None)
        if piece is None or not situation.can_hold:
            return None
        field, seat = situation.field.copy(), self._seat
        for turns in (seat.spawn_turns.get(piece.name, 0), 0):
            if field.place(piece, *seat.spawn_position(piece.name, turns)):
                if field.sinks:
                    field.drop()
                return field
        return None

    def moves(self, situation: Situation) -> list[Placement]:
        field, swapped = situation.field, self.after_hold(situation)
        moves = moves_on(field, self.freedom, self._rules)
        if swapped is None or (situation.held is field.piece and swapped.position == field.position):
            return moves
        return moves + moves_on(swapped, self.freedom, self._rules, hold=True)

    def rivals(self) -> tuple[Rival, ...]:
        team = self._seat.setup.team
        return tuple(
            Rival(
                seat.index,
                seat.setup.name,
                seat.field,
                seat.pending,
                seat.combo.counter,
                team is not None and seat.setup.team == team,
                seat.playing,
            )
            for seat in self._seats
            if seat.index != self._seat.index
        )
