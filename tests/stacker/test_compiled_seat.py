"""The compiled seat gives what its tables' plain statements do, and nothing from Python can crash it."""

import contextlib
import random
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

import pytest

from support.scenarios import built_in_catalog
from tetrarium import (
    AttackRule,
    Clear,
    ComboRule,
    Event,
    Exit,
    GarbageRule,
    GravityRule,
    Lock,
    Part,
    Randomizer,
    ScoringRule,
    SpinRule,
    StackerMode,
)
from tetrarium.core.errors import PluginError
from tetrarium.core.game import LogEntry
from tetrarium.stacker.bots.runner import Runner, bot_match, bot_setup
from tetrarium.stacker.rules.inputs import CODED_KEYS, KEYS, Forfeit, Incoming, Key, RoundOver
from tetrarium.stacker.sim.log import Log
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.match_loop import MatchLoop
from tetrarium.stacker.sim.rule_tables import RuleTables
from tetrarium.stacker.sim.seat import Seat

MODES = ["free-for-all", "guideline-versus", "modern-versus", "classic", "master", "cascade"]
FUNCTIONS = {
    "randomizer": (Randomizer, "deal"),
    "gravity": (GravityRule, "interval"),
    "combo": (ComboRule, "gain"),
    "spins": (SpinRule, "classify"),
    "attack": (AttackRule, "lines"),
    "garbage": (GarbageRule, "hole"),
    "scoring": (ScoringRule, "points"),
}
REFUSALS = (TypeError, ValueError, IndexError, OverflowError, AttributeError, RuntimeError)


def new_match(mode="practice", options=None, parts=(), seed=1):
    catalog = built_in_catalog()
    if parts:
        catalog, mode = catalog.copy(), "mine"
        catalog.add("test", [StackerMode(mode, "Mine", parts=parts, settings={"hold": True})])
    return Match(catalog, bot_setup(catalog, mode, seed, options or {}, "greedy", 600))


def with_functions(match, wrap, settings=FUNCTIONS):
    """The same match, but each table is called through `wrap`, as a rule's function is."""
    changes = {}
    for setting in settings:
        rule, name = getattr(match.rules, setting), FUNCTIONS[setting][1]
        if (table := getattr(rule, name)) is not None:
            changes[setting] = replace(rule, **{name: wrap(table)})
    return MatchLoop(RuleTables(replace(match.rules, **changes)), match.setup)


def mash(match, seed, count=150):
    dice, events = random.Random(seed), match.advance(0)
    for _ in range(count):
        given = dice.choice(CODED_KEYS) if dice.random() < 0.95 else Incoming(dice.randint(1, 3))
        events += match.apply(0, given) + match.advance(match.time + dice.choice([0, 1, 30, 400]))
    return events


@pytest.mark.parametrize("mode", MODES)
def test_tables_play_as_their_plain_statements_do(mode):
    match = new_match(mode, seed=4)
    events = Runner(match.catalog, match).advance(25_000) + match.close()
    assert any(isinstance(event, Lock) and event.lines for event in events)
    # As functions, gravity has no frames and an attack has no packets.
    only_tables = {"gravity"} if mode in ("classic", "master", "modern-versus") else set()
    only_tables |= {"attack", "garbage"} if mode == "modern-versus" else set()
    twin = with_functions(match, partial, FUNCTIONS.keys() - only_tables)
    assert twin.play(match.log, match.time) == events
    assert [seat.facts() for seat in twin.seats] == [seat.facts() for seat in match.seats]


@pytest.mark.parametrize("gravity", [1, 7, 150])
def test_a_resting_piece_keeps_the_rhythm_of_its_falls_with_no_timer_for_them(gravity):
    for seed in range(4):
        match = new_match("sprint", {"gravity": gravity}, seed=seed)
        twin = with_functions(match, partial, ["gravity"])
        assert mash(match, seed, 100) == mash(twin, seed, 100)
    assert match.seats[0].steps < twin.seats[0].steps


def test_a_part_is_called_only_for_what_it_names():
    calls = []

    @dataclass(frozen=True)
    class Picky(Part):
        id = "picky"
        reacts_to, judges_after = (Clear,), (Exit,)

        def react(self, seat, event):
            calls.append(event)

        def judge(self, round):
            calls.append(round.time)

    match = new_match(parts=[Picky()])
    events = Runner(match.catalog, match).advance(3000)
    match.apply(0, Forfeit("Enough"))
    match.close()
    clears = [event for event in events if isinstance(event, Lock) and event.lines]
    assert clears
    assert calls == [0, *clears, 3000]


def test_points_stay_exact_past_what_a_machine_word_holds():
    seat = new_match().seats[0]
    for points in (10**9, 10**30, Decimal("0.00001"), -1):
        seat.add_score(points)
    assert seat.score == Decimal("1000000000000000000000999999999.00001")


