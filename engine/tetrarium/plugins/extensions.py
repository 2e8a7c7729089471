"""Specs that extend the program round the games: frontends, screens and commands."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Protocol

from ..core.errors import TetrariumError
from ..core.specs import Spec, require_function, require_text

if TYPE_CHECKING:
    from ..views.screen import Screen


class FrontendUnavailableError(TetrariumError):
    """The frontend cannot start on this machine, and has shown nothing."""


@dataclass(frozen=True)
class Frontend(Spec):
    """`run(shell)` feeds the shell keys and paints its frames until it is done.

    `rehearse(frame_for)` paints the frame for its smallest room with no screen, to see that it can.
    With no choice made, frontends are tried from the highest `preference` down.
    """

    kind = "frontend"

    run: Callable[[Any], None]
    rehearse: Callable[[Callable[[Any], Any]], None]
    _: KW_ONLY
    preference: int = 0

    def validate(self) -> None:
        super().validate()
        require_function("run", self.run)


@dataclass(frozen=True)
class MenuItem(Spec):
    """An entry in the main menu, under the heading `group`, that opens the screen that `open()` gives."""

    kind = "screen"

    title: str
    open: Callable[[], Screen]
    _: KW_ONLY
    group: str = "More"

    def validate(self) -> None:
        super().validate()
        require_text("title", self.title)
        require_text("group", self.group)
        require_function("open", self.open)


@dataclass(frozen=True)
class Flag:
    """`--name VALUE`, or a switch if there is no `value`, which is what the help calls it."""

    name: str
    help: str
    value: str = ""
    _: KW_ONLY
    short: str = ""  # one letter
    bare: str | None = None  # if set, the value may be left out, and is then this


class Host(Protocol):
    """What a command may ask of the launcher."""

    def read_lines(self, file: str | None, limit: int) -> Iterator[str]:
        """A text file's lines, or standard input's, as they come. One that is over the limit is cut just past it."""

    def warn(self, message: str) -> None:
        """Prints one line on standard error."""

    def play(
        self,
        mode: str,
        settings: Mapping[str, object] | None = None,
        options: Mapping[str, object] | None = None,
    ) -> None:
        """Plays a mode until the player quits, with these settings in place of theirs just this once.

        `options` are the mode's, as `-o` gives them.
        """

    def print_scores(self, mode: str, count: int, options: Mapping[str, object] | None = None) -> None:
        """Prints the best games of a mode that were played with these options."""

    def show(self, screen: Screen) -> None:
        """Shows a screen in the player's frontend, until it closes."""


@dataclass(frozen=True)
class Subcommand(Spec):
    """`tetrarium ID`. `run(host, **values)` gets text or None for each flag, and may return an exit status."""

    kind = "command"

    run: Callable[..., int | None]
    _: KW_ONLY
    flags: Sequence[Flag] = ()
    argument: str = ""  # the name of one optional argument
    plays: bool = False  # it also takes --frontend, --seed and -o, which `host.play` then obeys
    help: str = ""  # follows the description in --help

    def validate(self) -> None:
        super().validate()
        require_function("run", self.run)
        if not all(isinstance(flag, Flag) for flag in self.flags):
            raise TypeError("flags must hold Flags")
