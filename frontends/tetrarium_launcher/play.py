"""Opens the shell in a frontend."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import InputError, PluginError, TetrariumError
from tetrarium.core.specs import describe
from tetrarium.plugins.extensions import Frontend, FrontendUnavailableError

from .pipes import is_closed_pipe
from .session import Session, engine_options, frontend_option, mode_options, pass_session, seed_option, warn

if TYPE_CHECKING:
    from tetrarium.views.screen import Open, Play
    from tetrarium_shell.context import Context


@click.command()
@click.argument("mode")
@frontend_option
@seed_option
@mode_options
@engine_options
@click.option(
    "--watch",
    metavar="PATH",
    type=click.Path(path_type=Path),
    help="Load this script, rule pack or plugin's folder, and start afresh whenever it is saved.",
)
@pass_session
def play(session: Session, mode: str, seed: int | None, options: dict[str, str], watch: Path | None) -> None:
    """Go straight into a mode."""
    from tetrarium.views.screen import Play

    request = Play(mode, options, seed)
    if watch is None:
        open_shell(session, request)
    else:
        _play_watching(session, request, watch)


def _play_watching(session: Session, request: Play, path: Path) -> None:
    from tetrarium.plugins.watching import WatchedPlugin
    from tetrarium_shell.games.workshop import WorkshopScene

    plugin = WatchedPlugin(path, third_party=not session.safe_mode)
    session.installation, problem = plugin.load()

    def start(context: Context) -> None:
        context.scenes.append(workshop := WorkshopScene(context, plugin, request))
        workshop.start(problem)

    open_shell(session, None, menu=False, start=start)


def open_shell(
    session: Session,
    first: Open | Play | Path | None,
    settings: Mapping[str, object] | None = None,
    menu: bool = True,
    start: Callable[[Context], None] | None = None,
) -> None:
    """`start` may put a scene of its own over the first."""
    from tetrarium_shell.context import Context
    from tetrarium_shell.shell import Shell

    catalog, context = session.catalog, Context(session.installation, session.preferences())
    for name, value in (settings or {}).items():
        context.preferences.override(name, value)
    frontends = _frontends_to_try(catalog, session.frontend, context.preferences["general.frontend"])
    shell = Shell(context, first, menu)  # bad options are refused before anything opens
    if start is not None:
        start(context)
    if problem := context.archive.problem():
        warn(problem)
        context.warnings.append(problem)
    # A key would otherwise wait up to 5 ms for a thread that is painting, or for a bot that is thinking.
    sys.setswitchinterval(0.0005)
    causes = []
    try:
        for frontend in frontends:
            context.taps_only = frontend.taps_only
            try:
                frontend.run(shell)
                return
            except FrontendUnavailableError as error:
                causes.append(error)
            except Exception as error:
                if catalog.is_built_in(frontend) or isinstance(error, PluginError) or is_closed_pipe(error):
                    raise
                raise PluginError(f"{catalog.culprit(frontend)} failed: {describe(error)}") from error
    finally:
        shell.quit()
        for warning in dict.fromkeys(context.warnings):  # such as a save that failed as the window closed
            if warning != problem:
                warn(warning)
    raise TetrariumError("; ".join(map(str, causes))) from next(iter(causes), None)


def _frontends_to_try(catalog: Catalog, flag: str | None, setting: str) -> list[Frontend]:
    """A setting outlives its plugin, and must not lock the player out."""
    chosen = flag or setting
    if chosen.lower() != "auto":
        try:
            return [catalog.get(Frontend, chosen)]
        except InputError as error:
            if flag:
                raise
            warn(f"the setting general.frontend is passed over: {error}")
    willing = [frontend for frontend in catalog.all(Frontend) if frontend.preference is not None]
    return sorted(willing, key=lambda frontend: -(frontend.preference or 0))
