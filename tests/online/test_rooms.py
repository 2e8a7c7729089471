import pytest

from support.network import Network
from tetrarium.online.protocol import limits
from tetrarium.online.protocol.messages import Readiness, Remove, Resign, RoomForm, Say, Start
from tetrarium.online.server import round as server_round
from tetrarium.online.server.registry import Registry
from tetrarium.online.server.rules import RoomRules
from tetrarium.plugins.loader import load_plugins
from tetrarium.stacker.rules.inputs import Action, Key
from tetrarium.stacker.rules.revisions import REVISIONS
from tetrarium.storage.replays import verify_replay, write_replay

PACK = """
[modes.narrows]
title = "Narrows"
settings = { width = 4, opponents = 0 }
parts = [{ id = "last-standing" }]
"""
PLUGIN = """
from tetrarium import LastStanding, StackerMode, hookimpl

@hookimpl
def tetrarium_modes():
    return [StackerMode("brawl", "Brawl", settings={"width": 4}, parts=[LastStanding()], revision=%d)]
"""


@pytest.fixture
def network():
    return Network()


@pytest.fixture
def pair(network):
    return network.gather(network.join("ana"), network.join("kata"))


def standing(remote):
    return {each.name: (each.wins, each.points) for each in remote.client.roster.attendees}


def lose(network, loser):
    played = len(loser.rounds)
    loser.client.send(Resign())
    network.until(lambda: len(loser.rounds) > played)
    network.run(100)


def test_own_keys_act_at_once_and_others_see_them_a_ping_later(network):
    ana, kata = network.gather(network.join("ana", delay=300), network.join("kata", delay=300))
    network.start(ana, kata)
    ana.client.round.press(Key(Action.HARD_DROP), ana.now)
    pieces = lambda remote: remote.client.round.seats[0].stats.pieces  # noqa: E731
    assert (pieces(ana), pieces(kata)) == (1, 0)
    network.run(550)
    assert pieces(kata) == 0
    network.run(200)
    assert pieces(kata) == 1


def test_scores_add_up_over_rounds_and_ratings_follow(network, pair):
    ana, kata = pair
    for loser in (kata, kata, ana):
        network.start(ana, kata)
        lose(network, loser)
    assert standing(ana) == standing(kata) == {"ana": (2, 2), "kata": (1, 1)}
    stranger = network.join("up")
    network.run(2100)
    assert [
        (each.name, each.rounds, each.wins)
        for each in sorted(stranger.client.lobby.leaders, key=lambda each: each.name)
    ] == [("ana", 3, 2), ("kata", 3, 1)]
    assert [each.rating for each in stranger.client.lobby.leaders] == sorted(
        (each.rating for each in ana.client.roster.attendees), reverse=True
    )
    assert [(room.name, room.mode, room.members) for room in stranger.client.lobby.rooms] == [
        ("den", "Free for all", 2)
    ]


def test_a_win_raises_a_rating_above_the_losers_and_bots_rate_nobody(network, pair):
    ana, kata = pair
    network.start(ana, kata)
    lose(network, kata)
    (alone,) = network.gather(network.join("up"), room="solo", fill=2)
    network.start(alone)
    lose(network, alone)
    assert ana.client.me.rating > alone.client.me.rating == 1000 > kata.client.me.rating


def test_a_round_waits_for_everyone_but_not_for_ever(network, pair):
    (idler,) = network.gather(network.join("up"))
    for remote in pair:
        remote.client.set_readiness(Readiness(ready=True))
    network.run(limits.PATIENCE - 1000)
    assert (idler.client.round, idler.client.roster.starts_in) == (None, 2)
    network.run(1200)
    assert [seat.setup.name for seat in idler.client.round.seats] == ["ana", "kata"]


def test_only_the_host_starts_early_and_removes(network, pair):
    ana, kata = pair
    kata.client.send(Start())
    kata.client.send(Remove("ana"))
    network.run(100)
    assert kata.notices == "only the host can start a round only the host can remove a player"
    kata.client.set_readiness(Readiness(ready=True))
    network.run(100)
    ana.client.send(Start())
    network.run(4000)
    ana.client.send(Remove("KATA"))
    network.until(lambda: ana.rounds)
    assert ana.rounds[0].match.result().seats[1].reason == "Removed by the host"
    assert (kata.client.room, kata.client.refusal) == (None, 'the host has removed you from "den"')
    network.gather(kata)
    assert "removed" in kata.client.refusal


