"""`tetrarium plugins`."""

import os
import tempfile
from pathlib import Path

import click

from tetrarium.core.errors import InputError, TetrariumError, plain
from tetrarium.core.names import is_reserved
from tetrarium.files.folders import plugins_folder
from tetrarium.plugins.loader import find_source
from tetrarium.plugins.sources import Source, source_at
from tetrarium.plugins.switches import Switches

from .session import Session, json_option, pass_session, print_json, warn
from .tables import print_table


@click.group(invoke_without_command=True)
@click.pass_context
def plugins(ctx: click.Context) -> None:
    """List, install, make and check plugins."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_plugins, as_json=False)


@plugins.command("list")
@json_option
@pass_session
def list_plugins(session: Session, as_json: bool) -> None:
    """Show each plugin, and what it offers or why it is broken."""
    found, notes = session.installation.plugins, session.installation.catalog.notes
    if as_json:
        print_json(
            [
                {
                    "name": plain(plugin.source.name),
                    "version": plugin.source.version or None,
                    "status": plugin.status,
                    "error": plugin.error,
                    "provides": plugin.provides(),
                    "built_in": plugin.source.built_in,
                    "notes": notes(plugin.source.name),
                }
                for plugin in found
            ]
        )
    else:
        rows = ((p.source.name, p.source.version, p.status, p.error or p.summary()) for p in found)
        print_table(("Plugin", "Version", "Status", "Offers"), rows)
        for plugin in found:
            for note in notes(plugin.source.name):
                print(plain(f"{plugin.source.name}: {note}."))


@plugins.command()
@click.argument("name")
@pass_session
def new(session: Session, name: str) -> None:
    """Make a folder NAME with a working plugin: a mode, a rule and a test."""
    from .authoring.scaffold import make_plugin

    folder = Path(name)
    mode = make_plugin(folder, session.built_ins.catalog)
    path = plain(str(folder) if folder.is_absolute() else f".{os.sep}{folder}")
    path = f'"{path}"' if " " in path else path
    print(f"Made {path}. Next:\n  tetrarium plugins install --editable {path}\n  tetrarium play {mode}")


@plugins.command()
@click.argument("what")
@click.option(
    "-e", "--editable", is_flag=True, help="Use it where it is, so that edits show at the next start."
)
def install(what: str, editable: bool) -> None:
    """Install a folder, wheel, git URL, package name, .py file or rule pack."""
    from tetrarium.plugins.installing import adopt, scratch_beside_plugins

    from .authoring.probe import probe

    if not what.lower().endswith(".toml") or what.lower().endswith("pyproject.toml"):
        warn("a code plugin runs with your rights, like any program: install only what you trust")
    with scratch_beside_plugins() as scratch:
        source = _staged(what, scratch, editable)
        result = probe(source, play=False)
        if result.error is not None:
            raise InputError(f"{source.name} was not installed: {result.error}")
        adopt(source)
    print(
        plain(
            f"Installed {f'{source.name} {source.version}'.strip()}: {result.summary or 'it offers nothing'}"
        )
    )


@plugins.command()
@click.argument("what")
def check(what: str) -> None:
    """Test a plugin, given by its path or installed name.

    Each spec is validated and played: twice to the same result, across a snapshot, and drawn for both frontends.
    """
    from .authoring.probe import probe

    with tempfile.TemporaryDirectory() as scratch:
        is_name = not os.path.lexists(what) and (
            is_reserved(what) or not any(mark in what for mark in "/\\:")
        )
        source = find_source(what) if is_name else _staged(what, Path(scratch))
        first = probe(source, play=False)
        if first.error is None:
            first = probe(source, play=True)
        if first.error is not None:
            raise TetrariumError(f"{source.name} is broken: {first.error}")
        again = probe(source, play=True, hash_seed=2)
    for finding, repeat in zip(first.findings, again.findings, strict=False):
        if not finding.problem and finding != repeat:
            finding.problem = (
                "it plays differently in another process: does it depend on a set's order or the time?"
            )
        verdict = "FAILED" if finding.problem else "valid" if finding.digest is None else "ok"
        print(f"{verdict:7}{plain(finding.subject)}")
    if problems := [f"{finding.subject}: {finding.problem}" for finding in first.findings if finding.problem]:
        raise TetrariumError(f"{source.name} failed its check: {'; '.join(problems)}")
    print(plain(f"{source.name} passed." if first.findings else f"{source.name} loads, but offers nothing."))


@plugins.command()
@click.argument("name")
def remove(name: str) -> None:
    """Uninstall a plugin."""
    from tetrarium.plugins import installing

    source = find_source(name)
    installing.remove(source)
    print(plain(f"Removed {source.name}."))


@plugins.command()
@click.argument("name")
def enable(name: str) -> None:
    """Load a plugin again that was disabled, or that hung or crashed."""
    _switch(name, on=True)


@plugins.command()
@click.argument("name")
def disable(name: str) -> None:
    """Keep a plugin installed, but do not load it."""
    _switch(name, on=False)


def _switch(name: str, on: bool) -> None:
    source, switches = find_source(name), Switches(plugins_folder())
    if source.built_in and not on:
        raise InputError(f"{source.name} is built in, and always on")
    (switches.reset if on else switches.disable)(source)
    print(plain(f"{'Enabled' if on else 'Disabled'} {source.name}."))


def _staged(what: str, scratch: Path, editable: bool = False) -> Source:
    from tetrarium.plugins.installing import stage

    source = source_at(stage(what, scratch, editable))
    assert source is not None
    return source
