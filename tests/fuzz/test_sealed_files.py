"""Replays and saves that are changed inside their seal and sealed again, then verified, watched or resumed."""

import hashlib
import re
import zlib
from pathlib import Path
from typing import NamedTuple

import msgspec

from fuzz.mutation import changed_bytes, mutated, spliced, texts_in
from fuzz.playing import accepted, fresh, shown
from tetrarium.views.screen import Play

TESTS = Path(__file__).parents[1]


class Opened(NamedTuple):
    """The envelope as the manual gives it, so that the fuzzer does not depend on the code that it tests."""

    head: bytes
    body: dict

    @classmethod
    def read(cls, path):
        data = path.read_bytes()
        head = re.match(rb"TETRARIUM [A-Z]+.", data, re.DOTALL)[0]
        return cls(head, msgspec.msgpack.decode(zlib.decompress(data[len(head) : -16])))

    def sealed(self):
        data = self.head + zlib.compress(
            self.body if isinstance(self.body, bytes) else msgspec.msgpack.encode(self.body)
        )
        return data + hashlib.blake2b(data, digest_size=16).digest()


def maker(suffix):
    """Half of the cases come from the samples of each format, and half from the golden games."""
    groups = [
        [Opened.read(path) for path in sorted((TESTS / folder).rglob(f"*{suffix}"))]
        for folder in ("samples", "golden")
    ]
    words = texts_in(*(sample.body for group in groups for sample in group))

    def make(random):
        head, body = random.choice(random.choice(groups))
        if random.random() < 0.05:
            return Opened(head, spliced(random, msgspec.msgpack.encode(body), random.randbytes(1)))
        if random.random() < 0.7:  # most of the rest is names, and a wrong one is refused at once
            part = random.choice(
                [name for name in ("setup", "setup", "snapshot", "codes", "waits", "moves") if name in body]
            )
            if part == "snapshot":
                return Opened(head, body | {part: changed_bytes(random, body[part], words)})
            return Opened(head, body | mutated(random, {part: body[part]}, words))
        return Opened(head, mutated(random, body, words))

    return make


def test_replays(fuzz, cli, home):
    def use(replay):
        with fresh(home):
            path = Path("fuzzed.replay")
            path.write_bytes(replay.sealed())
            verified = accepted(cli, "replay", path, "--verify", "--json")
            watched = shown(path, "right right left tab period", pause=500)
            return "verified" if verified else "watched" if watched else "refused"

    outcomes = fuzz(maker(".replay"), use, cases=50)
    assert min(outcomes["watched"] + outcomes["verified"], outcomes["refused"]) > outcomes.total() / 20


def test_saves(fuzz, home):
    def use(save):
        with fresh(home):
            path = home / "saves/tetraworld.save"
            path.parent.mkdir()
            path.write_bytes(data := save.sealed())
            if shown(
                Play("tetraworld", {}, None),
                "p k j n o i m l h , ; enter tab enter escape T escape v escape x k escape e p p",
                pause=100,
            ):
                return "resumed"
            assert path.read_bytes() == data
            return "refused"

    outcomes = fuzz(maker(".save"), use, cases=60)
    assert min(outcomes["resumed"], outcomes["refused"]) > outcomes.total() / 20
