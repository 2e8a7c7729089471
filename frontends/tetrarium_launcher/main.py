"""The `tetrarium` command: finds subcommands, and turns every failure into one line and an exit status."""

import importlib
import io
import os
import sys
from typing import NoReturn

import click

from tetrarium.core.errors import InputError, PluginError, TetrariumError, os_reason, unknown
from tetrarium.core.names import RELEASED_COMMANDS
from tetrarium.plugins.garbage_collection import postpone_collection

from .index import BUILT_IN_COMMANDS, OWN_COMMANDS
from .pipes import is_closed_pipe
from .session import Session, engine_options, frontend_option, warn


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*BUILT_IN_COMMANDS]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Click's own would import every command to ask for its line."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, listing.summary) for name, listing in BUILT_IN_COMMANDS.items()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = self._find(ctx, cmd_name)
        if command is not None and ctx.resilient_parsing:  # a shell is asking what to complete
            from .completion import complete_values_of

            complete_values_of(command)
        return command

    def _find(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = None
        # One of ours that came later yields to a plugin's, and is core:NAME.
        if cmd_name not in RELEASED_COMMANDS:
            from .plugin_commands import plugin_command

            command = plugin_command(ctx.ensure_object(Session), cmd_name)
        if command is None and (own := cmd_name.removeprefix("core:")) in OWN_COMMANDS:
            command = getattr(importlib.import_module(f".{OWN_COMMANDS[own].module}", __package__), own)
        if command is None and not ctx.resilient_parsing:
            raise unknown("command", cmd_name, self.list_commands(ctx))
        return command


def _note(ctx: click.Context, option: click.Parameter, value: bool) -> None:
    setattr(ctx.ensure_object(Session), str(option.name), value)


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@frontend_option
@engine_options
@click.option(
    "--safe-mode", is_flag=True, expose_value=False, callback=_note, help="Load no third-party plugin."
)
@click.option("--debug", is_flag=True, expose_value=False, callback=_note, help="Show tracebacks.")
@click.version_option(package_name="tetrarium")
@click.pass_context
def tetrarium(ctx: click.Context) -> None:
    """Fast versus falling blocks, in a terminal or a window. With no command, opens the menu."""
    if ctx.invoked_subcommand is None:
        from .play import open_shell

        open_shell(ctx.obj, None)


def main() -> NoReturn:
    postpone_collection()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file its ANSI code page, which lacks most of the world's letters.
            ansi = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if ansi else None, errors="backslashreplace")
    # These two are accepted after the subcommand as well.
    anywhere = ("--debug", "--safe-mode")
    sys.exit(run_command(sorted(sys.argv[1:], key=lambda argument: argument not in anywhere)))


def run_command(arguments: list[str]) -> int:
    session = Session()
    try:
        status = tetrarium.main(arguments, "tetrarium", standalone_mode=False, obj=session)
        sys.stdout.flush()
    except click.ClickException as error:
        warn(" ".join(error.format_message().split()))
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        return 130
    except Exception as error:
        if is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit complains
            return 1
        if session.debug:
            raise
        warn(_explain(error))
        return 2 if isinstance(error, InputError) else 1
    return status if isinstance(status, int) else 0


def _explain(error: Exception) -> str:
    from tetrarium.core.specs import describe
    from tetrarium.files.errorlog import logged

    if isinstance(error, PluginError):
        return logged(error)
    if isinstance(error, TetrariumError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {os_reason(error)}" if error.filename else os_reason(error)
    return logged(error, f"unexpected {describe(error)}")
