"""Lets a bot play a roguelike, and plays a run's log back."""

from ..core.catalog import Catalog
from ..core.errors import PluginError
from ..core.specs import guarded
from .run import Run
from .specs import Explorer

_SNAPSHOT_EVERY = 250


def explore(catalog: Catalog, run: Run, bot: str, turns: int) -> None:
    spec = catalog.get(Explorer, bot)
    culprit = catalog.culprit(spec)
    choose = guarded(culprit, spec.choose, "a Move", lambda move: isinstance(move, int))
    while not run.over and run.progress.turns < turns:
        if not run.act(choose(run.knowledge())):
            raise PluginError(f"{culprit} asked for a move that cannot be made")


class RunPlayback:
    def __init__(self, run: Run, moves: bytes) -> None:
        self.run = run
        self.end = len(moves)
        self._moves = moves
        self._snapshots = [run.snapshot()]

    def seek(self, turn: int) -> None:
        run, turn = self.run, max(0, min(turn, self.end))
        saved = min(turn // _SNAPSHOT_EVERY, len(self._snapshots) - 1)
        if not saved * _SNAPSHOT_EVERY <= run.progress.turns <= turn:
            run.restore(self._snapshots[saved])
        while (done := run.progress.turns) < turn:
            if not run.act(self._moves[done]):
                self.end = done  # it was altered, or the rules changed; `replay --verify` says so
                return
            if done + 1 == len(self._snapshots) * _SNAPSHOT_EVERY:
                self._snapshots.append(run.snapshot())
