"""Turns the commands that plugins declare into Click commands."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tetrarium.core.errors import InputError, PluginError, TetrariumError, plain
from tetrarium.core.game import Mode
from tetrarium.core.names import released_owner
from tetrarium.core.specs import describe
from tetrarium.files.folders import data_folder
from tetrarium.files.text import open_bytes, read_lines
from tetrarium.plugins.extensions import Subcommand
from tetrarium_shell.games.presenters import presenter_for

from .session import Session, frontend_option, mode_options, seed_option, warn

if TYPE_CHECKING:
    from tetrarium.views.screen import Screen


def built_in_commands(session: Session) -> tuple[str, ...]:
    return session.built_ins.catalog.ids(Subcommand)


def plugin_command(session: Session, name: str) -> click.Command | None:
    """Third-party plugins are not loaded for a built-in command of the first release, which never yields its name."""
    catalog = session.built_ins.catalog if released_owner(Subcommand.kind, name) else session.catalog
    spec = catalog.find(Subcommand, name)
    if spec is None:
        return None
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
        callback=partial(_run, session, spec, catalog.culprit(spec)),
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
        from tetrarium.storage.archive import Archive, variant_of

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
        return self._session.catalog.name_for(self._spec, Mode, mode)
