"""The online screens, driven by keys, against a real server on loopback."""

import random
import unicodedata

import pytest

from support.display import wait_for
from support.servers import serving
from support.shell import Player
from tetrarium import now
from tetrarium.online.protocol import limits
from tetrarium.online.protocol.messages import Say
from tetrarium.online.server import hosting
from tetrarium.online.server.room import CHAT
from tetrarium.views.screen import Command, Typed
from tetrarium.views.widgets import Board, Headline
from tetrarium_shell.online.chat import Draft


class Table:
    """Players whose clocks all follow the real one."""

    def __init__(self):
        self.players = []

    def seat(self, name, *way_in, server=""):
        player = Player()
        player.now = now()
        self.players.append(player)
        player.choose("Online")
        for label, text in (("Name", name), ("Server", server)):
            if text:
                player.select(label)
                player.type(text)
                player.keys("enter")
        player.choose(*way_in)
        return player

    def turn(self):
        for player in self.players:
            player.now = now()
            player.wait(0)

    def see(self, player, words):
        wait_for(lambda: self.turn() or words in player.words, lambda: f"for {words!r} in\n{player.text}")


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(hosting, "DEFAULT_PORT", 0)
    table = Table()
    yield table
    for player in table.players:
        player.shell.quit()


def hosted_room(table, password="", first_to=""):
    host = table.seat("Ana", "Host on this machine")
    table.see(host, "Make a room")
    address = next(word for word in host.words.split() if word.startswith("ws://127.0.0.1:"))
    host.choose("Make a room")
    for label, text in (("Password", password), ("First to", first_to)):
        if text:
            host.select(label)
            host.type(text)
            host.keys("enter")
    host.choose("Open the room")
    table.see(host, "Round 1")
    guest = table.seat("[red]Kata[/]", "Join", server=address)
    table.see(guest, "Free for all · 1 in")
    guest.choose("Ana")
    return host, guest


def test_two_players_meet_chat_play_and_part(table, home):
    host, guest = hosted_room(table, password="why?")
    guest.type("what")
    guest.keys("enter")
    table.see(guest, 'Wrong password for "Ana".')
    guest.keys("enter")
    guest.type("why?")
    guest.keys("enter")
    table.see(guest, "Round 1: press Enter")
    guest.type("shall we?")
    guest.keys("enter enter")
    table.see(host, "[red]Kata[/]: shall we?")
    host.keys("enter")
    wait_for(lambda: table.turn() or any(board.piece for board in guest.widgets(Board)))
    host.type("?")  # the round goes on under the help
    guest.keys("space " * 30)
    table.see(host, "You win")
    table.see(guest, "place 2 of 2")
    assert len(list((home / "replays").iterdir())) == 2
    host.keys("escape")
    table.see(host, "Round 2")
    assert [each.figure for each in host.widgets(Headline)] == ["1:0"]
    host.keys("down enter")
    host.choose("Mute")
    table.see(host, "muted")
    assert "shall we" not in host.words
    host.keys("enter")
    host.choose("Remove")
    table.see(guest, "The host has removed you")
    guest.keys("enter")
    table.see(guest, "Leaderboard")
    guest.choose("Leaderboard")
    table.see(guest, "1 Ana")
    host.keys("escape")
    host.choose("Leave the room")
    table.see(host, "Make a room")
    host.keys("escape")
    table.see(host, "1 other player is on your server")
    host.choose("No")
    table.see(host, "Make a room")
    host.keys("escape")
    host.choose("Yes")
    assert "Host on my network" in host.words
    table.see(guest, "the server is shutting down")
    guest.keys("enter")
    assert "Host on my network" in guest.words
    assert "ws://127.0.0.1:" in (home / "settings.toml").read_text()


def test_a_taken_name_and_a_server_that_is_down_lead_back_to_the_menu(table, home):
    with serving() as server:
        first = table.seat("Ana", "Join", server=server.url)
        table.see(first, "No rooms yet".upper())
        (home / "identity.key").unlink()
        second = table.seat("ana", "Join", server=server.url)
        table.see(second, "belongs to someone else")
    second.keys("enter")
    second.choose("Join")
    table.see(second, "connection refused")
    second.keys("enter")
    assert "Host on my network" in second.words


