"""What the commands of one invocation share: global flags, loaded plugins and common options."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tetrarium.core.errors import InputError, plain, quoted

if TYPE_CHECKING:
    from tetrarium.core.catalog import Catalog
    from tetrarium.plugins.loader import Installation
    from tetrarium.tools.tbp.engines import Engine
    from tetrarium_shell.preferences import Preferences

_Command = TypeVar("_Command", bound=Callable[..., Any])


class Session:
    safe_mode = False
    debug = False
    frontend: str | None = None
    engine_time = 20  # ms

    def __init__(self) -> None:
        self.engine_flags: list[str] = []  # each NAME=COMMAND
        self.engines: list[Engine] = []  # those that `preferences` has made bots of

    @cached_property
    def built_ins(self) -> Installation:
        return _load_plugins(third_party=False)

    @cached_property
    def installation(self) -> Installation:
        return self.built_ins if self.safe_mode else _load_plugins(third_party=True)

    @cached_property
    def catalog(self) -> Catalog:
        """Everything on offer. Asking for it reports broken plugins."""
        from tetrarium.files.folders import tidy_folders

        tidy_folders()
        for warning in self.installation.warnings():
            warn(warning)
        return self.installation.catalog

    def preferences(self) -> Preferences:
        """Reads the settings, and reports their faults. From then on the user's engines are among the bots."""
        return self._preferences

    @cached_property
    def _preferences(self) -> Preferences:
        from tetrarium_shell.games.presenters import load_preferences

        preferences = load_preferences(self.installation.catalog)
        for problem in preferences.problems:
            warn(problem)
        if preferences.engines or self.engine_flags:
            from .engines import add_engines

            self.engines = add_engines(
                self.installation.catalog, self.engine_flags, preferences.engines, self.engine_time, warn
            )
        return preferences


def _load_plugins(third_party: bool) -> Installation:
    from tetrarium.plugins.loader import load_plugins

    # Our modules live until the exit, where taking them apart would cost a tenth of a short command's time.
    # Plugins come after, so that what they leave open is still closed.
    if not gc.get_freeze_count():
        gc.freeze()
    return load_plugins(third_party)


def warn(message: str) -> None:
    print(f"tetrarium: {plain(message)}", file=sys.stderr)


def print_json(value: object) -> None:
    """Prints UTF-8, with an escape for each character that could steer a terminal or turn its text round."""
    import json

    import msgspec

    text = msgspec.json.Encoder(decimal_format="number").encode(value).decode()
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() else json.dumps(letter)[1:-1] for letter in text)
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode() + b"\n")


def _note_frontend(ctx: click.Context, option: click.Parameter, value: str | None) -> None:
    if value is not None:
        ctx.ensure_object(Session).frontend = value


def _complete_frontend(ctx: click.Context, option: click.Parameter, typed: str) -> list[str]:
    from tetrarium.plugins.extensions import Frontend

    names = ctx.ensure_object(Session).installation.catalog.ids(Frontend)
    return [name for name in names if name.startswith(typed)]


def _read_settings(ctx: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"-o takes KEY=VALUE, not {quoted(pair)}")
    return {key.strip(): value for key, _, value in (pair.partition("=") for pair in pairs)}


def _read_seed(ctx: click.Context, option: click.Parameter, text: str | None) -> int | None:
    from tetrarium.core.game import SEED

    return None if text is None else int(SEED.parse(text))


def _note_engines(ctx: click.Context, option: click.Parameter, flags: tuple[str, ...]) -> None:
    ctx.ensure_object(Session).engine_flags += flags


def _note_engine_time(ctx: click.Context, option: click.Parameter, text: str | None) -> None:
    if text is not None:
        from tetrarium.core.options import Whole

        ctx.ensure_object(Session).engine_time = Whole("engine-time", 0, 0, 60_000).parse(text)


def engine_options(command: _Command) -> _Command:
    """`--engine` and `--engine-time`. The command calls `Session.preferences` before it looks for a bot."""
    engine = click.option(
        "--engine", metavar="NAME=COMMAND", multiple=True, expose_value=False, callback=_note_engines,
        help="Make a program that speaks the Tetris Bot Protocol a bot called NAME.",
    )  # fmt: skip
    time = click.option(
        "--engine-time", metavar="MS", expose_value=False, callback=_note_engine_time,
        help=f"How long an engine thinks for each piece with no screen; {Session.engine_time} by default.",
    )  # fmt: skip
    return engine(time(command))


pass_session = click.make_pass_decorator(Session, ensure=True)
frontend_option = click.option(
    "--frontend",
    metavar="NAME",
    expose_value=False,
    callback=_note_frontend,
    shell_complete=_complete_frontend,
    help="tui for the terminal, gpu for a window, or a plugin's. By default a window, if one can open.",
)
mode_options = click.option(
    "-o", "--option", "options", metavar="KEY=VALUE", multiple=True, callback=_read_settings,
    help="Set one of the mode's options; `tetrarium modes MODE` lists them.",
)  # fmt: skip
seed_option = click.option(
    "--seed",
    metavar="N",
    callback=_read_seed,
    help="The same seed gives the same game. By default a random one.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
