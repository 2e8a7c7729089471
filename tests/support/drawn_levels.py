"""Roguelike levels that are drawn from the side, where down is down, or from above."""

import numpy as np

from support.scenarios import built_in_catalog
from tetrarium import Fixture, GameSetup, Level, LevelGenerator, Move, Player, RoguelikeMode, Tile
from tetrarium.roguelike.machine import ROGUELIKE
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.setup import MACHINE_REVISION
from tetrarium_tetraworld.content import MODE

TILES = {
    "#": Tile.WALL,
    "~": Tile.WATER,
    "B": Tile.WATER,
    "=": Tile.LADDER,
    "+": Tile.LOCKED_DOOR,
    "T": Tile.TRAPDOOR,
    "%": Tile.DENSE_PLANT,
}
ITEMS = {"$": "gold", "*": "rock", "/": "sharp-rock", "[": "diving-gear", "(": "shell"}
FIXTURES = {"L": Fixture.LEVER, "@": Fixture.PORTAL, "^": Fixture.ROCK_TRAP, "v": Fixture.ROCK_TRAP}
CREATURES = dict(zip("ABC", MODE.creatures, strict=True))
KEYS = {
    "i": Move.UP,
    "m": Move.DOWN,
    "j": Move.LEFT,
    "k": Move.RIGHT,
    "p": Move.WAIT,
    ",": Move.PICK_UP,
    "!": Move.USE,
    "e": Move.EQUIP,
    "d": Move.DROP,
    "o": Move.FORWARD,
    "n": Move.BACK,
    ">": Move.THROW + Move.RIGHT,
    "<": Move.THROW + Move.LEFT,
    "^": Move.THROW + Move.UP,
}


def play(picture, keys="", revision=MACHINE_REVISION, seed=0, plugin=(), from_above=False):
    """`plugin` may hold a creature, drawn X, an item, drawn x, and a trap, drawn v."""
    rows, extra = picture.split(), {spec.kind: spec.id for spec in plugin}
    a, c = (1, len(rows)) if from_above else (len(rows), 1)
    level = Level(np.full((a + 2, 3, c + 2, len(rows[0]) + 2), Tile.WALL, np.uint8), 0)
    items, creatures = ITEMS | {"x": extra.get("item")}, CREATURES | {"X": extra.get("creature")}
    for line, row in enumerate(rows, 1):
        for column, mark in enumerate(row, 1):
            cell = level.cell((1, 1, line, column) if from_above else (line, 1, 1, column))
            level.tiles.flat[cell] = TILES.get(mark, Tile.AIR)
            level.start = cell if mark == "&" else level.start
            level.items |= {cell: [items[mark]]} if mark in items else {}
            level.fixtures |= {cell: FIXTURES[mark]} if mark in FIXTURES else {}
            level.creatures |= {cell: creatures[mark]} if mark in creatures else {}
            level.traps |= {cell: extra["trap"]} if mark == "v" else {}
    lists = {"creature": [*MODE.creatures], "item": [*MODE.items], "trap": []}
    for kind, spec_id in extra.items():
        lists[kind].append(spec_id)
    mode = RoguelikeMode(
        "drawn", "Drawn", levels=["drawn", "maze"], **{f"{k}s": ids for k, ids in lists.items()}
    )
    catalog = built_in_catalog().copy()
    catalog.add("tests", [LevelGenerator("drawn", "Drawn", lambda random: level), mode, *plugin])
    run = Run(catalog, GameSetup("drawn", seed, {}), revision=revision)
    for key in keys:
        run.act(KEYS[key])
    return run


def where(run, cell=None):
    a, _, c, d = run.world.level.point(run.world.player.cell if cell is None else cell)
    return a + c - 2, d - 1


def creature(run):
    return where(run, run.world.creatures[0].cell)


def health(run):
    return run.world.player.hit_points


def explore(run, bot, turns):
    ROGUELIKE.autoplay(run, Player(bot, bot), turns)
