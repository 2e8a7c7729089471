"""How specs and plugins are named, and which names are Tetrarium's own for good.

A spec's full name is `plugin:id`. Its bare id finds it too, unless another plugin's spec holds that id.
"""

import re
from functools import lru_cache

# Begins the name of every built-in plugin that is not listed below. No file or package has a slash in its name.
RESERVED_PREFIX = "builtin/"

# These two tables never grow. A built-in that is not in them yields its name to an installed plugin's.
RELEASED_COMMANDS = frozenset(
    "play modes run simulate perft bench replay records tournament serve join plugins completion".split()  # noqa: SIM905
)
_RELEASED_IDS = {
    "core": {
        "part": """
            timed-garbage levels harmless solid-floor floor-cells swap-directions nibble mirror invisible
            speed-limit last-standing clear-lines survive place-pieces send-lines reach-combo make-combos
            every-combo dig empty-field puzzles time-limit keep-pace only-quads protect end-with-players
            countback""",
        "machine": "stacker roguelike",
        "piece set": "tetrominoes",
        "spin rule": "none",
        "attack rule": "none",
        "scoring rule": "none",
        "theme": "classic colour-blind ember daylight",
    },
    "cultris": {
        "mode": """
            free-for-all teams practice cheese survivor slowest-link maserati microfortnight ten clewett
            quickstart shi-tai-ye challenge-piece-of-cake challenge-winterbottom challenge-easy-as-abc
            challenge-easy-as-1-2-3 challenge-who-can challenge-veyron challenge-shepherd
            challenge-battle-royale challenge-fast challenge-unbreakable challenge-wtf challenge-ruggu
            challenge-gouts-us-appezoll challenge-kajitani challenge-the-whole-six-combos
            challenge-return-to-sender challenge-april-11th-1954 challenge-easy-as-pie challenge-speed
            challenge-hello-cleveland challenge-om-nom-nom-nom challenge-angular-momentum challenge-lying
            challenge-travolta-fever challenge-quickstart challenge-hungry challenge-melee
            challenge-empty-house challenge-shi-tai-ye challenge-maserati challenge-grande-finale
            challenge-uber-l33t""",
        "preset": "cultris",
        "part": "rising-tide slowest-link",
        "rotation system": "cultris",
        "randomizer": "cultris spiteful snakes",
        "gravity rule": "cultris",
        "lock rule": "cultris",
        "combo rule": "cultris long",
        "attack rule": "cultris heavy",
        "garbage rule": "cultris solid instant instant-solid",
        "scoring rule": "placing",
    },
    "guideline": {
        "mode": "marathon sprint ultra guideline-versus",
        "preset": "guideline",
        "rotation system": "srs",
        "randomizer": "bag",
        "gravity rule": "guideline",
        "lock rule": "move-reset",
        "combo rule": "streak",
        "spin rule": "t-spins",
        "attack rule": "guideline",
        "garbage rule": "guideline",
        "scoring rule": "guideline",
    },
    "score-table": {"scoring rule": "score-table", "screen": "score-table", "command": "score"},
    "tetraworld": {
        "mode": "tetraworld",
        "command": "tetraworld",
        "creature": "tentacled-cone spiky-swimmer shelled-crawler",
        "item": "rock sharp-rock shell diving-gear",
        "level generator": "tutorial maze pits vault cistern gauntlet",
        "roguelike bot": "explorer",
    },
    "bots": {"bot": "idle rookie casual greedy skilled combo"},
    "tui": {"frontend": "tui"},
    "gpu": {"frontend": "gpu"},
}
_RELEASED_OWNERS = {
    (kind, spec_id): plugin
    for plugin, kinds in _RELEASED_IDS.items()
    for kind, ids in kinds.items()
    for spec_id in ids.split()
}


@lru_cache(maxsize=1024)
def same_name(name: str) -> str:
    """Plugins' names that differ only in case or in their separators are one name, as they are for packages."""
    return re.sub(r"[-_. ]+", "-", name).lower()


def bare_id(name: str) -> str:
    """The id in a name that may be a full one."""
    return name.rpartition(":")[2]


def file_stem(full_name: str) -> str:
    """A full name as a file's name on any system: `plugin.id`. No two full names give the same."""
    from urllib.parse import quote  # every command imports this module, and few name a file

    return quote(full_name, safe=":").replace(":", ".")


def is_reserved(plugin: str) -> bool:
    """Whether only a built-in plugin may have this name."""
    name = same_name(plugin)
    return name in _RELEASED_IDS or name.startswith(RESERVED_PREFIX)


def released_owner(kind: str, spec_id: str) -> str | None:
    """The built-in plugin that had this id in the first release, and so holds it for good."""
    return _RELEASED_OWNERS.get((kind, spec_id))
