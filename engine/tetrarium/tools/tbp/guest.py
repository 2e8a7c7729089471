"""One of our bots as an engine, for another program's games."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib.metadata import version
from typing import Any

import msgspec

from ...core.catalog import Catalog
from ...core.errors import InputError, plain
from ...core.machine import BPM
from ...kernels.placement import Placement
from ...kernels.playfield import Field
from ...kernels.random import Random
from ...stacker.bots.runner import bot_setup
from ...stacker.bots.seated import SeatedBot
from ...stacker.bots.situation import SituationBuilder
from ...stacker.notation.tetrominoes import WIDTH
from ...stacker.rules.bot import Bot, Situation
from ...stacker.sim.match import Match
from .messages import HEIGHT, Kind, Move, Position, Start, decode, encode, move_for

_MODE = "guideline:guideline-versus"  # the rules that the protocol takes for granted
_MOST_PREVIEWS = 6
_SPARE_MOVES = 4


class Guest:
    def __init__(self, catalog: Catalog, name: str, send: Callable[[bytes], None]) -> None:
        """Raises InputError if there is no such bot."""
        bot = catalog.get(Bot, name)
        match = Match(catalog, bot_setup(catalog, _MODE, 0, {"gravity": 0}, bot.id, BPM.default))
        situations = SituationBuilder(match)
        self._name, self._send, self._pieces = bot.id, send, match.rules.pieces
        self._bot = SeatedBot(bot, catalog.culprit(bot), situations.rules)
        self._opening = situations.situation(match.seats[0], Random(0), 0)
        self._position: Position | None = None
        self._game = self._opening  # has what lasts from piece to piece
        self._suggestion: list[Move] | None = None

    def serve(self, lines: Iterable[str], warn: Callable[[str], None]) -> None:
        """Until `quit` or the last line. One that makes no sense gets a warning, and is left out."""
        info = {"name": f"Tetrarium {self._name}", "version": version("tetrarium"), "author": "Tetrarium"}
        self._send(encode("info", **info, features=[]))
        try:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip() and not self._hear(decode(line)):
                        return
                except (ValueError, InputError) as error:
                    warn(f"stdin, line {number}: {plain(str(error))[:200]}")
        finally:
            self._bot.close()

    def _hear(self, message: dict[str, Any]) -> bool:
        """False for `quit`."""
        kind, position = message["type"], self._position
        if kind == "rules":
            self._send(encode("ready"))
        elif kind == "suggest":
            if self._suggestion is None:
                self._suggestion = self._moves(position) if position and position.queue else []
            self._send(encode("suggestion", moves=self._suggestion))
        elif kind in ("start", "stop", "play", "new_piece"):
            self._position = self._suggestion = None  # and so they stay, if the message is wrong
            self._position = self._next_position(position, message)
        return bool(kind != "quit")

    def _next_position(self, position: Position | None, message: dict[str, Any]) -> Position | None:
        kind = message["type"]
        if kind == "start":
            self._game = replace(self._opening, random=Random(0), memory={})
            return Position.from_start(msgspec.convert(message, Start))
        if kind == "stop":
            return None
        if position is None:
            raise InputError(f'"{kind}" came with no game; send "start" first')
        if kind == "new_piece":
            return position._replace(queue=position.queue + msgspec.convert(message.get("piece"), Kind))
        game = self._game
        self._game = replace(game, placed=game.placed + 1, time=game.time + game.outlook.beat)
        return position.after(msgspec.convert(message.get("move"), Move))

    def _moves(self, position: Position) -> list[Move]:
        """The bot's choice, and then others for a host whose own search does not find that one."""
        situation = self._situation(position)
        if situation is None:
            return []
        choice, ways = self._bot.choose(situation) or situation.field.landing, situation.moves()

        def is_like(way: Placement) -> bool:
            return way.hold == choice.hold and set(way.cells) == set(choice.cells)

        alike = sorted(filter(is_like, ways), key=lambda way: way.spin != choice.spin)
        plain_ways = (way for way in ways if not (way.spin or is_like(way)))
        spare = sorted(plain_ways, key=lambda way: sum(y for _, y in way.cells))[:_SPARE_MOVES]
        kinds = {False: position.queue[0], True: position.swapped}
        return list(dict.fromkeys(move_for(kinds[way.hold], way) for way in alike + spare))

    def _situation(self, position: Position) -> Situation | None:
        """None if the piece has no room."""
        field, piece = Field(WIDTH, HEIGHT), self._pieces[position.queue[0]]
        field.spawn(piece)
        rotation, x, y = field.position
        field.load(row.replace("G", "#") for row in reversed(position.rows))
        # Most hosts spawn a piece a row higher, and let it drop at once if it can.
        if not (field.place(piece, rotation, x, y) or field.place(piece, rotation, x, y + 1)):
            return None
        queue = tuple(self._pieces[name] for name in position.queue[1 : 1 + _MOST_PREVIEWS])
        return replace(
            self._game,
            field=field,
            outlook=self._game.outlook._replace(queue=queue, combo=min(position.combo, 1000)),
            held=self._pieces.get(position.hold),
            # With nothing held, a host would not see that a piece was held for its twin.
            can_hold=position.swapped not in ("", piece.name),
            back_to_back=int(position.back_to_back),
        )