def test_the_next_member_hosts_when_the_host_leaves_and_an_empty_room_goes(network, pair):
    ana, kata = pair
    ana.client.leave()
    network.run(100)
    assert kata.client.hosts_room
    kata.client.leave()
    network.run(2100)
    assert (ana.client.lobby.rooms, network.hub.census()["rooms"]) == ([], 0)


def test_a_late_joiner_catches_up_watches_and_plays_the_next(network):
    bots = network.gather(
        network.join("ana", "greedy"), network.join("kata", "greedy"), options={"attack": "none"}
    )
    network.start(*bots)
    network.run(120_000)
    (late,) = network.gather(network.join("up"))
    network.run(300)
    assert late.client.round.seat is None
    assert late.client.round.seats[0].stats.pieces > 200
    late.client.set_readiness(Readiness(ready=True))
    lose(network, bots[0])
    assert late.rounds[0].match.digest() == bots[0].rounds[0].match.digest()
    network.start(*bots)
    assert late.client.round.seat == 2


def test_teams_are_chosen_and_bots_even_them_out(network):
    pair = network.gather(network.join("ana"), network.join("kata"), mode="teams", fill=4)
    for remote in pair:
        remote.client.set_readiness(Readiness(ready=True, team=2))
    network.until(lambda: pair[0].client.round)
    assert [(seat.setup.team, seat.setup.bot) for seat in pair[0].client.round.seats] == [
        (2, ""),
        (2, ""),
        (1, "greedy"),
        (1, "greedy"),
    ]


def test_a_bpm_limit_lowers_the_spawn_of_who_exceeds_it(network):
    pair = network.gather(
        network.join("ana", "greedy", 200), network.join("kata", "greedy", 50), bpm_limit=80
    )
    network.start(*pair)
    network.run(5000)
    assert [seat.spawn_drop > 0 for seat in pair[0].client.round.seats] == [True, False]


def test_chat_reaches_all_but_those_who_muted_it(network, pair):
    ana, kata = pair
    ana.client.muted.add("kata")
    kata.client.send(Say("[red]x[/]; DROP TABLE players"))
    network.run(100)
    assert [line[:2] for line in kata.client.chat()] == [("kata", "[red]x[/]; DROP TABLE players")]
    assert ana.client.chat() == []


@pytest.mark.parametrize(
    ("lines", "heard", "told"),
    [(["\x1b[2J"], 0, "one line of text"), (["x" * 201], 0, "200 characters"), (["hi"] * 9, 5, "too fast")],
)
def test_bad_chat_is_refused_with_the_rule(network, pair, lines, heard, told):
    for line in lines:
        pair[0].client.send(Say(line))
    network.run(100)
    assert len(pair[1].client.chat()) == heard
    assert told in pair[0].notices


def test_a_password_keeps_others_out(network):
    ana, kata = network.join("ana"), network.join("kata")
    network.gather(ana, password="sésame")
    for given, refusal in (
        ("", 'you need the password for "den"'),
        ("x", 'wrong password for "den"'),
        ("se\u0301same", ""),
    ):
        network.gather(kata, password=given)
        assert kata.client.refusal == refusal


@pytest.mark.parametrize("name", ["ana", "ANA", "\uff41na"])
def test_a_name_belongs_to_its_first_token_even_after_a_restart(network, pair, name):
    restarted = Network()
    thief, owner = restarted.join(name, token=b"t" * 32), restarted.join("ana")
    restarted.run(100)
    assert "belongs to someone else" in str(thief.failure)
    assert (owner.failure, bool(owner.client.modes)) == (None, True)
    assert all(b"ana...." not in path.read_bytes() for path in network.database.parent.glob("server.db*"))


def test_joining_from_a_second_place_takes_the_seat_over(network, pair):
    network.start(*pair)
    (again,) = network.gather(network.join("ana", "greedy"))
    network.run(5000)
    assert "somewhere else" in str(pair[0].failure)
    assert again.client.round.seat == 0
    assert pair[1].client.round.seats[0].stats.pieces > 5


@pytest.mark.parametrize(
    ("room_form", "cause"),
    [
        (RoomForm("free-for-al"), "did you mean free-for-all"),
        (RoomForm("tetraworld"), "not a falling-block mode"),
        (RoomForm("teams", {"width": "99"}), "width must be"),
        (RoomForm("teams", {"Opponents": "50"}), "cannot be set in a room"),
        (RoomForm("teams", {"opponent_bpm": "600"}, fill=2), "up to 300 BPM"),
        (RoomForm("teams", fill=17), "0 to 16"),
        (RoomForm("maserati", fill=2), "no seats for bots"),
        (RoomForm("narrows", pack="[modes"), "the rule pack"),
        (RoomForm("narrows", pack=PACK, pack_name="cultris"), "a plugin that is code"),
        (None, 'there is no room called "den"'),
    ],
)
def test_a_room_that_cannot_be_made_says_why(network, room_form, cause):
    ana = network.join("ana")
    ana.client.enter("den", room_form=room_form)
    network.run(100)
    assert cause in ana.client.refusal
    assert (ana.failure, network.hub.census()["rooms"]) == (None, 0)


