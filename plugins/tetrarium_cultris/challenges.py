"""The 32 challenges, in their pyramid."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

import tetrarium as t

from .pressure import SlowestLink
from .puzzles import STAGES

SECOND = 1000


@dataclass(frozen=True)
class Challenge:
    """`goal` and `twists` are the player's; `everyone` and `theirs` hold the parts of a race or of the bots."""

    title: str
    briefing: str
    _: KW_ONLY
    goal: t.Part | None = None
    twists: Sequence[t.Part] = ()
    everyone: Sequence[t.Part] = ()
    theirs: Sequence[t.Part] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    aim: str = ""
    best: str = "fastest"

    @property
    def id(self) -> str:
        letters = unicodedata.normalize("NFKD", self.title).encode("ascii", "ignore").decode()
        return "-".join(["challenge", *re.findall(r"[a-z0-9]+", letters.lower())])


def against(count: int, bot: str, bpm: int = 60, **more: object) -> dict[str, object]:
    return {"opponents": count, "opponent_bot": bot, "opponent_bpm": bpm, **more}


WIN = t.LastStanding()

# fmt: off
TIERS = (
    (
      Challenge("Piece of cake", "Clear 25 lines, at any pace that you like.", goal=t.ClearLines(25), aim="survival"),
      Challenge("Winterbottom", "Crumbs of cheese hang in the air. Clear all nine rows that hold any.",
                goal=t.Dig(rows=9, holes=8), settings={"gravity": 600}, aim="digging"),
      Challenge("Easy as ABC", "Outlast two slow and clumsy opponents.",
                everyone=[WIN], settings=against(2, "rookie", 40, gravity=750)),
      Challenge("Easy as 1-2-3", "Finish two combos of 3 or more within a minute. A combo counts once its timer ends.",
                goal=t.MakeCombos(3, times=2), twists=[t.TimeLimit(60 * SECOND)], settings={"gravity": 750}),
      Challenge("Who Can?", "Last 90 seconds with only five rows to play in.",
                goal=t.Survive(90 * SECOND), twists=[t.SolidFloor(13)], aim="survival", best="lines"),
      Challenge("Veyron", "Place 100 pieces before an opponent who plays 80 a minute.",
                everyone=[t.PlacePieces(100)], settings=against(1, "greedy", 80, attack="none")),
      Challenge("Shepherd", "Keep yourself and the bot alive for three minutes. Combos linger, and all but a lone "
                "single sends it lines that never clear.",
                goal=t.Survive(180 * SECOND), everyone=[t.Protect()], theirs=[t.Harmless()], aim="peace", best="lines",
                settings=against(1, "greedy", gravity=300, combo="long", attack="heavy", garbage="instant-solid")),
      Challenge("Battle Royale", "Last 90 seconds while a line of garbage arrives every six.",
                goal=t.Survive(90 * SECOND), twists=[t.TimedGarbage(1, every=6 * SECOND)], aim="digging", best="lines"),
      Challenge("Fast", "Last two minutes with pieces that fall three times as fast as usual.",
                goal=t.Survive(120 * SECOND), settings={"gravity": 120}, aim="survival", best="lines"),
      Challenge("Unbreakable", "Win a duel in which garbage has no holes and never clears.",
                everyone=[WIN], settings=against(1, "rookie", garbage="solid")),
      Challenge("WTF", "Place 60 pieces. They fall slowly, but are picked to suit your stack badly.",
                goal=t.PlacePieces(60), settings={"gravity": 1500, "randomizer": "spiteful"}, aim="survival"),
      Challenge("Ruggu", "Empty 15 boards, each with the pieces that it gives you. One wrong placement ends the try.",
                goal=t.Puzzles(";".join(STAGES)), settings={"gravity": 700, "previews": 4, "attack": "none"}),
      Challenge("Gouts us Appezöll", "Dig through nine rows of cheese before any of three opponents does.",
                everyone=[t.Dig()], settings=against(3, "casual", attack="none"), aim="digging"),
      Challenge("Kajitani", "Every two seconds the slowest of you three gets a line. Outlast the other two.",
                everyone=[SlowestLink(2 * SECOND, quickens=False), WIN], settings=against(2, "rookie", attack="none")),
      Challenge("The whole six combos", "Finish a combo of exactly 1, 2, 3, 4, 5 and 6, in any order.",
                goal=t.EveryCombo(6), aim="survival"),
      Challenge("Return to sender", "Send 30 lines to two opponents who send none back.",
                goal=t.SendLines(30), theirs=[t.Harmless()], settings=against(2, "casual")),
    ),
    (
      Challenge("April 11th, 1954", "Outlast two opponents without hurrying: each piece that you lock above 60 BPM "
                "takes a row off your field.",
                twists=[t.SpeedLimit(60)], everyone=[WIN], settings=against(2, "rookie")),
      Challenge("Easy as pie", "Finish two combos of 5 or more within a minute.",
                goal=t.MakeCombos(5, times=2), twists=[t.TimeLimit(60 * SECOND)]),
      Challenge("Speed", "Keep up 80 BPM for three minutes. You may fall below it for five seconds in all.",
                goal=t.Survive(180 * SECOND), twists=[t.KeepPace(80, grace=5 * SECOND)], aim="survival", best="lines"),
      Challenge("Hello Cleveland", "Win a duel while your directions swap over on every second piece.",
                twists=[t.SwapDirections()], everyone=[WIN], settings=against(1, "rookie")),
      Challenge("Om Nom Nom Nom", "Clear 20 lines while something eats a cell of your stack after every piece.",
                goal=t.ClearLines(20), twists=[t.Nibble()], aim="digging"),
      Challenge("Angular momentum", "Outlast two opponents while your stack flips over after every piece.",
                twists=[t.Mirror()], everyone=[WIN], settings=against(2, "rookie")),
      Challenge("Lying", "Last two minutes on a fast diet of nothing but S and Z.",
                goal=t.Survive(120 * SECOND), settings={"gravity": 80, "randomizer": "snakes"},
                aim="survival", best="lines"),
      Challenge("Travolta Fever", "Last 90 seconds with pieces that hit the floor in under a second.",
                goal=t.Survive(90 * SECOND), settings={"gravity": 35}, aim="survival", best="lines"),
    ),
    (
      Challenge("Quickstart", "Bury an opponent within 30 seconds. It is quick, but never hits back.",
                twists=[t.TimeLimit(30 * SECOND)], everyone=[WIN], theirs=[t.Harmless()],
                settings=against(1, "casual", 100), aim="combos"),
      Challenge("Hungry", "Dig through nine rows of cheese within 25 seconds.",
                goal=t.Dig(), twists=[t.TimeLimit(25 * SECOND)], aim="digging"),
      Challenge("Melee", "Outlast 65 opponents at once.", everyone=[WIN], settings=against(65, "casual")),
      Challenge("Empty House", "Two cells lie on the floor. Leave the field completely empty.",
                goal=t.EmptyField(), twists=[t.FloorCells(".#......#.")], aim="perfect"),
    ),
    (
      Challenge("Shi Tai Ye", "Clear 10 lines from memory: pieces vanish as they lock, and only the ghost helps.",
                goal=t.ClearLines(10), twists=[t.Invisible()], settings={"gravity": 200}, aim="survival"),
      Challenge("Maserati", "Clear 40 lines within a minute.",
                goal=t.ClearLines(40), twists=[t.TimeLimit(60 * SECOND)], aim="survival"),
    ),
    (
      Challenge("Grande Finale", "Clear 100 lines while four lines of garbage arrive every ten seconds.",
                goal=t.ClearLines(100), twists=[t.TimedGarbage(4, every=10 * SECOND)], aim="duel"),
    ),
    (
      Challenge("Uber l33t", "Send 250 lines while four arrive every 6.5 seconds. Blocking does not count as sending.",
                goal=t.SendLines(250), twists=[t.TimedGarbage(4, every=6500)], aim="duel"),
    ),
)
# fmt: on


def pyramid() -> list[t.StackerMode]:
    """Each challenge needs the two that it stands on."""
    return [
        t.StackerMode(
            challenge.id,
            challenge.title,
            description=challenge.briefing,
            group="Challenges",
            requires=tuple(each.id for each in below[2 * index : 2 * index + 2]),
            settings=challenge.settings,
            parts=[*challenge.everyone, *[t.EndWithPlayers()] * ("opponents" in challenge.settings)],
            player_parts=[*filter(None, [challenge.goal]), *challenge.twists],
            opponent_parts=challenge.theirs,
            adjustable=(),
            aim=challenge.aim,
            best=challenge.best,
        )
        for below, tier in zip(((), *TIERS), TIERS, strict=False)
        for index, challenge in enumerate(tier)
    ]
