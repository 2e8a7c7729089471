"""`tetrarium replay` and `tetrarium records`."""

import json
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path

import click

from tetrarium.core.game import Mode
from tetrarium.files.folders import data_folder

from .play import open_shell
from .session import Session, frontend_option, json_option, pass_session, print_json
from .tables import print_result, print_table

_TABLE_LENGTH = 10


@click.command()
@click.argument("file", type=Path)
@frontend_option
@click.option("--verify", is_flag=True, help="Play it again with no screen, check it, and print the result.")
@json_option
@pass_session
def replay(session: Session, file: Path, verify: bool, as_json: bool) -> None:
    """Watch a replay, or verify it."""
    from tetrarium.storage.replays import verify_replay

    if not (verify or as_json):
        open_shell(session, file, menu=False)
        return
    with redirect_stdout(sys.stderr):
        game = verify_replay(file, session.catalog)
    print_result(game, as_json)


@click.command()
@click.argument("mode", required=False)
@json_option
@pass_session
def records(session: Session, mode: str | None, as_json: bool) -> None:
    """Show your best result in each mode and your challenge progress, or one mode's top ten."""
    from tetrarium.storage.archive import Archive

    catalog = session.catalog
    archive = Archive(data_folder(), catalog)
    found = archive.records.bests()
    if mode is not None:
        # The records of a plugin that has been removed can still be seen.
        name = archive.full_name(mode)
        found = [record for record in found if name in (record.mode, archive.short_name(record.mode))]
        if not found or catalog.find(Mode, mode):
            mode = catalog.get(Mode, mode).id
        found = [
            each for best in found for each in archive.records.top(best.mode, best.variant, _TABLE_LENGTH)
        ]
    tiered = {each.group for each in catalog.all(Mode) if each.requires}
    beaten = archive.beaten()
    progress = {
        each.id: "won" if each.id in beaten else "open" if beaten.issuperset(each.requires) else "locked"
        for each in catalog.all(Mode)
        if each.group in tiered and mode in (None, each.id)
    }
    files = [archive.replay_file(record) for record in found]
    if as_json:
        bests = [
            asdict(record)
            | {"mode": archive.short_name(record.mode)}
            | {"seed": int(record.seed), "stats": json.loads(record.stats), "replay": file and str(file)}
            for record, file in zip(found, files, strict=True)
        ]
        print_json({"bests": bests, "challenges": progress})
        return
    rows = [
        (archive.short_name(r.mode), r.variant, r.outcome, r.headline, r.played[:10], f or "")
        for r, f in zip(found, files, strict=True)
    ]
    if rows:
        print_table(
            ("Mode", "Changed rules", "Outcome", "Result", "Played", "Replay"), rows, whole=["Replay"]
        )
    else:
        print("No records yet.")
    if progress:
        states = list(progress.values())
        print(
            "Challenges: "
            + ", ".join(f"{states.count(state)} {state}" for state in ("won", "open", "locked"))
            + "."
        )
