"""Rules stated as tables, beyond what the built-in games use: each field, and each mistake."""

from dataclasses import dataclass, replace
from decimal import Decimal
from types import SimpleNamespace

import pytest

import tetrarium
from support.scenarios import SINGLE, built_in_catalog, corner, events, locks, play, quad, singles, taps
from tetrarium import (
    AttackRule,
    AttackTable,
    BagDeal,
    ClearLines,
    DelayRule,
    Field,
    GarbageRule,
    GravityRule,
    GravityTable,
    HandlingRule,
    HistoryDeal,
    HoleTable,
    InputError,
    LevelRule,
    Lock,
    LockRule,
    Mode,
    OddsDeal,
    Part,
    Ramp,
    Random,
    Randomizer,
    RotationSystem,
    ScoreTable,
    ScoringRule,
    StackerMode,
    Whole,
    hookimpl,
)
from tetrarium.plugins.hooks import LISTED
from tetrarium.stacker.rules.mode import RULE_KINDS
from tetrarium.stacker.rules.ruleset import resolve
from tetrarium.tools.testing import catalog_of


def plugin_of(*specs):
    hooks = {name: [s for s in specs if kind in type(s).__mro__] for name, kind in LISTED.items()}
    return SimpleNamespace(**{name: hookimpl(lambda own=own: own) for name, own in hooks.items() if own})


def under(*rules, seats, until=20_000, options=None, parts=(), **settings):
    """Plays the guideline's rules, with these in place of its own."""
    for rule in rules:
        settings[next(name for name, kind in RULE_KINDS.items() if isinstance(rule, kind))] = rule.id
    mode = StackerMode("trial", "Trial", preset="guideline", settings=settings, parts=parts)
    return play(*seats, mode="trial", options=options or {}, until=until, plugins=[plugin_of(mode, *rules)])


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (GravityRule("x", GravityTable([10, -1])), r"interval.every\[1\] must be a whole number"),
        (GravityRule("x", GravityTable(rows=0.5)), "interval.rows must be a whole number"),
        (GravityRule("x", GravityTable(rows={"1": 2})), "interval.each key of rows"),
        (GravityRule("x", GravityTable(rows_ramp=Ramp(1, every=0))), "interval.rows_ramp.every"),
        (GravityRule("x", AttackTable()), "interval must be a function or GravityTable, not AttackTable"),
        (AttackRule("x", AttackTable([])), "lines.lines must have 1 to 1001 entries"),
        (AttackRule("x", AttackTable(combo_factor=1.5)), "combo_factor must be a whole number or a Decimal"),
        (AttackRule("x", AttackTable(spins={"*": Decimal("0.00001")})), "at most 4 decimals"),
        (ScoringRule("x", ScoreTable(by_level="yes")), "points.by_level must be true or false"),
        (GarbageRule("x", HoleTable(keep=70)), "hole.keep must be a whole number from 0 to 1"),
        (GarbageRule("x", HoleTable(), cap=8), "cap needs on_lock"),
        (Randomizer("x", BagDeal(0)), "deal.copies"),
        (Randomizer("x", HistoryDeal(["Z"])), "deal.history"),
        (Randomizer("x", OddsDeal({"T": {"Z": -1}})), r'deal.after\["T"\]\["Z"\]'),
        (HandlingRule("x", das=10), "das and arr must be given together"),
        (HandlingRule("x", lacks=["harddrop"]), "lacks: unknown action .* did you mean hard_drop"),
        (HandlingRule("x", firm_drop=1), "firm_drop must be true or false"),
        (DelayRule("x", entry="30"), "entry must be a whole number"),
        (LevelRule("x", stops=99), "stops must be a list"),
        (RotationSystem("x", {}, 18, shapes={"T": ["##/#.", "##/##"]}), r'shapes\["T"\]: each rotation'),
        (RotationSystem("x", {}, 18, shapes={"T": ["#"] * 3}), "1, 2 or 4 rotations"),
        (RotationSystem("x", {}, 18, no_kick={"T": ".#./.#."}), r'no_kick\["T"\]'),
    ],
)
def test_a_mistake_is_refused_by_its_rule_and_field(spec, message):
    with pytest.raises(InputError, match=f'{spec.kind} "x": .*{message}'):
        catalog_of([plugin_of(spec)])