def test_a_storm_of_keys_and_sizes_in_a_room_breaks_nothing(table, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_BURST", 10_000)  # no hand presses keys this fast
    players, chance = hosted_room(table), random.Random(7)
    table.see(players[1], "Round 1")
    names = [
        "up",
        "down",
        "left",
        "right",
        "enter",
        "enter",
        "escape",
        "tab",
        "backspace",
        "space",
        "z",
        "page_down",
    ]
    seen = set()
    for _ in range(1500):
        player = chance.choice(players)
        visits = [scene for scene in player.shell.context.scenes if hasattr(scene, "client")]
        key = chance.choice(names)
        if player.shell.context.scenes[-1] is visits[0] and key == "escape":
            continue  # past the lobby lies a form that could name any address
        player.keys(key) if chance.random() < 0.9 else player.type(chance.choice("?a[漢"))
        if chance.random() < 0.05:
            player.resize(*chance.choice([(1, 1), (40, 12), (80, 24), (80, 24), (200, 60)]))
        seen.add(type(player.shell.context.scenes[-1].screen).__name__)
        table.turn()
    assert len(seen) >= 6


def test_an_online_replay_opens_on_its_players_seat_and_can_be_taken_over(project):
    player = Player(project / "tests/samples/online-1.replay")
    player.wait(5000)
    assert player.widgets(Board)[0].name == "kata"
    player.keys("t")
    player.wait(2000)
    player.keys("space " * 30)
    player.wait(3000)
    assert "Game over" in player.words
    assert "place 2 of 2" in player.words


def test_a_wide_line_of_chat_is_shown_whole_in_a_round_and_a_halt_leads_back_to_the_room(table):
    host, guest = hosted_room(table)
    table.see(guest, "Round 1")
    host.keys("enter")
    guest.keys("enter")
    table.see(guest, "NEXT")
    client = next(scene.client for scene in guest.shell.context.scenes if hasattr(scene, "client"))
    client.send(Say("あ" * 45 + "終"))
    table.see(guest, "あああ")
    assert "終" not in guest.words
    table.see(guest, "あ終")
    client.round.failure = "a rule has failed"
    table.see(guest, "no result: a rule has failed")
    guest.keys("enter")
    table.see(guest, "Round 1")


def test_a_draft_is_cut_and_erased_by_whole_letters():
    draft, family = Draft(None), "👨\u200d👩\u200d👧\u200d👦"
    for letter, kept in (("e\u0301", 200), (family, 114)):
        draft.text = ""
        draft.handle(Typed(letter * 300))
        assert draft.text == letter * kept == unicodedata.normalize("NFD", CHAT.parse(draft.text))
        draft.handle(Command.ERASE)
        assert draft.text == letter * (kept - 1)


def test_handling_that_is_set_in_a_room_counts_in_the_next_round(table):
    host, guest = hosted_room(table)
    table.see(guest, "Round 1")
    guest.keys("escape")
    guest.choose("Settings", "Handling")
    guest.select("DAS")
    guest.type("321")
    guest.keys("enter")
    assert guest.widgets(Board)
    guest.keys("escape escape escape enter")
    host.keys("enter")
    table.see(host, "NEXT")
    assert sorted(seat.handling.das for seat in host.shell.context.scenes[-1].match.setup.seats) == [110, 321]


def in_play(table, player):
    wait_for(
        lambda: table.turn() or any(board.piece and board.seat is not None for board in player.widgets(Board))
    )


def test_a_match_with_a_warm_up_a_change_of_rules_and_a_review(table, monkeypatch):
    monkeypatch.setattr(limits, "COUNTDOWN", 100)
    host, guest = hosted_room(table, first_to="2")
    table.see(guest, "first to 2")
    guest.type(" ")
    guest.keys("space enter")
    table.see(guest, "Ready 1/2")
    assert guest.widgets(Board)[0].cells.strip(b".")

    host.keys("escape")
    host.choose("Change the room")
    host.select("Width")
    host.type("4")
    host.keys("enter")
    host.choose("Apply")
    table.see(host, "first to 2, width=4")
    table.see(guest, "Ready 0/2")
    assert guest.widgets(Board)[0].width == 4

    for score, verdict in (("0–0", "first to 2, match point"), ("0–1", "Ana wins the match")):
        guest.keys("enter")
        host.keys("enter")
        table.see(guest, f"Match {score}")
        in_play(table, guest)
        guest.keys("space " * 30)
        table.see(host, verdict)
        table.see(guest, verdict)
    assert [each.figure for each in guest.widgets(Headline)] == ["0:2"]

    guest.type("w")
    assert guest.widgets(Board)[0].name == "[red]Kata[/]"
    guest.keys("escape")
    guest.type("v")
    table.see(guest, "train here")
    host.keys("escape escape")
    host.choose("Start now")
    table.see(host, "Match 0–0")
    table.turn()
    assert "train here" in guest.words  # a round that they do not play in leaves them to it


def test_a_crowded_or_small_room_is_a_table(table):
    host, _ = hosted_room(table)
    host.resize(60, 16)
    table.see(host, "Ana (host) not ready 0 0 1000 [red]Kata[/] not ready")
