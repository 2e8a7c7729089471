"""Turns the commands that plugins declare into Click commands."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from tetrarium.core.errors import InputError, PluginError, TetrariumError, plain
from tetrarium.core.names import released_owner
from tetrarium.core.specs import describe
from tetrarium.plugins.extensions import Subcommand

from .index import PLUGIN_COMMANDS
from .session import Session, frontend_option, mode_options, seed_option, warn

if TYPE_CHECKING:
    from tetrarium.views.screen import Screen


def plugin_command(session: Session, name: str) -> click.Command | None:
    """A built-in command of the first release never yields its name, so only its own plugin is asked for it."""
    if owner := released_owner(Subcommand.kind, name):
        listed = importlib.import_module(PLUGIN_COMMANDS[name].module).tetrarium_commands()
        own = next(spec for spec in listed if spec.id == name)
        return _command_for(session, name, own, f'command "{name}" of plugin {owner}')
    spec = session.catalog.find(Subcommand, name)
    return None if spec is None else _command_for(session, name, spec, session.catalog.culprit(spec))


def _command_for(session: Session, name: str, spec: Subcommand, culprit: str) -> click.Command:
    parameters: list[click.Parameter] = (
        [click.Argument([spec.argument], required=False)] if spec.argument else []
    )
    for flag in spec.flags:
        names = [f"--{flag.name}", *([f"-{flag.short}"] if flag.short else [])]
        optional: dict[str, Any] = {} if flag.bare is None else {"flag_value": flag.bare}
        parameters.append(
            click.Option(
                names,
                is_flag=not flag.value,
                metavar=flag.value or None,
                help=plain(" ".join(flag.help.split())),
                **optional,
            )
        )
    command = click.Command(
        name,
        params=parameters,
        help="\n".join(map(plain, f"{spec.description}\n\n{spec.help}".split("\n"))),
        callback=partial(_run, session, spec, culprit),
    )
    return mode_options(seed_option(frontend_option(command))) if spec.plays else command


def _run(session: Session, spec: Subcommand, culprit: str, /, **values: Any) -> int | None:
    host = (
        _Host(session, spec, values.pop("options"), values.pop("seed"))
        if spec.plays
        else _Host(session, spec, {}, None)
    )
    try:
        return spec.run(host, **values)
    except (TetrariumError, OSError):
        raise
    except Exception as error:
        raise PluginError(f"{culprit} failed: {describe(error)}") from error


class _Host:
    def __init__(
        self, session: Session, spec: Subcommand, options: Mapping[str, object], seed: int | None
    ) -> None:
        self._session, self._spec, self._options, self._seed = session, spec, options, seed

    def read_lines(self, file: str | None, limit: int) -> Iterator[str]:
        from pathlib import Path

        from tetrarium.files.text import open_bytes, read_lines

        if file is not None and file != "-":
            with open_bytes(Path(file)) as stream:
                yield from read_lines(stream, limit, file)
        elif file is None and (sys.stdin is None or sys.stdin.isatty()):
            raise InputError("there is nothing to read: name a file, pipe one in, or see --help")
        else:
            yield from read_lines(sys.stdin.buffer, limit, "standard input")

    def warn(self, message: str) -> None:
        warn(message)

    def play(
        self,
        mode: str,
        settings: Mapping[str, object] | None = None,
        options: Mapping[str, object] | None = None,
    ) -> None:
        from tetrarium.views.screen import Play

        from .play import open_shell

        open_shell(
            self._session,
            Play(self._meant(mode), {**(options or {}), **self._options}, self._seed),
            settings or {},
            menu=False,
        )

    def print_scores(self, mode: str, count: int, options: Mapping[str, object] | None = None) -> None:
        from tetrarium.core.game import Mode
        from tetrarium.files.folders import data_folder
        from tetrarium.storage.archive import Archive, variant_of
        from tetrarium_shell.games.presenters import presenter_for

        from .tables import print_table

        catalog = self._session.catalog
        spec, archive = catalog.get(Mode, self._meant(mode)), Archive(data_folder(), catalog)
        variant = variant_of(
            catalog, spec, spec.resolve_options(catalog, {**(options or {}), **self._options})
        )
        records = archive.records.top(catalog.full_name(spec), variant, count)
        table = presenter_for(catalog, spec).scores(records)
        if table.rows:
            print_table(table.columns, table.rows)
        else:
            print("No scores yet.")

    def show(self, screen: Screen) -> None:
        from tetrarium.views.screen import Open

        from .play import open_shell

        open_shell(self._session, Open(screen), menu=False)

    def _meant(self, mode: str) -> str:
        """A bare id means the command's own plugin's mode first."""
        from tetrarium.core.game import Mode

        return self._session.catalog.name_for(self._spec, Mode, mode)
