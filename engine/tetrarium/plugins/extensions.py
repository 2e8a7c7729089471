"""Specs that extend the program round the games: frontends, screens and commands."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Protocol

from ..core.errors import TetrariumError
from ..core.specs import Spec, require_function, require_text, require_whole

if TYPE_CHECKING:
    from ..views.frames import Frame, Room, Shell
    from ..views.screen import Screen


class FrontendUnavailableError(TetrariumError):
    """Raise this from a frontend's `run` if it cannot start here, before it has shown anything.

    The message should say why. If the player asked for no frontend in particular, the next one is tried.
    """


def _no_rehearsal(frame_for: Callable[[Room], Frame]) -> None:
    """Draws nothing, unless the frontend gives a function of its own."""


@dataclass(frozen=True)
class Frontend(Spec):
    """A way to show the program and take its keys. `--frontend ID` or the `general.frontend` setting picks it.

    `run(shell)` gives a `Shell` the player's keys and draws its frames until `shell.done`. However it ends,
    the game in hand is then saved, as if the player had quit.

    `rehearse(frame_for)` is optional. It should draw `frame_for(room)` for its usual room, with no screen and
    no output, so that `tetrarium plugins check` can see that other specs can be drawn.

    With no choice made, the frontends that have a `preference` are tried from the highest down. The window's is
    10 and the terminal's 0.
    """

    kind = "frontend"

    run: Callable[[Shell], object]
    rehearse: Callable[[Callable[[Room], Frame]], object] = _no_rehearsal
    _: KW_ONLY
    preference: int | None = None  # None: it runs only when it is asked for by name
    taps_only: bool = False  # it cannot tell when a key comes up, so hints should offer the keys for taps

    def validate(self) -> None:
        super().validate()
        if self.id == "auto":
            raise ValueError('"auto" is kept for letting Tetrarium choose')
        require_function("run", self.run)
        require_function("rehearse", self.rehearse)
        require_whole("preference", self.preference or 0, -1000, 1000)


@dataclass(frozen=True)
class MenuItem(Spec):
    """An entry in the main menu that opens a screen of your own. List it in `tetrarium_screens`."""

    kind = "screen"

    title: str  # the entry's label
    open: Callable[[], Screen]  # makes the screen, each time that the entry is chosen
    _: KW_ONLY
    group: str = "More"  # the heading that it stands under

    def validate(self) -> None:
        super().validate()
        require_text("title", self.title)
        require_text("group", self.group)
        require_function("open", self.open)


@dataclass(frozen=True)
class Flag:
    """A flag of a `Subcommand`: `--name VALUE`, or a switch if it has no `value`."""

    name: str  # without its hyphens in front
    help: str  # one line for `--help`
    value: str = ""  # what the help calls its value, such as "N"
    _: KW_ONLY
    short: str = ""  # one letter
    bare: str | None = None  # if set, the value may be left out, and is then this


class Host(Protocol):
    """What a `Subcommand` is handed: the things that it may ask of the launcher."""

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
    """A command of your own, `tetrarium ID`. List it in `tetrarium_commands`.

    `run(host, **values)` is given a `Host`, and a keyword for each flag and for the argument: the text that was
    typed, or None. It may return an exit status. An `InputError` that it raises is printed as one line.
    """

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
