"""Matches to several wins, a host's changes to a room, and guest bots' ratings."""

import pytest

from support.network import Network
from support.servers import bot, results, serving
from tetrarium.online.protocol import limits
from tetrarium.online.protocol.messages import Readiness, Resign, RoomForm


@pytest.fixture
def network():
    return Network(step=50)


def play(network, *players, losers=1):
    """The first of them give up."""
    played = len(players[0].rounds)
    network.start(*players)
    for loser in players[:losers]:
        loser.client.send(Resign())
        network.run(100)
    network.until(lambda: len(players[0].rounds) > played)
    network.run(100)


def score(remote):
    series = remote.client.roster.series
    assert series == remote.rounds[-1].series
    return {tally.name: tally.wins for tally in series.tallies}, [tally.name for tally in series.winners]


def test_a_match_is_decided_and_the_next_starts_from_nothing(network):
    ana, kata = network.gather(network.join("ana"), network.join("kata"), first_to=2)
    play(network, kata, ana)
    play(network, ana, kata)
    assert score(ana) == score(kata) == ({"ana": 1, "kata": 1}, [])
    play(network, kata, ana)
    assert score(kata) == ({"ana": 2, "kata": 1}, ["ana"])
    play(network, ana, kata)
    assert score(kata) == ({"ana": 0, "kata": 1}, [])


def test_a_lead_lasts_while_one_sits_out_but_not_against_a_new_rival(network):
    ana, kata, up = network.gather(*map(network.join, ("ana", "kata", "up")), first_to=3)
    play(network, kata, up, ana, losers=2)
    ana.client.set_readiness(Readiness(watching=True))
    play(network, up, kata)
    assert score(ana) == ({"ana": 1, "kata": 1, "up": 0}, [])
    for remote in (ana, up):
        remote.client.leave()
    play(network, *network.gather(network.join("down")), kata)
    assert score(kata) == ({"kata": 1, "down": 0}, [])


def test_a_rooms_bot_can_win_a_match_from_its_namesake(network):
    (person,) = network.gather(network.join("Greedy"), first_to=1, fill=2, options={"opponent_bot": "greedy"})
    assert person.client.roster.bots == ["Greedy"]
    play(network, person)
    assert [tally.opponent for tally in person.client.roster.series.winners] == [True]


def test_the_host_changes_the_room_and_the_match_goes_on_unless_its_length_changes(network):
    ana, kata = network.gather(network.join("ana"), network.join("kata"), mode="teams", first_to=3)
    play(network, kata, ana)
    kata.client.set_readiness(Readiness(ready=True, team=2))
    network.run(100)
    ana.client.change_room(RoomForm("free-for-all", {"width": "6"}, fill=3, first_to=3))
    network.run(100)
    assert (kata.client.room.mode, kata.client.me.readiness) == ("Free for all", Readiness())
    assert score(kata) == ({"ana": 1, "kata": 0}, [])
    network.start(ana, kata)
    assert (kata.client.round.match.rules.width, len(kata.client.round.seats)) == (6, 3)
    for remote in (ana, kata):
        remote.client.send(Resign())
    network.until(lambda: len(ana.rounds) == 2)
    ana.client.change_room(RoomForm("free-for-all", first_to=5))
    network.run(100)
    assert (kata.client.roster.series.first_to, kata.client.roster.series.tallies) == (5, ())


@pytest.mark.parametrize(
    ("asker", "playing", "room_form", "cause"),
    [
        (1, False, RoomForm("teams"), "only the host can change the room"),
        (0, True, RoomForm("teams"), "only between rounds"),
        (0, False, RoomForm("teams", {"width": "99"}), "width must be"),
        (0, False, RoomForm("teams", first_to=100), "first_to must be"),
        (0, False, RoomForm("teams", fill=4), "at most 2 bots"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(network, monkeypatch, asker, playing, room_form, cause):
    monkeypatch.setattr(limits, "MOST_BOTS", 2)
    pair = network.gather(network.join("ana"), network.join("kata"))
    if playing:
        network.start(*pair)
    pair[asker].client.change_room(room_form)
    network.run(100)
    assert cause in pair[asker].notices
    assert [(remote.failure, remote.client.room.mode) for remote in pair] == [(None, "Free for all")] * 2


def test_a_change_gets_an_address_no_more_than_its_share_of_bots(network):
    hogs = [network.join(f"hog {number}", origin="192.0.2.1") for number in range(3)]
    for hog in hogs:
        network.gather(hog, room=hog.client.name)
        hog.client.change_room(RoomForm("free-for-all", fill=16))
        network.run(100)
    assert [len(hog.client.roster.bots) for hog in hogs] == [15, 15, 0]
    assert "30 bots already" in hogs[2].notices


def test_guest_bots_are_marked_and_rated_among_themselves(network):
    ana, first, second = network.gather(network.join("ana"), *(network.join(name, "greedy") for name in "xy"))
    play(network, ana, second, first, losers=2)
    assert ana.rounds[0].guest_bots == [1, 2]
    person, winner, loser = ana.client.roster.attendees
    assert [each.bot for each in (person, winner, loser)] == [False, True, True]
    assert winner.rating > person.rating == 1000 > loser.rating
    (by_hand,) = network.gather(network.join("x"))
    assert (by_hand.client.me.bot, by_hand.client.me.rating) == (False, 1000)
    stranger = network.join("up")
    network.run(2100)
    lobby = stranger.client.lobby
    assert (lobby.leaders, [leader.name for leader in lobby.bot_leaders]) == ([], ["x", "y"])


def test_bots_leave_when_their_match_is_decided():
    flags = "--first-to", 2, "--players", 2
    with (
        serving() as server,
        bot(server.url, "greedy", *flags) as first,
        bot(server.url, "idle", *flags) as second,
    ):
        outcomes = [[result["outcome"] for result in results(each)] for each in (first, second)]
    assert outcomes == [["won", "won"], ["lost", "lost"]]
