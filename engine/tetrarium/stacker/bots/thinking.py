"""Where bots think: at once, or on a thread so that a person's keys never wait for them."""

import threading
from collections.abc import Callable
from queue import SimpleQueue

from ...core.errors import PluginError
from ...kernels.placement import Placement


class BotError(PluginError):
    """The bot itself is at fault, and not a rule that was consulted for it."""


class BotTask:
    def __init__(self, think: Callable[[], Placement | None], blocks: bool = False) -> None:
        self.done = False
        self.blocks = blocks  # it may wait for something, which must not hold up other bots
        self._think = think
        self._choice: Placement | None = None
        self._failure: PluginError | None = None

    def run(self) -> None:
        try:
            self._choice = self._think()
        except PluginError as error:
            self._failure = error
        self.done = True

    def choice(self) -> Placement | None:
        if self._failure is not None:
            raise BotError(str(self._failure)) from self._failure
        return self._choice


class BackgroundThinker:
    """Call it with a task. The search kernel releases the GIL, so it runs beside the game."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[BotTask | None] = SimpleQueue()
        threading.Thread(target=self._work, name="bots", daemon=True).start()

    def __call__(self, task: BotTask) -> None:
        if task.blocks:
            threading.Thread(target=task.run, name="bot", daemon=True).start()
        else:
            self._queue.put(task)

    def close(self) -> None:
        self._queue.put(None)

    def _work(self) -> None:
        while (task := self._queue.get()) is not None:
            task.run()
