"""How a player has got on in one mode, from game to game."""

from contextlib import suppress

from tetrarium.core.errors import InputError
from tetrarium.core.game import Mode, Outcome
from tetrarium.files.database import DatabaseError
from tetrarium.storage.records import Record
from tetrarium.views.timeline import Mark, Timeline, Track
from tetrarium.views.widgets import Text, Tone, Widget

from ..context import Context
from ..games.presenters import presenter_for

_GAMES = 60
_TRACKS = 3  # always, so that the list under them stays put


def progress_in(context: Context, mode: str, variant: str) -> list[Widget]:
    """A graph of its last games, in which higher is better and each new best is marked, and a line on it."""
    games: list[Record] = []
    with suppress(DatabaseError):
        games = context.archive.records.history(mode, variant, _GAMES)
    if any(
        _merit(game) < 0 for game in games
    ):  # times, beside which what an unfinished race counted means nothing
        games = [game for game in games if game.outcome == Outcome.WON] or games
    merits = [_merit(game) for game in games]
    lowest, highest = min(merits, default=0), max(merits, default=0)
    floor = lowest - ((highest - lowest) / 4 or 1) if lowest < 0 else 0
    tracks = [Track("Result", tuple(merit - floor for merit in merits))]
    if found := context.catalog.find(Mode, mode):
        with suppress(InputError):  # its machine has no presenter
            tracks += presenter_for(context.catalog, found).progress(games)
    tracks += [Track("", ())] * (_TRACKS - len(tracks))
    bests = [at for at, merit in enumerate(merits) if all(merit > before for before in merits[:at])]
    marks = tuple(Mark((at + 0.5) / len(games), "*", Tone.GOOD) for at in bests)
    words = "No game of it has been finished."
    if len(games) == 1:
        words = f"One game so far: {games[0].headline}."
    elif games:
        words = f"From {games[0].headline} to {games[-1].headline}; at best {games[bests[-1]].headline}."
    graph = Timeline(tuple(tracks), marks, label=f"{len(games)} game{'s' * (len(games) != 1)}")
    return [graph, Text(words, Tone.QUIET, centred=True, lines=1)]


def _merit(game: Record) -> float:
    return game.merit or 0
