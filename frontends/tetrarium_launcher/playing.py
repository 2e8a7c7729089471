"""Opens the shell in a frontend."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from tetrarium.errors import TetrariumError

from .session import Session, frontend_option, mode_options, pass_session, seed_option

if TYPE_CHECKING:
    from tetrarium.views.screen import Open, Play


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


def open_shell(session: Session, first: Open | Play | None) -> None:
    from tetrarium.plugins.extensions import Frontend, FrontendUnavailableError
    from tetrarium_shell.shell import Shell

    catalog = session.catalog
    if session.frontend is None:
        frontends = sorted(catalog.all(Frontend), key=lambda frontend: -frontend.preference)
    else:
        frontends = [catalog.get(Frontend, session.frontend)]
    shell = Shell(session.installation, first)  # bad options are refused before anything opens
    causes = []
    for frontend in frontends:
        try:
            return frontend.run(shell)
        except FrontendUnavailableError as error:
            causes.append(str(error))
    raise TetrariumError("; ".join(causes))
