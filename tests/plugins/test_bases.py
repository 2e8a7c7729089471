"""`base =` in a rule pack, and the TOML form of the declared rules."""

import itertools
from decimal import Decimal

import pytest

from support.network import Network
from support.scenarios import locks, play, singles
from tetrarium import AttackRule, GarbageRule, GravityRule, InputError, Mode, PieceSet, RotationSystem
from tetrarium.online.protocol.messages import RoomForm
from tetrarium.online.server.rules import RoomRules
from tetrarium.plugins.loader import load_plugins
from tetrarium.plugins.packs import parse_pack
from tetrarium.plugins.packs.checking import fault_in_pack
from tetrarium.plugins.packs.sections import SECTIONS, keys_of
from tetrarium.stacker.rules.ruleset import resolve

TABLES = """
[attack_rules.first]
lines = [1, 2]
spins = { "T-spin" = [5, 6], "*" = { 0 = 1 } }
combo_factor = [1, 1.25]
ramp = { step = 1, every = 500 }
[attack_rules.second]
base = "first"
spins = { "*" = [3] }
ramp = { after = 9000 }
"""
REVISED = """
from tetrarium import ClearLines, StackerMode, hookimpl

@hookimpl
def tetrarium_modes():
    widths = enumerate(%s, 1)
    return [StackerMode("old", "Old", settings={"width": w}, parts=[ClearLines(3)], revision=n) for n, w in widths]
"""


def with_packs(**packs):
    catalog = load_plugins(third_party=False).catalog
    for name, text in packs.items():
        catalog.add(name, parse_pack(text, f"{name}.toml"))
        catalog.pack_texts[name] = text
    for name in packs:
        catalog.derive(name)
    return catalog


def rules_of(catalog, name):
    mode = catalog.get(Mode, name)
    return resolve(catalog, mode, mode.resolve_options(catalog, {}))


def parts_of(catalog, name):
    return [repr(bound.part) for bound in rules_of(catalog, name).parts]


def test_a_rule_keeps_what_it_does_not_change_at_every_depth():
    table = with_packs(mine=TABLES).get(AttackRule, "second").lines
    assert (table.lines, table.combo_factor) == ((0, 1, 2), (0, 1, Decimal("1.25")))
    assert table.spins == {"T-spin": (0, 5, 6), "*": (0, 3)}
    assert (table.ramp.step, table.ramp.every, table.ramp.after) == (1, 500, 9000)


def test_steps_replace_a_bases_from_their_first_index_on():
    text = "[gravity_rules]\na = { levels = [900, 800, 700, 600] }\nb = { base = 'a', every = { 2 = 50 } }"
    interval = with_packs(mine=text).get(GravityRule, "b").interval
    assert [interval(0, level) for level in range(5)] == [900, 800, 50, 50, 50]


def test_pieces_and_kicks_are_changed_by_name():
    catalog = with_packs(
        mine="""
        piece_sets.mine = { base = "tetrominoes", shapes = { O = { colour = "#010203" }, M = { box = "#" } } }
        rotation_systems.srs = { base = "srs", kicks = { 02 = [[0, 0]] } }
        """
    )
    shapes = {shape.name: shape for shape in catalog.get(PieceSet, "mine").shapes}
    assert ("".join(shapes), shapes["O"].box, shapes["O"].colour) == ("IJLOSTZM", "##/##", "#010203")
    ours, theirs = (catalog.get(RotationSystem, f"{plugin}:srs") for plugin in ("mine", "guideline"))
    assert ours.kicks == {**theirs.kicks, "02": ((0, 0),)}


def test_a_bases_chances_keep_their_meaning_beside_one_in_percent():
    text = "[garbage_rules]\na = { keep = 1, out_of = 4 }\nb = { base = 'a', keep_between = 10 }"
    table = with_packs(mine=text).get(GarbageRule, "b").hole
    assert (table.keep, table.keep_between, table.out_of) == (25, 10, 100)


def test_points_may_be_finer_than_a_table_holds(tmp_path):
    (tmp_path / "mine.toml").write_text("scoring_rules.mine.lines = [0.123456789, 1, 2, 3]")
    report = play(singles(1), options={"scoring": "mine"}, plugins=["mine.toml"], until=3)
    assert (locks(report, "lines"), report["seats"][0]["score"]) == ([1], Decimal("0.123456789"))


def test_a_mode_changes_adds_and_drops_parts():
    catalog = with_packs(
        mine="""
        [modes.short-race]
        base = "marathon"
        parts = [{ id = "survive", time = 9000 }, { id = "clear-lines", lines = 20 }]
        [modes.level]
        base = "short-race"
        without = ["levels"]
        settings = { survive.time = 5000 }
        """
    )
    levels, _ = parts_of(catalog, "marathon")
    assert parts_of(catalog, "short-race") == [levels, "ClearLines(lines=20)", "Survive(time=9000)"]
    assert parts_of(catalog, "level") == ["ClearLines(lines=20)", "Survive(time=5000)"]
    mode = catalog.get(Mode, "short-race")
    assert (mode.title, mode.group, mode.description) == ("Short race", "Plugins", "A variant of Marathon.")


