"""The named difficulties of a mode with opponents: which bot they are, and how fast they play."""

from collections.abc import Mapping
from typing import Any

from tetrarium.core.catalog import Catalog
from tetrarium.core.names import bare_id
from tetrarium.stacker.rules.bot import Bot

from ...screens.mode_options import Difficulty

# The ladder's bots from the weakest, each with its pieces a minute.
_PACES = {"beginner": 30, "learner": 50, "regular": 75, "adept": 100, "veteran": 130, "expert": 170}
_BOT, _BPM = "opponent_bot", "opponent_bpm"


def difficulties_for(catalog: Catalog, own: Mapping[str, Any], chosen: Mapping[str, Any]) -> list[Difficulty]:
    """The ladder, after the mode's `own` opponents and the `chosen` ones, where those are no rung of it."""
    if not ({_BOT, _BPM} <= own.keys() and chosen.get("opponents", 1)):
        return []

    def difficulty(name: str, bot: Bot, bpm: int, about: str = "") -> Difficulty:
        options = {_BOT: bot.id, _BPM: bpm}
        return Difficulty(name, options, f"{bpm} BPM", f"{about} {bot.description}".strip())

    rungs = [
        difficulty(name.title(), catalog.get(Bot, f"builtin/ladder:{name}"), bpm)
        for name, bpm in _PACES.items()
    ]
    for name, whose, values in (("Standard", "The mode's own", own), ("Custom", "Your own", chosen)):
        bot = catalog.get(Bot, values[_BOT])
        other = difficulty(name, bot, values[_BPM], f"{whose} choice, {bare_id(bot.id).title()}.")
        if all(other.options != rung.options for rung in rungs):
            rungs.insert(0, other)
    return rungs
