"""Who is in a room: a card for each member, bot and empty seat, or a table where the cards would not fit."""

import hashlib
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tetrarium.online.client.session import Client
from tetrarium.online.protocol.messages import Attendee, Roster
from tetrarium.stacker.rules.setup import SeatSetup
from tetrarium.views.frames import Placed, Rect
from tetrarium.views.widgets import (
    Board,
    Callout,
    Counter,
    Headline,
    Item,
    Menu,
    Palette,
    Panel,
    Standing,
    Table,
    Tone,
    Widget,
)

from ..games.stacker.arena import board_size
from ..games.stacker.series import pips
from ..look.theme import team_letter

CARD_HEIGHT = 13
_NARROWEST_CARD, _WIDEST_CARD = 15, 24
_SCORE_WIDTH = 20
_PORTRAIT = 5  # cells each way


class Place(NamedTuple):
    """Figures that are empty are not shown."""

    name: str  # empty for a seat that waits for someone
    status: str
    tone: Tone
    marks: tuple[str, ...] = ()  # such as "host"
    team: int = 0
    wins: int | None = None  # of the match, in a room that plays matches
    points: str = ""
    rating: str = ""


def places_in(client: Client, roster: Roster) -> list[Place]:
    """The player first, then the other members by score, the room's bots, and the seats that a round waits for."""
    me, series = client.me, roster.series
    attendees = sorted(roster.attendees, key=lambda each: (each is not me, -_won(roster, each), -each.points))
    places = [_member(client, roster, each) for each in attendees]
    for name in roster.bots:
        wins = series.wins_of(SeatSetup(name, opponent=True)) if series else None
        places.append(Place(name, "ready", Tone.GOOD, ("bot",), wins=wins))
    return places + [Place("", "open seat", Tone.QUIET)] * (roster.least - len(roster.players))


def _won(roster: Roster, attendee: Attendee) -> int:
    return roster.series.wins_of(SeatSetup(attendee.name)) if roster.series else attendee.wins


def _member(client: Client, roster: Roster, attendee: Attendee) -> Place:
    name, readiness = attendee.name, attendee.readiness
    marks = {"host": name == roster.host, "bot": attendee.bot, "muted": name in client.muted}
    states = (
        ("away", Tone.BAD, not attendee.present),
        ("ready", Tone.GOOD, readiness.ready),
        ("playing", Tone.ACCENT, attendee.seated),
        ("watching", Tone.QUIET, readiness.watching),
        ("not ready", Tone.WARNING, True),
    )
    return Place(
        name,
        *next((status, tone) for status, tone, holds in states if holds),
        tuple(mark for mark, holds in marks.items() if holds),
        readiness.team,
        _won(roster, attendee),
        str(attendee.points),
        str(attendee.rating),
    )


def _wins(place: Place, first_to: int) -> str:
    return "" if place.wins is None else pips(place.wins, first_to) if first_to else str(place.wins)


def table_of_places(places: Sequence[Place], selected: int, first_to: int, teams: bool) -> Table:
    rows = tuple(
        (
            place.name + f" ({', '.join(place.marks)})" * bool(place.marks),
            place.status,
            *[team_letter(place.team) if place.team else "any"] * teams,
            _wins(place, first_to),
            place.points,
            place.rating,
        )
        for place in places
        if place.name
    )
    return Table(("Name", "Status", *["Team"] * teams, "Wins", "Points", "Rating"), rows, selected)


def rows_of_cards(count: int, width: int) -> int:
    return math.ceil(count / max(1, width // _NARROWEST_CARD))


def lay_out_cards(
    places: Sequence[Place], selected: int, first_to: int, area: Rect, palette: Palette
) -> list[Placed]:
    """The area is `rows_of_cards` high. The score of a duel stands between its two cards."""
    across = math.ceil(len(places) / rows_of_cards(len(places), area.width))
    scores = [str(place.wins) for place in places if place.wins is not None]
    duel = len(places) == len(scores) == 2 and area.width >= 2 * _NARROWEST_CARD + _SCORE_WIDTH
    gap = _SCORE_WIDTH * duel
    width = min(_WIDEST_CARD, (area.width - gap) // across)
    placed = [Placed(area.centre(_SCORE_WIDTH, 3), Headline(":".join(scores)))] if duel else []
    for index, place in enumerate(places):
        row, column = divmod(index, across)
        left = area.centre(min(across, len(places) - row * across) * width + gap, 0).x
        rect = Rect(left + column * (width + gap), area.y + row * CARD_HEIGHT, width, CARD_HEIGHT)
        # A menu of one row, so that it shows the selection and answers to the mouse.
        name = Menu((Item(place.name),), 0 if index == selected else None, bare=True)
        placed += _card(place, rect, first_to, palette)
        placed += [Placed(Rect(rect.x + 1, rect.y + 7, width - 2, 1), name, first_row=index)] * bool(
            place.name
        )
    return placed


def _card(place: Place, rect: Rect, first_to: int, palette: Palette) -> list[Placed]:
    standings = {Tone.GOOD: Standing.WON, Tone.BAD: Standing.OUT, Tone.QUIET: Standing.OUT}
    portrait = Board(
        width=_PORTRAIT,
        height=_PORTRAIT,
        skyline=_PORTRAIT,
        cells=_portrait(place.name),
        changes=0,
        palette=palette,
        name=" ".join(place.marks),
        team=place.team or None,
        standing=standings.get(place.tone, Standing.SAFE),
    )
    width, height = board_size(_PORTRAIT, _PORTRAIT, 1)
    figures = {"Rating": place.rating, "Wins": _wins(place, first_to), "Points": place.points}
    lines: list[Widget | None] = [
        Counter(label, value) if value else None for label, value in figures.items()
    ]
    return [
        Placed(rect, Panel(modal=False)),
        Placed(Rect(rect.centre(width, 0).x, rect.y + 1, width, height), portrait),
        *(
            Placed(Rect(rect.x + 2, y, rect.width - 4, 1), widget)
            for y, widget in enumerate((*lines, Callout(place.status, place.tone)), rect.y + 8)
            if widget is not None
        ),
    ]


@lru_cache(maxsize=128)
def _portrait(name: str) -> bytes:
    """A figure in two colours, the same on its left and right, which a name has on every screen."""
    if not name:
        return b"." * _PORTRAIT**2
    first, step, *dice = hashlib.sha256(name.casefold().encode()).digest()
    main, other = b"IJLOSTZ"[first % 7], b"IJLOSTZ"[(first + 1 + step % 6) % 7]
    kinds = main, main, other, ord("."), ord(".")
    half = _PORTRAIT // 2
    return bytes(
        kinds[dice[y * (half + 1) + abs(x - half)] % len(kinds)]
        for y in range(_PORTRAIT)
        for x in range(_PORTRAIT)
    )
