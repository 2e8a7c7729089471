"""The table of best games that both built-in machines print."""

import json
from collections.abc import Sequence

from tetrarium.storage.records import Record
from tetrarium.views.widgets import Table


def score_table(records: Sequence[Record]) -> Table:
    rows = []
    for rank, record in enumerate(records, 1):
        game = json.loads(record.stats)
        name, levels, turns, cause = (str(game.get(key, "")) for key in ("name", "levels", "turns", "reason"))
        rows.append((str(rank), name, record.outcome, levels, turns, cause, record.played[:10], record.seed))
    return Table(("#", "Name", "Outcome", "Levels", "Turns", "Cause", "Date", "Seed"), tuple(rows), wide=1)
