"""Tells a bot what the player of its seat would know."""

from typing import Any

from ...kernels.placement import Placement
from ...kernels.playfield import Field
from ...kernels.random import Random
from ...kernels.weights import Outlook
from ..rules.bot import Rival, Situation
from ..rules.stats import MINUTE
from ..sim.match import Match
from ..sim.seat import Seat
from .moves import freedom_of, moves_on
from .rulebook import MatchRulebook

_USUAL_BPM = 100


class SituationBuilder:
    """One for all of a match's bots, so that the rules are asked only once what each clear would earn."""

    def __init__(self, match: Match, rules: MatchRulebook | None = None) -> None:
        self.rules = rules or MatchRulebook(match.rules)
        self._seats = match.seats
        self._aim = match.mode.aim
        self._pieces = tuple(match.rules.pieces.values())

    def situation(self, seat: Seat, random: Random, now: int, **own: Any) -> Situation:
        """`own` are the fields that belong to the bot: `memory`, `time_left` and `real_time`."""
        rules, level = seat.rules, seat.level
        queue, field = seat.piece_queue, seat.field
        field.sinks = seat.instant
        outlook = Outlook(
            queue=tuple(rules.pieces[name] for name in queue.queue[: rules.previews]),
            pieces=self._pieces,
            combo=seat.combo.counter,
            combo_time=seat.combo.time_left(now),
            pending=seat.pending,
            beat=MINUTE // (seat.setup.bpm or _USUAL_BPM),
            penalty=None if rules.combo.gain is None else rules.combo.penalty,
            gains=self.rules.gains,
            attacks=self.rules.attacks(now, level),
        )
        return Situation(
            field,
            outlook,
            now,
            rules.visible_rows - seat.spawn_drop,
            len(self._seats) - 1,
            self._aim,
            random,
            held=rules.pieces.get(queue.held),
            can_hold=rules.hold and queue.may_hold,
            back_to_back=seat.hard_run,
            incoming=tuple((max(0, ready_at - now), lines) for ready_at, lines in seat.incoming),
            level=level,
            placed=seat.pieces,
            seat=seat.index,
            rules=self.rules,
            _lookout=_Lookout(seat, self._seats, self.rules),
            **own,
        )


class _Lookout:
    """It may be asked on the bot's thread, so it changes no seat and calls no part."""

    def __init__(self, seat: Seat, seats: tuple[Seat, ...], rules: MatchRulebook) -> None:
        self._seat, self._seats, self._rules = seat, seats, rules
        self.freedom = freedom_of(seat, rules)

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
