"""Reads the seats' events and answers with inputs: garbage, and the end of the round."""

import operator
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...core.game import Outcome
from ...core.specs import require_whole
from ...core.timers import NEVER
from ...kernels.random import Random
from ..rules.control import Entrant, RoundControl
from ..rules.events import Event, Exit, Lock, Loss, Progress, Win
from ..rules.inputs import Forfeit, Incoming, Input, RoundOver
from ..rules.ruleset import MAX_ATTACK, RuleSet
from ..rules.setup import Setup
from ..rules.stats import with_lock
from .snapshots import plain_copy

Order = tuple[int, Input]  # for this seat
_ATTACKS_KEPT = MAX_ATTACK  # one lock's, however it is dealt


class Attack(NamedTuple):
    sender: int
    target: int
    lines: int


class _State(Struct):
    entrants: list[Entrant]
    last_targets: list[int]
    last_attackers: list[int]
    dice: int  # the state of the stream that picks targets
    alarms: list[int]
    memories: list[dict[str, Any]]
    stirred: bool = True  # something has happened that the parts have not judged
    places: list[int] | None = None  # once the round is over


class Referee:
    def __init__(self, rules: RuleSet, setup: Setup) -> None:
        self.start = setup.start
        self._attacks: deque[Attack] = deque(maxlen=_ATTACKS_KEPT)
        self._targets = rules.targets
        self._judges = [part.methods["judge"] for part in rules.parts if "judge" in part.methods]
        self.state = _State(
            entrants=[
                Entrant(index, -1 - index if seat.team is None else seat.team, seat.opponent)
                for index, seat in enumerate(setup.seats)
            ],
            last_targets=list(range(len(setup.seats))),
            last_attackers=list(range(len(setup.seats))),
            dice=Random(setup.seed, "targets").state,
            alarms=[NEVER] * len(self._judges),
            memories=[{} for _ in self._judges],
        )

    @property
    def over(self) -> bool:
        return self.state.places is not None

    @property
    def deadline(self) -> int:
        return min(self.state.alarms, default=NEVER)

    def hear(self, events: Iterable[Event]) -> list[Order]:
        """Notes the events of one moment, and deals out their attacks among the seats that are then left."""
        state, attacks = self.state, []
        for event in events:
            entrant = state.entrants[event.seat]
            if isinstance(event, Lock):
                recent = with_lock(entrant.recent, event.t - self.start)
                entrant = replace(
                    entrant, pieces=entrant.pieces + 1, lines=entrant.lines + event.lines, recent=recent
                )
                if event.attack > event.blocked:
                    attacks.append(event)
            elif isinstance(event, Progress):
                entrant = replace(entrant, progress=event.progress)
            elif isinstance(event, Exit):
                entrant = replace(
                    entrant, left_at=event.t, won=isinstance(event, Win), at_fault=isinstance(event, Loss)
                )
            else:
                continue
            state.entrants[event.seat] = entrant
            state.stirred = True
        dealt = [attack for lock in attacks for attack in self._deal(lock)]
        self._attacks += dealt
        return [(attack.target, Incoming(attack.lines)) for attack in dealt]

    def _deal(self, lock: Lock) -> list[Attack]:
        state, sender, attacks = self.state, lock.seat, []
        packets = lock.packets or (lock.attack - lock.blocked,)
        if not (targets := self._opponents(sender)):
            return []
        if self._targets == "spread":  # line by line round them
            for lines in packets:
                targets = self._opponents(sender)
                each, extra = divmod(lines, len(targets))
                state.last_targets[sender] = targets[(lines - 1) % len(targets)]
                attacks += [
                    Attack(sender, seat, each + (turn < extra)) for turn, seat in enumerate(targets[:lines])
                ]
            return attacks
        target = targets[0]
        if self._targets == "random":
            dice = Random(state.dice)
            target, state.dice = targets[dice.below(len(targets))], dice.state
        elif self._targets == "payback" and state.last_attackers[sender] in targets:
            target = state.last_attackers[sender]
        state.last_targets[sender], state.last_attackers[target] = target, sender
        return [Attack(sender, target, lines) for lines in packets]

    def _opponents(self, sender: int) -> list[int]:
        """The living ones, carrying on from the sender's last target."""
        entrants, after = self.state.entrants, self.state.last_targets[sender] + 1
        team = entrants[sender].team
        return [e.seat for e in entrants[after:] + entrants[:after] if e.playing and e.team != team]

    def take_attacks(self) -> list[Attack]:
        """Who has lately sent lines to whom, for those who look on."""
        attacks = list(self._attacks)
        self._attacks.clear()
        return attacks

    def judge(self, now: int) -> list[Order]:
        """Called when a millisecond is complete, so that seats that fall in the same one tie."""
        state = self.state
        if self.over or now < self.start or not (state.stirred or self.deadline <= now):
            return []
        state.stirred = False
        orders: list[Order] = []
        for number, judge in enumerate(self._judges):
            rang = state.alarms[number] <= now
            if rang:
                state.alarms[number] = NEVER
            if not self.over:
                judge(_RoundControl(self, number, now, rang, orders))
        entrants = state.entrants
        if orders and not self.over:
            state.stirred = any(isinstance(order, Forfeit) for _, order in orders)
            if state.stirred:  # who is out is about to change
                return orders
        if not self.over and (any(e.won for e in entrants) or not any(e.playing for e in entrants)):
            state.places = self.standings()
        if state.places is not None:
            orders += [(seat, RoundOver(place, len(entrants))) for seat, place in enumerate(state.places)]
        return orders

    def standings(self, tie_break: Callable[[Entrant], Any] = lambda entrant: 0) -> list[int]:
        """Each seat's place as things stand: who won, who plays on, then who lasted. A team's best counts."""
        if self.state.places is not None:
            return self.state.places

        def rank(entrant: Entrant) -> tuple[int, Any]:
            if entrant.left_at is None:
                return 1, tie_break(entrant)
            return (0, entrant.left_at) if entrant.won else (2, (-entrant.left_at, entrant.at_fault))

        best: dict[int, tuple[int, Any]] = {}
        for entrant in self.state.entrants:
            best[entrant.team] = min(rank(entrant), best.get(entrant.team, (3, 0)))
        ranks = sorted(best.values())
        return [1 + ranks.index(best[entrant.team]) for entrant in self.state.entrants]

    def outcome(self, seat: int) -> Outcome:
        entrants, places = self.state.entrants, self.standings()
        team = entrants[seat].team
        beaten = all(entrant.lost for entrant in entrants if entrant.team == team)
        if not self.over:
            return Outcome.LOST if beaten else Outcome.UNFINISHED
        if places[seat] > 1:
            return Outcome.LOST
        if any(places[entrant.seat] == 1 and entrant.team != team for entrant in entrants):
            return Outcome.DRAW
        return Outcome.LOST if beaten else Outcome.WON

    def snapshot(self) -> Any:
        return plain_copy(self.state)

    def restore(self, plain: Any) -> None:
        self.state = msgspec.convert(plain_copy(plain), _State)


class _RoundControl(RoundControl):
    def __init__(self, referee: Referee, number: int, now: int, rang: bool, orders: list[Order]) -> None:
        self._referee = referee
        self._number = number
        self._orders = orders
        self.time = now - referee.start
        self.alarm_rang = rang

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(self._referee.state.entrants)

    @property
    def memory(self) -> dict[str, Any]:
        return self._referee.state.memories[self._number]

    def set_alarm(self, time: int) -> None:
        due = max(operator.index(time), self.time + 1)
        self._referee.state.alarms[self._number] = self._referee.start + due

    def send_garbage(self, entrant: Entrant, lines: int) -> None:
        require_whole("lines", lines, 1, MAX_ATTACK)
        self._orders.append((self.entrants[entrant.seat].seat, Incoming(lines)))

    def disqualify(self, entrant: Entrant, reason: str) -> None:
        if self.entrants[entrant.seat].playing:
            self._orders.append((entrant.seat, Forfeit(str(reason))))

    def finish(self, rank_by: Callable[[Entrant], Any] = lambda entrant: 0) -> None:
        self._referee.state.places = self._referee.standings(rank_by)
