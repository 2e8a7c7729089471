"""Full names: plugins may share ids, with each other and with what is built in."""

from dataclasses import dataclass

import pytest

import tetrarium as t
from support.scenarios import built_in_catalog
from tetrarium.core import names
from tetrarium.plugins.sources import built_in_sources
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.stacker.rules.part import PartSpec
from tetrarium.storage.replays import verify_replay, write_replay


def piece_queue(piece, spec_id="one", **more):
    return t.Randomizer(spec_id, lambda draw, **options: options.get("piece", piece), **more)


def mode(spec_id="classic", **more):
    return t.StackerMode(spec_id, "Mine", **more)


def installed(*plugins):
    catalog = built_in_catalog().copy()
    for name, *specs in plugins:
        catalog.add(name, specs)
    return catalog


def played(catalog, name, options=()):
    runner = bot_match(catalog, name, 1, dict(options), "greedy", 300)
    runner.finish(3000)
    return runner.match


def dealt(catalog, name, options=()):
    return played(catalog, name, options).seats[0].piece_queue.queue[0]


ANA = "ana", piece_queue("O"), mode(settings={"randomizer": "one"})
BO = "Bo_Rules", piece_queue("I"), mode(settings={"randomizer": "one"}), mode("next", requires=("classic",))


def test_full_names_give_the_same_game_as_bare_ids(cli):
    def result(mode, bot, *options):
        words = [word for option in options for word in ("-o", option)]
        return cli("run", mode, "--bot", bot, "--seed", 1, "--limit", 5, "--json", *words).json

    bare = "rotation=srs", "gravity=guideline", "opponent_bot=casual", "parts=nibble,levels", "levels.first=3"
    full = (
        "rotation=Guideline:SRS", "gravity=guideline:guideline", "opponent_bot=bots:casual",
        "parts=core:nibble, core:levels", "core:levels.first=3",
    )  # fmt: skip
    assert result("cultris:free-for-all", "bots:greedy", *full) == result("free-for-all", "greedy", *bare)
    assert "did you mean guideline:sprint" in cli("modes", "cultris:sprint").refusal


def test_a_bare_id_means_the_using_plugins_own_spec_first():
    catalog = installed(ANA, BO)
    assert [dealt(catalog, name) for name in ("classic", "ana:classic", "bo-rules:classic")] == [
        "O",
        "O",
        "I",
    ]
    assert dealt(catalog, "bo-rules:classic", {"randomizer": "ana:one"}) == "O"
    assert dealt(catalog, "practice", {"randomizer": "bo_rules:one"}) == "I"
    assert catalog.get(t.Mode, "next").requires == ("bo-rules:classic",)


def test_a_game_is_the_same_whoever_holds_its_ids():
    alone, crowded = played(installed(BO), "classic"), played(installed(ANA, BO), "bo-rules:classic")
    assert (alone.digest(), alone.setup.options) == (crowded.digest(), crowded.setup.options)


def test_a_plugins_spec_does_not_get_into_a_built_in_preset_or_mode():
    catalog = installed(
        ("ana", piece_queue("O", "cultris"), t.SpinRule("none", lambda field, kick: "x"), mode())
    )
    for name in ("classic", "practice"):
        assert {"cultris:cultris", "core:none"} <= {pin.id for pin in played(catalog, name).rules.pins}
        assert not {"ana:cultris", "ana:none"} & {pin.id for pin in played(catalog, name).rules.pins}
    assert dealt(catalog, "classic", {"randomizer": "cultris"}) == "O"


@pytest.mark.parametrize("option", ["one.piece", "bo:one.piece"])
def test_an_option_goes_by_its_specs_full_name_or_bare_id(option):
    catalog = installed(ANA, ("bo", piece_queue("I", options=(t.Choice("piece", "I", ("I", "T")),))))
    assert dealt(catalog, "practice", {"randomizer": "bo:one", option: "T"}) == "T"


@pytest.mark.parametrize("later", ["cultris", "builtin/arcade"])
def test_a_later_built_in_yields_to_an_installed_plugin(later):
    built_in = later, mode()
    assert installed(built_in).heir(t.Mode, "classic") is None
    catalog = installed(built_in, ANA)
    assert catalog.owner(catalog.heir(t.Mode, "classic")) == "ana"
    assert catalog.notes(later) == [f'mode "classic" yields its id to ana, and is {later}:classic']
    assert played(catalog, f"{later}:classic").result().mode == f"{later}:classic"


def test_a_built_in_of_the_first_release_keeps_its_id():
    catalog = installed(("ana", mode("sprint")))
    assert catalog.owner(catalog.get(t.Mode, "sprint")) == "guideline"
    assert catalog.notes("ana") == ['mode "sprint" yields its id to guideline, and is ana:sprint']


def test_the_released_ids_are_all_still_offered_and_built_in_plugins_have_reserved_names():
    catalog = built_in_catalog()
    offered = {(spec.kind, spec.id): catalog.owner(spec) for spec in catalog}
    assert offered.items() >= names._RELEASED_OWNERS.items()
    assert all(names.is_reserved(source.name) for source in built_in_sources())


def test_a_replay_finds_each_spec_in_its_recorded_plugin(tmp_path):
    path, both = tmp_path / "game.replay", installed(BO, ANA)
    match = played(both, "practice", {"randomizer": "one"})
    write_replay(path, match)
    assert verify_replay(path, installed(ANA, BO)).digest() == match.digest()
    with pytest.raises(t.InputError, match="needs the plugin Bo_Rules"):
        verify_replay(path, installed(ANA))


def test_a_replay_tells_apart_two_specs_with_one_id(tmp_path):
    @dataclass(frozen=True)
    class Bonus(t.Part):
        id = "bonus"

        def start(self, seat):
            seat.add_score(7)

    @dataclass(frozen=True)
    class Other(Bonus):
        def start(self, seat):
            seat.add_score(seat.stats.score + 1)

    ana, bo, path = ("ana", PartSpec.of(Bonus)), ("bo", PartSpec.of(Other)), tmp_path / "game.replay"
    match = played(installed(ana, bo), "practice", {"parts": "bo:bonus,bonus"})
    write_replay(path, match)
    assert verify_replay(path, installed(bo, ana)).result().seats[0].score == 8