def test_a_rule_pack_travels_with_the_room_and_is_not_installed(network):
    ana, kata = network.join("ana", "greedy"), network.join("kata", "idle")
    network.gather(ana, mode="narrows", pack=PACK)
    kata.client.enter("DEN")
    network.run(100)
    network.start(ana, kata)
    assert kata.client.round.match.rules.width == 4
    assert "narrows" not in [spec.id for spec in network.catalog]


def test_a_pack_keeps_its_name_in_a_room_and_may_share_a_built_in_id(network, drop_in):
    drop_in("mine.toml", PACK.replace("narrows", "teams"))
    catalog, room_form = load_plugins().catalog, RoomForm("mine:teams", bpm_limit=200)
    ana, kata = network.join("ana", "greedy", catalog=catalog), network.join("kata", "idle")
    ana.client.enter("den", room_form=RoomRules(catalog, room_form).carried(room_form))
    network.run(100)
    network.start(*network.gather(kata), ana)
    played = kata.client.round
    assert (played.catalog.full_name(played.match.mode), played.match.rules.width) == ("mine:teams", 4)


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_round_and_its_replay_have_the_servers_revision_of_the_machine(
    network, monkeypatch, tmp_path, revision
):
    monkeypatch.setattr(server_round, "MACHINE_REVISION", revision)
    ana, kata = network.gather(network.join("ana", "greedy"), network.join("kata", "greedy"))
    network.start(ana, kata)
    network.run(2000)
    kata.client.send(Resign())
    network.until(lambda: ana.rounds)
    write_replay(tmp_path / "round.replay", ana.rounds[0].match)
    assert verify_replay(tmp_path / "round.replay", network.catalog).revision == revision


@pytest.mark.parametrize(
    ("revision", "refusal"),
    [
        (2, ""),
        (1, "it needs the plugin brawl: no plugin offers revision 2"),
        (None, "it needs the plugin brawl"),
    ],
)
def test_a_plugins_mode_needs_the_same_plugin_on_both_sides(drop_in, revision, refusal):
    path = drop_in("brawl.py", PLUGIN % 2)
    network = Network()
    path.unlink()
    if revision:
        drop_in("brawl.py", f"# revision {'I' * revision}\n{PLUGIN % revision}")
    (ana,) = network.gather(network.join("ana"), mode="brawl")
    (kata,) = network.gather(network.join("kata", catalog=load_plugins().catalog))
    network.run(100)
    assert refusal in kata.client.refusal
    assert len(ana.client.roster.attendees) == (1 if refusal else 2)


def test_workers_share_rooms_and_ratings():
    network = Network(workers=("a", "b"))
    ana, kata = network.join("ana"), network.join("kata")
    network.gather(ana)
    network.hub = network.hubs["b"]
    kata.wire.cut()
    network.run(2600)
    assert [room.name for room in kata.client.lobby.rooms] == ["den"]
    network.gather(kata)
    network.start(ana, kata)
    kata.wire.cut()
    network.run(1000)
    lose(network, kata)
    assert network.hubs["b"].census() == {"connections": 0, "rooms": 0, "rounds": 0}
    assert [leader.name for leader in Registry(network.database, "b").leaders()] == ["ana", "kata"]


def test_a_closing_server_lets_the_round_end_and_starts_no_other(network, pair):
    ana, kata = pair
    (idler,) = network.gather(network.join("up"), room="quiet")
    network.start(ana, kata)
    network.hub.close()
    ana.wire.cut()
    network.run(3000)
    assert ("shutting down" in str(idler.failure), ana.failure, network.hub.closed) == (True, None, False)
    lose(network, kata)
    assert ana.rounds[0].match.result().outcome == "won"
    assert ("shutting down" in str(ana.failure), network.hub.closed) == (True, True)


def test_a_round_that_nobody_can_lose_ends_unfinished(network, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_ROUND", 5000)
    pair = network.gather(network.join("ana", delay=200), network.join("kata"), options={"gravity": "0"})
    network.start(*pair)
    network.until(lambda: pair[0].rounds)
    result = pair[0].rounds[0].match.result()
    assert (result.outcome, result.time) == ("unfinished", 5000)