def test_an_option_stands_for_the_tables_field_of_its_name():
    rule = GravityRule("own", GravityTable(1000), options=(Whole("every", 1000, 0, 10**10),))
    assert corner(under(rule, seats=[{"queue": "O"}], until=1000, options={"own.every": 100}))[1] == 19 - 10
    with pytest.raises(InputError, match=r'gravity rule "own" of plugin under test: interval\.every'):
        under(rule, seats=[{}], options={"own.every": 10**10})


def test_frames_do_not_drift():
    falls = GravityRule("own", GravityTable(every=7, rows=3, frames=True))
    rules = falls, LockRule("own", 0), DelayRule("own", entry=1, frames=True)

    class Sweep(Part):
        def react(self, seat, event):
            if isinstance(event, Lock):
                seat.set_board([])

    report = under(*rules, seats=[{}], until=100_000, parts=[Sweep()], frame_rate=Decimal("59.94"))
    # 19 rows take 45 frames, and the delay one more.
    assert locks(report, "t")[-1] == -(-(130 * 46 - 1) * 100_000 // 5994)


def test_a_firm_drop_does_not_lock_and_the_lock_delay_goes_by_level():
    rules = HandlingRule("own", firm_drop=True), LockRule("own", {0: 500, 3: 200})
    report = under(*rules, seats=[{"inputs": [[100, "hard_drop"]]}], until=1000, start_level=3)
    assert (locks(report, "t"), locks(report, "hard_dropped")) == ([300], [19])


def test_hold_at_entry():
    rules = HandlingRule("own", entry_hold=True), DelayRule("own", entry=100)
    seat = {"queue": "OTIJ", "inputs": [[10, "hard_drop"], [50, "+hold"], [120, "hold"]]}
    report = under(*rules, seats=[seat], until=200)
    assert ([spawn["piece"] for spawn in events(report, "spawn")], report["seats"][0]["hold"]) == (
        ["O", "I"],
        "T",
    )


def test_alarms_and_garbage_go_on_through_a_delay():
    rules = DelayRule("own", entry=5000), GarbageRule("own", HoleTable())
    report = under(
        *rules, seats=[{"inputs": [[1, "hard_drop"]]}], until=2500, parts=[tetrarium.TimedGarbage(1, 1000)]
    )
    assert [line["t"] for line in events(report, "garbage")] == [1000, 2000]


def test_holes_can_be_kept_between_packets():
    random = Random(1)
    assert {HoleTable(keep_between=1).first(random, 10, 3) for _ in range(20)} == {3}
    assert len({HoleTable(keep=1).first(random, 10, 3) for _ in range(20)}) > 1


def test_attacks_need_not_cancel():
    rule = GarbageRule("own", HoleTable(), on_lock=True, cancel="none")
    report = under(rule, seats=[quad(1), quad(2)], until=10, attack="guideline")
    assert [seat["pending"] for seat in report["seats"]] == [14, 14]


def test_a_part_that_attacks_sees_the_lock_and_what_is_pending():
    class Counter(Part):
        def attack(self, seat, lines):
            return seat.last_clear.lines + 10 * seat.pending

    report = under(seats=[quad(1), singles(2)], until=10, parts=[Counter()])
    assert (locks(report, "attack"), locks(report, "attack", 1), locks(report, "packets", 1)) == (
        [4],
        [41],
        [(37,)],
    )


def test_a_part_hears_what_it_names_but_a_subclass_with_its_own_react_hears_all():
    heard = []

    class Named(Part):
        reacts_to = (Lock,)

        def react(self, seat, event):
            heard.append(("named", type(event).__name__))

    class Heir(ClearLines):
        def react(self, seat, event):
            heard.append(("heir", type(event).__name__))

    under(seats=[{"inputs": [[1, "hard_drop"]]}], until=2, parts=[Named(), Heir()])
    assert heard == [("heir", "Spawn"), ("named", "Lock"), ("heir", "Lock"), ("heir", "Spawn")]


@pytest.mark.parametrize("mode", ["practice", "marathon"])
def test_any_mode_can_start_on_a_later_level(mode):
    assert locks(play(singles(1), mode=mode, options={"start_level": 7}, until=2), "level") == [7]


@pytest.mark.parametrize(
    ("mode", "lacking"),
    [
        ("sprint", "half"),
        ("practice", "hold"),
        ("modern-versus", ""),
        ("master", "wall_left wall_right hard_drop half hold"),
    ],
)
def test_a_rule_set_knows_its_actions(mode, lacking):
    rules = resolve(built_in_catalog(), built_in_catalog().get(Mode, mode), {})
    assert [action for action in tetrarium.Action if action not in rules.actions] == lacking.split()


def test_placements_are_those_that_keys_reach_under_kicks_that_depend_on_the_board():
    pieces = resolve(built_in_catalog(), built_in_catalog().get(Mode, "master"), {}).pieces
    moves = [("shift", -1), ("shift", 1), ("fall",), ("turn", 1), ("turn", 3)]
    chance = Random(5)
    for name in "TJL" * 20:
        field = Field()
        field.load("".join(".#"[chance.below(4) == 0] for _ in range(10)) for _ in range(9))
        field.spawn(pieces[name])
        listed = {frozenset(place.cells) for place in tetrarium.placements(field)}
        field.place(pieces[name], 0, 3, 11)
        seen, edge, resting = {field.position}, [field.position], set()
        while edge:
            start = edge.pop()
            for method, *arguments in moves:
                field.place(pieces[name], *start)
                if not getattr(field, method)(*arguments) and method == "fall":
                    resting.add(frozenset(field.cells))
                if field.position not in seen:
                    seen.add(field.position)
                    edge.append(field.position)
        assert listed == resting


@pytest.mark.parametrize("name", ["clear-lines.lines", "core:clear-lines.lines", "Clear-Lines.LINES"])
def test_a_modes_own_part_can_be_set(name):
    assert play(singles(1, 2), mode="sprint", options={name: 2}, until=9)["outcome"] == "won"


def test_an_added_part_keeps_its_options_from_the_modes_own():
    options = {"parts": "clear-lines", "clear-lines.lines": 100}
    seat = {"board": [SINGLE] * 2, "queue": "II", "inputs": taps(1, "hard_drop hard_drop")}
    assert under(seats=[seat], parts=[ClearLines(2)], options=options, until=9)["outcome"] == "won"


def test_adjustable_names_a_parameter_or_a_part_and_settings_may_set_one():
    @dataclass(frozen=True)
    class Odd(Part):
        id = "odd"
        count: int
        colours: tuple = ()

    parts = [tetrarium.use("dig", rows=3), tetrarium.Survive(500), Odd(2)]
    free = StackerMode("free", "Free", parts=parts, settings={"dig.holes": 2})
    modes = [
        free,
        replace(free, id="some", adjustable=["dig.rows", "odd"]),
        replace(free, id="none", adjustable=()),
    ]
    catalog = catalog_of([plugin_of(*modes)])
    offered = [catalog.get(Mode, mode.id).resolve_options(catalog, {}) for mode in modes]
    assert [{name: value for name, value in each.items() if "." in name} for each in offered] == [
        {"dig.rows": "3", "dig.holes": "2", "odd.count": "2"},
        {"dig.rows": "3", "odd.count": "2"},
        {},
    ]
    board = play({}, mode="none", options={}, until=1, plugins=[plugin_of(*modes)])["seats"][0]["board"]
    assert [row.count(".") for row in board] == [2, 2, 2]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"clear-lines.lnes": 5}, "did you mean clear-lines.lines"),
        ({"clear-lines.lines": 0}, "clear-lines.lines must be a whole number from 1"),
        ({"progression": "classic", "start_level": 20}, "start_level must be a whole number from 0 to 19"),
    ],
)
def test_a_modes_own_mistake_is_refused_even_if_nothing_is_adjustable(settings, message):
    mode = StackerMode("fixed", "Fixed", settings=settings, parts=[ClearLines()], adjustable=())
    with pytest.raises(InputError, match=message):
        play({}, mode="fixed", options={}, plugins=[plugin_of(mode)])
