"""Changed rule packs: loaded, played by a bot and by keys, and replayed."""

import tomllib
from pathlib import Path

import tomlkit

from fuzz.mutation import mutated, places, spliced, texts_in
from fuzz.playing import accepted, fresh, shown
from tetrarium.plugins.loader import load_plugins
from tetrarium.stacker.rules.part import PartSpec
from tetrarium.views.screen import Play

EXAMPLE = tomllib.loads((Path(__file__).parents[2] / "plugins/examples/pentominoes.toml").read_text("utf-8"))
EXAMPLE["modes"] = {"fuzzed": EXAMPLE["modes"]["pentomino"]}
EVERY_SECTION = tomllib.loads("""
[piece_sets.own.shapes]
I = { box = "..../####/..../....", colour = "#38d6f0" }
O = { box = "##/##", colour = "#fbe04c" }
D = { box = "#", colour = "#ffffff" }
[rotation_systems.own]
spawn_row = 6
kicks = { "*" = [[0, 0], [1, 0]], 0R = [[0, 0], [0, 2]] }
piece_kicks.I."*" = [[0, 0], [-2, 1]]
piece_spawn_rows.O = 5
[gravity_rules.own]
levels = [100, 10, 1]
[lock_rules.own]
delay = 100
resets = 2
[combo_rules.own]
base = [1000, 0]
bonus = [100]
penalty = 10
[attack_rules.own]
lines = [1, 2, 3, 4]
combo = [0, 1]
perfect = 5
[garbage_rules.own]
delay = 100
interval = 10
on_lock = false
solid = false
same_hole = 50
[scoring_rules.own]
lines = [1, 2, 3, 4]
perfect = 10
combo = 5
by_level = true
revision = 2
[randomizers.own]
base = "master"
tries = 2
[delay_rules.own]
entry = { 0 = 3, 2 = 1 }
clear = 5
frames = true
[handling_rules.own]
base = "classic"
lacks = ["half"]
[level_rules.own]
lines = [1, 2]
[presets.own]
base = "guideline"
settings = { randomizer = "own", delays = "own", handling = "own", progression = "own", clearing = "groups" }
[themes.own]
colours.accent = "#9be564"
[modes.fuzzed]
title = "Fuzzed"
base = "ultra"
preset = "own"
best = "score"
adjustable = ["width", "opponents"]
parts = []
player_parts = []
opponent_parts = []
[modes.fuzzed.settings]
width = 4
visible_rows = 8
previews = 2
hold = true
opponents = 1
opponent_bot = "greedy"
pieces = "own"
rotation = "own"
gravity = "own"
locking = "own"
combo = "own"
attack = "own"
garbage = "own"
scoring = "own"
""")


def pack_maker():
    catalog = load_plugins(third_party=False).catalog
    words = texts_in(EXAMPLE, EVERY_SECTION) + sorted({spec.id for spec in catalog if spec.kind != "mode"})

    def some_part(random):
        part = random.choice(catalog.all(PartSpec))
        values = {option.name: option.text(option.parse(option.default)) for option in part.options}
        return {"id": part.id} | (mutated(random, values, words) if random.random() < 0.6 else {})

    def make(random):
        pack = random.choice([EXAMPLE, EVERY_SECTION, EVERY_SECTION])
        parts = {
            random.choice(["parts", "player_parts", "opponent_parts"]): [
                some_part(random) for _ in range(random.randrange(3))
            ]
        }
        pack = mutated(random, pack | {"modes": {"fuzzed": pack["modes"]["fuzzed"] | parts}}, words)
        for parent, key in places(pack):
            if parent[key] is None or isinstance(parent[key], bytes):  # TOML has neither
                parent[key] = ""
        text = tomlkit.dumps(pack)
        return spliced(random, text, random.choice("[]{}=.\"'\n#")) if random.random() < 0.05 else text

    return make


def test_rule_packs(fuzz, cli, home, drop_in):
    def use(text):
        with fresh(home):
            drop_in("pack.toml", text)
            if not accepted(cli, "modes", "fuzzed"):
                return "refused"
            flags = "--bot", "greedy", "--bpm", 600, "--seed", 1, "--limit", 5, "--record", "run.replay"
            if not accepted(cli, "run", "fuzzed", *flags):
                return "loaded"
            assert accepted(cli, "replay", "run.replay", "--verify")
            assert shown(Play("fuzzed", {}, 1), "left left left up c space right space", pause=1000)
            return "played"

    outcomes = fuzz(pack_maker(), use, cases=60)
    assert min(outcomes["played"], outcomes["refused"]) > outcomes.total() / 20
