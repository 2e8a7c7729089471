"""An example plugin: a mode, an attack rule, and a modifier that any mode can add."""

from dataclasses import dataclass

import tetrarium
from tetrarium import Event, Lock, Meter, Part, SeatControl, SeatView, Tone, Whole, parameter


def squared(lock: Lock, cap: int) -> int:
    return min(cap, lock.lines**2)


@dataclass(frozen=True)
class Drought(Part):
    """Too many pieces in a row without a clear bring a line of garbage."""

    id = "drought"

    patience: int = parameter(6, 1, 50, help="pieces that may clear nothing")

    def react(self, seat: SeatControl, event: Event) -> None:
        if isinstance(event, Lock):
            seat.memory["dry"] = 0 if event.lines else seat.memory.get("dry", 0) + 1
            if seat.memory["dry"] == self.patience:
                seat.memory["dry"] = 0
                seat.add_garbage(1)

    def show(self, seat: SeatControl, view: SeatView) -> SeatView:
        dry = seat.memory.get("dry", 0)
        return view.with_goal(Meter("Drought", f"{dry}/{self.patience}", dry, self.patience, Tone.WARNING))


@tetrarium.hookimpl
def tetrarium_attack_rules() -> list[tetrarium.AttackRule]:
    cap = Whole("cap", 10, 1, 25, help="the most that one clear can send")
    return [tetrarium.AttackRule("squared", squared, options=(cap,), description="n lines send n × n.")]


@tetrarium.hookimpl
def tetrarium_parts() -> list[type[Part]]:
    return [Drought]


@tetrarium.hookimpl
def tetrarium_modes() -> list[tetrarium.Mode]:
    return [
        tetrarium.StackerMode(
            "gauntlet",
            "Gauntlet",
            description="Big clears hit hard, but saving up for one brings garbage.",
            settings={"attack": "squared", "randomizer": "bag", "opponents": 2, "opponent_bot": "greedy"},
            parts=[Drought(patience=8), tetrarium.use("last-standing")],
        )
    ]
