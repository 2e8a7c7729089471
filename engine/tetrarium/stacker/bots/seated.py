"""A bot in one seat of one game: calls it, names it if it fails, and opens and closes its session."""

import threading
import weakref
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace
from typing import Any, NoReturn, TypeGuard

from ...core.errors import InputError, PluginError, plain, quoted
from ...core.specs import describe
from ...kernels.placement import Placement
from ..rules.bot import Bot, Resign, Rulebook, Situation

_LONGEST_MESSAGE = 300


class SeatedBot:
    def __init__(self, bot: Bot, culprit: str, rules: Rulebook) -> None:
        """Raises InputError if the bot refuses the rules."""
        self.culprit = culprit
        self._choose = bot.choose
        self.session = None
        if bot.session is not None:
            try:
                self.session = _Session(bot, rules)
            except InputError:
                raise
            except Exception as error:
                raise self._blamed(error) from error
            weakref.finalize(self, self.session.close)

    def choose(self, situation: Situation) -> Placement | None:
        """Raises PluginError if the bot fails or resigns."""
        try:
            choice = self._choose(situation) if self.session is None else self.session.choose(situation)
        except (Exception, SystemExit) as error:
            self.blame(error)
        return self.checked(choice)

    def blame(self, error: BaseException) -> NoReturn:
        """For what the bot has raised."""
        if isinstance(error, PluginError) and not isinstance(error, Resign):
            raise error
        raise self._blamed(error) from error

    def checked(self, choice: object) -> Placement | None:
        if choice is None or is_placement(choice):
            return choice
        raise PluginError(f"{self.culprit} must return a Placement or None, not {quoted(choice)}")

    def close(self) -> None:
        if self.session is not None:
            self.session.close()

    def _blamed(self, error: BaseException) -> PluginError:
        if isinstance(error, Resign):
            return PluginError(f"{self.culprit} resigns: {plain(str(error)[:_LONGEST_MESSAGE])}")
        return PluginError(f"{self.culprit} failed: {describe(error)}")


class _Session:
    """Open from the first choice until `close`, and again if the game is taken back after that."""

    def __init__(self, bot: Bot, rules: Rulebook) -> None:
        assert bot.session is not None
        self._choose, self._new, self._rules = bot.choose, bot.session, rules
        self._unopened: AbstractContextManager[Any] | None = bot.session(rules)
        self._open: tuple[ExitStack, Any] | None = None
        self._in_use = threading.Lock()
        self._closing = False

    def choose(self, situation: Situation) -> Placement | None:
        try:
            with self._in_use:
                if self._open is None:
                    manager, self._unopened, stack = (
                        self._unopened or self._new(self._rules),
                        None,
                        ExitStack(),
                    )
                    self._open = stack, stack.enter_context(manager)
                return self._choose(replace(situation, session=self._open[1]))
        finally:
            if self._closing:
                self.close()

    def close(self) -> None:
        """Never waits: during a choice on another thread, that thread closes it afterwards."""
        self._closing = True
        if self._in_use.acquire(blocking=False):
            opened, self._open, self._unopened, self._closing = self._open, None, None, False
            if opened is not None:
                with suppress(Exception):  # its game is decided, so there is nothing left to forfeit
                    opened[0].close()
            self._in_use.release()


def is_placement(value: object) -> TypeGuard[Placement]:
    """Whether the kernels can take it."""
    if not isinstance(value, Placement):
        return False
    kick = value.kick
    if kick is not None and not (isinstance(kick, tuple) and len(kick) == 2):
        return False
    return all(type(number) is int and abs(number) < 1000 for number in (*value[:3], *(kick or ())))