def test_what_is_inherited_means_what_the_bases_plugin_meant():
    catalog = with_packs(
        mine="""
        gravity_rules.guideline = { levels = [1] }
        presets.guideline = { base = "guideline", settings = { width = 8 } }
        modes.inherits = { base = "marathon" }
        modes.chooses = { base = "marathon", preset = "guideline", settings = { gravity = "guideline" } }
        """
    )
    found = [rules_of(catalog, name) for name in ("inherits", "chooses")]
    assert [(rules.width, rules.gravity.interval(0, 0)) for rules in found] == [(10, 1000), (8, 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("modes.a.base = 'sprnt'", 'mine.toml: modes.a.base: unknown mode "sprnt"; did you mean sprint'),
        ("modes.a.base = 'a'", 'modes.a.base: unknown mode "a"'),
        ("modes.a.base = 'b'\nmodes.b.base = 'a'", "modes.a.base leads round in a circle: a → b → a"),
        ("".join(f"modes.m{n}.base = 'm{n + 1}'\n" for n in range(150)), "at most 16 bases"),
        ("".join(f"modes.m{n}.base = 'sprint'\n" for n in range(201)), "at most 200 tables"),
        ("modes.a.base = 'tetraworld'", "modes.a.base must be a falling-block mode"),
        ("modes.a.base = 3", "modes.a.base must be text, not 3"),
        ("modes.a = { base = 'sprint', without = ['levels'] }", 'modes.a.without: unknown part "levels"'),
        ("modes.a = { base = 'sprint', best = 'x' }", "modes.a.best must be fastest"),
        ("randomizers.a = { base = 'spiteful', copies = 2 }", "randomizers.a.copies cannot be changed"),
        ("randomizers.a = { copies = 2 }", "randomizers.a.deal is missing: it must be bag, history"),
        ("randomizers.a = { deal = 'bag', tries = 2 }", 'randomizers.a: unknown key "tries"'),
        (
            "randomizers.a = { deal = 'bag', copies = 9 }",
            "randomizers.a.copies must be a whole number from 1 to 4",
        ),
        ("combo_rules.a = { bonus = [1] }", "combo_rules.a.times is missing"),
        (
            "garbage_rules.a = { same_hole = 101 }",
            "garbage_rules.a.same_hole must be a whole number from 0 to 100",
        ),
        ("garbage_rules.a = { cancel = 'all' }", 'a.cancel must be "newest", "oldest" or "none", not "all"'),
        ("gravity_rules.a = { every = 1, levels = [1] }", "two names for one thing"),
        ("gravity_rules.a.every = { x = 1 }", "gravity_rules.a.every must have whole numbers as its keys"),
        ("delay_rules.a.entry = 'long'", "a.entry must be a whole number, a list or a table"),
        ("handling_rules.a.lacks = ['hard']", 'handling_rules.a.lacks: unknown action "hard"'),
        ("attack_rules.a.ramp = { every = 5 }", "attack_rules.a.ramp.step is missing"),
        ("attack_rules.a.lines = [nan]", "attack_rules.a.lines[1] must be"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_its_file_its_key_and_what_would_be_right(text, cause):
    with pytest.raises(InputError) as caught:
        with_packs(mine=text)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("presets.a.settings = { rotation = 'srz' }", 'presets.a: unknown rotation "srz"'),
        (
            "modes.a = { base = 'sprint', settings = { clear-lines.line = 2 } }",
            "did you mean clear-lines.lines",
        ),
        (
            "modes.a = { base = 'sprint', settings = { clearlines.lines = 2 } }",
            "did you mean clear-lines.lines",
        ),
        ("modes.a = { base = 'sprint', requires = ['a'] }", "can never be unlocked"),
    ],
)
def test_what_loading_passes_over_is_found_when_the_pack_is_checked_whole(text, cause):
    assert cause in fault_in_pack(with_packs(mine=text), "mine")


def test_such_a_pack_is_not_installed(cli, tmp_path, home):
    (tmp_path / "mine.toml").write_text("presets.a.settings = { width = 99 }")
    assert "mine.toml: presets.a: width must be" in cli("plugins", "install", "mine.toml").refusal
    assert not (home / "plugins/mine.toml").exists()


def test_a_pack_whose_base_has_gone_is_broken_and_harms_no_other(drop_in):
    drop_in("a.toml", "modes.a.base = 'z'")
    drop_in("b.toml", "modes.b.base = 'sprint'")
    base = drop_in("z.toml", "modes.z.base = 'b'")
    assert load_plugins().warnings() == []
    base.unlink()
    installation = load_plugins()
    assert ["a.toml: modes.a.base: unknown mode" in warning for warning in installation.warnings()] == [True]
    assert installation.catalog.find(Mode, "b")


def test_a_replay_carries_its_packs_and_keeps_to_the_revision_of_its_base(cli, drop_in):
    code = drop_in("code.py", REVISED % [8])
    other = drop_in("other.py", (REVISED % [8]).replace("old", "other"))
    packs = (
        drop_in("a.toml", "modes.a.base = 'b'\nmodes.unused.base = 'other'"),
        drop_in("b.toml", "modes.b.base = 'old'"),
    )
    played = cli("run", "a", "--bot", "greedy", "--seed", 1, "--record", "a.replay", "--json").json
    for path in (*packs, other):
        path.unlink()
    code.write_text(REVISED % [8, 12])
    assert cli("replay", "a.replay", "--verify", "--json").json["hash"] == played["hash"]
    code.unlink()
    assert "it needs the plugin code" in cli("replay", "a.replay", "--verify").refusal


def in_a_room(catalog, mode):
    """The rules as a guest has them, who like the server has only the built-in plugins."""
    network, room_form = Network(catalog=load_plugins(third_party=False).catalog), RoomForm(mode)
    try:
        host, guest = network.join("ana", "idle", catalog=catalog), network.join("kata", "idle")
        host.client.enter("den", room_form=RoomRules(catalog, room_form).carried(room_form))
        network.run(100)
        network.start(*network.gather(guest), host)
        return guest.client.round.match.rules
    finally:
        network.close()


def test_a_room_carries_a_pack_and_the_one_that_it_builds_on():
    catalog = with_packs(
        upper="modes.upper = { base = 'lower', settings = { previews = 2 } }",
        lower="modes.lower = { base = 'guideline-versus', settings = { width = 6 } }",
    )
    rules = in_a_room(catalog, "upper")
    assert (rules.width, rules.previews, rules.hold) == (6, 2, True)


def test_the_manual_has_every_section_and_key(project):
    manual = (project / "docs/rule-packs.md").read_text(encoding="utf-8")
    names = [name for section, kind in SECTIONS.items() for name in (section, *keys_of(kind))]
    assert [name for name in names if f"`{name}`" not in manual] == []


VARIANTS = {
    "classic": (
        'handling_rules.quick = { base = "classic", das = 10, lacks = [] }\n'
        'modes.mine = { base = "classic", settings = { handling = "quick", start_level = 9 } }',
        lambda rules: (
            rules.handling.das,
            rules.handling.arr,
            "hard_drop" in rules.actions,
            rules.start_level,
        ),
        (10, 6, True, 9),
    ),
    "master": (
        'delay_rules.brisk = { base = "master", entry = { 300 = 12 } }\n'
        'modes.mine = { base = "master", settings = { delays = "brisk" } }',
        lambda rules: (rules.delays.entry, rules.delays.clear, rules.frame_rate),
        ({0: 30, 300: 12}, 41, 598_400),
    ),
    "modern-versus": (
        'garbage_rules.capped = { base = "modern", cap = 4, same_hole = 70 }\n'
        'modes.mine = { base = "modern-versus", settings = { garbage = "capped" } }',
        lambda rules: (rules.garbage.cap, rules.garbage.hole.keep, rules.garbage.cancel),
        (4, 70, "oldest"),
    ),
    "cascade": (
        'modes.mine = { base = "cascade", settings = { clearing = "cells", width = 8 } }',
        lambda rules: (rules.clearing, rules.width, rules.scoring.id),
        ("cells", 8, "cascade"),
    ),
}


@pytest.mark.parametrize(("text", "facts", "expected"), VARIANTS.values(), ids=VARIANTS)
def test_a_variant_of_each_family_is_a_few_lines_and_travels_to_a_room(text, facts, expected):
    catalog = with_packs(variant=text)
    assert fault_in_pack(catalog, "variant") is None
    assert facts(in_a_room(catalog, "mine")) == expected


ODD_VALUES = ["-1", "0", "1e999", "nan", "9" * 30, '""', '"x"', "true", "1979-05-27", "[]", "[[]]", '["x"]']
ODD_VALUES += [
    "[[1, 99]]",
    "{}",
    "{ 0 = 1 }",
    "{ T = 1 }",
    "{ T = [] }",
    "{ T = {} }",
    '{ T = "" }',
    "[{ id = 1 }]",
]


@pytest.mark.parametrize("section", SECTIONS)
def test_any_value_of_any_key_gives_a_spec_or_our_own_error(section):
    installed, kind = load_plugins(third_party=False).catalog, SECTIONS[section]
    bases = [spec.id for spec in installed.all(kind) if isinstance(spec, kind)][-1:]
    for key, value in list(itertools.product(keys_of(kind), ODD_VALUES))[::3]:
        for base in [*[f"base = '{base}'" for base in bases if key != "base"], ""]:
            catalog, said = installed.copy(), "mine.toml: "
            try:
                catalog.add("mine", parse_pack(f"[{section}.a]\n{base}\n{key} = {value}", "mine.toml"))
                catalog.derive("mine")
            except InputError as error:
                said = str(error)
            assert said.startswith("mine.toml: ")
