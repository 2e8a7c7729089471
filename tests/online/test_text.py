"""Names and chat as people write them."""

import hashlib
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support.network import Network
from tetrarium.core.errors import InputError, plain, quoted
from tetrarium.core.options import Words
from tetrarium.online.protocol.messages import Say
from tetrarium.online.protocol.names import checked_new_name, key_of

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
WRITING = [
    "山田\u3000太郎",
    "Jean\u00a0Luc",
    "oui\u202f!",
    "علی\u200cنژند",
    "ශ්\u200dරී",
    "👩\u200d💻",
    FAMILY * 5,
    WALES,
    "❤\ufe0f\u200d🔥",
    "1\ufe0f\u20e3",
    "\U0001fae9",  # newer than Python 3.11's tables
    "葛\U000e0100",
]
STEERING = ["\x1b[2J", "\n", "\t", "\x85", "\x9b", "\u2028", "\u202e", "\u2066", "\ud800", "\ue000", "\uffff"]
BLANK = [
    "\u3164",
    "\u115f\u1160",
    "\uffa0",
    "\u2800",
    "\U0001d159",
    "\u200b",
    "\u200d",
    "\ufe0f",
    "\u3000",
    "\u034f",
]


@pytest.mark.parametrize("text", WRITING, ids=ascii)
def test_ordinary_writing_goes_everywhere_whole(text):
    assert (Words("line", "", 20).parse(text), plain(text), quoted(text)) == (text, text, f'"{text}"')
    network, name = Network(), " ".join(text.split())
    _, other = network.gather(
        network.join(text, token=bytes(32)), network.join("ana"), room=text, password=text
    )
    network.remotes[0].client.send(Say(text))
    network.until(other.client.chat)
    assert (other.client.room.room, other.client.chat()[0][:2]) == (name, (name, text))


@pytest.mark.parametrize("control", STEERING, ids=ascii)
def test_what_steers_is_refused_or_spelt_out(control):
    with pytest.raises(InputError, match="one line of text"):
        Words("line", "").parse(f"é{control}b")
    assert plain(f"é{control}b") == f"é{ascii(control)[1:-1]}b"


@pytest.mark.parametrize("name", [*BLANK, "ana\u3164", "a\u2800b"], ids=ascii)
def test_a_name_that_looks_blank_is_refused(name):
    with pytest.raises(InputError, match=r"must not be empty|looks blank"):
        checked_new_name(name)


def test_length_is_as_a_reader_counts_and_is_bounded_all_the_same():
    name = Words("name", "", 20)
    assert name.parse("🇳🇿" * 20)
    for text in ("🇳🇿" * 21, "a" + "\u0334" * 80):
        with pytest.raises(InputError, match="at most 20"):
            name.parse(text)


def test_marks_that_come_with_a_paste_are_dropped():
    assert checked_new_name("\ufeff\u200fan\u00ada\u200b ") == "ana"
    assert plain("a\u200f") == "a\\u200f"


def test_a_quotation_shows_an_invisible_mistake():
    assert quoted("sprint\u200b") == '"sprint\\u200b"'


@pytest.mark.parametrize(
    ("first", "second"),
    [("ana", "an\u200da"), ("ana\ufe0f", "Ana"), ("a b", "a\u00a0b"), ("❤\ufe0f", "❤\ufe0e")],
)
def test_an_invisible_difference_makes_no_second_name_or_room(first, second):
    network = Network()
    owner, poser = network.join(first, token=b"1" * 32), network.join(second, token=b"2" * 32)
    network.gather(owner, poser, room=first)
    assert "belongs to someone else" in str(poser.failure)
    (guest,) = network.gather(network.join("kata"), room=second)
    assert len(guest.client.roster.attendees) == 2


def test_names_that_the_first_release_stored_sign_in_with_their_ratings(project):
    names = ["\u3164", "\u2800\u2800", "ana\u3164", "❤", "❤\ufe0f", "kata\u034f", "up\ufe0f"]
    shutil.copyfile(project / "tests/samples/server-1.db", "server.db")
    with closing(sqlite3.connect("server.db")) as database, database:
        for number, name in enumerate(names):
            digest = hashlib.sha256(bytes([number]) * 32).digest()
            database.execute(
                "INSERT INTO players VALUES (?, ?, ?, ?, 1, 9, 9)", (key_of(name), name, digest, 30 + number)
            )
    network = Network()
    remotes = network.gather(*(network.join(name, token=bytes([n]) * 32) for n, name in enumerate(names)))
    network.run(100)
    assert [(r.client.me.name, r.client.me.rating) for r in remotes] == [
        (name, 2080 + 40 * number) for number, name in enumerate(names)
    ]
    blank, poser = network.gather(network.join("\u2800"), network.join("up"))
    assert ("looks blank" in str(blank.failure), "someone else" in str(poser.failure)) == (True, True)


def test_ascii_needs_no_tables():
    code = (
        "import sys; from tetrarium.core.errors import quoted; from tetrarium.online.protocol.names import *;"
        "look_of(checked_new_name('ana')); quoted('a\\n');"
        "Words('name', '').parse('José'); print('regex' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