@pytest.mark.parametrize("setting", FUNCTIONS)
def test_a_rule_that_raises_is_heard_and_the_match_can_be_restored(setting):
    played = bot_match(
        built_in_catalog(), "guideline-versus" if setting != "combo" else "teams", 2, {}, "greedy", 600
    )
    played.finish(30_000)
    failing = False

    def wrap(table):
        def call(*given):
            if failing:
                raise PluginError("on purpose")
            return table(*given)

        return call

    match = with_functions(played.match, wrap, [setting])
    log = [*played.match.log] if setting != "spins" else [LogEntry(9, 0, KEYS["cw"])]
    if setting == "spins":
        match.seats[0].set_board(["#########."] * 19)
        log.append(LogEntry(9, 0, KEYS["hard_drop"]))
    start, failing = match.snapshot(), True
    with pytest.raises(PluginError, match="on purpose"):
        match.play(log, 30_000)
    failing = False
    match.restore(start)
    assert any(isinstance(event, Lock) for event in match.play(log, 30_000))


@pytest.mark.parametrize("call", ["advance", "apply", "close", "restore"])
def test_a_rule_cannot_play_the_match_that_called_it(call):
    @dataclass(frozen=True)
    class Meddler(Part):
        id = "meddler"

        def react(self, seat, event):
            arguments = {"advance": [99], "apply": [0, KEYS["left"]], "close": [], "restore": [start]}
            getattr(match, call)(*arguments[call])

    match = new_match(parts=[Meddler()])
    start = match.snapshot()
    with pytest.raises(PluginError, match="cannot be played or restored by its own rules"):
        match.advance(0)


@pytest.mark.parametrize("seed", range(40))
def test_rules_that_change_the_seat_under_it_leave_it_whole(seed):
    dice, seats = random.Random(seed), []
    changes = [
        lambda seat: seat.set_board(["#." * 5] * dice.choice([0, 3, 19, 40])),
        lambda seat: seat.raise_row(dice.sample(range(10), dice.randrange(11))),
        lambda seat: seat.set_queue("IOT" * dice.randrange(4)),
        lambda seat: [seat.receive(1, delay=0) for _ in range(dice.randrange(12))],
        lambda seat: seat.lower_spawn(dice.randint(-9, 6)),
        lambda seat: seat.set_level(dice.randrange(2000)),
        lambda seat: seat.snapshot().advance(seat.now) if dice.random() < 0.1 else None,
    ]

    def wrap(table):
        def call(*given):
            if seats and dice.random() < 0.15:
                dice.choice(changes)(seats[0])
            return table(*given)

        return call

    match = with_functions(new_match(MODES[seed % len(MODES)], seed=seed), wrap)
    seats.append(seat := match.seats[0])
    assert all(isinstance(event, Event) for event in mash(match, seed))
    field = seat.field
    assert field.piece is None or not any(field.filled(*cell) for cell in field.cells)
    assert seat.pending == sum(lines for _, lines in seat.incoming)


def test_wrong_arguments_are_refused():
    dice, match, other = random.Random(1), new_match("free-for-all"), new_match("sprint", {"width": 4})
    values = [
        *(
            None,
            -1,
            0,
            3,
            200,
            2**31,
            2**63,
            -(2**63),
            1.5,
            "",
            "T",
            b"x",
            [],
            [None],
            ["#" * 99],
            {},
            object(),
        ),
        *(Key("jump"), KEYS["hard_drop"], Incoming(-1), Incoming(2**40), Forfeit(None), RoundOver(0, 0)),
        *(
            other,
            other.seats[0],
            other.tables,
            other.referee,
            other.setup,
            other.log,
            [(5, 77, KEYS["left"])],
        ),
    ]
    refused = 0
    for _ in range(1200):
        twin = match.copy()
        owner = dice.choice([twin, twin.seats[1], twin.referee, twin.log])
        name = dice.choice([name for name in dir(owner) if name[0] != "_"])
        target = dice.choice(
            [getattr(owner, name)] * 5 + [Seat, MatchLoop, RuleTables, Log, type(twin.referee)]
        )
        try:
            if callable(target):
                target(*dice.choices(values, k=dice.randrange(4)))
        except REFUSALS:
            refused += 1
        with contextlib.suppress(*REFUSALS):
            twin.advance(1000)
            twin.digest()
    assert refused > 300
    assert match.digest() == new_match("free-for-all").digest()


@pytest.mark.parametrize(
    ("mode", "options"),
    [("practice", {"width": 4}), ("practice", {"randomizer": "bag"}), ("free-for-all", {}), ("maserati", {})],
)
def test_a_snapshot_of_other_rules_is_refused_and_changes_nothing(mode, options):
    match = new_match()
    mash(match, 1, 40)
    before = match.digest()
    with pytest.raises(ValueError, match="other"):
        match.restore(new_match(mode, options).snapshot())
    assert match.digest() == before


def test_a_copy_and_its_log_go_their_own_way():
    runner = bot_match(built_in_catalog(), "practice", 1, {}, "greedy", 600)
    runner.advance(40_000)
    match, twin, entries = runner.match, runner.match.copy(), list(runner.match.log)
    assert len(entries) > 1100  # so that pages are shared
    before = match.digest()
    mash(twin, 1, 600)
    assert (match.digest(), match.log, twin.log[: len(entries)]) == (before, entries, entries)
    assert match.anew(1).play(entries, match.time)[-1].t > 39_000
