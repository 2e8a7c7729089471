"""Exploring and travelling for the player, a careful step at a time."""

from collections.abc import Callable

from tetrarium.roguelike.guide import advice_for, is_threat
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.things import Move


class AutoWalk:
    """To the nearest of `goals` or, with none, wherever there is gold, gear, a lever or something new."""

    def __init__(self, run: Run, goals: list[int] | None) -> None:
        self._run, self._goals = run, goals

    def step(self, act: Callable[[int], None]) -> bool:
        """Makes one move with `act`, unless that could cost a wound. False when the player should take over."""
        run, known = self._run, self._run.view()
        advice = advice_for(known, self._goals)
        if self._goals is not None and known.cell in self._goals:
            return False
        if advice is None:
            return self._stop(
                "You know no safe way there." if self._goals else "There is nothing more to explore."
            )
        if advice.move == Move.USE and not known.gold_left:
            return self._stop("You are at the portal: Enter uses it.")
        if advice.risky:
            return self._stop("You stop: the way on may cost a wound, so the choice is yours.")
        act(advice.move)
        after = run.view()
        if threats := [each for each in after.creatures if is_threat(after, each)]:
            warned = any(is_threat(known, each) for each in known.creatures)
            return False if warned else self._stop(f"You stop: a {threats[0].creature.name} is near.")
        return not run.over and after.hit_points >= known.hit_points

    def _stop(self, reason: str) -> bool:
        self._run.remark(reason)
        return False
