"""Opens the shell in a frontend."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tetrarium.core.errors import TetrariumError

from .session import Session, frontend_option, mode_options, pass_session, seed_option, warn

if TYPE_CHECKING:
    from tetrarium.views.screen import Open, Play
    from tetrarium_shell.context import Context


@click.command()
@click.argument("mode")
@frontend_option
@seed_option
@mode_options
@pass_session
def play(session: Session, mode: str, seed: int | None, options: dict[str, str]) -> None:
    """Go straight into a mode."""
    from tetrarium.views.screen import Play

    open_shell(session, Play(mode, options, seed))


def open_shell(
    session: Session,
    first: Open | Play | Path | None,
    settings: Mapping[str, object] | None = None,
    menu: bool = True,
    start: Callable[[Context], None] | None = None,
) -> None:
    """`start` may put a scene of its own over the first."""
    from tetrarium.plugins.extensions import Frontend, FrontendUnavailableError
    from tetrarium_shell.context import Context
    from tetrarium_shell.shell import Shell

    catalog, context = session.catalog, Context(session.installation, session.preferences())
    for name, value in (settings or {}).items():
        context.preferences.override(name, value)
    chosen = session.frontend or context.preferences["general.frontend"]
    if chosen == "auto":
        frontends = sorted(catalog.all(Frontend), key=lambda frontend: -frontend.preference)
    else:
        frontends = [catalog.get(Frontend, chosen)]
    shell = Shell(context, first, menu)  # bad options are refused before anything opens
    if start is not None:
        start(context)
    if problem := context.archive.problem():
        warn(problem)
        context.warnings.append(problem)
    # A key would otherwise wait up to 5 ms for a thread that is painting, or for a bot that is thinking.
    sys.setswitchinterval(0.0005)
    causes = []
    for frontend in frontends:
        try:
            return frontend.run(shell)
        except FrontendUnavailableError as error:
            causes.append(error)
    shell.quit()
    raise TetrariumError("; ".join(map(str, causes))) from next(iter(causes), None)
